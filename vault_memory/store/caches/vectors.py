"""Embeddings, by the digest of their text: a passage that moves, or a rebuilt index, needs none again."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator

from vault_memory.store.caches.cache import Cache
from vault_memory.store.home import make_private

_AT_ONCE = 2_000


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

    def known(self) -> set[int]:
        return {digest for (digest,) in self.query("SELECT digest FROM vectors WHERE model = ?", self._model)}

    def fetch(self, digests: list[int]) -> Iterator[tuple[int, bytes]]:
        sql = "SELECT digest, vector FROM vectors WHERE model = ? AND digest IN (SELECT value FROM json_each(?))"
        for at in range(0, len(digests), _AT_ONCE):
            yield from self.query(sql, self._model, json.dumps(digests[at : at + _AT_ONCE]))

    def store(self, vectors: Iterable[tuple[int, bytes]]) -> None:
        rows = [(self._model, *vector) for vector in vectors]

        def work(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)

        self.run(work)

    def drop(self, digests: set[int]) -> None:
        sql = "DELETE FROM vectors WHERE model = ? AND digest IN (SELECT value FROM json_each(?))"
        self.query(sql, self._model, json.dumps(list(digests)))
