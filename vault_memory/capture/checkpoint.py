"""What a conversation has settled so far, kept so that it can be told again after compaction."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from vault_memory.capture.transcripts import Message, Transcript
from vault_memory.capture.typed import ends
from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.words import key_of
from vault_memory.matching.decode import decode
from vault_memory.store import sessions

EVERY = 15  # prompts
_KEPT = 40  # of the latest names, and of the latest statements
_CORRECTED = ["", ""]
_PATIENCE = 1.5  # seconds of reading in one hook; the next one goes on from there


@dataclass
class Checkpoint:
    offset: int = 0
    shorthand: dict[str, list[str]] = field(default_factory=dict)  # by key: as typed, and the entry's name
    statements: list[str] = field(default_factory=list)  # decisions, definitions and corrections, oldest first


def advance(session: str, transcript: str, lexicons: Sequence[Lexicon], *, at_least: int = 0) -> Checkpoint:
    """Bring a checkpoint up to its transcript, if that has `at_least` so many new prompts."""
    stored = sessions.checkpoint(session)
    checkpoint = Checkpoint(**stored) if stored.keys() == vars(Checkpoint()).keys() else Checkpoint()
    try:
        with open(transcript, "rb") as file:
            if _has_prompts(file, checkpoint.offset, at_least):
                _read(checkpoint, Transcript(file, checkpoint.offset), lexicons)
                sessions.keep_checkpoint(session, vars(checkpoint))
    except OSError:  # there is no transcript yet, or the client keeps none
        pass
    return checkpoint


def _has_prompts(file: BinaryIO, offset: int, count: int) -> bool:
    prompts = (message for message in Transcript(file, offset) if message.role == "user")
    return all(next(prompts, None) for _ in range(count))


def _read(checkpoint: Checkpoint, transcript: Transcript, lexicons: Sequence[Lexicon]) -> None:
    deadline = time.monotonic() + _PATIENCE
    for message in transcript:
        if message.role == "user":
            _add(checkpoint, message, lexicons)
        if time.monotonic() > deadline:
            checkpoint.offset = message.offset
            return
    checkpoint.offset = transcript.offset


def _add(checkpoint: Checkpoint, prompt: Message, lexicons: Sequence[Lexicon]) -> None:
    from vault_memory.capture import findings  # a Stop hook with nothing to do is spared compiling the rules
    from vault_memory.capture.known import kind_of

    text = findings.keepable(ends(prompt.text))
    for result in decode(text, lexicons):
        if result.status == "resolved" and checkpoint.shorthand.get(key_of(result.query)) != _CORRECTED:
            checkpoint.shorthand.pop(key_of(result.query), None)
            checkpoint.shorthand[key_of(result.query)] = [result.query, result.matches[0].name]
    found = findings.in_prompt(prompt.text, lambda name: kind_of(name, lexicons))
    for one in found:
        if one.kind in ("definition", "correction") and one.name:  # what the user said of it stands instead
            checkpoint.shorthand[key_of(one.name)] = _CORRECTED
    checkpoint.shorthand = dict(list(checkpoint.shorthand.items())[-_KEPT:])
    said = [*dict.fromkeys(one.quote for one in found if one.kind in ("decision", "definition", "correction"))]
    checkpoint.statements = [*(old for old in checkpoint.statements if old not in said), *said][-_KEPT:]
