"""Gemini CLI's chats. A message is written again each time that it changes."""

import contextlib
from pathlib import Path
from typing import Any

from vault_memory.capture.readers.line import Line, Reader, Record

_MACHINE_MESSAGES = ("<session_context>", "<state_snapshot>", "System: ")


class Gemini(Reader):
    def __init__(self, opening: Record, path: str) -> None:
        self.session, self.cwd = str(opening["sessionId"]), ""
        self._is_a_subagents = opening.get("kind") == "subagent"
        with contextlib.suppress(OSError, ValueError):  # it is a copy
            self.cwd = Path(path).parent.with_name(".project_root").read_text(encoding="utf-8").strip()

    @staticmethod
    def opens_with(record: Record) -> bool:
        return "sessionId" in record and "type" not in record

    def read(self, record: Record) -> Line | None:
        kind = None if self._is_a_subagents else record.get("type")
        if kind == "gemini":
            text = "".join(_texts(record["content"]))
            return Line("tool") if record.get("toolCalls") else self.line("agent", text, record["id"], record)
        if kind == "user" and (texts := _texts(record.get("displayContent") or record["content"])):
            text = "" if texts[0].startswith(_MACHINE_MESSAGES) else "\n".join(texts)
            return self.line("user", text, record["id"], record)
        return None


def _texts(content: Any) -> list[str]:
    """None in the answer to a tool call, whose other parts are the tool's output."""
    if isinstance(content, str):
        return [content]
    if any("functionResponse" in part for part in content):
        return []
    return [part["text"] for part in content if "text" in part and not part.get("thought")]
