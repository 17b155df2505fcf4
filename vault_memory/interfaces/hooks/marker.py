"""The file by which hooks know that an indexer is at work."""

import os
import time

from vault_memory.store.home import folder

HEARTBEAT = 1.0  # how often an indexer touches its marker


def marker() -> str:
    """The file in which a detached indexer names its vault."""
    return os.path.join(folder("cache"), "indexing")


def being_indexed() -> str:
    """The vault that an indexer is at work on, if any. The marker of one that was killed soon goes stale."""
    try:
        if abs(time.time() - os.stat(marker()).st_mtime) > 5 * HEARTBEAT:
            return ""
        with open(marker(), "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
