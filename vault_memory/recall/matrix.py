"""A vector for each passage. The first are held in memory, and those of a larger vault are read from disk each time."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vault_memory.store.caches.fulltext import PLACE_BITS
from vault_memory.store.caches.vectors import Vectors
from vault_memory.store.embedder import DIMENSIONS

HELD = 50_000  # rows, which take 77 MB, and twice that while a matrix replaces another
_AT_ONCE = 1_000

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]


class Matrix:
    """It does not change. What it has in common with the `earlier` one is not read from disk again."""

    def __init__(self, vectors: Vectors, ids: Integers, digests: Integers, earlier: Matrix | None = None) -> None:
        self.ids, self._digests, self._vectors = ids, digests, vectors
        self.part_starts = np.flatnonzero(np.diff(ids >> PLACE_BITS, prepend=-1))
        self._held = self._first_rows(earlier)
        self._marks = np.add.reduceat(digests, self.part_starts)  # alike for parts that have the same texts
        self.part_lengths = self._part_lengths(earlier)  # of the sum of each part's vectors
        self._others, self._other_places = np.unique(digests[HELD:], return_inverse=True)

    def times(self, query: Floats) -> Floats:
        products = np.zeros(len(self._others), np.float32)
        for batch in self._vectors.scan(_AT_ONCE) if len(self._others) else ():
            digests, rows = _unpacked(batch)
            places = _places(digests, self._others)
            products[places[places >= 0]] = _times(rows, query)[places >= 0]
        return np.concatenate([_times(self._held, query), products[self._other_places]])

    def _first_rows(self, earlier: Matrix | None) -> Floats:
        digests = self._digests[:HELD]
        rows = np.zeros((len(digests), DIMENSIONS), np.float32)
        had = _places_in_any_order(digests, earlier._digests[:HELD] if earlier else digests[:0])
        for at in range(0, len(digests), _AT_ONCE):
            some, places = rows[at : at + _AT_ONCE], had[at : at + _AT_ONCE]
            some[places < 0] = self._fetched(digests[at : at + _AT_ONCE][places < 0])
            if earlier:
                some[places >= 0] = earlier._held[places[places >= 0]]
        return rows

    def _part_lengths(self, earlier: Matrix | None) -> Floats:
        lengths = np.ones(len(self._marks), np.float32)
        had = _places_in_any_order(self._marks, earlier._marks if earlier else self._marks[:0])
        if earlier:
            lengths[had >= 0] = earlier.part_lengths[had[had >= 0]]
        new = np.flatnonzero(had < 0)
        sizes = np.diff(self.part_starts, append=len(self.ids))
        batches = np.flatnonzero(np.diff(np.cumsum(sizes[new]) // _AT_ONCE, prepend=-1, append=-1))
        for first, after in pairwise(batches):
            parts = new[first:after]
            offsets = np.cumsum(sizes[parts]) - sizes[parts]
            places = np.arange(sizes[parts].sum()) + np.repeat(self.part_starts[parts] - offsets, sizes[parts])
            lengths[parts] = np.linalg.norm(np.add.reduceat(self._rows(places), offsets), axis=1).clip(1e-6)
        return lengths

    def _rows(self, places: Integers) -> Floats:
        """The rows at some ascending places."""
        return np.concatenate([self._held[places[places < HELD]], self._fetched(self._digests[places[places >= HELD]])])

    def _fetched(self, digests: Integers) -> Floats:
        """A row of zeros stands for one that another process has dropped meanwhile."""
        rows = np.zeros((len(digests), DIMENSIONS), np.float32)
        found, vectors = _unpacked(self._vectors.fetch(digests.tolist()) if len(digests) else [])
        places = _places_in_any_order(digests, found)
        rows[places >= 0] = vectors[places[places >= 0]]
        return rows


def _times(rows: Floats, query: Floats) -> Floats:
    return np.asarray(np.einsum("ij,j", rows, query))  # not BLAS, whose threads spin on and slow the rest of a search


def _unpacked(stored: list[tuple[int, bytes]]) -> tuple[Integers, Floats]:
    halves = np.frombuffer(b"".join([vector for _, vector in stored]), "<f2").reshape(-1, DIMENSIONS)
    return np.array([digest for digest, _ in stored], np.int64), halves.astype(np.float32)


def _places(wanted: Integers, ascending: Integers) -> Integers:
    """Where each stands in the other array, or -1."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.searchsorted(ascending, wanted)
    return np.where(ascending.take(places, mode="clip") == wanted, places, -1)


def _places_in_any_order(wanted: Integers, among: Integers) -> Integers:
    order = np.argsort(among)
    return np.append(order, -1)[_places(wanted, among[order])]
