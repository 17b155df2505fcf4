"""The folder 0.1.0 holds what that release wrote and offered. Nothing in it is ever brought up to date."""

import contextlib
import os
import shutil
import sqlite3
import zlib
from pathlib import Path

import pytest

RELEASE = Path(__file__).parent / "0.1.0"


def _state_folder(home, root):
    """Where the release kept the state of the vault "My Vault". Spelled out, so that a new naming rule fails here."""
    path = os.fsencode(root)
    return home / "state/vaults" / f"MyVault-{zlib.crc32(path):08x}{zlib.adler32(path):08x}"


@pytest.fixture
def stored(vault, home):
    """A vault with its journal, spool, mining record and user's settings, as the release left them."""
    state = _state_folder(home, vault.path)
    shutil.copytree(RELEASE / "vault", vault.path, dirs_exist_ok=True)
    shutil.copytree(RELEASE / "home", home, dirs_exist_ok=True)
    shutil.copytree(RELEASE / "state", state)
    with contextlib.closing(sqlite3.connect(state / "mined.sqlite")) as db:
        db.executescript((RELEASE / "mined.sql").read_text(encoding="utf-8"))
    return vault
