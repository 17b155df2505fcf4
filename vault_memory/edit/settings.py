"""Changing the vault's config."""

from vault_memory.draft import Draft
from vault_memory.errors import VaultError
from vault_memory.store.settings import CONFIG, with_setting


def set_number(draft: Draft, key: str, value: str) -> str:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise VaultError(f"{key} takes a whole number, not “{value}”.")
    draft.put(CONFIG, with_setting(draft.page(CONFIG).text, key, int(value)))
    return f"Set {key} to {value}"
