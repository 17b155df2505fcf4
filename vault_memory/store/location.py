"""Finding the vault."""

from __future__ import annotations

import os
import sys

from vault_memory.errors import Step, VaultNotFound
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.home import user_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_EDITORS_MARKS = (".obsidian", "logseq/config.edn", "logseq/bak", "logseq/custom.css")


def locate(given: str | None = None, start: str | None = None) -> tuple[str, str]:
    """The folder given, else VAULT_MEMORY_VAULT, else the nearest vault upward: local. Else the global one.
    Failing all those, the nearest folder that Obsidian or Logseq has made a vault.
    """
    if named := given or os.environ.get("VAULT_MEMORY_VAULT"):
        root = os.path.realpath(os.path.expanduser(named))
        if not os.path.isdir(root):
            raise VaultNotFound(f"{named} is not a folder. Make a vault there with: vault-memory start DIR")
        return root, "local"
    start = os.path.realpath(start or os.getcwd())
    if found := nearest(start):
        return found, "local"
    if found := global_vault():
        return found, "global"
    if found := nearest(start, is_editors):
        return found, "local"
    raise VaultNotFound(f"No vault in {start} or above.", Step.START_VAULT, Step.NAME_VAULT)


def nearest(folder: str, is_marked: Callable[[str], bool] | None = None) -> str | None:
    """The first folder from here upward that is a vault, or that has another mark.

    A worktree that has none of its own has that of its main checkout.
    """
    found = _upward(folder, is_marked or _is_vault)
    checkout = checkout_of(folder) if found != folder else None
    if not (checkout and checkout.main) or (found and is_within(found, checkout.top)):
        return found
    same_folder = os.path.normpath(os.path.join(checkout.main, checkout.within(os.path.realpath(folder))))
    return _upward(same_folder, is_marked or _is_vault) or found


def _upward(folder: str, is_marked: Callable[[str], bool]) -> str | None:
    while not is_marked(folder):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


def global_vault() -> str | None:
    root = str(user_settings()["global_vault"])
    return os.path.realpath(root) if root and os.path.isdir(root) else None


def _is_vault(folder: str) -> bool:
    """A `memory/` that holds only source code, as in an allocator, does not make one."""
    names = children(folder)
    if ".vault-memory" in names or not os.path.isdir(memory := os.path.join(folder, names.get("memory", "memory"))):
        return ".vault-memory" in names
    within = [name for name in children(memory) if name[0] != "."]
    is_notes = not within or any(name.endswith(".md") or name in ("people", "projects", "context") for name in within)
    return "glossary.md" in within or ("claude.md" in names and is_notes)


def is_editors(folder: str) -> bool:
    """Whether Obsidian or Logseq has made this folder a vault."""
    return any(os.path.exists(os.path.join(folder, mark)) for mark in _EDITORS_MARKS)


def children(folder: str) -> dict[str, str]:
    """A folder's names by their lower case, so that `Memory/Glossary.md` is found on any file system."""
    try:
        return {name.lower(): name for name in sorted(os.listdir(folder))}
    except OSError:
        return {}


def spelled(root: str, file: str) -> str:
    """A path in the letter case that the vault has it in."""
    found: list[str] = []
    for part in file.split("/"):
        exact = os.path.lexists(os.path.join(root, *found, part)) and sys.platform == "linux"
        found.append(part if exact else children(os.path.join(root, *found)).get(part.lower(), part))
    return "/".join(found)


def is_within(path: str, root: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(root, ""))
