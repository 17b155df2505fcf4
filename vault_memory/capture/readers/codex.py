"""Codex's rollouts. Only its events are read: its `response_item` lines also carry AGENTS.md and what hooks add."""

from vault_memory.capture.readers.line import Line, Reader, Record, text_of

_REQUEST = "## My request for Codex:"  # its editor extension puts the open files and the selection above this


class Codex(Reader):
    def __init__(self, opening: Record, path: str) -> None:
        about = opening["payload"]
        self.session, self.cwd = str(about.get("id") or about.get("session_id") or ""), str(about.get("cwd") or "")
        self._is_a_subagents = isinstance(about.get("source"), dict) and "subagent" in about["source"]
        self._turn: object = None

    @staticmethod
    def opens_with(record: Record) -> bool:
        return "type" in record and "payload" in record

    def read(self, record: Record) -> Line | None:
        if record["type"] != "event_msg" or self._is_a_subagents:
            return None
        event = record["payload"]
        if event["type"] == "item_completed" and event["item"]["type"] == "UserMessage":
            return self._prompt(text_of(event["item"]["content"]), event["item"].get("id"), record)
        if event["type"] == "user_message":  # as earlier versions have it
            return self._prompt(event["message"], None, record)
        if event["type"] == "task_complete":
            return self.line("agent", event.get("last_agent_message") or "", event.get("turn_id"), record)
        return None

    def _prompt(self, text: str, key: object, record: Record) -> Line:
        earlier, self._turn = self._turn, record["payload"].get("turn_id")
        is_queued = self._turn is not None and self._turn == earlier
        return self.line("user", text.rpartition(_REQUEST)[2], key, record, is_queued=is_queued)
