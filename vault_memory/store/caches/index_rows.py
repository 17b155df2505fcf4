"""The rows that one file gives the index. A prompt loads this only when a file has changed."""

import marshal
from sqlite3 import Connection
from typing import TYPE_CHECKING

from vault_memory.language.private import without_private
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.formats.candidates import read_inbox
from vault_memory.markdown.read.usage import capitalised_words, link_key, shown_names
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.markdown.syntax.page import Page
from vault_memory.model import Problem, Record
from vault_memory.store import files
from vault_memory.store.caches.cache import REPLACED

if TYPE_CHECKING:
    from vault_memory.markdown.read.roles import Layout

_NO_SHARING = 2  # the last version of marshal in which equal values have equal bytes


def stem_of(record: Record) -> str | None:
    """The key of the links that lead to a person, project or organisation. Links to a concept show any words."""
    has_names = record.form == "profile" and record.tier != "glossary"
    return link_key(record.file) if has_names else None


class Reading:
    """A text's records as rows, which no later change to those records alters."""

    def __init__(self, records: list[Record], problems: list[Problem]) -> None:
        self.problems = problems
        self._rows = [
            (place, stem_of(r), r.kind != "note", r.form not in ("profile", "note"), marshal.dumps(vars(r)), _keyed(r))
            for place, r in enumerate(records)
        ]

    def add_to(self, db: Connection, file_id: int) -> None:
        """Most of the cost is in the keys, so a record takes over the row of an old one that had the same."""
        sql = "SELECT keyed, id FROM records WHERE file = (SELECT id FROM files WHERE scope = ?)"
        old = dict(db.execute(sql, (REPLACED,)).fetchall())
        taken_over, keys = [], []
        for row in self._rows:
            if (id := old.pop(row[-1], None)) is not None:
                taken_over.append((file_id, *row[:-1], id))
                continue
            id = db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (file_id, *row)).lastrowid
            for role, own in enumerate(marshal.loads(row[-1])):
                keys += [(role, key, id) for key in own]
        sql = "UPDATE records SET file = ?, place = ?, stem = ?, is_entry = ?, is_listed = ?, data = ? WHERE id = ?"
        db.executemany(sql, taken_over)
        db.executemany("INSERT INTO keys VALUES (?, ?, ?)", keys)


def _keyed(record: Record) -> bytes:
    """A record's keys, the ties that it seeks and those that it offers."""
    keys = sorted({key for key, _, _ in record.keys})
    return marshal.dumps([keys, list(record.seeks), list(record.offers)], _NO_SHARING)


def read_records(scope: str, layout: "Layout | None", file: str, text: str) -> tuple[list[Record], list[Problem]]:
    """There is a layout for a note of the user's own, and none for a file of ours."""
    if layout:
        from vault_memory.markdown.read.own_notes import read_own_note

        return read_own_note(file, text, layout)
    from vault_memory.markdown.read.reader import read

    return ([], []) if files.is_template(file) else read(file, scope, text)


class FileRows:
    """A file's records and, for a note, the names that its links show and its capitalised words."""

    def __init__(self, scope: str, layout: "Layout | None", file: str, text: str, known: Reading | None = None) -> None:
        self._shown: list[tuple[str, str, str, str]] = []
        self._words = None
        if layout and file not in layout.hot_files:
            public = without_private(without_comments(text), " ")
            self._shown = [(target, key_of(name), name, needs) for target, name, needs in shown_names(public)]
            self._words = fold(capitalised_words(public))
        try:
            self._reading = known or Reading(*read_records(scope, layout, file, text))
        except (ValueError, LookupError, RecursionError) as error:  # our fault, which must not hide other files
            fault = Problem(file=file, line=1, message=f"skipped: vault-memory failed to read it ({error!r})")
            self._reading = Reading([], [fault])

    def add_to(self, db: Connection, file_id: int) -> list[Problem]:
        if self._words is not None:
            db.executemany("INSERT INTO shown VALUES (?, ?, ?, ?, ?)", [(file_id, *row) for row in self._shown])
            db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (file_id, self._words))
        self._reading.add_to(db, file_id)
        return self._reading.problems


def add_asked(db: Connection, file_id: int, text: str, *, is_dismissed: bool) -> None:
    """The keys of what was dismissed, or the names that wait in the inbox."""
    if is_dismissed:
        names = [key_of(line) for line in text.splitlines()]
    else:
        waiting = (item.candidate for item in read_inbox(Page(text)) if item.mark != "-")
        names = [candidate.name for candidate in waiting if candidate.kind in ("term", "person", "project")]
    db.executemany("INSERT INTO asked VALUES (?, ?, ?)", [(file_id, name, is_dismissed) for name in names if name])
