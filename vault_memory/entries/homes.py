"""Where a vault keeps its own people, projects, organisations and terms."""

import posixpath
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from vault_memory.model import Record

_MOST_GLOSSARIES = 3  # that are named one by one
_MOST = 0.8  # of a kind's notes, for a folder to be called its place


@dataclass
class Home:
    kind: str  # person | project | organisation | term
    count: int
    place: str  # a folder with its slash, a glossary, or nothing if they are all over the vault


def kind_of(record: Record) -> str:
    return "organisation" if record.own and record.tier == "context" else record.kind


def homes(records: Iterable[Record]) -> list[Home]:
    """One for each kind of note, and one for each glossary."""
    own = [record for record in records if record.own and record.kind != "note"]
    found = []
    for kind in ("person", "project", "organisation", "term"):
        if notes := [record.file for record in own if record.form == "profile" and kind_of(record) == kind]:
            found.append(Home(kind, len(notes), place_of(notes)))
    rows = Counter(record.file for record in own if record.form != "profile").most_common()
    found += [Home("term", count, file) for file, count in rows[:_MOST_GLOSSARIES]]
    if others := rows[_MOST_GLOSSARIES:]:
        found.append(Home("term", sum(count for _, count in others), ""))
    return found


def place_of(notes: list[str]) -> str:
    """The deepest folder that holds most of these."""
    within = Counter(folder for file in notes for folder in _folders_above(file))
    return max((folder for folder, count in within.items() if count >= _MOST * len(notes)), key=len, default="")


def _folders_above(file: str) -> list[str]:
    folders = []
    while file := posixpath.dirname(file):
        folders.append(f"{file}/")
    return folders
