"""The filed notes by their cues, so that the prompt hook can find those that bear on a prompt without reading any."""

from __future__ import annotations

import json

from vault_memory.language.evidence import cues_of, topic_cue
from vault_memory.model import LOCAL, Problem
from vault_memory.store import files
from vault_memory.store.caches.cache import Cache
from vault_memory.store.location import spelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection
    from typing import Any

    from vault_memory.markdown.formats.note_lines import Note

FOLDER = "memory/notes"


class NoteCues(Cache):
    name = "standing"
    filled_by = ("language", "markdown")
    schema = """
        CREATE TABLE notes (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE,
                            line, note, kind, day, source, text, size, marks);
        CREATE INDEX notes_by_marks ON notes (marks) WHERE marks IS NOT NULL;
        CREATE INDEX notes_by_file ON notes (file);
        CREATE TABLE superseded (note, file INTEGER REFERENCES files ON DELETE CASCADE,
                                 PRIMARY KEY (note, file)) WITHOUT ROWID;
        CREATE INDEX superseded_by_file ON superseded (file);
        CREATE TABLE cues (cue, note INTEGER REFERENCES notes ON DELETE CASCADE, zipf,
                           PRIMARY KEY (cue, note)) WITHOUT ROWID;
        CREATE INDEX cues_by_note ON cues (note);
        CREATE TABLE spread (cue, zipf, notes, PRIMARY KEY (cue, zipf)) WITHOUT ROWID;
        CREATE TRIGGER cue_added AFTER INSERT ON cues BEGIN
            INSERT INTO spread VALUES (new.cue, new.zipf, 1)
            ON CONFLICT (cue, zipf) DO UPDATE SET notes = notes + 1; END;
        CREATE TRIGGER cue_gone AFTER DELETE ON cues BEGIN
            UPDATE spread SET notes = notes - 1 WHERE cue = old.cue AND zipf = old.zipf; END;
        CREATE TRIGGER cue_unused AFTER UPDATE ON spread WHEN new.notes = 0 BEGIN
            DELETE FROM spread WHERE cue = new.cue AND zipf = new.zipf; END
    """

    def __init__(self, root: str, patience: float = 10.0, *, vault: str = LOCAL, folder: str = "") -> None:
        """`vault` is its name. `folder` is where the agent works: the notes of any other repository are left out."""
        super().__init__(root, patience)
        self.vault, self._folder = vault, folder

    def update(self, db: Connection) -> None:
        self.sync(db, "notes", files.walk(self.root, spelled(self.root, FOLDER) + "/", lambda _: True))

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        from vault_memory.language.frequency import language_of
        from vault_memory.markdown.formats.note_lines import ACCOMPLISHED, filed_under, read_notes
        from vault_memory.markdown.syntax.blocks import parse

        language = language_of(text)
        for note in read_notes(file, parse(text)) if filed_under(file) else ():
            db.executemany("INSERT OR IGNORE INTO superseded VALUES (?, ?)", [(id, file_id) for id in note.supersedes])
            if note.kind != ACCOMPLISHED and not note.is_set_aside:
                _add_note(db, file_id, note, language)
        return []

    def count(self) -> int:
        return int(self.query("SELECT count(*) FROM notes")[0][0])

    def spread(self, cues: list[str]) -> list[tuple[str, int, float]]:
        """Each of these cues that a note has, with the number of such notes and how common it is in their language."""
        sql = """SELECT cue, sum(notes), max(zipf) FROM spread
                 WHERE cue IN (SELECT value FROM json_each(?)) GROUP BY cue"""
        return self.query(sql, json.dumps(cues))

    def best(self, weights: dict[str, float], count: int) -> list[tuple[Any, ...]]:
        """Of the notes whose cues weigh most, those in force, the latest first: their place, fields, number of words,
        and those of the cues that they have. One cue is never enough."""
        if len(weights) < 2:
            return []
        sql = """SELECT path, line, notes.note, kind, day, source, text, size, shared FROM (
                     SELECT note, sum(value) AS weight, group_concat(cue, char(10)) AS shared
                     FROM json_each(?) CROSS JOIN cues ON cue = key GROUP BY note HAVING count(*) > 1
                     AND note NOT IN (SELECT id FROM notes WHERE marks IN (SELECT value FROM json_each(?)))
                     ORDER BY weight DESC, note DESC LIMIT ?) AS found
                 JOIN notes ON notes.id = found.note JOIN files ON files.id = file
                 WHERE notes.note NOT IN (SELECT note FROM superseded) ORDER BY day DESC, path, line DESC"""
        return self.query(sql, json.dumps(weights), json.dumps(self._foreign_marks()), count)

    def _foreign_marks(self) -> list[str]:
        """The marks that notes have, and that are not of the repository which the agent works in."""
        if not (rows := self.query("SELECT DISTINCT marks FROM notes WHERE marks IS NOT NULL")):
            return []
        from vault_memory.store.git.identity import holds_in, repository_of

        repository = repository_of(self._folder) if self._folder else None
        return [marks for (marks,) in rows if not holds_in(marks.split("\n"), repository)]


def _add_note(db: Connection, file_id: int, note: Note, language: str) -> None:
    from vault_memory.language.frequency import language_of, zipf

    cues, languages = cues_of(note.text), {"en", language, language_of(note.text)}
    about = note.line, note.id, note.kind, note.day, note.source, note.text, len(cues.words)
    marks = "\n".join(note.repositories) or None
    row = db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (file_id, *about, marks)).lastrowid
    common = {
        stem: max(zipf(word.removesuffix("s")), *(zipf(word, each) for each in languages))
        for stem, word in cues.words.items()
    }
    common |= dict.fromkeys([*cues.pairs, *cues.identifiers, topic_cue(note.topic)], 0.0)
    db.executemany("INSERT INTO cues VALUES (?, ?, ?)", [(cue, row, value) for cue, value in common.items()])
