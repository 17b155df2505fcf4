"""Giving a file back to the byte, where taking our part out does not: an empty `"hooks": {}` looks like ours.

Only for such a file is the text kept, in the user's private state, beside a digest of what is left without our part.
"""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from vault_memory.interfaces.install.setup import Setup
from vault_memory.store import atomic
from vault_memory.store.home import folder, make_private


def unlike(setup: Setup, disconnect: Callable[[Setup], None]) -> dict[Path, str]:
    """The text of each file that has nothing of ours yet and would not come back by itself, by where to keep it."""
    now, later = Setup(setup.root), Setup(setup.root, texts=dict(setup.texts))
    disconnect(now)
    disconnect(later)
    texts = {file: setup.on_disk(file) for file in setup.texts if file not in now.texts}
    return {
        _file(setup.path(file), later.texts[file]): text
        for file, text in texts.items()
        if text is not None and later.texts[file] not in (text, setup.texts[file])
    }


def keep(texts: dict[Path, str]) -> None:
    for kept, text in texts.items():
        make_private(str(kept.parent))
        atomic.write(kept, text.encode(), 0o600)


def restore(setup: Setup) -> None:
    """Plan the original for each file that the user has not changed since."""
    for file, left in setup.texts.items():
        if (kept := _file(setup.path(file), left)).exists():
            setup.texts[file] = kept.read_bytes().decode()


def discard(paths: Iterable[str]) -> None:
    for path in paths:
        for kept in _file(path, None).parent.glob(f"{_digest(path)}-*"):
            kept.unlink()


def _file(path: str, left: str | None) -> Path:
    return Path(folder("state"), "originals", f"{_digest(path)}-{_digest(left)}")


def _digest(text: str | None) -> str:
    return hashlib.sha256(ascii(text).encode()).hexdigest()[:20]
