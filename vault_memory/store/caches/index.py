"""The index: every file's records by key. Entries are joined when asked for, so an edit touches one file's rows."""

from __future__ import annotations

import marshal
import zlib

from vault_memory.entries.entry import Entry, join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.model import Problem, Record
from vault_memory.store import files, usage
from vault_memory.store.caches.cache import Cache
from vault_memory.store.lean_json import quoted
from vault_memory.store.location import global_vault

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Iterable

_KEY, _SEEKS, _OFFERS = range(3)


class Index(Cache, Lexicon):
    name = "index"
    filled_by = ("language", "markdown")
    schema = """
        CREATE TABLE records (id INTEGER PRIMARY KEY, file REFERENCES files ON DELETE CASCADE, data BLOB);
        CREATE INDEX records_by_file ON records (file);
        CREATE TABLE keys (role, key, record REFERENCES records ON DELETE CASCADE, PRIMARY KEY (role, key, record))
            WITHOUT ROWID;
        CREATE INDEX keys_by_record ON keys (record)
    """

    def __init__(self, root: str, vault: str = "local", patience: float = 10.0, *, notes: bool = True) -> None:
        """Without `notes`, the aliases of other notes are taken from the index unchecked."""
        Cache.__init__(self, root, patience)
        self.vault, self.notes = vault, notes
        self.loaded: list[str] = []  # the files that an agent in this vault has in its context
        self.hot_files: list[str] = []  # those of them that are not deep storage
        self._entries = {}
        self.note_files: files.Listing = {}
        self._next: dict[str, list[str]] = {}
        self._recent: list[str] = []
        self._keys: tuple[object, list[str]] = None, []

    def update(self, db: sqlite3.Connection) -> None:
        self._entries, self._next, self._recent = {}, {}, []
        self.loaded = self._loaded_files(db)
        self.hot_files = [file for file in self.loaded if not files.is_memory(file)]
        self.sync(db, "hot", files.stamps(self.root, self.hot_files))
        self.sync(db, "memory", files.memory_files(self.root))
        if self.notes:
            self.note_files = files.note_files(self.root)
            self.sync(db, "note", self.note_files)

    def _loaded_files(self, db: sqlite3.Connection) -> list[str]:
        own = files.instruction_files(self.root)
        loaded, seen = marshal.loads(kept) if (kept := self.recall(db, "loaded")) else ([], None)
        if seen != repr((own, files.stamps(self.root, loaded))):
            loaded = files.with_imports(self.root, own)
            listing = files.stamps(self.root, loaded)
            if all(map(files.is_settled, listing.values())):
                self.keep(db, "loaded", marshal.dumps([loaded, repr((own, listing))]))
        return list(loaded)

    def add(self, db: sqlite3.Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        if (scope == "note" and not text.startswith("---")) or files.is_template(file):
            return []
        from vault_memory.markdown.read.reader import read

        records, problems = read(file, scope, text)
        keys = []
        for record in records:
            row = db.execute(
                "INSERT INTO records VALUES (NULL, ?, ?)", (file_id, marshal.dumps(vars(record)))
            ).lastrowid
            keys += [(_KEY, key, row) for key in {key for key, _, _ in record.keys}]
            keys += [(_SEEKS, tie, row) for tie in record.seeks] + [(_OFFERS, tie, row) for tie in record.offers]
        db.executemany("INSERT INTO keys VALUES (?, ?, ?)", keys)
        return problems

    def scope_of(self, file: str) -> str:
        """How a file is read for entries, which need not exist yet; nothing if it is not."""
        if files.is_memory(file):
            return "" if file.lower() == "memory/inbox.md" else "memory"
        return "hot" if file in self.loaded or file == "CLAUDE.md" else ""

    def read(self, file: str, text: str) -> list[Record]:
        """The records that a file would have with this text."""
        from vault_memory.markdown.read.reader import read

        return read(file, self.scope_of(file), text)[0]

    def entries(self, key: str) -> list[Entry]:
        if key not in self._entries:
            named = self._records(_KEY, [key]) if key in self._from(key) else {}
            wanted = set(map(id, named.values()))
            joined = join(self._with_tied(named))
            self._entries[key] = [entry for entry in joined if any(id(record) in wanted for record in entry.records)]
        return self._entries[key]

    def _with_tied(self, found: dict[int, Record]) -> Iterable[Record]:
        """These records and all that might join them, however indirectly."""
        latest = found
        asked: tuple[set[str], set[str]] = set(), set()
        while latest:
            seeks = {tie for record in latest.values() for tie in record.seeks} - asked[0]
            offers = {tie for record in latest.values() for tie in record.offers} - asked[1]
            asked[0].update(seeks)
            asked[1].update(offers)
            latest = self._records(_OFFERS, seeks, found) | self._records(_SEEKS, offers, found)
            found |= latest
        return found.values()

    def _records(self, role: int, keys: Iterable[str], besides: Iterable[int] = ()) -> dict[int, Record]:
        sql = """SELECT id, data FROM records WHERE id IN (
                     SELECT record FROM keys WHERE role = ? AND key IN (SELECT value FROM json_each(?))
                     EXCEPT SELECT value FROM json_each(?))"""
        rows = self.query(
            sql, role, f"[{','.join(map(quoted, keys))}]".encode(errors="replace").decode(), str(list(besides))
        )
        return {row: _record(data) for row, data in rows}

    def opens_a_key(self, words: str) -> bool:
        return any(key.startswith(f"{words} ") for key in self._from(words))

    def _from(self, words: str) -> list[str]:
        """The first two keys from here on. A space sorts first, so they tell both whether this is one and opens one."""
        if words not in self._next:
            sql = "SELECT DISTINCT key FROM keys WHERE role = ? AND key >= ? ORDER BY key LIMIT 2"
            self._next[words] = [key for (key,) in self.query(sql, _KEY, words.encode(errors="replace").decode())]
        return self._next[words]

    def all_keys(self) -> list[str]:
        writes = self.run(lambda db: (db, db.total_changes, db.execute("PRAGMA data_version").fetchone()))
        if writes != self._keys[0]:
            self._keys = (
                writes,
                [key for (key,) in self.query("SELECT DISTINCT key FROM keys WHERE role = ? ORDER BY 1", _KEY)],
            )
        return self._keys[1]

    def last_used(self, entry: Entry) -> str:
        self._recent = self._recent or usage.recent_uses(self.root)
        return usage.latest(self._recent, f"\t{entry.name}\t{usage.SEEN}\t")

    def checksum(self, file: str) -> int | None:
        rows = self.query("SELECT checksum FROM files WHERE scope IN ('hot', 'memory') AND path = ?", file)
        return rows[0][0] if rows else None

    def records_in(self, file: str) -> list[Record]:
        sql = "SELECT data FROM files JOIN records ON file = files.id WHERE scope IN ('hot', 'memory') AND path = ?"
        return [_record(data) for (data,) in self.query(sql, file)]

    def all_records(self) -> list[Record]:
        return [_record(data) for (data,) in self.query("SELECT data FROM records")]

    def state(self) -> int:
        """Changes whenever an entry may have."""
        sql = "SELECT path, checksum FROM files WHERE id IN (SELECT file FROM records) ORDER BY path"
        return zlib.crc32(ascii(self.query(sql)).encode())


def _record(data: bytes) -> Record:
    return Record(**marshal.loads(data))


def open_indexes(root: str, vault: str, patience: float = 10.0, *, notes: bool = True) -> list[Index]:
    """A vault's index, then the global vault's if that is another."""
    indexes = [Index(root, vault, patience, notes=notes)]
    if (other := global_vault()) and other != root:
        indexes.append(Index(other, "global", patience, notes=notes))
    return indexes
