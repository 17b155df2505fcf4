"""Every line of the vault by its words, its links and what it stands under, from which briefs are drawn.

Words are not stemmed, since a stemmer takes Ines for "in".
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import link_targets
from vault_memory.markdown.formats.outline import Line, read_outline
from vault_memory.model import Problem
from vault_memory.store.caches.fulltext import TOKENIZER, any_of, digest_of, spaced
from vault_memory.store.caches.whole_vault import WholeVault, scaffolding_of

_MATCHING = "SELECT rowid AS id FROM words WHERE words MATCH ?"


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
        CREATE TABLE lines (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE,
                            form, day, due, note, wording INTEGER, context INTEGER);
        CREATE INDEX lines_by_file ON lines (file);
        CREATE TABLE texts (id INTEGER PRIMARY KEY REFERENCES lines ON DELETE CASCADE, line, kind, text, under);
        CREATE TABLE links (name, form, line INTEGER REFERENCES lines ON DELETE CASCADE,
                            PRIMARY KEY (name, form, line)) WITHOUT ROWID;
        CREATE INDEX links_by_line ON links (line);
        CREATE TABLE superseded (note, file INTEGER REFERENCES files ON DELETE CASCADE,
                                 PRIMARY KEY (note, file)) WITHOUT ROWID;
        CREATE INDEX superseded_by_file ON superseded (file);
        CREATE VIRTUAL TABLE words USING fts5(text, under, form, tokenize = "{TOKENIZER}");
        CREATE TRIGGER line_gone AFTER DELETE ON lines BEGIN DELETE FROM words WHERE rowid = old.id; END
    """

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        for line in read_outline(file, text, self.day_of(file, text), scaffolding_of(file)):
            _add_line(db, file_id, line)
        return []

    def linking(self, names: Iterable[str], forms: list[str], since: str, count: int) -> list[Row]:
        """The latest lines with a link to a note of one of these names."""
        ids = """SELECT DISTINCT line AS id FROM links
                 WHERE name IN (SELECT value FROM json_each(?)) AND form IN (SELECT value FROM json_each(?))"""
        return self._latest(ids, [json.dumps(list(map(key_of, names))), json.dumps(forms)], since, count, "wording")

    def saying(self, phrases: list[str], forms: list[str], since: str, count: int, besides: list[str]) -> list[Row]:
        """The latest lines that have one of the phrases, and none of those in `besides`."""
        words = f"({any_of(phrases)}) NOT ({any_of(besides)})" if besides else any_of(phrases)
        wanted = f"text: ({words}) AND form: ({any_of(forms)})"
        return self._latest(_MATCHING, [wanted], since, count, "wording")

    def under(self, phrases: Iterable[str], forms: list[str], since: str, count: int) -> list[Row]:
        """The latest lines whose file name, headings or parent bullets have one of these."""
        wanted = f"under: ({any_of(phrases)}) AND form: ({any_of(forms)})"
        return self._latest(_MATCHING, [wanted], since, count, "wording, context")

    def within(self, files: Iterable[str], forms: list[str], since: str, count: int) -> list[Row]:
        ids = """SELECT DISTINCT lines.id FROM json_each(?)
                 CROSS JOIN files ON scope IN ('note', 'memory') AND files.path = value JOIN lines ON file = files.id
                 WHERE form IN (SELECT value FROM json_each(?))"""
        return self._latest(ids, [json.dumps(list(files)), json.dumps(forms)], since, count, "wording")

    def files_called(self, link: str) -> list[str]:
        """The note that has this path, else those whose path ends with it."""
        sql = "SELECT path FROM files WHERE lower(substr('/' || path, -length(?1))) = lower(?1)"
        found = [path for (path,) in self.query(sql, f"/{link}.md")]
        return [path for path in found if len(path) == len(f"{link}.md")] or found

    def _latest(self, ids: str, values: list[str], since: str, count: int, alike: str) -> list[Row]:
        """Of the lines that `ids` selects, those that are due and then the latest, one for all that are `alike`.
        Beside max(), SQLite takes the other columns from the row that has it."""
        sql = f"""SELECT nullif(latest, ''), repeats, path, line, form, text, under, due, note, kind FROM (
                      SELECT max(day) AS latest, count(*) - 1 AS repeats, id, file, form, due, note
                      FROM ({ids}) CROSS JOIN lines USING (id)
                      WHERE day >= ? AND (note IS NULL OR note NOT IN (SELECT note FROM superseded))
                      GROUP BY {alike} ORDER BY due IS NULL, due, latest DESC, id LIMIT ?) AS found
                  CROSS JOIN texts ON texts.id = found.id CROSS JOIN files ON files.id = file
                  ORDER BY due IS NULL, due, latest DESC, path, line"""
        return list(map(Row._make, self.query(sql, *values, since, count)))


def _add_line(db: Connection, file_id: int, line: Line) -> None:
    id, kind = (line.note.id, line.note.kind) if line.note else (None, None)
    text, under = " — ".join(filter(None, [line.text, line.opening])), "\n".join(line.under)
    about = file_id, line.form, line.day or "", line.due, id, digest_of(text), digest_of(under)
    row = db.execute("INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", about).lastrowid
    db.execute("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", (row, line.number, kind, text, under))
    words = row, spaced(line.text), spaced(under), line.form
    db.execute("INSERT INTO words (rowid, text, under, form) VALUES (?, ?, ?, ?)", words)
    for name in {key_of(target.rpartition("/")[2]) for target in link_targets(line.text)}:
        db.execute("INSERT INTO links VALUES (?, ?, ?)", (name, line.form, row))
    for old in line.note.supersedes if line.note else ():
        db.execute("INSERT OR IGNORE INTO superseded VALUES (?, ?)", (old, file_id))
