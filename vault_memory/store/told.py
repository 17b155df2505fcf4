"""What the prompt hook has told a conversation so far: the ids of notes, and a count. Never a prompt's text."""

from __future__ import annotations

import contextlib
import json
import os
import time
import zlib

from vault_memory.store.home import folder, make_private

KEPT_DAYS = 7  # a conversation that is resumed still has what it was told


class Told:
    """Kept on leaving the `with` block. If it is lost, something is told twice, so no fault here is an error."""

    def __init__(self, session: object) -> None:
        self._path = _file(str(session)) if session else ""
        self.notes: list[str] = []
        self.quiet_for = 0  # prompts until the next hint
        with contextlib.suppress(OSError, ValueError, TypeError), open(self._path, "rb") as file:
            notes, quiet_for = json.load(file)
            self.notes, self.quiet_for = list(notes), int(quiet_for)
        self._before = self._state()

    def _state(self) -> str:
        return json.dumps([self.notes, self.quiet_for])

    def __enter__(self) -> Told:
        return self

    def __exit__(self, *_: object) -> None:
        if self._path and self._state() != self._before:
            with contextlib.suppress(OSError):
                make_private(os.path.dirname(self._path))
                with open(self._path, "w", encoding="ascii") as file:
                    file.write(self._state())


def _folder() -> str:
    return os.path.join(folder("state"), "told")


def _file(session: str) -> str:
    name = session.encode(errors="replace")
    return os.path.join(_folder(), f"{zlib.crc32(name):08x}{zlib.adler32(name):08x}.json")


def expire(session: str | None) -> None:
    """Forget what this conversation was told, and what any was told long ago."""
    own = _file(session) if session else None
    for name in os.listdir(_folder()) if os.path.isdir(_folder()) else ():
        path = os.path.join(_folder(), name)
        with contextlib.suppress(OSError):
            if path == own or time.time() - os.stat(path).st_mtime > KEPT_DAYS * 86_400:
                os.remove(path)
