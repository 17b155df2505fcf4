"""Claude Code's transcripts."""

from typing import Any, Literal

from vault_memory.capture.readers.line import Line, Reader, Record, UnknownLine, text_of

# The types that Claude Code 2.1 writes. Several repeat prompts, so only the first three are read.
_LINE_TYPES = frozenset(
    """user assistant attachment system summary progress queue-operation last-prompt mode cost-state tools-used
    atis-latch api-request api-request-blob api-request-route api-request-shape file-history-snapshot""".split()  # noqa: SIM905
)


class Claude(Reader):
    def read(self, record: Record) -> Line | None:
        kind = record["type"]
        if kind not in _LINE_TYPES:
            raise UnknownLine
        if record.get("isSidechain"):
            return None
        if kind == "assistant":
            return _reply(record, record["message"])
        if kind == "user" and not _has_block(record["message"]["content"], "tool_result"):
            return _prompt(record, record, record["message"]["content"])
        if kind == "attachment" and record["attachment"].get("type") == "queued_command":
            return _prompt(record, record["attachment"], record["attachment"]["prompt"])
        return None


def _prompt(record: Record, envelope: Record, content: Any) -> Line:
    text = text_of(content) if _is_human(envelope) else ""
    key = envelope.get("turnPromptId") or envelope.get("source_uuid")
    return _line(record, "user", text, key, is_queued=envelope is not record)


def _reply(record: Record, message: Record) -> Line | None:
    if _has_block(message["content"], "tool_use") or message.get("stop_reason") == "tool_use":
        return Line("tool")
    if message.get("model") == "<synthetic>":
        return None
    return _line(record, "agent", text_of(message["content"]), message.get("id"), reply=message.get("id"))


def _line(record: Record, role: Literal["user", "agent"], text: str, key: object, **more: Any) -> Line:
    """Forks rewrite `sessionId` and `promptId`; the SDK's also rewrite `uuid`, and remember only one step back."""
    timestamp = record.get("timestamp", "")
    key = key or (record.get("forkedFrom") or {}).get("messageUuid") or record.get("uuid") or timestamp
    return Line(role, text, key, timestamp, str(record.get("sessionId") or ""), str(record.get("cwd") or ""), **more)


def _is_human(envelope: Record) -> bool:
    """Prompts given with `-p` have no origin."""
    return (
        not (envelope.get("isMeta") or envelope.get("isCompactSummary"))
        and (envelope.get("origin") or {}).get("kind", "human") == "human"
        and envelope.get("commandMode", "prompt") == "prompt"
    )


def _has_block(content: Any, kind: str) -> bool:
    return not isinstance(content, str) and any(block["type"] == kind for block in content)
