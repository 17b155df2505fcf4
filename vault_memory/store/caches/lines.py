"""Every line of the vault by its words, its links and what it stands under, from which briefs are drawn."""

from __future__ import annotations

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import link_targets
from vault_memory.markdown.formats.outline import Line, read_outline
from vault_memory.model import Problem
from vault_memory.store.caches.fulltext import TOKENIZER, any_of, spaced
from vault_memory.store.caches.whole_vault import WholeVault, scaffolding_of


class Row(NamedTuple):
    """The latest of the lines that say one thing."""

    day: str | None
    repeats: int
    file: str
    line: int
    form: str
    text: str
    under: str  # one on each line
    due: str | None
    note: str | None
    kind: str | None


class Lines(WholeVault):
    name = "lines"
    schema = f"""
        CREATE TABLE lines (id INTEGER PRIMARY KEY, file REFERENCES files ON DELETE CASCADE,
                            line, form, day, due, note, kind, text, under);
        CREATE INDEX lines_by_file ON lines (file);
        CREATE TABLE links (name, line REFERENCES lines ON DELETE CASCADE, PRIMARY KEY (name, line)) WITHOUT ROWID;
        CREATE INDEX links_by_line ON links (line);
        CREATE TABLE superseded (note, file REFERENCES files ON DELETE CASCADE, PRIMARY KEY (note, file)) WITHOUT ROWID;
        CREATE VIRTUAL TABLE words USING fts5(text, under, {TOKENIZER});
        CREATE TRIGGER line_gone AFTER DELETE ON lines BEGIN DELETE FROM words WHERE rowid = old.id; END
    """

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        for line in read_outline(file, text, self.day_of(file, text), scaffolding_of(file)):
            _add_line(db, file_id, line)
        return []

    def linking(self, names: Iterable[str], forms: Iterable[str], since: str, count: int) -> list[Row]:
        """The latest lines with a link to a note of one of these names."""
        ids = "SELECT line FROM links WHERE name IN (SELECT value FROM json_each(?1))"
        return self._latest(ids, json.dumps(list(map(key_of, names))), forms, since, count, "text")

    def saying(self, phrases: Iterable[str], forms: Iterable[str], since: str, count: int) -> list[Row]:
        ids = "SELECT rowid FROM words WHERE words MATCH ?1"
        return self._latest(ids, f"text: ({any_of(phrases)})", forms, since, count, "text")

    def under(self, phrases: Iterable[str], forms: Iterable[str], since: str, count: int) -> list[Row]:
        """The latest lines whose file name, headings or parent bullets have one of these."""
        ids = "SELECT rowid FROM words WHERE words MATCH ?1"
        return self._latest(ids, f"under: ({any_of(phrases)})", forms, since, count, "text, under")

    def within(self, files: Iterable[str], forms: Iterable[str], since: str, count: int) -> list[Row]:
        ids = """SELECT lines.id FROM json_each(?1)
                 CROSS JOIN files ON scope IN ('note', 'memory') AND files.path = value JOIN lines ON file = files.id"""
        return self._latest(ids, json.dumps(list(files)), forms, since, count, "text")

    def files_called(self, link: str) -> list[str]:
        """The note that has this path, else those whose path ends with it."""
        sql = "SELECT path FROM files WHERE lower(substr('/' || path, -length(?1))) = lower(?1)"
        found = [path for (path,) in self.query(sql, f"/{link}.md")]
        return [path for path in found if len(path) == len(f"{link}.md")] or found

    def _latest(self, ids: str, wanted: str, forms: Iterable[str], since: str, count: int, alike: str) -> list[Row]:
        """Of the lines that `ids` selects. Beside max(), SQLite takes the other columns from the row that has it."""
        sql = f"""SELECT nullif(max(ifnull(day, '')), '') AS latest, count(*) - 1,
                         (SELECT path FROM files WHERE files.id = file) AS path,
                         line, form, text, under, due, note, kind
                  FROM lines WHERE id IN ({ids}) AND form IN (SELECT value FROM json_each(?2))
                  AND ifnull(day, '') >= ?3 AND (note IS NULL OR note NOT IN (SELECT note FROM superseded))
                  GROUP BY {alike} ORDER BY due IS NULL, due, latest DESC, path, line LIMIT ?4"""
        return [Row(*row) for row in self.query(sql, wanted, json.dumps(list(forms)), since, count)]


def _add_line(db: Connection, file_id: int, line: Line) -> None:
    note, under = line.note, "\n".join(line.under)
    shown = f"{line.text} — {line.opening}" if line.opening else line.text
    about = line.number, line.form, line.day, line.due, note and note.id, note and note.kind, shown, under
    row = db.execute("INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (file_id, *about)).lastrowid
    db.execute("INSERT INTO words (rowid, text, under) VALUES (?, ?, ?)", (row, spaced(line.text), spaced(under)))
    for name in {key_of(target.rpartition("/")[2]) for target in link_targets(line.text)}:
        db.execute("INSERT INTO links VALUES (?, ?)", (name, row))
    for id in note.supersedes if note else ():
        db.execute("INSERT OR IGNORE INTO superseded VALUES (?, ?)", (id, file_id))
