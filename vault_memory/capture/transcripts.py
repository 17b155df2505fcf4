"""Stream any client's transcript: the person's prompts and the agent's closing replies, and nothing else."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import BinaryIO, Literal

from vault_memory.capture.readers import reader_for
from vault_memory.capture.readers.line import FAULTS, Line, UnknownLine
from vault_memory.capture.typed import own_words, typed
from vault_memory.language import private

MAX_LINE_BYTES = 4 * 1024 * 1024  # holds a prompt with a screenshot; longer lines are tools' output
_MAX_REPLY = 100_000  # characters, past which a reply's further blocks are left out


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
        self._file, self._reader = file, reader_for(file, MAX_LINE_BYTES)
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
                messages = self._read(self._reader.read(json.loads(line)))
            except UnknownLine:
                self.unknown += 1
            except FAULTS:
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

    def _read(self, line: Line | None) -> list[Message]:
        if line and line.role == "user":
            prompts = self._prompt(line)
            return self._close_turn() + prompts
        if line:
            self._hold_reply(line)
        return []

    def _prompt(self, line: Line) -> list[Message]:
        if not (words := own_words(prompt := _storable(line.text))):
            return []
        if private.takes_back(words):
            self._turn, self._reply = [], None
        if self._is_off and not private.is_back_on_the_record(words):
            return []
        text, self._prompted, self._is_off = typed(prompt), True, private.goes_off_the_record(words)
        if text != words:
            self._private_from = self._line_start
        elif not line.is_queued:  # the turn under way stays as private as it was
            self._private_from = None
        return [self._message(line, "user", text)] if text else []

    def _hold_reply(self, line: Line) -> None:
        """Only what follows the agent's words tells whether they closed the turn."""
        if line.role == "tool":
            self._reply = None
        if not (text := _storable(line.text).strip()) or not self._prompted or self._private_from is not None:
            return
        if not self._reply or not line.reply or line.reply != self._reply_key:
            self._reply, self._reply_key = self._message(line, "agent", text), line.reply
        elif len(self._reply.text) < _MAX_REPLY:
            self._reply = replace(self._reply, text=f"{self._reply.text}\n\n{text}", offset=self._line_end)

    def _close_turn(self) -> list[Message]:
        reply, self._reply = self._reply, None
        return [reply] if reply else []

    def _resume_at(self) -> int:
        return self._line_end if self._private_from is None else self._private_from

    def _message(self, line: Line, role: Literal["user", "agent"], text: str) -> Message:
        return Message(
            id=hashlib.sha256(f"{line.key}\n{text}".encode()).hexdigest()[:20],
            role=role,
            text=text,
            session=_storable(line.session),
            cwd=_storable(line.cwd),
            timestamp=datetime.fromisoformat(line.timestamp).astimezone(),
            offset=self._resume_at(),
        )


def _is_json(line: bytes) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def _storable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which no file or database would take."""
    return text.encode(errors="replace").decode()
