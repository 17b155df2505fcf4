"""Search by meaning: keeping a vault's embeddings up to date, and comparing a query with them."""

from __future__ import annotations

import atexit
import marshal
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from vault_memory.errors import VaultError
from vault_memory.recall.matrix import Integers, Matrix
from vault_memory.recall.query import Query
from vault_memory.recall.ranking import EVERYWHERE, KEYWORDS, NEIGHBOUR, WHOLE
from vault_memory.store import embedder
from vault_memory.store.caches.fulltext import PLACE_BITS, Passages
from vault_memory.store.caches.vectors import Vectors

if TYPE_CHECKING:
    from vault_memory.recall.search import Progress

PATIENCE = 3.0  # seconds that a server's search waits for the model, or for new passages to be embedded
QUERY_THREADS = 1  # more would spin on after a query, and slow the rest of the search
RETRY_AFTER = 300.0  # seconds before a server tries again a model that did not load
BATCH = 16  # passages to a run of the model, whose memory grows with this, and to a commit

_comparer = ThreadPoolExecutor(1)
_exiting = threading.Event()
_running = (
    threading.Lock()
)  # held while the model loads or works in the background, which must not be cut off by an exit


class NotReady(Exception):
    """Why this search cannot use meaning."""


class _Batch:
    """Digests and texts. They wait compressed, since they may be all that a large vault says."""

    def __init__(self, rows: list[tuple[int, str]]) -> None:
        self.size, self._packed = len(rows), zlib.compress(marshal.dumps(rows), 1)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        yield from marshal.loads(zlib.decompress(self._packed))


@dataclass
class Similarities:
    ids: NDArray[np.int64]  # ascending
    pending: Future[NDArray[np.float32]]  # they are worked out while the words are searched

    @property
    def cosines(self) -> NDArray[np.float32]:
        return self.pending.result()

    def of(self, ids: Iterable[int]) -> dict[int, float]:
        wanted = list(ids)
        cosines = self.cosines.take(np.searchsorted(self.ids, wanted), mode="clip")
        return dict(zip(wanted, cosines.tolist(), strict=True))

    def nearest(self, count: int, parts: set[int] | None) -> dict[int, float]:
        rows = np.arange(len(self.ids)) if parts is None else np.isin(self.ids >> PLACE_BITS, list(parts)).nonzero()[0]
        if len(rows) > count:
            rows = rows[np.argpartition(-self.cosines[rows], count)[:count]]
        return dict(zip(self.ids[rows].tolist(), self.cosines[rows].tolist(), strict=True))


class Embeddings:
    """One vault's vectors under one model. Only one thread at a time, the caller's or the worker, changes them."""

    def __init__(self, passages: Passages, model: str) -> None:
        self._passages, self._model, self._vectors = passages, model, Vectors(passages.root, model)
        self._edition = None
        self._matrix = Matrix(self._vectors, np.empty(0, np.int64), np.empty(0, np.int64))
        self._worker: threading.Thread | None = None
        self._doing, self._fault, self._retry_at = "", "", 0.0

    def compare(self, query: Query, progress: Progress | None) -> Similarities:
        if self._worker and progress:
            self._worker.join()
        if not (self._worker and self._worker.is_alive()) and self._edition != self._passages.edition():
            self._catch_up(progress)
        if progress and not self._fault and self._edition != self._passages.edition():  # notes came meanwhile
            self._catch_up(progress)
        if self._edition != self._passages.edition():
            raise NotReady(self._fault or f"{self._doing}. Search by meaning joins in when that is done.")
        keywords = " ".join(word for word in query.keywords if self._passages.share_with(word) <= EVERYWHERE)
        pending = _comparer.submit(self._cosines, self._matrix, query.text, keywords or query.text)
        return Similarities(self._matrix.ids, pending)

    def _cosines(self, matrix: Matrix, text: str, keywords: str) -> NDArray[np.float32]:
        whole, bare = embedder.load(self._model, QUERY_THREADS).embed([text, keywords])
        mixed = (1 - KEYWORDS) * whole + KEYWORDS * bare
        return _in_context(matrix, matrix.times(np.asarray(mixed / np.linalg.norm(mixed), np.float32)))

    def _catch_up(self, progress: Progress | None) -> None:
        if not progress and time.monotonic() < self._retry_at:
            return
        edition, rows = self._passages.edition(), np.array(self._passages.digests(), np.int64).reshape(-1, 2)
        missing = self._missing(rows)
        self._doing, self._fault = "the model is loading, or being downloaded", ""
        if progress:
            self._fill(edition, rows, missing, progress)
        else:
            self._worker = threading.Thread(target=self._fill, args=(edition, rows, missing, self._noted), daemon=True)
            self._worker.start()
            self._worker.join(PATIENCE)

    def _missing(self, rows: Integers) -> list[_Batch]:
        """The texts that have no vector yet, once those vectors are dropped that have no text any more."""
        known = np.array(self._vectors.known(), np.int64)
        digests, firsts = np.unique(rows[:, 1], return_index=True)
        self._vectors.drop(np.setdiff1d(known, digests, assume_unique=True).tolist())
        ids = rows[firsts[np.isin(digests, known, assume_unique=True, invert=True)], 0].tolist()
        return list(map(_Batch, self._passages.texts(ids, BATCH)))

    def _noted(self, batches: Sequence[Any], _: str) -> Iterator[Any]:
        for done, batch in enumerate(batches):
            self._doing = f"new passages are being embedded ({done / len(batches):.0%} so far)"
            yield batch

    def _fill(self, edition: Any, rows: Integers, missing: list[_Batch], progress: Progress) -> None:
        try:
            embedder.folder_of(self._model)  # an exit need not wait for a download
            with _running:
                if _exiting.is_set():
                    return
                embedder.load(self._model, QUERY_THREADS)
                model = embedder.load(self._model, None if len(missing) > 1 else QUERY_THREADS)
        except VaultError as error:
            self._fault, self._retry_at = str(error), time.monotonic() + RETRY_AFTER
            return
        for batch in progress(missing, f"Embedding {sum(batch.size for batch in missing):,} passages"):
            with _running:
                if _exiting.is_set():
                    return
                vectors = (vector.astype("<f2").tobytes() for vector in model.embed([text for _, text in batch]))
                self._vectors.store(zip((digest for digest, _ in batch), vectors, strict=True))
        self._matrix = Matrix(self._vectors, rows[:, 0].copy(), rows[:, 1].copy(), self._matrix)
        self._edition = edition


def _in_context(matrix: Matrix, cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """A passage takes some of its sense from its neighbours, and from its whole part."""
    starts = matrix.part_starts
    wholes = np.add.reduceat(cosines, starts) / matrix.part_lengths
    pull = np.diff(cosines) * (np.diff(matrix.ids) == 1) * np.float32(NEIGHBOUR)
    cosines[:-1] += pull
    cosines[1:] -= pull
    return np.asarray((1 - WHOLE) * cosines + WHOLE * wholes.repeat(np.diff(starts, append=len(cosines))))


@lru_cache(maxsize=4)
def _embeddings(passages: Passages, model: str) -> Embeddings:
    return Embeddings(passages, model)


def similarities(passages: Passages, query: Query, progress: Progress | None) -> Similarities:
    return _embeddings(passages, embedder.model_name()).compare(query, progress)


@atexit.register
def _finish_batch() -> None:
    """onnxruntime aborts the process if the interpreter ends while it runs."""
    _exiting.set()
    with _running:
        pass
