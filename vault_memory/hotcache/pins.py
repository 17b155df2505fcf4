"""Pins: entries that the pass leaves in the hot cache, or out of it."""

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.demote import demote
from vault_memory.edit.settings import set_pinned
from vault_memory.entries.entry import Entry


def pin(draft: Draft, name: str, *, deep: bool = False) -> str:
    entry = draft.target(name)
    own_name = _its_alone(draft, entry)
    set_pinned(draft, own_name or entry.name, entry.records, "deep" if deep else "pins")
    if deep and entry.tier == "hot":
        demote(draft, entry)
    elif not deep and entry.tier != "hot":
        placement.promote(draft, entry)
    shared = "" if own_name else "; it has no name of its own, so the pin holds for its namesakes too"
    return f"Pinned {own_name or entry.name} {'out of' if deep else 'in'} the hot cache{shared}"


def _its_alone(draft: Draft, entry: Entry) -> str:
    """A name that means no other entry. Nothing if it has none."""
    names = (entry.name, *(record.written for record in entry.records), *entry.aliases)
    return next((name for name in names if name and [one.id for one in draft.exact(name)] == [entry.id]), "")


def unpin(draft: Draft, name: str) -> str:
    entry = draft.target(name)
    set_pinned(draft, entry.name, entry.records, "")
    return f"Unpinned {entry.name}"
