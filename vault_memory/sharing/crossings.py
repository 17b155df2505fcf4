"""Entries that the two sides of a merge changed in different files, which git takes for no conflict.

One side forgets or corrects a term in the glossary, and a pass on the other copies it into the hot cache as it was.
"""

from dataclasses import dataclass

from vault_memory.entries.entry import says_the_same
from vault_memory.language.words import key_of
from vault_memory.model import DECLARED, Record
from vault_memory.store.caches.index import Index
from vault_memory.store.git.merging import Commits, with_base
from vault_memory.store.git.plumbing import ask, texts_at
from vault_memory.store.location import spelled

_LATEST_COMMITS = 50  # among which `doctor` looks for merges
_MOST_MERGES = 5


@dataclass
class Crossing:
    record: Record  # what one side wrote
    forgotten: set[str]  # the keys of its names that the other side forgot; with none, that corrected the meaning
    merge: str = ""  # the commit

    @property
    def keys(self) -> set[str]:
        return _declared([self.record])


def in_latest_merges(index: Index) -> list[Crossing]:
    listed = ask(index.root, "rev-list", "--parents", f"--max-count={_LATEST_COMMITS}", "HEAD", "--") or ""
    merges = [commits for commits in map(str.split, listed.splitlines()) if len(commits) == 3][:_MOST_MERGES]
    return [
        Crossing(found.record, found.forgotten, merge)
        for merge, ours, theirs in merges
        for found in between(index, with_base(index.root, ours, theirs))
    ]


def between(index: Index, commits: Commits | None) -> list[Crossing]:
    if not commits:
        return []
    changed = [_changed_files(index, commits.base, side) for side in (commits.ours, commits.theirs)]
    if not all(changed):
        return []
    lists = [*index.hot_files, spelled(index.root, "memory/glossary.md"), *index.own_glossaries()]
    files = sorted({*changed[0], *changed[1], *lists})
    before, one, other = (_records(index, commit, files) for commit in commits)
    return [*_crossings(before, one, other), *_crossings(before, other, one)]


def _changed_files(index: Index, base: str, side: str) -> list[str]:
    options = ("--name-only", "--no-renames", "--relative", "-r", "-z")
    listed = ask(index.root, "diff-tree", *options, base, side, "--", ":(icase)*.md") or ""
    return [file for file in listed.split("\0") if file and index.scope_of(file)]


def _records(index: Index, commit: str, files: list[str]) -> list[Record]:
    found = [record for file, text in texts_at(index.root, commit, files).items() for record in index.read(file, text)]
    return [record for record in found if record.kind != "note"]


def _declared(records: list[Record]) -> set[str]:
    return {key for record in records for key, strength, _ in record.keys if strength == DECLARED}


def said(record: Record) -> tuple[str, str, str]:
    """What makes a record the same one in another version."""
    return record.file, record.written or record.name, record.meaning


def _crossings(before: list[Record], corrected: list[Record], other: list[Record]) -> list[Crossing]:
    """The rows that `other` has gained, and that say what `corrected` has taken back."""
    gone = _declared(before) - {key for record in corrected for key, _, _ in record.keys}
    had, has = set(map(said, before)), set(map(said, corrected))
    gained = [r for r in other if said(r) not in had and said(r) not in has and r.form != "profile"]
    return [
        Crossing(record, forgotten)
        for record in gained
        if (forgotten := _declared([record]) & gone) or _is_outdated(record, before, corrected)
    ]


def _is_outdated(record: Record, before: list[Record], corrected: list[Record]) -> bool:
    keys = _declared([record])

    def is_said_in(records: list[Record]) -> bool:
        meanings = [other.meaning for other in records if not keys.isdisjoint(_declared([other]))]
        return any(key_of(meaning) not in ("", *keys) and says_the_same(meaning, wording) for meaning in meanings)

    wording = record.meaning.removesuffix("…")
    return key_of(wording) not in ("", *keys) and is_said_in(before) and not is_said_in(corrected)
