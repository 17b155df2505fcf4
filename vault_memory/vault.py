"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from vault_memory.edit import remember
from vault_memory.memory import Memory
from vault_memory.model import Answer, Outcome
from vault_memory.recall.notes import forget_anything


class Vault:
    """A vault's memory. Every call sees the files as they are now, and one object may serve several threads.

    A write raises `Conflict` where the user has to be asked, and `VaultError` on bad input, and then changes
    nothing.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        """Open the vault in this folder, or else the one that the command line would find."""
        self._memory = Memory.find(None if path is None else os.fspath(path))
        self.path = Path(self._memory.root)

    def resolve(self, *terms: str) -> Answer:
        """What each term means, or what to ask."""
        return self._memory.resolve(*terms)

    def decode(self, text: str) -> Answer:
        """The shorthand in a message: what is known, and what has to be asked."""
        return self._memory.decode(text)

    def remember_term(
        self, term: str, meaning: str, *, aliases: Sequence[str] = (), hot: bool = False, replace: bool = False
    ) -> Outcome:
        return self._memory.write(
            lambda draft: remember.term(draft, term, meaning, aliases=aliases, hot=hot, replace=replace)
        )

    def remember_person(
        self,
        name: str,
        *,
        role: str | None = None,
        aliases: Sequence[str] = (),
        hot: bool = False,
        replace: bool = False,
    ) -> Outcome:
        return self._memory.write(
            lambda draft: remember.person(draft, name, role=role, aliases=aliases, hot=hot, replace=replace)
        )

    def remember_project(
        self,
        name: str,
        *,
        status: str | None = None,
        aliases: Sequence[str] = (),
        hot: bool = False,
        replace: bool = False,
    ) -> Outcome:
        return self._memory.write(
            lambda draft: remember.project(draft, name, status=status, aliases=aliases, hot=hot, replace=replace)
        )

    def forget(self, name: str) -> Outcome:
        """Remove an entry from every tier. Its profile moves to `.trash/`."""
        return self._memory.write(lambda draft: forget_anything(draft, name))

    def undo(self) -> Outcome:
        """Take back the latest change."""
        return self._memory.undo()
