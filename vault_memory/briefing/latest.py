"""The filed notes that a conversation starts with."""

import os
from dataclasses import replace

from vault_memory.errors import VaultError
from vault_memory.markdown.formats.note_lines import ACCOMPLISHED, NO_TOPIC, PREFERENCE, Note
from vault_memory.model import LOCAL
from vault_memory.recall.notes import in_force
from vault_memory.recall.topic_folders import topic_folders
from vault_memory.store.caches.index import Index
from vault_memory.store.clients.claude_code import repository
from vault_memory.store.git.identity import holds_in, repository_of
from vault_memory.store.location import global_vault, is_within

MOST_NOTES = 15


def volunteered(indexes: list[Index], folder: str) -> list[Note]:
    """Each vault's notes in force, the latest first, less those of any repository but the one that a folder is in."""
    here = repository_of(folder)
    return [
        replace(note, vault=index.vault if at else LOCAL)
        for at, index in enumerate(indexes)
        for note in _latest_first(index.root)
        if holds_in(note.repositories, here) and not (index.is_attached and note.kind in (PREFERENCE, ACCOMPLISHED))
    ]


def waking_notes(notes: list[Note], nearest: Index, cwd: str | None) -> list[Note]:
    """Important notes of every vault, then the latest of the nearest and of this repository. One report at most."""
    own = [note for note in notes if note.vault == LOCAL or note.repositories]
    told = [note for note in notes if note.kind not in (ACCOMPLISHED, PREFERENCE)]
    recent = [note for note in own if not note.important and note.kind not in (ACCOMPLISHED, PREFERENCE)]
    recent += _last_report(sorted(own, key=_age, reverse=True), nearest, cwd)
    return ([note for note in told if note.important] + sorted(recent, key=_age, reverse=True))[:MOST_NOTES]


def _age(note: Note) -> tuple[str, int]:
    return note.day or "", note.line


def _latest_first(root: str) -> list[Note]:
    return sorted(in_force(root), key=_age, reverse=True)


def _last_report(notes: list[Note], index: Index, cwd: str | None) -> list[Note]:
    """The latest of what the agent did in this repository. In a vault that serves several, its mark or topic says."""
    reports = [note for note in notes if note.kind == ACCOMPLISHED]
    if not reports or not cwd:
        return []
    cwd = os.path.realpath(cwd)
    home = os.path.realpath(repository(cwd) or (index.root if is_within(cwd, index.root) else cwd))
    if is_within(index.root, home) and index.root != global_vault():
        return reports[:1]
    topics = [NO_TOPIC] if home == index.root else []
    for folder in {home, cwd}:
        try:
            topics += topic_folders(os.path.basename(folder), [index])
        except VaultError:  # a name that is no topic, or that two projects share
            continue
    return [note for note in reports if note.repositories or note.topic in topics][:1]
