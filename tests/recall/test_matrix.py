import numpy as np
import pytest

from vault_memory.recall import matrix
from vault_memory.store.caches.fulltext import PLACE_BITS
from vault_memory.store.caches.vectors import Vectors
from vault_memory.store.embedder import DIMENSIONS


@pytest.mark.parametrize("held", [0, 20, 10_000])
def test_the_products_and_lengths_are_the_same_however_much_is_in_memory(vault, monkeypatch, held):
    monkeypatch.setattr(matrix, "HELD", held)
    monkeypatch.setattr(matrix, "_AT_ONCE", 7)
    rng = np.random.default_rng(1)
    digests, stored = rng.integers(1 << 56, size=60), rng.normal(size=(60, DIMENSIONS)).astype("<f2")
    vectors, query = Vectors(str(vault.path), "ours"), rng.normal(size=DIMENSIONS).astype(np.float32)
    Vectors(str(vault.path), "another").store((digest, bytes(2 * DIMENSIONS)) for digest in digests.tolist())
    vectors.store(zip(digests.tolist(), map(bytes, stored), strict=True))
    parts = [rng.integers(60, size=size) for size in rng.integers(1, 12, size=30)]
    latest = None
    for chosen in (parts[:20], parts[:20], parts[25:3:-1], [], parts[:1], parts):
        ids = np.array(
            [(at << PLACE_BITS) + place for at, part in enumerate(chosen) for place in range(len(part))], int
        )
        texts = np.array([text for part in chosen for text in part], int)
        latest = matrix.Matrix(vectors, ids, digests[texts], latest)
        rows = stored.astype(np.float32)
        assert latest.times(query).tolist() == np.einsum("ij,j", rows[texts], query).tolist()
        assert latest.part_lengths == pytest.approx([np.linalg.norm(rows[part].sum(axis=0)) for part in chosen])
