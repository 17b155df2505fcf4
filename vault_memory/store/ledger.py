"""What has been mined into a vault: digests of messages and places in files, never any text.

It is no cache, and no part of a change: that is why what was undone or forgotten is not mined again.
"""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from vault_memory.errors import VaultError
from vault_memory.store.caches.cache import is_locked
from vault_memory.store.changes import LOCK_PATIENCE
from vault_memory.store.home import make_private, vault_file

_SCHEMA = """
CREATE TABLE IF NOT EXISTS messages (id TEXT PRIMARY KEY, session TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS places (path BLOB PRIMARY KEY, offset INTEGER, mark INTEGER, names INTEGER);
"""
_MARK_BYTES = 1024  # before an offset; if they differ, the file was replaced


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def claim(self, message: str, session: str) -> tuple[bool, str]:
        """Whether a message is new, and the conversation that it was first met in."""
        if self._db.execute("INSERT OR IGNORE INTO messages VALUES (?, ?)", (message, session)).rowcount:
            return True, session
        return False, self._db.execute("SELECT session FROM messages WHERE id = ?", (message,)).fetchone()[0]

    def place(self, path: Path, file: BinaryIO, names: int | None) -> int:
        """Where to go on in a file. With `names`, that is its start unless all of it was searched for those."""
        row = self._db.execute("SELECT offset, mark, names FROM places WHERE path = ?", (bytes(path),)).fetchone()
        return row[0] if row and row[1] == _mark(file, row[0]) and names in (None, row[2]) else 0

    def advance(self, path: Path, file: BinaryIO, offset: int, names: int | None) -> None:
        """`names` is given if the reading began at the file's start."""
        self._db.execute(
            """INSERT INTO places VALUES (?, ?, ?, ?) ON CONFLICT (path) DO UPDATE
               SET offset = excluded.offset, mark = excluded.mark, names = coalesce(excluded.names, names)""",
            (bytes(path), offset, _mark(file, offset), names),
        )


def _mark(file: BinaryIO, offset: int) -> int:
    return zlib.crc32(file.read(offset - file.seek(max(offset - _MARK_BYTES, 0))))


@contextlib.contextmanager
def opened(root: str, *, keep: bool) -> Iterator[Ledger]:
    """One transaction, which keeps other miners out. An error, or not `keep`, leaves the ledger as it was."""
    path = vault_file(root, "state", "mined.sqlite")
    make_private(os.path.dirname(path))
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=LOCK_PATIENCE, isolation_level=None)) as db:
            db.executescript(f"{_SCHEMA} BEGIN IMMEDIATE")
            yield Ledger(db)
            db.execute("COMMIT" if keep else "ROLLBACK")
    except sqlite3.Error as error:
        if is_locked(error):
            raise VaultError(f"Another mine has been running for {LOCK_PATIENCE} s. Try again when it ends.") from error
        raise VaultError(f"{path} cannot be used ({error}). Mend or delete it, and mine again.") from error
