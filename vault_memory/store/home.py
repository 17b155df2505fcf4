"""What is kept outside the vault, and the user's own settings. On the hook's path, so without platformdirs."""

from __future__ import annotations

import json
import os
import sys
import zlib

from vault_memory.errors import VaultError

USER_SETTINGS: dict[str, bool | str] = {
    "enabled": True,
    "capture": False,
    "standing_notes": True,
    "filing_hints": True,
    "commit": False,
    "global_vault": "",
    "model": "",
}

_FOLDERS = {  # the XDG variable, its default, and the folder on macOS
    "cache": ("XDG_CACHE_HOME", "~/.cache", "~/Library/Caches"),
    "state": ("XDG_STATE_HOME", "~/.local/state", "~/Library/Application Support"),
    "config": ("XDG_CONFIG_HOME", "~/.config", "~/Library/Application Support"),
}


def folder(purpose: str) -> str:
    """Our cache, state or config folder."""
    if home := os.environ.get("VAULT_MEMORY_HOME"):
        return os.path.join(os.path.abspath(os.path.expanduser(home)), purpose)
    variable, default, mac = _FOLDERS[purpose]
    if sys.platform == "win32":
        return os.path.join(os.environ.get("LOCALAPPDATA") or os.path.expanduser("~"), "vault-memory", purpose)
    base = os.environ.get(variable) or (mac if sys.platform == "darwin" else default)
    return os.path.join(os.path.expanduser(base), "vault-memory")


def vault_file(root: str, purpose: str, name: str) -> str:
    """Where one vault's file of this name is kept. Its folder may not exist yet."""
    path = os.fsencode(root)
    label = "".join(char for char in os.path.basename(root) if char.isascii() and char.isalnum())[:30]
    return os.path.join(folder(purpose), "vaults", f"{label}-{zlib.crc32(path):08x}{zlib.adler32(path):08x}", name)


def make_private(path: str) -> None:
    """Make a folder, and any missing above it, that only the user can enter."""
    if not os.path.isdir(path):
        if not os.path.exists(parent := os.path.dirname(path)):
            make_private(parent)
        os.makedirs(path, mode=0o700, exist_ok=True)


def settings_file() -> str:
    return os.path.join(folder("config"), "settings.json")


def set_user_setting(name: str, value: bool | str | dict[str, str]) -> None:
    from pathlib import Path

    from vault_memory.store import atomic

    atomic.write(
        Path(os.path.realpath(settings_file())), json.dumps(user_settings() | {name: value}, indent=2).encode() + b"\n"
    )


def user_settings() -> dict[str, bool | str]:
    """Only these can switch capture on or name a path: a vault may be a stranger's clone."""
    try:
        with open(settings_file(), "rb") as file:
            stored = dict(json.loads(file.read()))
    except (FileNotFoundError, NotADirectoryError):
        stored = {}
    except (OSError, ValueError, TypeError) as error:
        raise VaultError(f"{settings_file()} cannot be read ({error}). Mend or delete it.") from error
    for name, default in USER_SETTINGS.items():
        if type(stored.get(name, default)) is not type(default):
            kind = "text" if isinstance(default, str) else "true or false"
            raise VaultError(f"{name} in {settings_file()} should be {kind}. Mend or delete it.")
    return USER_SETTINGS | stored
