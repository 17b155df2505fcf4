"""Whether git would pass a file on, and to whom."""

import os
from pathlib import Path

from vault_memory.store import atomic
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.git.driver import literal
from vault_memory.store.git.plumbing import ask, tell

_LATEST_COMMITS = 500  # whose authors are counted


def tracked(root: str, pathspecs: list[str]) -> list[str]:
    """The files in git's index that match, as paths within the vault."""
    return (ask(root, "ls-files", "-z", "--", *pathspecs) or "").split("\0")[:-1] if pathspecs else []


def exposed(root: str, files: list[str]) -> list[str]:
    """Those of a vault's files that git tracks, or that `git add` would take."""
    if not files or not checkout_of(root):
        return []
    ignored = (ask(root, "check-ignore", "-z", "--stdin", given="\0".join(files)) or "").split("\0")
    return [file for file in files if file not in ignored]


def exclude(root: str, files: list[str]) -> None:
    """Have this clone and its worktrees ignore these files, without touching a tracked one."""
    if files and (checkout := checkout_of(root)):
        path = Path(checkout.common, "info", "exclude").resolve()
        old = path.read_bytes() if path.exists() else b""
        lines = [os.fsencode(f"/{literal(checkout.within(root) + file)}") for file in files]
        if new := [line for line in lines if line not in old.splitlines()]:
            atomic.write(path, b"\n".join([*filter(None, [old.rstrip(b"\r\n")]), *new, b""]))


def untrack(root: str, files: list[str]) -> None:
    """Take files out of git's index, and leave them on disk."""
    if files:
        tell(root, "update-index", "--force-remove", "--", *files)


def has_several_authors(root: str) -> bool:
    """One person may commit under several names or addresses, and a bot is nobody."""
    log = ask(root, "log", "--no-show-signature", "--all", f"-{_LATEST_COMMITS}", "--format=%aN%x00%aE") or ""
    authors = {tuple(line.casefold().split("\0")) for line in log.splitlines() if "[bot]" not in line}
    return any(one[0] != other[0] and one[-1] != other[-1] for one in authors for other in authors)
