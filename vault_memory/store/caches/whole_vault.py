"""A cache of all that a vault's notes and memory files say, which follows the index of names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, Self, cast

from vault_memory.store import files
from vault_memory.store.caches.cache import Cache
from vault_memory.store.home import folder
from vault_memory.store.listing import note_files

if TYPE_CHECKING:
    from datetime import date
    from sqlite3 import Connection

    from vault_memory.markdown.formats.dated import DailyNotes

_SCOPES = {"note": note_files, "memory": files.memory_files}
_opened: dict[tuple[str, str, str], WholeVault] = {}


class WholeVault(Cache):
    """Subclasses name their tables, and fill them in `add`."""

    def __init__(self, root: str) -> None:
        super().__init__(root)
        self._listed: dict[str, object] = {}
        self._daily: DailyNotes | None = None

    @classmethod
    def following(cls, index: Cache) -> Self:
        """The process's one cache of this kind for a vault, refreshed just after its index was. Listing a large vault
        takes longer than searching it, so we list files only where that index saw others than we have."""
        key = cls.name, index.root, folder("cache")
        opened = cast(Self, _opened.get(key) or _opened.setdefault(key, cls(index.root)))
        opened._listed = {scope: index.digest(scope) for scope in _SCOPES}
        opened.refresh()
        return opened

    def update(self, db: Connection) -> None:
        from vault_memory.store.editors import daily_notes

        self._daily = daily_notes(self.root)
        if self.recall(db, "daily") != repr(self._daily):
            db.executescript("BEGIN IMMEDIATE; DELETE FROM files; DELETE FROM meta; COMMIT")
            self.keep(db, "daily", repr(self._daily))
        for scope, listing in _SCOPES.items():
            listed = self._listed.get(scope)
            if (listed is None or listed != self.recall(db, scope)) and self.sync(db, scope, listing(self.root)):
                self.keep(db, "edition", os.urandom(8))

    def edition(self) -> Any:
        """A value that changes whenever the contents may have."""
        return self.run(lambda db: self.recall(db, "edition"))

    def day_of(self, file: str, text: str) -> date | None:
        from vault_memory.markdown.formats.dated import DailyNotes, note_date

        return note_date(file, text, self._daily or DailyNotes())


class Scaffolding:
    """The passages of a template. A `$name` in one stands for any text."""

    def __init__(self, passages: Iterable[str] = ()) -> None:
        patterns = (".+".join(map(re.escape, re.split(r"\$\w+", passage))) for passage in passages)
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def __contains__(self, passage: object) -> bool:
        return any(pattern.fullmatch(str(passage)) for pattern in self._patterns)


def scaffolding_of(file: str) -> Scaffolding:
    """The passages that `start` puts in a file of this name. They are ours, and say nothing about the user."""
    return _scaffolding().get(file.lower()) or Scaffolding()


@cache
def _scaffolding() -> dict[str, Scaffolding]:
    from vault_memory.markdown.formats.passages import read_parts
    from vault_memory.store.shipped import shipped

    vault = shipped("templates") / "vault"
    templates = {path.relative_to(vault).as_posix().lower(): path for path in vault.rglob("*.md")}
    templates |= dict.fromkeys(("claude.md", "agents.md", "claude.local.md"), shipped("templates") / "hot-cache.md")
    found = {}
    for file, path in templates.items():
        parts = read_parts(file, path.read_text(encoding="utf-8"), None)
        found[file] = Scaffolding(passage.text for part in parts for passage in part.passages)
    return found
