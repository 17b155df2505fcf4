"""The notes that a vault has, apart from those of deep storage."""

import os
from dataclasses import dataclass, field

from vault_memory.store import files
from vault_memory.store.exclusions import Exclusions


@dataclass
class Notes:
    exclusions: Exclusions
    files: "files.Listing" = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)  # all that were looked in
    linked_folders: list[str] = field(default_factory=list)  # these were not


def list_notes(root: str) -> Notes:
    notes = Notes(Exclusions(root))

    def enters(folder: str) -> bool:
        is_deep_storage = folder.count("/") == 1 and files.is_memory(f"{folder}/")
        if is_deep_storage or notes.exclusions.leaves_out_folder(folder):
            return False
        is_link = os.path.islink(os.path.join(root, folder))
        (notes.linked_folders if is_link else notes.folders).append(folder)
        return not is_link

    found = files.walk(root, "", enters)
    left_out = notes.exclusions.leaves_out_file
    notes.files = {file: stamp for file, stamp in found.items() if not (files.is_memory(file) or left_out(file))}
    return notes


def note_files(root: str) -> "files.Listing":
    """Every note that is read, apart from `files.memory_files`."""
    return list_notes(root).files
