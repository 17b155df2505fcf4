"""Finding out whether a large vault's notes have changed takes as long as a search, so a server does both at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vault_memory.store import files, listing

if TYPE_CHECKING:
    from concurrent.futures import Future

    from vault_memory.store.caches.index import Index


def checking_notes(indexes: list[Index]) -> Future[bool]:
    """Whether the indexes have every note as it is now, as a thread of its own finds out."""
    from concurrent.futures import ThreadPoolExecutor

    known = [(index.root, index.digest("note")) for index in indexes]
    return ThreadPoolExecutor(1).submit(
        lambda: all(files.digest(listing.note_files(root)) == was for root, was in known)
    )
