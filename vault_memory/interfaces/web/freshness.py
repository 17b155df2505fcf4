"""Whether any file that the views read has changed. Every view asks, so this is most of a warm one's time."""

import os
from collections.abc import Iterable
from pathlib import Path

from vault_memory.inbox.review import DISMISSED
from vault_memory.markdown.formats.candidates import INBOX
from vault_memory.store import files, usage
from vault_memory.store.editors import SETTINGS_FILES
from vault_memory.store.home import vault_file
from vault_memory.store.listing import list_notes
from vault_memory.store.location import children, spelled
from vault_memory.store.settings import CONFIG


class Freshness:
    def __init__(self, root: str) -> None:
        self._root = root
        self.hot_files = files.with_imports(root, files.instruction_files(root))
        self._folders = set(list_notes(root).folders)
        self._notes, self._others = self._notes_now(), self._others_now()
        stamps = self._notes[0] | self._others
        self._unsettled = {file: stamp for file, stamp in stamps.items() if not files.is_settled(stamp)}
        self._unsettled_texts = self._texts(self._unsettled)

    def holds(self, *, notes: bool) -> bool:
        """A file that was too new to be judged by its stamp is compared whole, until it has settled."""
        unsettled = {file: stamp for file, stamp in self._unsettled.items() if not files.is_settled(stamp)}
        if self._others != self._others_now() or (notes and self._notes != self._notes_now()):
            return False
        if not self._texts(self._unsettled).items() <= self._unsettled_texts.items():
            return False
        self._unsettled = unsettled
        return True

    def _texts(self, names: Iterable[str]) -> dict[str, str]:
        return {name: files.raw_text(self._root, name) for name in names}

    def _notes_now(self) -> tuple["files.Listing", set[str]]:
        """The files in the folders that are read, and the folders in those.

        Asking whether each is excluded takes as long again, so the files that have such rules are watched instead.
        """
        met = set()

        def enters(folder: str) -> bool:
            met.add(folder)
            return folder in self._folders

        rules = files.stamps(self._root, [f"{folder}/.gitignore" for folder in self._folders])
        return files.walk(self._root, "", enters) | rules, met

    def _others_now(self) -> "files.Listing":
        root = self._root
        others = [
            *self.hot_files,
            *files.instruction_files(root),
            spelled(root, INBOX),
            DISMISSED,
            CONFIG,
            *SETTINGS_FILES,
            ".gitignore",
            *(f"{usage.USAGE}/{name}" for name in children(os.path.join(root, usage.USAGE)).values()),
            *("../" * up + ".git/logs/HEAD" for up in range(len(Path(root).parents))),
            vault_file(root, "state", "spool.tsv"),
        ]
        return files.memory_files(root) | files.stamps(root, others)
