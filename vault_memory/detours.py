"""A change to what only the global vault has goes there by itself, and `undo` follows it."""

import zlib
from collections.abc import Callable
from pathlib import Path

from vault_memory.errors import Elsewhere
from vault_memory.memory import Memory
from vault_memory.model import GLOBAL, Outcome
from vault_memory.store import atomic
from vault_memory.store.changes import KEPT_CHANGES
from vault_memory.store.home import vault_file
from vault_memory.store.location import global_vault


def follow(memory: Memory, found: Elsewhere, write: Callable[[Memory], Outcome]) -> Outcome:
    """Make a change in the vault that has its subject. If that is attached, or the user named another, ask."""
    if found.vault != GLOBAL or memory.is_chosen:
        raise found
    outcome = write(other := memory.layer(GLOBAL, is_chosen=False))
    if outcome.applied:
        record(memory, other)
    return outcome


def record(memory: Memory, other: Memory) -> None:
    """Note that the global vault's latest change was made from this one."""
    atomic.write(_file(memory), " ".join([*_recorded(memory)[-KEPT_CHANGES:], _state(memory, other)]).encode())


def last_written(memory: Memory) -> Memory:
    """The vault that took the latest change made from this one."""
    if memory.is_chosen or not (recorded := _recorded(memory)) or not global_vault():
        return memory
    other = memory.layer(GLOBAL, is_chosen=False)
    return other if _state(memory, other) in recorded else memory


def _state(*vaults: Memory) -> str:
    """The same for as long as each vault's latest change is."""
    changes = (vault.last_change() for vault in vaults)
    return "-".join(f"{zlib.crc32(change.diff.encode(errors='replace')) if change else 0:08x}" for change in changes)


def _file(memory: Memory) -> Path:
    return Path(vault_file(memory.root, "state", "detours"))


def _recorded(memory: Memory) -> list[str]:
    return _file(memory).read_text(encoding="ascii", errors="replace").split() if _file(memory).is_file() else []
