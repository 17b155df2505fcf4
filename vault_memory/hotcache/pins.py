"""Pins: entries that the pass leaves in the hot cache, or out of it."""

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.demote import demote
from vault_memory.edit.settings import set_pinned


def pin(draft: Draft, name: str, *, deep: bool = False) -> str:
    entry = draft.target(name)
    set_pinned(draft, entry.name, entry.records, "deep" if deep else "pins")
    if deep and entry.tier == "hot":
        demote(draft, entry)
    elif not deep and entry.tier != "hot":
        placement.promote(draft, entry)
    return f"Pinned {entry.name} {'out of' if deep else 'in'} the hot cache"


def unpin(draft: Draft, name: str) -> str:
    entry = draft.target(name)
    set_pinned(draft, entry.name, entry.records, "")
    return f"Unpinned {entry.name}"
