"""What the vault already says of the names in a finding. The prompt hook reaches this."""

from __future__ import annotations

from vault_memory.language.words import key_of
from vault_memory.resolve import choose, look_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from vault_memory.entries.entry import Entry
    from vault_memory.entries.lexicon import Lexicon


def entries_named(name: str, lexicons: Sequence[Lexicon]) -> list[Entry]:
    return [hit.entry for hit in choose(look_up(name, lexicons))[0] if hit.entry.kind != "note"]


def kind_of(name: str, lexicons: Sequence[Lexicon]) -> str | None:
    return next((entry.kind for entry in entries_named(name, lexicons)), None)


def is_news(name: str, meaning: str, lexicons: Sequence[Lexicon]) -> bool:
    """Whether no entry of this name says as much."""
    words = key_of(meaning).split()
    said = " ".join(words[1:] if len(words) > 1 and words[0] in ("the", "a", "an", "my", "our") else words)
    return not any(
        f" {said} " in f" {key_of(text)} "
        for entry in entries_named(name, lexicons)
        for record in entry.records
        for text in (entry.name, record.meaning, *record.details.values())
    )
