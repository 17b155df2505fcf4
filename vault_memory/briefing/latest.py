"""The filed notes that a conversation starts with."""

import os
from dataclasses import replace

from vault_memory.errors import VaultError
from vault_memory.markdown.formats.note_lines import ACCOMPLISHED, NO_TOPIC
from vault_memory.recall.notes import Note, in_force, topic_folders
from vault_memory.store.caches.index import Index
from vault_memory.store.clients.claude_code import repository
from vault_memory.store.location import global_vault, is_within

MOST_NOTES = 15


def waking_notes(indexes: list[Index], cwd: str | None) -> list[Note]:
    """Important notes of every vault, then the nearest one's latest. Of the reports of work done, one at most."""
    own, *others = (_latest_first(index.root) for index in indexes)
    notes = [note for note in own if note.kind != ACCOMPLISHED]
    elsewhere = [
        replace(note, vault=index.vault)
        for index, theirs in zip(indexes[1:], others, strict=True)
        for note in theirs
        if note.important and note.kind != ACCOMPLISHED
    ]
    important = [note for note in notes if note.important] + elsewhere
    recent = [note for note in notes if not note.important] + _last_report(own, indexes[0], cwd)
    return (important + sorted(recent, key=_age, reverse=True))[:MOST_NOTES]


def _age(note: Note) -> tuple[str, int]:
    return note.day or "", note.line


def _latest_first(root: str) -> list[Note]:
    return sorted(in_force(root), key=_age, reverse=True)


def _last_report(notes: list[Note], index: Index, cwd: str | None) -> list[Note]:
    """The latest of what the agent did in this repository. A vault that serves several has them by topic."""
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
    return [note for note in reports if note.topic in topics][:1]
