"""The full-text index: every passage of the vault, in SQLite's FTS5."""

from __future__ import annotations

import json
import re
from functools import partial
from typing import TYPE_CHECKING, Any

from vault_memory.language.identifiers import with_inner_words, with_symbols_spelled
from vault_memory.language.words import UNSPACED, fold
from vault_memory.model import Problem
from vault_memory.store.caches.whole_vault import WholeVault, scaffolding_of

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from sqlite3 import Connection

    from vault_memory.markdown.formats.dated import DailyNotes
    from vault_memory.markdown.formats.passages import Part
    from vault_memory.store.caches.read_ahead import Reader

# A passage's id is its part's id and then its place in the part, so the full-text index knows the part without a join.
PLACE_BITS = 14
TOKENIZER = "unicode61 remove_diacritics 0 categories 'L* N* M*'"
_FTS = f'fts5(words, tokenize = "porter {TOKENIZER}")'


def spaced(text: str) -> str:
    """Text as it is indexed and asked for. In a script without spaces, each character is a word."""
    text = fold(with_symbols_spelled(text))
    return text if text.isascii() else re.sub(f"[{UNSPACED}]", r" \g<0> ", text)


def _indexed(text: str) -> str:
    return spaced(with_inner_words(text))


def digest_of(text: str) -> int:
    import hashlib  # which a search of an unchanged vault need not load

    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())


def any_of(phrases: Iterable[str]) -> str:
    """Quoted, so that nothing in a query is FTS5's syntax."""
    return " OR ".join('"{}"'.format(spaced(phrase).replace('"', " ")) for phrase in phrases)


class _PartRows:
    def __init__(self, part: Part) -> None:
        note, passages = part.note, part.passages[: 1 << PLACE_BITS]
        about = (note.topic, note.kind, note.id, " ".join(note.supersedes) or None) if note else (None,) * 4
        self._part = part.day, *about
        self._title = _indexed(part.title)
        self._passages = [(passage.line, digest_of(passage.text), passage.text) for passage in passages]
        self._words = [_indexed(f"{passage.heading} {passage.text}") for passage in passages]

    def add_to(self, db: Connection, file_id: int) -> None:
        row = db.execute("INSERT INTO parts VALUES (NULL, ?, ?, ?, ?, ?, ?)", (file_id, *self._part)).lastrowid or 0
        passages = [(id, *passage) for id, passage in enumerate(self._passages, row << PLACE_BITS)]
        whole = "\n".join([self._title, *self._words])
        db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?)", passages)
        db.executemany(
            "INSERT INTO passage_words (rowid, words) VALUES (?, ?)", enumerate(self._words, row << PLACE_BITS)
        )
        db.execute("INSERT INTO part_words (rowid, words) VALUES (?, ?)", (row, whole))


class _FileRows:
    def __init__(self, daily: DailyNotes, file: str, text: str) -> None:
        from vault_memory.markdown.formats.dated import note_date
        from vault_memory.markdown.formats.passages import read_parts

        parts = read_parts(file, text, note_date(file, text, daily), scaffolding_of(file))
        self._parts = [_PartRows(part) for part in parts]

    def add_to(self, db: Connection, file_id: int) -> list[Problem]:
        for part in self._parts:
            part.add_to(db, file_id)
        return []


