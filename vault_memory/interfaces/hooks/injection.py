"""The few factual lines that the agent gets beside a prompt."""

from __future__ import annotations

import os

from vault_memory.interfaces.text.answers import distinct, gist, place
from vault_memory.interfaces.text.room import BUDGET, size
from vault_memory.language.words import one_line
from vault_memory.resolve import look_up
from vault_memory.store.location import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vault_memory.model import Result
    from vault_memory.store.caches.index import Index

MOST_UNKNOWNS = 3
HEADING = "vault-memory: shorthand in this message, from the user's notes"


def prompt_context(results: list[Result], indexes: list[Index], cwd: str) -> str:
    results = distinct(results)
    doubts = [f"- Ambiguous: {found.question}" for found in results if found.status == "ambiguous"]
    if unknown := [one_line(found.query) for found in results if found.status == "unknown"][:MOST_UNKNOWNS]:
        doubts.insert(0, f"- Not in memory, so only the user knows: {', '.join(unknown)}")
    meanings = [_meaning(found, indexes, cwd) for found in results if found.status == "resolved"]
    room = BUDGET - size(HEADING)
    kept = set()
    for line in filter(None, doubts[:3] + meanings + doubts[3:]):
        if size(line) < room:
            kept.add(line)
            room -= size(line) + 1
    return "\n".join([HEADING, *(line for line in meanings + doubts[::-1] if line in kept)]) if kept else ""


def _meaning(result: Result, indexes: list[Index], cwd: str) -> str:
    match, query = result.matches[0], one_line(result.query)
    index = next(index for index in indexes if index.vault == match.vault)
    inside = is_within(cwd, index.root)
    where = place(match) if inside and os.path.realpath(cwd) == index.root else os.path.join(index.root, place(match))
    if not inside or match.sources[0].file not in index.loaded:
        return f"- {query} = {gist(query, match, 240)} ({where})"
    in_that_row = any(hit.entry.name == match.name and hit.tier == match.tier for hit in look_up(result.query, [index]))
    return "" if in_that_row and match.matched_by != "context" else f"- {query} = {one_line(match.name)} ({where})"
