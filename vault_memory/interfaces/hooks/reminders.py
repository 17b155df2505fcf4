"""What capture tells the agent: a meaning that was just given, and what compaction took away."""

from __future__ import annotations

from vault_memory.interfaces.text.answers import gist
from vault_memory.interfaces.text.room import size
from vault_memory.language.words import one_line
from vault_memory.resolve import look_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from vault_memory.capture.checkpoint import Checkpoint
    from vault_memory.store.caches.index import Index

_MOST_NOTICED = 3
_LONGEST_LINE = 240
_HEADINGS_ROOM = 130


def noticed(meanings: list[tuple[str, str, bool]]) -> str:
    """Each is a name, its meaning, and whether memory has another for it."""
    lines = [
        one_line(f"- {name} = {meaning}", 160) + (" (would replace what memory has)" if replaces else "")
        for name, meaning, replaces in meanings[:_MOST_NOTICED]
    ]
    return "\n".join(["vault-memory: this message gives a meaning that can be remembered", *lines]) if lines else ""


def within(context: str, room: int) -> str:
    """Without as many of its last lines as it takes."""
    while size(context) > room:
        context = context.rpartition("\n")[0]
    return context


def restored(checkpoint: Checkpoint, indexes: list[Index], room: int) -> str:
    """The latest that fit in `room`. Meanings are looked up afresh, so what was forgotten since stays so."""
    meanings = [
        f"{typed} = {gist(typed, hit.match(), 120)}"
        for typed, name in checkpoint.shorthand.values()
        for hit in [hit for hit in look_up(typed, indexes) if hit.entry.name == name][:1]
    ]
    room -= _HEADINGS_ROOM
    said = _latest(checkpoint.statements, room - _size(_latest(meanings, room // 2)))
    parts = {"The user said:": said, "Shorthand used:": _latest(meanings, room - _size(said))}
    lines = [line for title, part in parts.items() if part for line in (title, *part)]
    return "\n".join(["vault-memory: from this conversation, before it was compacted", *lines]) if lines else ""


def _latest(texts: list[str], room: int) -> list[str]:
    lines: list[str] = []
    for text in reversed(texts):
        if _size(more := [f"- {one_line(text, _LONGEST_LINE)}", *lines]) > room:
            break
        lines = more
    return lines


def _size(lines: Iterable[str]) -> int:
    return sum(size(line) + 1 for line in lines)
