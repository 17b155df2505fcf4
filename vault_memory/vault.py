"""The library's front door. The command line, the MCP server and the page all come through it."""

from __future__ import annotations

import os
import threading
from pathlib import Path

from vault_memory.decode import decode
from vault_memory.errors import VaultError
from vault_memory.model import Answer, Result
from vault_memory.resolve import resolve, with_suggestions
from vault_memory.store.index import Index, open_indexes
from vault_memory.store.location import locate

MAX_TEXT = 100_000  # characters to decode
MAX_TERM = 200
_MOST_SUGGESTED = 20  # unknown words in one text that are compared with every key


class Vault:
    """A vault's memory. Every call sees the files as they are now, and one object may serve several threads."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        """Open the vault in this folder, or else the one that the command line would find."""
        root, vault = locate(None if path is None else os.fspath(path))
        self.path = Path(root)
        self._indexes = open_indexes(root, vault)
        self._lock = threading.RLock()

    def resolve(self, *terms: str) -> Answer:
        """What each term means, or what to ask."""
        if any(not term.strip() or len(term) > MAX_TERM for term in terms):
            raise VaultError(f"A term has 1 to {MAX_TERM} characters. For a whole message, use decode.")
        with self._lock:
            indexes = self._fresh()
            return self._answer([resolve(term, indexes) for term in terms])

    def decode(self, text: str) -> Answer:
        """The shorthand in a message: what is known, and what has to be asked."""
        if len(text) > MAX_TEXT:
            raise VaultError(f"The text is over the limit of {MAX_TEXT:,} characters. Decode a part of it.")
        with self._lock:
            indexes = self._fresh()
            results = decode(text, indexes)
            for unknown in [found for found in results if found.status == "unknown"][:_MOST_SUGGESTED]:
                with_suggestions(unknown, indexes)
            return self._answer(results)

    def _fresh(self) -> list[Index]:
        for index in self._indexes:
            index.refresh()
        return self._indexes

    def _answer(self, results: list[Result]) -> Answer:
        return Answer(results=results, warnings=[problem for index in self._indexes for problem in index.problems()])
