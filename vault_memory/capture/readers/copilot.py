"""Copilot CLI's events. What hooks add is in a prompt's `transformedContent`, which is not read."""

from vault_memory.capture.readers.line import Line, Reader, Record


class Copilot(Reader):
    def __init__(self, opening: Record, path: str) -> None:
        about = opening["data"]
        self.session, self.cwd = str(about.get("sessionId") or ""), str(about.get("context", {}).get("cwd") or "")

    @staticmethod
    def opens_with(record: Record) -> bool:
        return "." in record.get("type", "") and "data" in record

    def read(self, record: Record) -> Line | None:
        if record["type"] not in ("user.message", "assistant.message"):
            return None
        message = record["data"]
        if record.get("agentId") or message.get("parentToolCallId"):
            return None
        if record["type"] == "assistant.message":
            is_working = message.get("toolRequests")
            return Line("tool") if is_working else self.line("agent", message["content"], record.get("id"), record)
        is_typed = message.get("source") in (None, "user") and not message.get("isAutopilotContinuation")
        text, is_queued = message["content"] if is_typed else "", message.get("delivery") == "steering"
        return self.line("user", text, record.get("id"), record, is_queued=is_queued)
