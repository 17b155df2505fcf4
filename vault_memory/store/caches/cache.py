"""A SQLite file outside the vault that mirrors its files. It may be lost, corrupt, locked or unwritable at any time."""

from __future__ import annotations

import functools
import os
import sqlite3
import sys
import zlib

from vault_memory.model import VERSION, Problem
from vault_memory.store import contents, files
from vault_memory.store.home import make_private, vault_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from sqlite3 import Connection
    from typing import Any, TypeVar

    from vault_memory.store.caches.read_ahead import Read, Reader

    T = TypeVar("T")

_SCHEMA = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value);
CREATE TABLE files (id INTEGER PRIMARY KEY, scope TEXT, path TEXT, stamp TEXT, checksum INTEGER, UNIQUE (scope, path));
CREATE TABLE problems (file INTEGER REFERENCES files ON DELETE CASCADE, line INTEGER, message TEXT);
CREATE INDEX problems_by_file ON problems (file)
"""
REPLACED = "replaced"  # the scope of a file's old rows during `add`, which may take some of them over
_LONGEST_LOG = 100_000  # bytes; the hook exits without closing, and each later one would read the log through
_BATCH = 250  # files to a transaction, so that an interrupted run keeps its work


@functools.cache
def _version(schema: str, folders: tuple[str, ...]) -> int:
    """A number that changes with the code that fills a cache, so that no release reads another's."""
    package = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    sizes = [_size_of(os.path.join(package, folder)) for folder in folders]
    return zlib.crc32(repr((VERSION, sizes, _SCHEMA, schema, sys.version_info[:2])).encode()) >> 1


@functools.cache
def _size_of(folder: str) -> int:
    """A checksum of the sizes of the files under a folder."""
    items = [item for item in os.scandir(folder) if item.name != "__pycache__"]
    sizes = sorted(item.stat().st_size if item.is_file() else _size_of(item.path) for item in items)
    return zlib.crc32(repr(sizes).encode())


def _is_storable(name: str) -> bool:
    """One that is not UTF-8 on disk is not."""
    return name == name.encode(errors="replace").decode()


