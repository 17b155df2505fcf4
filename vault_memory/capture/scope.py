"""Which vault learns from a conversation: that of the folder where it began, else the global one."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from vault_memory.capture.transcripts import Transcript
from vault_memory.store.clients import conversations
from vault_memory.store.location import global_vault, is_within, nearest


def assign(root: str, given: Iterable[Path], history: Iterable[Path], *, named: bool) -> dict[str, list[Path]]:
    """Files by the vault that they are mined into; `root` comes first, and "" has those that are left alone.

    A vault may be shared, so of the `history` it gets only its own. A `named` one gets every `given` file.
    """
    owners = dict.fromkeys(history, "")
    for file in owners:
        if (owner := _owner(file, root)) in ((root,) if named else (root, global_vault())):
            owners[file] = owner
    owners |= {file: root if named else _owner(file, root) or root for file in given}
    assigned: dict[str, list[Path]] = {root: []}
    for file in conversations.oldest_first(list(owners)):
        assigned.setdefault(owners[file], []).append(file)
    return assigned


def _owner(file: Path, root: str) -> str:
    if not (folder := origin(file, root)):
        return ""
    found = nearest(os.path.realpath(folder))
    if is_within(folder, root) and not (found and is_within(found, root)):  # any folder can be named as the vault
        return root
    return found or global_vault() or ""


def origin(file: Path, root: str) -> str:
    """The folder in which a transcript or an auto-memory file was written, if that can be told."""
    return _project_folder(file.parent.parent, root) if file.suffix == ".md" else _first_folder(file)


@lru_cache(maxsize=1)
def _project_folder(project: Path, root: str) -> str:
    """A slug cannot be turned back into a path, but the transcripts beside the auto-memory have it."""
    if project.name == conversations.slug(root):
        return root
    folders = map(_first_folder, project.glob("*.jsonl"))
    return next((folder for folder in folders if conversations.slug(folder) == project.name), "")


def _first_folder(transcript: Path) -> str:
    try:
        with transcript.open("rb") as file:
            folder = next((message.cwd for message in Transcript(file)), "")
    except OSError:
        return ""
    return folder if os.path.isabs(folder) and folder.isprintable() else ""