class Passages(WholeVault):
    name = "passages"
    schema = f"""
        CREATE TABLE parts (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE,
                            day, topic, kind, note, supersedes);
        CREATE INDEX parts_by_file ON parts (file);
        CREATE INDEX parts_by_day ON parts (day);
        CREATE INDEX parts_superseding ON parts (supersedes) WHERE supersedes IS NOT NULL;
        CREATE TABLE passages (id INTEGER PRIMARY KEY, line, digest, text);
        CREATE VIRTUAL TABLE part_words USING {_FTS};
        CREATE VIRTUAL TABLE passage_words USING {_FTS};
        CREATE TRIGGER part_gone AFTER DELETE ON parts BEGIN DELETE FROM part_words WHERE rowid = old.id; DELETE
            FROM passages WHERE id >= old.id << {PLACE_BITS} AND id < (old.id + 1) << {PLACE_BITS}; END;
        CREATE TRIGGER passage_gone AFTER DELETE ON passages BEGIN DELETE FROM passage_words WHERE rowid = old.id; END
    """

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        return self.reader(scope)(file, text).add_to(db, file_id)

    def reader(self, scope: str) -> Reader:
        return partial(_FileRows, self._daily or [])

    def filed(self, topics: list[str], kind: str | None) -> set[int]:
        """The parts that are notes of these topics, if any are given, and of this kind."""
        sql = """SELECT id FROM parts WHERE note IS NOT NULL AND (?2 IS NULL OR kind = ?2)
                 AND (?1 = '[]' OR topic IN (SELECT value FROM json_each(?1)))"""
        return {id for (id,) in self.query(sql, json.dumps(topics), kind)}

    def dated(self, first: str, last: str) -> list[int]:
        """The parts from some days, the latest first."""
        sql = "SELECT id FROM parts WHERE day BETWEEN ? AND ? ORDER BY day DESC"
        return [id for (id,) in self.query(sql, first, last)]

    def matching_parts(self, phrases: list[str], count: int, among: Iterable[int] | None) -> dict[int, float]:
        """BM25, for the best parts that have any of these. The plus keeps FTS5 from searching once for each id."""
        sql = """SELECT rowid, -bm25(part_words) FROM part_words WHERE part_words MATCH ?1
                 AND (?2 IS NULL OR +rowid IN (SELECT value FROM json_each(?2))) ORDER BY 2 DESC LIMIT ?3"""
        ids = None if among is None else json.dumps(list(among))
        return dict(self.query(sql, any_of(phrases), ids, count)) if phrases else {}

    def matching_passages(self, phrases: list[str], parts: Iterable[int]) -> dict[int, float]:
        sql = f"""SELECT rowid, -bm25(passage_words) FROM passage_words WHERE passage_words MATCH ?
                  AND rowid >> {PLACE_BITS} IN (SELECT value FROM json_each(?))"""
        return dict(self.query(sql, any_of(phrases), json.dumps(list(parts)))) if phrases else {}

    def share_with(self, word: str) -> float:
        """The share of all parts that have a word."""
        sql = "SELECT 1.0 * count(*) / max((SELECT count(*) FROM parts), 1) FROM part_words WHERE part_words MATCH ?"
        return float(self.query(sql, any_of([word]))[0][0])

    def has_any(self, part: int, phrases: list[str]) -> bool:
        return bool(
            self.query("SELECT 1 FROM part_words WHERE part_words MATCH ? AND rowid = ?", any_of(phrases), part)
        )

    def of_parts(self, parts: list[int]) -> list[int]:
        sql = f"""SELECT passages.id FROM json_each(?) JOIN passages
                  ON passages.id >= value << {PLACE_BITS} AND passages.id < (value + 1) << {PLACE_BITS}"""
        return [id for (id,) in self.query(sql, json.dumps(parts))]

    def shown(self, ids: Iterable[int]) -> dict[int, tuple[Any, ...]]:
        """Each passage's file, line, day, text, note, and the note that supersedes that."""
        sql = f"""SELECT passages.id, path, line, day, text, note,
                      (SELECT later.note FROM parts AS later
                       WHERE parts.note IS NOT NULL AND later.supersedes IS NOT NULL
                       AND instr(' ' || later.supersedes || ' ', ' ' || parts.note || ' '))
                  FROM passages JOIN parts ON parts.id = passages.id >> {PLACE_BITS} JOIN files ON files.id = parts.file
                  WHERE passages.id IN (SELECT value FROM json_each(?))"""
        return {row[0]: row[1:] for row in self.query(sql, json.dumps(list(ids)))}

    def digests(self) -> Sequence[int]:
        """Every passage's id and then the digest of its text, by id."""
        return self.numbers("SELECT id, digest FROM passages ORDER BY id")

    def texts(self, ids: list[int], at_once: int) -> Iterator[list[tuple[int, str]]]:
        """Digests and texts in batches, the shortest first: a batch is padded to its longest text."""
        among = "FROM passages WHERE id IN (SELECT value FROM json_each(?)) ORDER BY length(text)"
        ordered = self.numbers(f"SELECT id {among}", json.dumps(ids))
        for at in range(0, len(ordered), at_once):
            yield self.query(f"SELECT digest, text {among}", json.dumps(list(ordered[at : at + at_once])))
