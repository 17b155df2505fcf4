"""The index: every file's records by key. Entries are joined when asked for, so an edit touches one file's rows."""

from __future__ import annotations

import json
import marshal
import time
import zlib

from vault_memory.entries.entry import Entry, join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.words import key_of
from vault_memory.model import Problem, Record, summed_up
from vault_memory.store import files, layers, usage
from vault_memory.store.caches import watch
from vault_memory.store.caches.cache import Cache
from vault_memory.store.location import spelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Collection, Iterable

    from vault_memory.markdown.read.roles import Layout
    from vault_memory.store.caches.index_rows import Reading
    from vault_memory.store.caches.read_ahead import Reader
    from vault_memory.store.listing import Notes

_KEY, _SEEKS, _OFFERS = range(3)  # the roles of a key, in the order in which `index_rows` has them
_INBOX, _DISMISSED = "memory/inbox.md", ".vault-memory/dismissed.txt"
_READ_FOR_ENTRIES = "scope IN ('hot', 'memory', 'note')"
_RECORD = "records.id, data, (SELECT json_group_array(json_array(key, spelling, needs)) FROM shown WHERE target = stem)"


class Index(Cache, Lexicon):
    name = "index"
    filled_by = ("markdown", "language", "store/caches")
    schema = """
        CREATE TABLE records (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE,
                              place INTEGER, stem TEXT, is_entry INTEGER, is_listed INTEGER, data BLOB, keyed BLOB);
        CREATE INDEX records_by_file ON records (file);
        CREATE INDEX records_by_stem ON records (stem) WHERE stem IS NOT NULL;
        CREATE TABLE keys (role INTEGER, key TEXT, record INTEGER REFERENCES records ON DELETE CASCADE,
                           PRIMARY KEY (role, key, record)) WITHOUT ROWID;
        CREATE INDEX keys_by_record ON keys (record);
        CREATE TABLE shown (file INTEGER REFERENCES files ON DELETE CASCADE, target TEXT, key TEXT, spelling, needs);
        CREATE INDEX shown_by_file ON shown (file);
        CREATE INDEX shown_by_target ON shown (target);
        CREATE INDEX shown_by_key ON shown (key);
        CREATE TABLE asked (file INTEGER REFERENCES files ON DELETE CASCADE, name TEXT, is_dismissed INTEGER);
        CREATE INDEX asked_by_file ON asked (file);
        CREATE VIRTUAL TABLE words USING fts5(text, detail = none, columnsize = 0);
        CREATE TRIGGER file_gone AFTER DELETE ON files BEGIN DELETE FROM words WHERE rowid = old.id; END
    """

    def __init__(self, root: str, vault: str = "local", patience: float = 10.0, *, notes: bool = True) -> None:
        """Without `notes`, only the notes that are entries are checked for changes, and the folders that hold those."""
        Cache.__init__(self, root, patience)
        self.vault, self.notes = vault, notes
        self.loaded: list[str] = []  # the files that an agent in this vault has in its context
        self.hot_files: list[str] = []  # those of them that are not deep storage
        self.note_files: files.Listing = {}  # as of the last time that all were checked
        self._entries = {}
        self._listed: Notes | None = None
        self._layout: Layout | None = None
        self._next: dict[str, list[str]] = {}
        self._recent: list[str] = []
        self._keys: tuple[object, list[str]] = None, []
        # What a draft has read, with the scope and text, need not be read again once it is written.
        self._drafted: dict[str, tuple[tuple[str, str], Reading]] = {}

    def update(self, db: sqlite3.Connection) -> None:
        self._entries, self._next, self._recent = {}, {}, []
        self.loaded = self._loaded_files(db)
        self.hot_files = [file for file in self.loaded if not files.is_memory(file)]
        self.sync(db, "hot", files.stamps(self.root, self.hot_files))
        self.sync(db, "memory", files.memory_files(self.root))
        self.sync(db, "asked", files.stamps(self.root, [spelled(self.root, _INBOX), _DISMISSED]))
        if self.notes or not self._entry_notes_are_current(db):
            self._sync_notes(db)
        self._drafted = {}

    def _loaded_files(self, db: sqlite3.Connection) -> list[str]:
        own = files.instruction_files(self.root)
        loaded, seen = marshal.loads(kept) if (kept := self.recall(db, "loaded")) else ([], None)
        if seen != repr((own, files.stamps(self.root, loaded))):
            loaded = files.with_imports(self.root, own)
            listing = files.stamps(self.root, loaded)
            if all(map(files.is_settled, listing.values())):
                self.keep(db, "loaded", marshal.dumps([loaded, repr((own, listing))]))
        return list(loaded)

    def _entry_notes_are_current(self, db: sqlite3.Connection) -> bool:
        watched, seen = marshal.loads(kept) if (kept := self.recall(db, "watched")) else (None, None)
        return watched is not None and seen == (self.hot_files, files.digest(watch.stamps(self.root, watched)))

    def _sync_notes(self, db: sqlite3.Connection) -> None:
        from vault_memory.store.listing import list_notes

        began = time.time_ns()
        self._listed, self._layout = list_notes(self.root), None
        self.note_files = self._listed.files
        settings = self._listed.exclusions.settings
        layout = repr((settings.people, settings.projects, settings.terms, settings.forgotten, self.hot_files))
        if self.recall(db, "layout") != layout:
            self._reread_notes(db, layout)
        has_changed = self.sync(db, "note", self.note_files)
        faults = marshal.dumps([vars(problem) for problem in self._listed.exclusions.problems])
        if self.recall(db, "faults") != faults:
            self.keep(db, "faults", faults)
        if has_changed or not self.notes or not self._entry_notes_are_current(db):
            self._watch(db, self._listed.folders, began)

    def _reread_notes(self, db: sqlite3.Connection, layout: str) -> None:
        """Any note may have another role now."""
        self._drafted = {}
        with db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("UPDATE files SET stamp = '', checksum = NULL WHERE scope = 'note'")
            self.keep(db, "note", None)
            self.keep(db, "layout", layout)

    def _watch(self, db: sqlite3.Connection, folders: list[str], began: int) -> None:
        """Note what a prompt has to check. What changed since just before `began` may not have been read yet."""
        from vault_memory.markdown.read.roles import may_hold_entries
        from vault_memory.store.editors import SETTINGS_FILES
        from vault_memory.store.settings import CONFIG

        sql = """SELECT DISTINCT path, is_listed FROM files JOIN records ON file = files.id
                 WHERE scope = 'note' AND is_entry"""
        entry_files = dict(db.execute(sql).fetchall())
        holding = {file.rpartition("/")[0] for file, is_a_glossary in entry_files.items() if not is_a_glossary}
        folders = [folder for folder in folders if folder in holding or may_hold_entries(folder, self.layout)]
        watched = watch.watched([*entry_files, *SETTINGS_FILES, CONFIG, ".gitignore"], folders)
        stamps = watch.stamps(self.root, watched)
        is_settled = all(files.was_settled(stamp, began) and files.is_settled(stamp) for stamp in stamps.values())
        self.keep(
            db, "watched", marshal.dumps((watched, (self.hot_files, files.digest(stamps)))) if is_settled else None
        )

    @property
    def listed(self) -> Notes:
        """The notes, with what was left out and why, as of the last time that all were checked."""
        from vault_memory.store.listing import list_notes

        self._listed = self._listed or list_notes(self.root)
        return self._listed

    @property
    def layout(self) -> Layout:
        from vault_memory.markdown.read.roles import PERSON, PROJECT, TERM, Layout
        from vault_memory.store.settings import matcher_of

        if self._layout is None:
            settings = self.listed.exclusions.settings
            globs = {PERSON: settings.people, PROJECT: settings.projects, TERM: settings.terms}
            matchers = {kind: matcher_of(patterns) for kind, patterns in globs.items() if patterns}
            self._layout = Layout(matchers, set(settings.forgotten), self.hot_files)
        return self._layout

    def add(self, db: sqlite3.Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        from vault_memory.store.caches import index_rows

        if scope == "asked":
            index_rows.add_asked(db, file_id, text, is_dismissed=file == _DISMISSED)
            return []
        layout = self.layout if scope == "note" else None
        drafted_as, reading = self._drafted.pop(file, (None, None))
        known = reading if drafted_as == (scope, text) else None
        return index_rows.FileRows(scope, layout, file, text, known).add_to(db, file_id)

    def reader(self, scope: str) -> Reader:
        from functools import partial

        from vault_memory.store.caches.index_rows import FileRows

        return partial(FileRows, scope, self.layout if scope == "note" else None)

    def scope_of(self, file: str) -> str:
        """How a file is read for entries, which need not exist yet: hot, memory, note, or nothing if it is not."""
        if files.is_memory(file):
            return "" if file.lower() == _INBOX else "memory"
        if file in self.loaded or file == "CLAUDE.md":
            return "hot"
        is_a_note = file.lower().endswith(".md") and not file.lower().startswith("memory/")
        return "note" if is_a_note and not self.listed.exclusions.excludes(file) else ""

    def read(self, file: str, text: str, layout: Layout | None = None) -> list[Record]:
        """The records that a file would have with this text, and perhaps under another config."""
        from vault_memory.store.caches.index_rows import Reading, read_records, stem_of

        scope = self.scope_of(file)
        records, problems = read_records(scope, (layout or self.layout) if scope == "note" else None, file, text)
        if layout is self.layout:
            self._drafted[file] = (scope, text), Reading(records, problems)
        for record in filter(stem_of, records):
            record.shown = self.query(
                "SELECT DISTINCT key, spelling, needs FROM shown WHERE target = ?", stem_of(record)
            )
        return records

    def problems(self) -> list[Problem]:
        return summed_up(self.every_problem())

    def every_problem(self) -> list[Problem]:
        faults = self.run(lambda db: self.recall(db, "faults"))
        return [*(Problem(**fault) for fault in marshal.loads(faults or marshal.dumps([]))), *super().problems()]

    def entries(self, key: str) -> list[Entry]:
        if key not in self._entries:
            named = self._records(_KEY, [key]) | self._shown_as(key) if key in self._from(key) else {}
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
            tied = self._records(_OFFERS, seeks) | self._records(_SEEKS, offers)
            latest = {row: record for row, record in tied.items() if row not in found}
            found |= latest
        return found.values()

    def _records(self, role: int, keys: Collection[str]) -> dict[int, Record]:
        keyed = "records.id IN (SELECT record FROM json_each(?) CROSS JOIN keys ON role = ? AND keys.key = value)"
        return self._where(keyed, _storable(json.dumps(list(keys), ensure_ascii=False)), role) if keys else {}

    def _shown_as(self, key: str) -> dict[int, Record]:
        return self._where("stem IN (SELECT target FROM shown WHERE key = ?)", key)

    def _where(self, condition: str, *values: object) -> dict[int, Record]:
        rows = self.query(f"SELECT {_RECORD} FROM records WHERE {condition} ORDER BY file, place", *values)
        return {row: _record(data, shown) for row, data, shown in rows}

    def opens_a_key(self, words: str) -> bool:
        return any(key.startswith(f"{words} ") for key in self._from(words))

    def _from(self, words: str) -> list[str]:
        """The first two keys from here on. A space sorts first, so they tell both whether this is one and opens one."""
        if words not in self._next:
            sql = """SELECT key FROM keys WHERE role = ?1 AND key >= ?2
                     UNION SELECT key FROM shown WHERE key >= ?2 ORDER BY key LIMIT 2"""
            self._next[words] = [key for (key,) in self.query(sql, _KEY, _storable(words))]
        return self._next[words]

    def all_keys(self) -> list[str]:
        writes = self.run(lambda db: (db, db.total_changes, db.execute("PRAGMA data_version").fetchone()))
        if writes != self._keys[0]:
            rows = self.query("SELECT DISTINCT key FROM keys WHERE role = ? ORDER BY 1", _KEY)
            self._keys = writes, [key for (key,) in rows]
        return self._keys[1]

    def dismissed(self) -> set[str]:
        return {name for (name,) in self.query("SELECT name FROM asked WHERE is_dismissed")}

    def is_known_word(self, word: str) -> bool:
        def known(db: sqlite3.Connection) -> str:
            if not self.recall(db, "known words"):
                from vault_memory.language.everyday import known_words  # which takes as long as ten prompts

                self.keep(db, "known words", known_words())
            return str(self.recall(db, "known words"))

        return f" {word.lower()} " in self.run(known)

    def waiting(self) -> list[str]:
        return [name for (name,) in self.query("SELECT name FROM asked WHERE NOT is_dismissed")]

    def notes_with(self, name: str) -> list[str]:
        """The notes that have each word of a name, with a capital or as a tag. The latest to be read come first."""
        words = " ".join(f'"{word}"' for word in key_of(name).split() if word.isalnum())
        sql = "SELECT path FROM files WHERE id IN (SELECT rowid FROM words WHERE words MATCH ?) ORDER BY id DESC"
        return [path for (path,) in self.query(sql, words)] if words else []

    def last_used(self, entry: Entry) -> str:
        self._recent = self._recent or usage.recent_uses(self.root)
        return usage.latest(self._recent, f"\t{entry.name}\t{usage.SEEN}\t")

    def checksum(self, file: str) -> int | None:
        rows = self.query(f"SELECT checksum FROM files WHERE {_READ_FOR_ENTRIES} AND path = ? ORDER BY scope", file)
        return rows[0][0] if rows else None

    def records_in(self, file: str) -> list[Record]:
        return list(
            self._where(f"file IN (SELECT id FROM files WHERE {_READ_FOR_ENTRIES} AND path = ?)", file).values()
        )

    def has_a_term(self, file: str) -> bool:
        """Reads no further than the first."""
        sql = f"SELECT data FROM records WHERE file IN (SELECT id FROM files WHERE {_READ_FOR_ENTRIES} AND path = ?)"
        return self.run(lambda db: any(marshal.loads(data)["kind"] == "term" for (data,) in db.execute(sql, (file,))))

    def own_glossaries(self) -> list[str]:
        """The notes that list terms."""
        sql = """SELECT DISTINCT path FROM files JOIN records ON file = files.id
                 WHERE scope = 'note' AND is_listed ORDER BY 1"""
        return [path for (path,) in self.query(sql)]

    def all_records(self) -> list[Record]:
        """Those of people, projects and terms, without the many that only give a note's title."""
        return list(self._where("is_entry").values())

    def state(self) -> int:
        """A number that changes whenever an entry may have."""
        sql = "SELECT path, checksum FROM files WHERE id IN (SELECT file FROM records WHERE is_entry) ORDER BY path"
        shown = "SELECT DISTINCT target, spelling FROM shown WHERE target IN (SELECT stem FROM records) ORDER BY 1, 2"
        layout = "SELECT value FROM meta WHERE name = 'layout'"
        return zlib.crc32(ascii([self.query(sql), self.query(shown), self.query(layout)]).encode())


def _record(data: bytes, shown: str) -> Record:
    record = Record(**marshal.loads(data))
    if shown != "[]":
        record.shown = sorted({(key, spelling, needs) for key, spelling, needs in json.loads(shown)})
    return record


def _storable(text: str) -> str:
    """SQLite takes no lone surrogate, which a prompt may have."""
    return text.encode(errors="replace").decode()


def open_indexes(root: str, vault: str, patience: float = 10.0, *, notes: bool = True) -> list[Index]:
    """A vault's index, then that of each vault that is looked in after it."""
    others = (Index(layer.root, layer.name, patience, notes=notes) for layer in layers.behind(root))
    return [Index(root, vault, patience, notes=notes), *others]
