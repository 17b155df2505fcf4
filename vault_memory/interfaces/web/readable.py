"""The notes that the page may open, and which of them a link leads to."""

import posixpath
import unicodedata
from collections import defaultdict
from functools import cached_property

from vault_memory.markdown.syntax.links import stem_of
from vault_memory.store import files, listing


class Readable:
    """Those that the index has."""

    def __init__(self, root: str, hot_files: list[str]) -> None:
        self._files = {*listing.note_files(root), *files.memory_files(root), *files.stamps(root, hot_files)}

    def __contains__(self, file: object) -> bool:
        return file in self._files

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for file in self._files:
            found[stem_of(_link_key(file))].append(file)
        return found

    def linked(self, path: str, origin: str) -> str:
        """The note that a link in `origin` leads to: by its path from there, else the one nearest the top."""
        if not path:
            return origin if origin in self else ""
        wanted = _link_key(path).lstrip("/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(_link_key(origin)), wanted))
        keys = {file: _link_key(file) for file in self._by_stem.get(stem_of(wanted), ())}
        fitting = (file for file, key in keys.items() if key == beside or f"/{key}".endswith(f"/{wanted}"))
        return min(fitting, key=lambda file: (keys[file] != beside, file.count("/"), len(file), file), default="")


def _link_key(path: str) -> str:
    """A path as links compare it. Logseq keeps the page A/B in A___B."""
    return unicodedata.normalize("NFC", path).casefold().removesuffix(".md").replace("___", "/")
