"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from vault_memory.briefing.brief import brief
from vault_memory.briefing.parts import Brief
from vault_memory.memory import Memory
from vault_memory.model import Answer, Outcome
from vault_memory.operations.writer import Writer
from vault_memory.recall.search import Findings, search


class Vault:
    """A vault's memory. Every call sees the files as they are now, and one object may serve several threads.

    A write raises `Conflict` where the user has to be asked, and `VaultError` on bad input, and then changes
    nothing. Its `to` names the vault to write to: global, or an attached one.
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

    def brief(self, name: str, *, since: str | date | None = None) -> Brief:
        """What to know about an entry: facts, open tasks, notes and mentions. Doubt about the name is a `Conflict`."""
        return brief(self._memory, name, today=date.today(), since=str(since) if since else None)

    def search(
        self, query: str, *, limit: int = 10, mode: str | None = None, topic: str | None = None, kind: str | None = None
    ) -> Findings:
        """The passages that best answer a query. By meaning too, it first waits for new ones to be embedded."""
        return search(
            self._memory, query, today=date.today(), mode=mode, limit=limit, topic=topic, kind=kind,
            progress=lambda batches, _: batches,
        )  # fmt: skip

    def remember_term(
        self,
        term: str,
        meaning: str,
        *,
        aliases: Sequence[str] = (),
        hot: bool = False,
        replace: bool = False,
        to: str | None = None,
    ) -> Outcome:
        return self._writer(to).remember_term(term, meaning, aliases=aliases, hot=hot, replace=replace)

    def remember_person(
        self,
        name: str,
        *,
        role: str | None = None,
        aliases: Sequence[str] = (),
        hot: bool = False,
        replace: bool = False,
        to: str | None = None,
    ) -> Outcome:
        return self._writer(to).remember_person(name, role=role, aliases=aliases, hot=hot, replace=replace)

    def remember_project(
        self,
        name: str,
        *,
        status: str | None = None,
        aliases: Sequence[str] = (),
        hot: bool = False,
        replace: bool = False,
        to: str | None = None,
    ) -> Outcome:
        return self._writer(to).remember_project(name, status=status, aliases=aliases, hot=hot, replace=replace)

    def forget(
        self, name: str, *, relation: str | None = None, object: str | None = None, to: str | None = None
    ) -> Outcome:
        """Remove an entry from every tier, or a note by its id. With `relation`, remove only that fact of it."""
        return self._writer(to).forget(name, relation=relation, object=object)

    def undo(self, *, to: str | None = None, skip: bool = False) -> Outcome:
        """Take back the latest change. With `skip` it stays, and the next undo is of the one before."""
        return self._writer(to).undo(skip=skip)

    def _writer(self, to: str | None) -> Writer:
        return Writer(self._memory.layer(to) if to else self._memory)
