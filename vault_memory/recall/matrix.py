"""A vector for each passage. They are held in memory, or in a large vault read from disk for each search."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vault_memory.store.caches.fulltext import PLACE_BITS
from vault_memory.store.caches.vectors import Vectors
from vault_memory.store.embedder import DIMENSIONS

HELD = 40_000  # the most rows that are kept in memory. They take 61 MB, and twice that while a matrix replaces another
_AT_ONCE = 1_000
_WIDENED = (
    np.arange(1 << 16, dtype="<u2").view("<f2").astype(np.float32)
)  # looking halves up is twice as fast as astype

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]


class Matrix:
    """It does not change. What it has in common with the `earlier` one is not read from disk again."""

    def __init__(self, vectors: Vectors, ids: Integers, digests: Integers, earlier: Matrix | None = None) -> None:
        self.ids, self._digests, self._vectors = ids, digests, vectors
        self.part_starts = np.flatnonzero(np.diff(ids >> PLACE_BITS, prepend=-1))
        self._held = self._all_rows(earlier) if len(ids) <= HELD else None
        self._marks = np.add.reduceat(digests, self.part_starts)  # alike for parts that have the same texts
        self.part_lengths = self._part_lengths(earlier)  # of the sum of each part's vectors

    def times(self, query: Floats) -> Floats:
        if self._held is not None:
            return _times(self._held, query)
        digests, products = [], []
        for stored, rows in map(_unpacked, self._vectors.scan(_AT_ONCE)):
            digests.append(stored)
            products.append(_times(rows, query))
        places = _places(self._digests, np.concatenate([self._digests[:0], *digests]))
        return np.concatenate([*products, np.zeros(1, np.float32)])[places]

    def _all_rows(self, earlier: Matrix | None) -> Floats:
        rows = np.empty((len(self.ids), DIMENSIONS), np.float32)
        known, held = (earlier._digests, earlier._held) if earlier else (self._digests[:0], None)
        had = _places(self._digests, known[:0] if held is None else known)
        for at in range(0, len(rows), _AT_ONCE):
            some, places = rows[at : at + _AT_ONCE], had[at : at + _AT_ONCE]
            some[places < 0] = self._fetched(self._digests[at : at + _AT_ONCE][places < 0])
            if held is not None:
                some[places >= 0] = held[places[places >= 0]]
        return rows

    def _part_lengths(self, earlier: Matrix | None) -> Floats:
        lengths = np.ones(len(self._marks), np.float32)
        had = _places(self._marks, earlier._marks if earlier else self._marks[:0])
        if earlier:
            lengths[had >= 0] = earlier.part_lengths[had[had >= 0]]
        new = np.flatnonzero(had < 0)
        sizes = np.diff(self.part_starts, append=len(self.ids))
        batches = np.flatnonzero(np.diff(np.cumsum(sizes[new]) // _AT_ONCE, prepend=-1, append=-1))
        for first, after in pairwise(batches):
            parts = new[first:after]
            offsets = np.cumsum(sizes[parts]) - sizes[parts]
            places = np.arange(sizes[parts].sum()) + np.repeat(self.part_starts[parts] - offsets, sizes[parts])
            rows = self._fetched(self._digests[places]) if self._held is None else self._held[places]
            lengths[parts] = np.linalg.norm(np.add.reduceat(rows, offsets), axis=1).clip(1e-6)
        return lengths

    def _fetched(self, digests: Integers) -> Floats:
        """A row of zeros stands for one that another process has dropped meanwhile."""
        rows = np.zeros((len(digests), DIMENSIONS), np.float32)
        found, vectors = _unpacked(self._vectors.fetch(digests.tolist()) if len(digests) else [])
        places = _places(digests, found)
        rows[places >= 0] = vectors[places[places >= 0]]
        return rows


def _times(rows: Floats, query: Floats) -> Floats:
    return np.asarray(np.einsum("ij,j", rows, query))  # not BLAS, whose threads spin on and slow the rest of a search


def _unpacked(stored: list[tuple[int, bytes]]) -> tuple[Integers, Floats]:
    halves = np.frombuffer(b"".join([vector for _, vector in stored]), "<u2").reshape(-1, DIMENSIONS)
    return np.array([digest for digest, _ in stored], np.int64), _WIDENED.take(halves, mode="wrap")


def _places(wanted: Integers, among: Integers) -> Integers:
    """Where each stands in the other array, or -1."""
    if not len(among):
        return np.full(len(wanted), -1)
    order = np.argsort(among)
    places = order.take(np.searchsorted(among[order], wanted), mode="clip")
    return np.where(among[places] == wanted, places, -1)
