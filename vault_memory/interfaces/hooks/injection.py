"""The few factual lines that the agent gets beside a prompt."""

from __future__ import annotations

import os

from vault_memory.interfaces.text.answers import distinct, gist, place
from vault_memory.interfaces.text.room import BUDGET, size
from vault_memory.language.words import key_of, listed, one_line
from vault_memory.model import LOCAL
from vault_memory.resolve import look_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vault_memory.interfaces.hooks.loaded import Loaded
    from vault_memory.model import Result
    from vault_memory.store.caches.index import Index

MOST_UNKNOWNS = 3
_TYPED = 400  # characters; five in six real prompts end sooner, and what comes later is mostly pasted
HEADING = "vault-memory: shorthand in this message, from the user's notes"


def prompt_context(results: list[Result], indexes: list[Index], cwd: str, loaded: Loaded) -> str:
    results = distinct([found for found in results if found.start < _TYPED or _is_the_users_own(found, indexes)])
    doubts = [f"- Ambiguous: {found.question}" for found in results if found.status == "ambiguous"]
    unknown = [one_line(found.query) for found in results if found.status == "unknown"][:MOST_UNKNOWNS]
    doubts[:0] = _unknown_lines(unknown, indexes, cwd)
    meanings = [_meaning(found, indexes, cwd, loaded) for found in results if found.status == "resolved"]
    room = BUDGET - size(HEADING)
    kept = set()
    for line in filter(None, doubts[:3] + meanings + doubts[3:]):
        if size(line) < room:
            kept.add(line)
            room -= size(line) + 1
    return "\n".join([HEADING, *(line for line in meanings + doubts[::-1] if line in kept)]) if kept else ""


def _is_the_users_own(found: Result, indexes: list[Index]) -> bool:
    """In pasted text, a note's title, a stranger's name, an acronym that no note has or the Mark of "Mark as read" is
    chance."""
    if not found.matches:
        return bool(_trace(found.query, indexes, "."))
    is_a_word = found.matches[0].matched_by != "exact" and listed(found.query, "common", "words", "names")
    return found.status == "resolved" and found.matches[0].kind != "note" and not is_a_word


def _unknown_lines(names: list[str], indexes: list[Index], cwd: str) -> list[str]:
    traces = {name: _trace(name, indexes, cwd) for name in names}
    lines = [f"- {name} has no entry, but {trace}" for name, trace in traces.items() if trace]
    if nowhere := [name for name, trace in traces.items() if not trace]:
        lines.insert(0, f"- Not in memory, so only the user knows: {', '.join(nowhere)}")
    return lines


def _trace(name: str, indexes: list[Index], cwd: str) -> str:
    """Where the vault has a word that it has no meaning for, if anywhere."""
    for index in indexes:
        if not index.is_attached and key_of(name) in map(key_of, index.waiting()):
            return f"waits in the inbox for the user to say what it means ({_path('memory/inbox.md', index, cwd)})"
        if notes := index.notes_with(name):
            where = _path(one_line(notes[0], 200), index, cwd)
            return f"is in the notes ({where}{f' and {len(notes) - 1} more' if len(notes) > 1 else ''})"
    return ""


def _path(file: str, index: Index, cwd: str) -> str:
    """As the agent can open it from where it works, after the name of any vault but the nearest."""
    path = file if os.path.realpath(cwd) == index.root else os.path.join(index.root, file)
    return path if index.vault == LOCAL else f"{index.vault} vault, {path}"


def _meaning(result: Result, indexes: list[Index], cwd: str, loaded: Loaded) -> str:
    match, query = result.matches[0], one_line(result.query)
    index = next(index for index in indexes if index.vault == match.vault)
    where = _path(place(match), index, cwd)
    if match.sources[0].file not in index.loaded or match.sources[0].file not in loaded.of(index):
        return f"- {query} = {gist(query, match, 240)} ({where})"
    in_that_row = any(hit.entry.name == match.name and hit.tier == match.tier for hit in look_up(result.query, [index]))
    return "" if in_that_row and match.matched_by != "context" else f"- {query} = {one_line(match.name)} ({where})"
