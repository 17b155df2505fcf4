"""Search: passages by their words and by their meaning, in this vault and then the global one."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from importlib.util import find_spec
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from vault_memory.errors import VaultError
from vault_memory.language.words import one_line
from vault_memory.memory import Memory
from vault_memory.recall.checking import checking_notes
from vault_memory.recall.query import Query, understand
from vault_memory.recall.ranking import CANDIDATES, MORE_CANDIDATES, rank
from vault_memory.store.caches.fulltext import Passages
from vault_memory.store.caches.index import Index
from vault_memory.store.layers import moved

if TYPE_CHECKING:
    from vault_memory.recall.meaning import Similarities

MODES = ("hybrid", "lexical", "semantic")
MAX_QUERY = 2_000  # characters
MAX_LIMIT = 100

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # hands back the items, showing how far it is
_Filters = tuple[list[str], str | None]  # topics and kind

_lock = threading.Lock()  # one search at a time, since they share connections


@dataclass
class Hit:
    file: str
    line: int
    date: str | None
    text: str
    id: str | None  # a note's
    superseded_by: str | None  # the id of a later note
    score: float  # 0 to 1; it compares the hits of one search in one vault
    vault: str
    repeats: int = 0  # how many other passages say the same, and are not shown


@dataclass
class Findings:
    hits: list[Hit]
    mode: str  # the one that was used
    warnings: list[str]


def search(
    memory: Memory, query: str, *, today: date, mode: str | None = None, limit: int = 10, topic: str | None = None,
    kind: str | None = None, progress: Progress | None = None,
) -> Findings:  # fmt: skip
    """With `progress`, wait for the model and for every new passage to be embedded. Without, as in a server, that
    goes on in the background, and until it is done the search is lexical and says so."""
    query = _checked(query, mode, limit)
    checked = progress is not None  # a server searches while it checks the notes, and again if one has changed
    with _lock:
        while True:
            with memory.reading(notes=checked) as indexes:
                are_current = None if checked else checking_notes(indexes)
                vaults = {index.vault: Passages.following(index) for index in indexes}
                asked, filters = understand(query, indexes, today), _filters(topic, kind, indexes)
            findings = _find(vaults, asked, filters, mode, limit, progress)
            if are_current is None or are_current.result():
                return findings
            checked = True


def _find(
    vaults: dict[str, Passages], asked: Query, filters: _Filters | None, mode: str | None, limit: int,
    progress: Progress | None,
) -> Findings:  # fmt: skip
    warnings = [f"{problem.file}: {problem.message}" for own in vaults.values() for problem in own.problems()][:3]
    warnings += moved().values()
    similar = {} if mode == "lexical" else _similarities(vaults, asked, progress, warnings)
    used = (mode or "hybrid") if similar else "lexical"
    within = {vault: passages.filed(*filters) for vault, passages in vaults.items()} if filters else {}
    if filters and not any(within.values()):
        warnings.append("No note has that topic and kind. `vault-memory topics` lists them.")
    found = []
    for vault, passages in vaults.items():
        ranked = partial(rank, passages, asked, similar.get(vault), within.get(vault), by_words=used != "semantic")
        hits = _hits(passages, ranked(), vault)
        if sum(hit.repeats for hit in hits) > CANDIDATES // 2:
            hits = _hits(passages, ranked(candidates=MORE_CANDIDATES), vault)
        found.append(hits)
    return Findings(_shared(found, limit), used, warnings)


def _checked(query: str, mode: str | None, limit: int) -> str:
    if len(query) > MAX_QUERY or not one_line(query):
        raise VaultError(f"A query has 1 to {MAX_QUERY:,} characters. Give a few words, or a question.")
    if mode not in (None, *MODES):
        raise VaultError(f"{mode} is not a mode. Give one of: {', '.join(MODES)}.")
    if not 1 <= limit <= MAX_LIMIT:
        raise VaultError(f"The limit is 1 to {MAX_LIMIT} hits, not {limit}.")
    return one_line(query)


def _filters(topic: str | None, kind: str | None, indexes: list[Index]) -> _Filters | None:
    if not topic and not kind:
        return None
    from vault_memory.recall.notes import kind_name
    from vault_memory.recall.topic_folders import topic_folders

    return topic_folders(topic, indexes) if topic else [], kind_name(kind) if kind else None


def _similarities(
    vaults: dict[str, Passages], query: Query, progress: Progress | None, warnings: list[str]
) -> dict[str, Similarities]:
    if not find_spec("fastembed"):
        warnings.append(
            "Searched by words only. To search by meaning too, install the semantic extra (see the README)."
        )
        return {}
    from vault_memory.recall.meaning import NotReady, similarities

    try:
        return {vault: similarities(passages, query, progress) for vault, passages in vaults.items()}
    except NotReady as reason:
        warnings.append(f"Searched by words only: {reason}")
        return {}


def _hits(passages: Passages, scores: dict[int, float], vault: str) -> list[Hit]:
    """The best passage of each file, and then the others."""
    hits = _folded(
        Hit(file, line, day, text, note, superseded_by, round(scores[id], 3), vault)
        for id, (file, line, day, text, note, superseded_by) in passages.shown(scores).items()
    )
    hits.sort(key=lambda hit: (-hit.score, hit.superseded_by is not None, hit.file, hit.line))
    firsts: dict[str, Hit] = {}
    others = []
    for hit in hits:
        if firsts.setdefault(hit.file, hit) is not hit:
            others.append(hit)
    return [*firsts.values(), *others]


def _folded(hits: Iterable[Hit]) -> list[Hit]:
    """Of those that say the same, the best and then the latest, with a count of the others. A filed note stands for
    itself."""
    alike: dict[tuple[str, str | None], list[Hit]] = {}
    for hit in sorted(hits, key=lambda hit: (hit.file, hit.line)):
        alike.setdefault((" ".join(hit.text.casefold().split()), hit.id), []).append(hit)
    return [
        replace(max(group, key=lambda hit: (hit.score, hit.date or "")), repeats=len(group) - 1)
        for group in alike.values()
    ]


def _shared(found: list[list[Hit]], limit: int) -> list[Hit]:
    """The other vaults take turns in what room is left, and have up to a third in any case: one hit each at least."""
    own, other = found[0], [hit for turn in zip_longest(*found[1:]) for hit in turn if hit]
    room = max(limit // 3, min(sum(map(bool, found[1:])), limit // 2)) if len(found) > 2 else limit // 3
    return [*own[: limit - min(len(other), room)], *other][:limit]
