"""Telling cheaply whether any of the user's own entries may have changed. A prompt cannot wait for every note."""

from __future__ import annotations

import os
import zlib

from vault_memory.store import files
from vault_memory.store.location import children

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Watched = tuple[dict[str, list[str]], list[str]]  # file names by their folder; folders


def watched(entry_files: Iterable[str], folders: Iterable[str]) -> Watched:
    """What to keep an eye on: these files, and these folders for new ones."""
    by_folder: dict[str, list[str]] = {}
    for file in entry_files:
        folder, slash, name = file.rpartition("/")
        by_folder.setdefault(folder + slash, []).append(name)
    return by_folder, sorted(folders)


def stamps(root: str, what: Watched) -> files.Listing:
    """The stamps of those files and folders, and one that stands for the names at the vault's top."""
    by_folder, folders = what
    listing = {"": (0, 0, zlib.crc32(os.fsencode("/".join(children(root)))))}
    for folder, names in by_folder.items():
        listing.update(files.stamps(root, names, folder))
    for folder in folders:
        try:
            changed = os.stat(os.path.join(root, folder)).st_mtime_ns
        except OSError:
            continue
        listing[f"{folder}/"] = changed, changed, 0
    return listing
