"""Finishing, in a process of its own, an index on which a hook ran out of time."""

import contextlib
import os
import sys
import threading
import time

from vault_memory.interfaces.hooks.marker import HEARTBEAT, being_indexed, marker
from vault_memory.store import background
from vault_memory.store.caches.index import open_indexes

_LONGEST = 600  # seconds; an index keeps its progress, so the next indexer goes on from there


def start(root: str) -> None:
    """One at a time. Where the marker cannot be written, neither can an index, and this raises."""
    if not being_indexed():
        with open(marker(), "wb") as file:
            file.write(os.fsencode(root))
        background.start(__name__, root)


def _beat() -> None:
    with contextlib.suppress(OSError):  # the cache was deleted
        for _ in range(int(_LONGEST / HEARTBEAT)):
            os.utime(marker())
            time.sleep(HEARTBEAT)
    os._exit(1)


def _refresh(root: str, *, notes: bool) -> None:
    for index in open_indexes(root, "local", notes=notes):
        index.refresh()
        index.close()


def _finish(root: str) -> None:
    threading.Thread(target=_beat, daemon=True).start()
    try:
        _refresh(root, notes=False)
        os.truncate(marker(), 0)  # prompts have all that they wait for
        _refresh(root, notes=True)
    finally:
        os.remove(marker())


if __name__ == "__main__":
    _finish(sys.argv[1])
