"""Which of our hooks answers a conversation, where a client runs several: the user's, a project's, a plugin's.

Settings cannot tell, since a client passes over hooks that it does not trust. So the first to ask has the word.
"""

import contextlib
import os
import sqlite3
import time

from vault_memory.store.home import folder, make_private

_SAME_EVENT = 30  # seconds; one client's hooks on one event all start within their timeout
_KEPT = 7 * 86_400  # seconds
_PATIENCE = 1.0  # seconds
_SCHEMA = """
PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY;
CREATE TABLE IF NOT EXISTS answers (conversation, event, hook, time, PRIMARY KEY (conversation, event)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS answers_by_time ON answers (time)
"""
_CLAIM = """INSERT INTO answers VALUES (?1, ?2, ?3, ?4) ON CONFLICT (conversation, event) DO UPDATE
            SET hook = ?3, time = ?4 WHERE hook = ?3 OR abs(?4 - time) > ?5"""


def _path() -> str:
    return os.path.join(folder("state"), "answers.sqlite")


def claim(conversation: str, event: str, hook: str) -> dict[str, float] | None:
    """When each of this conversation's events was last answered, or None if another hook is answering this one.

    A fault here may have something told twice, and never keeps it from being told.
    """
    try:
        make_private(folder("state"))
        with contextlib.closing(sqlite3.connect(_path(), timeout=_PATIENCE)) as db, db:
            db.executescript(_SCHEMA)
            if not db.execute(_CLAIM, (conversation, event, hook, time.time(), _SAME_EVENT)).rowcount:
                return None
            db.execute("DELETE FROM answers WHERE time < ?", (time.time() - _KEPT,))
            return dict(db.execute("SELECT event, time FROM answers WHERE conversation = ?", (conversation,)))
    except (OSError, sqlite3.OperationalError):
        return {}
    except sqlite3.DatabaseError:  # it is damaged
        forget()
        return {}


def forget() -> None:
    """So that no hook stands down for one that is gone."""
    with contextlib.suppress(OSError):
        os.remove(_path())
