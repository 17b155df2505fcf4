"""The vaults that are open together: the nearest, the global one, then those that the user has attached.

The list is in the user's own settings and never in a vault's, which may be a stranger's. On the hook's path.
"""

from __future__ import annotations

import os

from vault_memory.errors import VaultError, VaultNotFound
from vault_memory.model import GLOBAL, LOCAL, Value
from vault_memory.store.home import settings_file, user_settings
from vault_memory.store.location import locate

ATTACHED = "attached"  # the setting


class Layer(Value):
    name: str  # local, global, or the name that it was attached under
    root: str


def attached() -> dict[str, str]:
    """Each attached vault's folder by its name, in the order of look-up."""
    stored: object = user_settings().get(ATTACHED, {})
    if not isinstance(stored, dict) or not all(isinstance(folder, str) for folder in stored.values()):
        raise VaultError(f"{ATTACHED} in {settings_file()} should give a folder for each name. Mend or delete it.")
    return {name: folder for name, folder in stored.items() if name not in (LOCAL, GLOBAL)}


def configured() -> list[Layer]:
    """The global vault and the attached ones, whether or not their folders are still there."""
    folders = {GLOBAL: str(user_settings()["global_vault"])} | attached()
    return [Layer(name=name, root=folder) for name, folder in folders.items() if folder]


def behind(root: str) -> list[Layer]:
    """The vaults that are looked in after this one, each once."""
    found: dict[str, str] = {}
    for layer in configured():
        if os.path.isdir(layer.root):
            found.setdefault(os.path.realpath(layer.root), layer.name)
    return [Layer(name=name, root=folder) for folder, name in found.items() if folder != root]


def first_layer(given: str | None = None, start: str | None = None) -> tuple[str, str]:
    """The folder and name of the vault that `locate` finds. Failing that, of the first attached one, to read."""
    try:
        return locate(given, start)
    except VaultNotFound:
        if given or os.environ.get("VAULT_MEMORY_VAULT") or not (others := behind("")):
            raise
        return others[0].root, others[0].name


def moved() -> dict[str, str]:
    """A warning for each attached vault that is no longer where it was, by its name."""
    return {
        name: f"the attached vault {name} is no longer in {folder}, and is left out; "
        f"`vault-memory attach {name} DIR` says where it is now, and `vault-memory detach {name}` drops it"
        for name, folder in attached().items()
        if not os.path.isdir(folder)
    }
