"""Which of a vault's files the agent is certain to have read. In doubt it is told, since twice is better than never."""

from __future__ import annotations

import os
import re

from vault_memory.store import files
from vault_memory.store.location import is_within, nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vault_memory.interfaces.hooks.adapters import Adapter
    from vault_memory.store.caches.index import Index

_NOT_PROSE = r"(?sm)\A---$.*?^---$|(`{3,}|~{3,}).*?(?:\1|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`|^(?: {4}|\t|<)[^\n]*"
_IMPORT = r"(?<!\S)@([\w./-]+\.md)(?!\S)"


class Loaded:
    """What one client has in its context, when started in a folder. It lacks what was written after `since`."""

    def __init__(self, client: Adapter, start: str, since: float | None = None) -> None:
        self._client, self._start, self._since = client, os.path.realpath(start), since
        self._by_vault: dict[str, list[str]] = {}

    def of(self, index: Index) -> list[str]:
        """Those of the hot cache's files, as the index names them."""
        if index.root not in self._by_vault:
            paths = [path for path in self._paths(index) if self._is_as_loaded(path)]
            self._by_vault[index.root] = [
                file for file in index.loaded if any(_is_same(path, f"{index.root}/{file}") for path in paths)
            ]
        return self._by_vault[index.root]

    def _paths(self, index: Index) -> list[str]:
        worktree = nearest(self._start, lambda folder: folder == index.root or os.path.isfile(f"{folder}/.git"))
        if not is_within(self._start, index.root) or worktree != index.root:
            return []
        paths = latest = [f"{index.root}/{file}" for file in self._client.instructions(index.root, self._start)]
        if self._client.follows_imports and self._start == index.root and len(index.loaded) > 1:
            for _ in range(files.MAX_IMPORT_DEPTH):
                latest = sorted({imported for path in latest for imported in _imports(index.root, path)} - {*paths})
                paths = paths + latest
        return paths

    def _is_as_loaded(self, path: str) -> bool:
        return os.path.isfile(path) and (self._since is None or os.path.getmtime(path) < self._since)


def _imports(root: str, path: str) -> list[str]:
    """Only the plainest, which stand apart in prose."""
    prose = re.sub(_NOT_PROSE, " ", files.raw_text(root, path).replace("\r\n", "\n"))
    return [os.path.normpath(os.path.join(os.path.dirname(path), name)) for name in re.findall(_IMPORT, prose)]


def _is_same(path: str, other: str) -> bool:
    return os.path.exists(other) and os.path.samefile(path, other)
