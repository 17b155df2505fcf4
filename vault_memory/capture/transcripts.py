"""Stream a Claude Code transcript: the person's prompts and the agent's closing replies, and nothing else."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, BinaryIO, Literal

from vault_memory.capture.typed import own_words, typed
from vault_memory.language import private

MAX_LINE_BYTES = 4 * 1024 * 1024  # holds a prompt with a screenshot; longer lines are tools' output
_MAX_REPLY = 100_000  # characters, past which a reply's further blocks are left out

# The types that Claude Code 2.1 writes. Several repeat prompts, so only the first three are read.
_LINE_TYPES = frozenset(
    """user assistant attachment system summary progress queue-operation last-prompt mode cost-state tools-used
    atis-latch api-request api-request-blob api-request-route api-request-shape file-history-snapshot""".split()  # noqa: SIM905
)

_Record = dict[str, Any]


@dataclass(frozen=True)
class Message:
    """A prompt, already reduced by `typed`, or a closing reply. Secrets are still in it."""

    id: str  # the same in every resumed, forked or copied transcript
    role: Literal["user", "agent"]
    text: str
    session: str
    cwd: str
    timestamp: datetime
    offset: int  # where to resume once this message is dealt with


class Transcript:
    """Iterate over it once for the messages; `offset` then says where to resume, and the counts what was skipped.

    The reply to a prompt with anything private in it may repeat that, so it is withheld. The offset stays at such a
    prompt until an ordinary one follows, so that a later reading knows too, and may yield its public part again.
    A turn is yielded once the next prompt has not taken it off the record.
    """

    def __init__(self, file: BinaryIO, offset: int = 0) -> None:
        self._file = file
        self.offset = offset if offset <= file.seek(0, os.SEEK_END) else 0  # a file that shrank is a new file
        self.damaged = 0
        self.unknown = 0
        self.oversized = 0
        self._line_start = self._line_end = self.offset
        self._private_from: int | None = None
        self._is_off = False  # the record, until the person says otherwise
        self._turn: list[Message] = []
        self._prompted = self.offset > 0  # a fork can open with a reply whose prompt, private or not, was compacted
        self._reply: Message | None = None  # the agent's last words, which close the turn unless a tool call follows
        self._reply_key: object = None

    def __iter__(self) -> Iterator[Message]:
        for line in self._lines():
            try:
                messages = self._read(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):  # not this shape
                self.damaged += 1
            else:
                for message in messages:
                    if message.role == "user":
                        yield from self._turn
                        self._turn = []
                    self._turn.append(message)
        yield from self._turn + self._close_turn()
        self.offset = self._resume_at()

    def _lines(self) -> Iterator[bytes]:
        """Yield each finished line of a size that we can afford. An unfinished one is read again next time."""
        self._file.seek(self.offset)
        while True:
            line = tail = self._file.readline(MAX_LINE_BYTES)
            while tail and not tail.endswith(b"\n"):
                tail = self._file.readline(MAX_LINE_BYTES)
            if not tail and not _is_json(line):
                self.damaged += bool(line.strip())
                return
            self._line_start, self._line_end = self._line_end, self._file.tell()
            if tail and not line.endswith(b"\n"):
                self.oversized += 1
            elif not line.isspace():
                yield line

    def _read(self, record: _Record) -> list[Message]:
        kind = record["type"]
        if kind not in _LINE_TYPES:
            self.unknown += 1
        elif record.get("isSidechain"):
            pass
        elif kind == "assistant":
            self._hold_reply(record)
        elif kind == "user" and not _has_block(record["message"]["content"], "tool_result"):
            prompts = self._prompt(record, record, record["message"]["content"])
            return self._close_turn() + prompts
        elif kind == "attachment" and record["attachment"].get("type") == "queued_command":
            prompts = self._prompt(record, record["attachment"], record["attachment"]["prompt"])
            return self._close_turn() + prompts
        return []

    def _prompt(self, record: _Record, envelope: _Record, content: Any) -> list[Message]:
        prompt = _text(content) if _is_human(envelope) else ""
        if not (words := own_words(prompt)):
            return []
        if private.takes_back(words):
            self._turn, self._reply = [], None
        if self._is_off and not private.is_back_on_the_record(words):
            return []
        text, self._prompted, self._is_off = typed(prompt), True, private.goes_off_the_record(words)
        if text != words:
            self._private_from = self._line_start
        elif envelope is record:  # a queued prompt joins the turn under way, which stays as private as it was
            self._private_from = None
        key = envelope.get("turnPromptId") or envelope.get("source_uuid")
        return [self._message(record, "user", text, key)] if text else []

    def _hold_reply(self, record: _Record) -> None:
        """Text lines often lack a stop reason, so only what follows tells whether they closed the turn."""
        message = record["message"]
        if _has_block(message["content"], "tool_use") or message.get("stop_reason") == "tool_use":
            self._reply = None
            return
        text, key = _text(message["content"]).strip(), message.get("id")
        if not text or not self._prompted or self._private_from is not None or message.get("model") == "<synthetic>":
            return
        if not self._reply or not key or key != self._reply_key:
            self._reply, self._reply_key = self._message(record, "agent", text, key), key
        elif len(self._reply.text) < _MAX_REPLY:
            self._reply = replace(self._reply, text=f"{self._reply.text}\n\n{text}", offset=self._line_end)

    def _close_turn(self) -> list[Message]:
        reply, self._reply = self._reply, None
        return [reply] if reply else []

    def _resume_at(self) -> int:
        return self._line_end if self._private_from is None else self._private_from

    def _message(self, record: _Record, role: Literal["user", "agent"], text: str, key: object) -> Message:
        """Forks rewrite `sessionId` and `promptId`; the SDK's also rewrite `uuid`, and remember only one step back."""
        key = key or (record.get("forkedFrom") or {}).get("messageUuid") or record.get("uuid") or record["timestamp"]
        return Message(
            id=hashlib.sha256(f"{key}\n{text}".encode()).hexdigest()[:20],
            role=role,
            text=text,
            session=_text(str(record.get("sessionId") or "")),
            cwd=_text(str(record.get("cwd") or "")),
            timestamp=datetime.fromisoformat(record["timestamp"]).astimezone(),
            offset=self._resume_at(),
        )


def _is_json(line: bytes) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _is_human(envelope: _Record) -> bool:
    """Prompts given with `-p` have no origin."""
    return (
        not (envelope.get("isMeta") or envelope.get("isCompactSummary"))
        and (envelope.get("origin") or {}).get("kind", "human") == "human"
        and envelope.get("commandMode", "prompt") == "prompt"
    )


def _has_block(content: Any, kind: str) -> bool:
    return not isinstance(content, str) and any(block["type"] == kind for block in content)


def _text(content: Any) -> str:
    """JSON can carry half of a surrogate pair, which no file or database would take."""
    blocks = [content] if isinstance(content, str) else [block["text"] for block in content if block["type"] == "text"]
    return "\n".join(blocks).encode(errors="replace").decode()
