"""How much of its budget the hot cache uses."""

from collections import Counter
from dataclasses import dataclass

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.entries.entry import Entry
from vault_memory.markdown.read.sizes import MAX_CHARACTERS, memory_size
from vault_memory.store.settings import Settings


@dataclass
class Use:
    used: int
    limit: int


def budget(draft: Draft, entries: list[Entry], settings: Settings) -> dict[str, Use]:
    kinds = Counter(entry.kind for entry in entries if any(not record.owner for record in entry.in_tier("hot")))
    size = memory_size(placement.hot_pages(draft))
    return {
        "people": Use(kinds["person"], settings.max_people),
        "terms": Use(kinds["term"], settings.max_terms),
        "projects": Use(kinds["project"], settings.max_projects),
        "lines": Use(size.lines, settings.max_lines),
        "characters": Use(size.characters, MAX_CHARACTERS),
    }
