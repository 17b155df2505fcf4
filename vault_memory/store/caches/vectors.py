"""Embeddings, by the digest of their text: a passage that moves, or a rebuilt index, needs none again."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from vault_memory.store.caches.cache import Cache
from vault_memory.store.home import make_private


class Vectors(Cache):
    name = "vectors"

    def __init__(self, root: str, model: str) -> None:
        super().__init__(root)
        self._model = model

    def _connect(self, target: str) -> sqlite3.Connection:
        """Unlike other caches, this one outlives a release, since it takes minutes to fill."""
        if target == self.path:
            make_private(os.path.dirname(target))
        db = sqlite3.connect(target, timeout=self._patience, isolation_level=None, check_same_thread=False)
        db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
               CREATE TABLE IF NOT EXISTS vectors (model, digest, vector);
               CREATE UNIQUE INDEX IF NOT EXISTS vectors_by_text ON vectors (model, digest)"""
        )
        return db

    def update(self, db: sqlite3.Connection) -> None:
        """There are no files to follow."""

    def known(self) -> Sequence[int]:
        return self.numbers("SELECT digest FROM vectors WHERE model = ?", self._model)

    def fetch(self, digests: list[int]) -> list[tuple[int, bytes]]:
        sql = "SELECT digest, vector FROM vectors WHERE model = ? AND digest IN (SELECT value FROM json_each(?))"
        return self.query(sql, self._model, json.dumps(digests))

    def scan(self, at_once: int) -> Iterator[list[tuple[int, bytes]]]:
        """All of them in batches, as they lie in the file. The plus keeps SQLite from going by the index."""
        sql = "SELECT digest, vector FROM vectors WHERE +model = ? AND rowid > ? AND rowid <= ?"
        ((last,),) = self.query("SELECT coalesce(max(rowid), 0) FROM vectors")
        for at in range(0, last, at_once):
            yield self.query(sql, self._model, at, at + at_once)

    def store(self, vectors: Iterable[tuple[int, bytes]]) -> None:
        rows = [(self._model, *vector) for vector in vectors]

        def work(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)

        self.run(work)

    def drop(self, digests: list[int]) -> None:
        sql = "DELETE FROM vectors WHERE model = ? AND digest IN (SELECT value FROM json_each(?))"
        self.query(sql, self._model, json.dumps(digests))
