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
        if os.path.isdir(root):
            _flock(root, os.O_RDONLY, patience, opened)
        yield


@contextlib.contextmanager
def file_locked(path: Path, patience: float) -> Iterator[None]:
    """The lock that filelock takes. That is slower to load than Python to start, so flock is tried first."""
    with contextlib.ExitStack() as opened:
        if not _flock(str(path), os.O_RDWR | os.O_CREAT, patience, opened):
            from filelock import FileLock

            opened.enter_context(FileLock(path, timeout=patience))
        yield


def _flock(path: str, flags: int, patience: float, opened: contextlib.ExitStack) -> bool:
    """Wait for a lock, which is ours until `opened` closes. Returns whether this file system has such locks."""
    if sys.platform == "win32":
        return False
    descriptor = os.open(path, flags, 0o644)
    opened.callback(os.close, descriptor)
    deadline = time.monotonic() + patience
    while time.monotonic() <= deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_PAUSE)
        except OSError:
            return False
        else:
            return True
    raise TimeoutError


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
