"""Changing the vault's config."""

from dataclasses import replace

from vault_memory.draft import Draft
from vault_memory.edit.placement import declares
from vault_memory.errors import VaultError
from vault_memory.language.words import key_of
from vault_memory.model import Record
from vault_memory.store.settings import CONFIG, Settings, parse_settings, with_setting


def set_number(draft: Draft, key: str, value: str) -> str:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise VaultError(f"{key} takes a whole number, not “{value}”.")
    _set(draft, key, int(value))
    return f"Set {key} to {value}"


def set_pinned(draft: Draft, name: str, records: list[Record], under: str) -> None:
    """List the entry of these records under `pins` or `deep`, and under no other. With neither, it is unpinned."""
    for setting in ("pins", "deep"):
        listed: list[str] = getattr(_drafted(draft), setting)
        others = [other for other in listed if not declares(records, other) and key_of(other) != key_of(name)]
        if (setting == under) != (len(others) < len(listed)):
            _set(draft, setting, [*others, name] if setting == under else others)


def pin_by_its_name(draft: Draft, alias: str, name: str) -> None:
    """Where an entry is listed under `pins` or `deep` by an alias that it is to lose."""
    for setting in ("pins", "deep") if draft.exists(CONFIG) else ():
        listed: list[str] = getattr(_drafted(draft), setting)
        if key_of(alias) in map(key_of, listed):
            _set(draft, setting, [*dict.fromkeys(name if key_of(own) == key_of(alias) else own for own in listed)])


def is_kept_deep(draft: Draft, records: list[Record]) -> bool:
    return draft.exists(CONFIG) and any(declares(records, name) for name in _drafted(draft).deep)


def keep_one_pin(draft: Draft, gone: list[Record], kept: list[Record]) -> None:
    """Of two entries that become one, and that are both under `pins` or `deep`, the one that stays decides."""
    if draft.exists(CONFIG):
        config = _drafted(draft)
        if any(declares(kept, name) for name in (*config.pins, *config.deep)):
            own = [record for record in gone if not declares(kept, record.name)]
            set_pinned(draft, own[0].name if own else "", own, "")


def set_forgotten(draft: Draft, file: str, *, forgotten: bool) -> None:
    """Say whether one of the user's own notes is kept from being an entry."""
    listed = [other for other in _drafted(draft).forgotten if other != file] + ([file] if forgotten else [])
    _set(draft, "forgotten", listed)
    draft.layout = replace(draft.layout, forgotten=set(listed))


def _drafted(draft: Draft) -> Settings:
    return parse_settings(draft.page(CONFIG).text.lstrip("\ufeff"))


def _set(draft: Draft, setting: str, value: int | list[str]) -> None:
    draft.put(CONFIG, with_setting(draft.page(CONFIG).text, setting, value))
