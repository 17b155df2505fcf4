"""What the hooks keep outside the vault for a while: checkpoints of conversations, and requests to mine."""

import contextlib
import hashlib
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vault_memory.store import atomic
from vault_memory.store.home import folder, make_private

CHECKPOINT_DAYS = 7  # for a conversation whose end we never heard of


def _folder(name: str) -> Path:
    return Path(folder("state"), "capture", name)


def _file(name: str, key: str) -> Path:
    return _folder(name) / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:20]}.json"


def _write(path: Path, text: str) -> None:
    make_private(str(_folder("")))
    atomic.write(path, text.encode(errors="replace"), 0o600)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def checkpoint(session: str) -> dict[str, Any]:
    return _read(_file("checkpoints", session))


def keep_checkpoint(session: str, state: dict[str, Any]) -> None:
    _write(_file("checkpoints", session), json.dumps(state))


def expire_checkpoints(ended: str | None) -> None:
    """That of a conversation which ended, and any that were abandoned."""
    own = _file("checkpoints", ended) if ended else None
    for path in _folder("checkpoints").glob("*"):
        with contextlib.suppress(OSError):
            if path == own or time.time() - path.stat().st_mtime > CHECKPOINT_DAYS * 86_400:
                path.unlink()


def request(wanted: dict[str, Any]) -> None:
    """The same request twice is one."""
    text = json.dumps(wanted)
    _write(_file("requests", text), text)


def pending() -> list[Path]:
    return sorted(_folder("requests").glob("*.json"))


def take_requests() -> list[dict[str, Any]]:
    taken = []
    for path in pending():
        taken.append(_read(path))
        path.unlink()
    return [wanted for wanted in taken if wanted]


@contextlib.contextmanager
def only_miner() -> Iterator[bool]:
    """Whether we are the one process that serves requests."""
    from filelock import FileLock, Timeout

    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(_folder("lock"), timeout=0))
        except Timeout:
            yield False
        else:
            yield True


def log(lines: list[str]) -> None:
    """How the latest run in the background went."""
    _write(_folder("mine.log"), "".join(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}\n" for line in lines))
