"""Keeping out of git the files that have this machine's path."""

import posixpath
import re

from vault_memory.interfaces.install.setup import Setup
from vault_memory.store.clients.claude_code import LOCAL_SETTINGS

_WHY = "# This machine's path to vault-memory is in here."


def hide(setup: Setup, file: str) -> None:
    """A file that we make. One that was there may be the team's, so that gets a warning instead."""
    ignore, line = _rule(file)
    text = setup.read(ignore)
    if line in text.split():
        return
    if file != LOCAL_SETTINGS and setup.on_disk(file) is not None:
        setup.warnings.append(
            f"{file} has this machine's path to vault-memory; to share it, put that on your PATH and run this again"
        )
        return
    new = ("\n" if text[-1:] not in ("", "\n") else "") + f"{_WHY}\n{line}\n"
    setup.texts[ignore] = text + (new.replace("\n", "\r\n") if "\r\n" in text else new)


def show(setup: Setup, file: str) -> None:
    """Our line goes only with the file that it hides, which may by now hold a key."""
    ignore, line = _rule(file)
    ours = re.compile(rf"{re.escape(_WHY)}\r?\n{re.escape(line)}(?:\r?\n|\Z)")
    if not ours.search(setup.glance(ignore) if ignore not in setup.texts else setup.read(ignore)):
        return
    if not setup.read(file):
        setup.texts[ignore] = ours.sub("", setup.read(ignore)) or None
    elif file in setup.texts:
        setup.warnings.append(f"{ignore} still hides {file}, which has settings of yours")


def _rule(file: str) -> tuple[str, str]:
    """The .gitignore beside a file, and its line for that."""
    folder, name = posixpath.split(file)
    return posixpath.join(folder, ".gitignore"), name if folder else f"/{name}"
