"""Replacing a file so that a reader, or a crash, meets either the old bytes or the new."""

import contextlib
import glob
import os
from pathlib import Path

from vault_memory.store.held import patiently

_STAGED = "vault-memory-tmp"


def remove_staged(path: Path) -> None:
    """Delete what a crash or a failure has left beside a file."""
    for staged in path.parent.glob(f".{glob.escape(path.name[:50])}*.{_STAGED}"):
        staged.unlink(missing_ok=True)


def stage(path: Path, data: bytes, mode: int | None = None) -> Path:
    """Write the new bytes beside a file, with its mode and owner, ready to be moved over it."""
    staged = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.{_STAGED}")  # no other writer has this name
    existing = path.stat() if path.exists() else None
    mode = existing.st_mode & 0o7777 if existing else mode
    try:
        with open(
            staged, "xb", opener=lambda name, flags: os.open(name, flags, 0o666 if mode is None else 0o600)
        ) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if existing and hasattr(os, "chown"):
            with contextlib.suppress(PermissionError):
                os.chown(staged, existing.st_uid, existing.st_gid)
        if mode is not None:
            staged.chmod(mode)
    except BaseException:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write(path: Path, data: bytes, mode: int | None = None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = stage(path, data, mode)
    try:
        patiently(os.replace, staged, path)
    finally:
        staged.unlink(missing_ok=True)
