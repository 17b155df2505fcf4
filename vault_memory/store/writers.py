"""Other writers of a vault: a vault-memory with another state folder, and an editor that is saving."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_LONGEST_SAVE = 2.0  # seconds
_PAUSE = 0.01


@contextlib.contextmanager
def folder_locked(root: str, patience: float) -> Iterator[None]:
    """Lock the folder itself, which puts no file in it. Windows and some network drives cannot, and go without."""
    with contextlib.ExitStack() as opened:
        if sys.platform != "win32" and os.path.isdir(root):
            folder = os.open(root, os.O_RDONLY)
            opened.callback(os.close, folder)
            deadline = time.monotonic() + patience
            while _is_locked(folder):
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(_PAUSE)
        yield


def _is_locked(descriptor: int) -> bool:
    """Whether another has the lock. If not, it is ours now."""
    try:
        if sys.platform != "win32":
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def has_finished_saving(path: Path) -> bool:
    """Wait for an editor that empties a file and then fills it. Replacing it in between would lose all its text."""
    deadline = time.monotonic() + _LONGEST_SAVE
    while path.is_file() and (_was_just_emptied(path) or _is_open_for_writing(path)):
        if time.monotonic() > deadline:
            return not _is_open_for_writing(path)
        time.sleep(_PAUSE)
    return True


def _was_just_emptied(path: Path) -> bool:
    status = path.stat()
    return not status.st_size and abs(time.time() - status.st_mtime) < _LONGEST_SAVE


def _is_open_for_writing(path: Path) -> bool:
    """Linux refuses a read lease on such a file. Windows refuses to replace one, and macOS does not tell."""
    if sys.platform == "linux":
        try:
            with open(path, "rb") as file:
                fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # a broken lease sends SIGIO, which would end us
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False
