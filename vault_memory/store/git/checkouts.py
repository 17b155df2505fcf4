"""Where a folder stands in git, told from `.git` alone. On the hook's path, so it starts no program."""

from __future__ import annotations

import os


class Checkout:
    """A clone's own folder, or one of its worktrees."""

    def __init__(self, top: str, own: str) -> None:
        self.top = top
        self.own = own  # its git folder
        self.common = _pointed_to(own, _first_line(os.path.join(own, "commondir"))) or own  # that of all worktrees

    @property
    def main(self) -> str | None:
        """For a worktree, the folder of its main checkout. A bare clone has none."""
        folder, name = os.path.split(self.common)
        return folder if self.common != self.own and name == ".git" else None

    def within(self, path: str) -> str:
        """A path from the top, as git spells it, with a slash after it. For the top, nothing."""
        relative = os.path.relpath(path, self.top).replace(os.sep, "/")
        return "" if relative == "." else f"{relative}/"


def checkout_of(folder: str) -> Checkout | None:
    """The checkout that a folder is in, if any."""
    folder = os.path.realpath(folder)
    while True:
        mark = os.path.join(folder, ".git")
        own = mark if os.path.isdir(mark) else _pointed_to(folder, _first_line(mark).partition("gitdir:")[2].strip())
        if own and os.path.exists(os.path.join(own, "HEAD")):
            return Checkout(folder, own)
        if folder == (folder := os.path.dirname(folder)):
            return None


def _first_line(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline(4096)).strip().replace("\0", "")
    except OSError:
        return ""


def _pointed_to(folder: str, path: str) -> str:
    return os.path.realpath(os.path.join(folder, path)) if path else ""