def is_locked(error: Exception) -> bool:
    """Whether SQLite gave up waiting for another writer. The low byte of its code is the kind of error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class Cache:
    """Subclasses name their tables, list their files in `update`, and fill the tables in `add`."""

    name = ""
    filled_by: tuple[str, ...] = ("language", "markdown", "entries", "store", "matching")  # folders of this package
    schema = ""  # statements parted by ";\n"

    def __init__(self, root: str, patience: float = 10.0) -> None:
        """`patience` is how many seconds to wait for another writer before working in memory."""
        self.root, self.path, self._patience = root, vault_file(root, "cache", f"{self.name}.sqlite"), patience
        self._db: Connection | None = None
        self._attempts = 0

    def update(self, db: Connection) -> None:
        raise NotImplementedError

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        raise NotImplementedError

    def reader(self, scope: str) -> Reader | None:
        """What makes the same rows as `add` without the cache at hand, so that other processes can share the work."""
        return None

    def refresh(self) -> None:
        self._attempts = min(self._attempts, 0 if self._db is None else 2)
        self.run(self.update if self._db else lambda _: None)

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def __del__(self) -> None:
        self.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.run(lambda db: db.execute(sql, values).fetchall())

    def numbers(self, sql: str, *values: object) -> Sequence[int]:
        """The integers of all rows in one run, in a tenth of the memory that the rows would take."""
        from array import array
        from itertools import chain

        return self.run(lambda db: array("q", chain.from_iterable(db.execute(sql, values))))

    def problems(self) -> list[Problem]:
        rows = self.query("SELECT DISTINCT path, line, message FROM problems JOIN files ON file = id ORDER BY 1, 2")
        return [Problem(file=file, line=line, message=message) for file, line, message in rows]

    def run(self, work: Callable[[Connection], T]) -> T:
        """Do some work on the cache; failing that, on a new one; failing that, on one in memory."""
        while True:
            try:
                if self._db is None:
                    self._db = self._connect(self.path if self._attempts < 2 else ":memory:")
                    self.update(self._db)
                return work(self._db)
            except (sqlite3.Error, OSError) as error:
                self.close()
                if self._attempts == 2:
                    raise
                self._attempts = 2 if is_locked(error) or self._attempts or not self._discard() else 1

    def _discard(self) -> bool:
        try:
            for suffix in ("", "-wal", "-shm"):
                if os.path.exists(self.path + suffix):
                    os.remove(self.path + suffix)
        except OSError:
            return False
        return True

    def _connect(self, target: str) -> Connection:
        if target == self.path:
            make_private(os.path.dirname(target))
        db = sqlite3.connect(target, timeout=self._patience, isolation_level=None, check_same_thread=False)
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
        version = _version(self.schema, self.filled_by)
        if db.execute("PRAGMA user_version").fetchone()[0] != version:
            db.execute("PRAGMA journal_mode = WAL")
            with db:
                db.execute("BEGIN IMMEDIATE")
                if db.execute("PRAGMA user_version").fetchone()[0] != version:
                    for statement in f"{_SCHEMA};\n{self.schema};\nPRAGMA user_version = {version}".split(";\n"):
                        db.execute(statement)  # in an outdated cache this fails, and so it is discarded
        return db

    def recall(self, db: Connection, name: str) -> Any:
        row = db.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def digest(self, scope: str) -> int | None:
        """That of the files which a scope mirrors, unless some were too fresh to be judged by their stamps."""
        return self.run(lambda db: self.recall(db, scope))  # type: ignore[no-any-return]

    def keep(self, db: Connection, name: str, value: object) -> None:
        db.execute("REPLACE INTO meta VALUES (?, ?)", (name, value))

    def sync(self, db: Connection, scope: str, listing: files.Listing) -> bool:
        """Bring one scope's rows up to its files. Returns whether anything may have changed."""
        if self.recall(db, scope) == files.digest(listing):
            return False
        known = dict(db.execute("SELECT path, stamp FROM files WHERE scope = ?", (scope,)).fetchall())
        stale = [file for file, stamp in listing.items() if known.get(file) != str(stamp) and _is_storable(file)]
        stale += known.keys() - listing.keys()
        if len(stale) < _BATCH or not (reader := self.reader(scope)):
            self._store(db, scope, listing, stale, iter(()))
        else:
            from vault_memory.store.caches.read_ahead import read_ahead

            checksums = dict(db.execute("SELECT path, checksum FROM files WHERE scope = ?", (scope,)).fetchall())
            with read_ahead(self.root, reader, {file: checksums.get(file) for file in stale}) as ahead:
                self._store(db, scope, listing, stale, ahead)
        if os.path.exists(log := f"{self.path}-wal") and os.path.getsize(log) > _LONGEST_LOG:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return True

    def _store(
        self, db: Connection, scope: str, listing: files.Listing, stale: list[str], ahead: Iterator[Read | None]
    ) -> None:
        settled = {file for file in stale if file not in listing or files.is_settled(listing[file])}
        for at in range(0, len(stale) + 1, _BATCH):
            with db:
                db.execute("BEGIN IMMEDIATE")
                for file in stale[at : at + _BATCH]:
                    read = next(ahead, None)
                    if file not in listing:
                        db.execute("DELETE FROM files WHERE scope = ? AND path = ?", (scope, file))
                    elif not self._reread(db, scope, file, str(listing[file]) if file in settled else "", read):
                        settled.discard(file)
                is_whole = at + _BATCH > len(stale) and len(settled) == len(stale)
                self.keep(db, scope, files.digest(listing) if is_whole else None)

    def _reread(self, db: Connection, scope: str, file: str, stamp: str, read: Read | None) -> bool:
        """Returns whether the stamp was kept. Without one, a file's checksum is compared every time.

        That is so for one that is too fresh, and for one that another program holds, which changes no stamp.
        """
        checksum, text, problems = read.checksum if read else None, "", []
        if not read:
            try:
                data = contents.read_bytes(self.root, file)
                text, checksum = files.decoded(data), zlib.crc32(data)
            except files.Unreadable as error:
                problems = [Problem(file=file, line=1, message=f"skipped: {error}")]
                stamp = "" if os.name == "nt" and isinstance(error.__cause__, PermissionError) else stamp
        old = db.execute("SELECT id, checksum FROM files WHERE scope = ? AND path = ?", (scope, file)).fetchone()
        if old and checksum is not None and old[1] == checksum:
            db.execute("UPDATE files SET stamp = ? WHERE id = ?", (stamp, old[0]))
            return bool(stamp)
        if old:
            db.execute("UPDATE files SET scope = ? WHERE id = ?", (REPLACED, old[0]))
        file_id = (
            db.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?)", (scope, file, stamp, checksum)).lastrowid or 0
        )
        if not problems:
            problems = read.rows.add_to(db, file_id) if read else self.add(db, file_id, scope, file, text)
        db.executemany("INSERT INTO problems VALUES (?, ?, ?)", [(file_id, p.line, p.message) for p in problems])
        if old:  # even a DELETE of nothing makes FTS5 write out what it has gathered
            db.execute("DELETE FROM files WHERE id = ?", (old[0],))
        return bool(stamp)
