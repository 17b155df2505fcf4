"""Pins: entries that the pass leaves in the hot cache, or out of it."""

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.demote import demote
from vault_memory.entries.entry import Entry
from vault_memory.language.words import key_of
from vault_memory.store.settings import CONFIG, parse_settings, with_setting


def pin(draft: Draft, name: str, *, deep: bool = False) -> str:
    entry = draft.target(name)
    _list_under(draft, entry, "deep" if deep else "pins")
    if deep and entry.tier == "hot":
        demote(draft, entry)
    elif not deep and entry.tier != "hot":
        placement.promote(draft, entry)
    return f"Pinned {entry.name} {'out of' if deep else 'in'} the hot cache"


def unpin(draft: Draft, name: str) -> str:
    entry = draft.target(name)
    _list_under(draft, entry, "")
    return f"Unpinned {entry.name}"


def _list_under(draft: Draft, entry: Entry, wanted: str) -> None:
    text = draft.page(CONFIG).text
    for setting in ("pins", "deep"):
        listed: list[str] = getattr(parse_settings(text.lstrip("\ufeff")), setting)
        others = [
            name
            for name in listed
            if not placement.declares(entry.records, name) and key_of(name) != key_of(entry.name)
        ]
        if (setting == wanted) != (len(others) < len(listed)):
            text = with_setting(text, setting, [*others, entry.name] if setting == wanted else others)
    draft.put(CONFIG, text)
