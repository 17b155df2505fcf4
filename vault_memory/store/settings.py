"""A vault's own settings and pins, which sync with it. Nothing here can run anything or name a path."""

import difflib
import os
import tomllib
from dataclasses import dataclass, field, fields

from vault_memory.errors import VaultError
from vault_memory.store import files

CONFIG = ".vault-memory/config.toml"
FORMAT = 1


@dataclass
class Settings:
    stale_days: int = 60  # 0: never
    promote_occasions: int = 3
    max_people: int = 30
    max_terms: int = 30
    max_projects: int = 15
    max_lines: int = 100
    pins: list[str] = field(default_factory=list)
    deep: list[str] = field(default_factory=list)  # never promoted
    warnings: list[str] = field(default_factory=list)


NUMBERS = [setting.name for setting in fields(Settings) if setting.type is int]


def read_settings(root: str) -> Settings:
    if not os.path.isfile(os.path.join(root, CONFIG)):
        return Settings()
    try:
        return parse_settings(files.decoded(files.read_bytes(root, CONFIG)))
    except files.Unreadable as error:
        raise VaultError(f"{CONFIG}: {error}.") from error


def parse_settings(text: str) -> Settings:
    try:
        stored = {name.lower(): value for name, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError) as error:
        raise VaultError(f"{CONFIG} is not valid TOML: {error}. Mend it and try again.") from error
    if str(stored.pop("format", FORMAT)) != str(FORMAT):
        raise VaultError(f"{CONFIG} has a format other than {FORMAT}, so a newer vault-memory wrote it. Upgrade.")
    settings = Settings()
    for name, value in stored.items():
        if name in NUMBERS and (type(value) is not int or not 0 <= value <= 100_000):
            raise VaultError(f"{name} in {CONFIG} must be a whole number from 0 to 100000, not {value!r}.")
        if name in ("pins", "deep") and not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
            raise VaultError(f'{name} in {CONFIG} must be a list of names, such as ["Ana Brik"].')
        if name in (*NUMBERS, "pins", "deep"):
            setattr(settings, name, value)
        else:
            near = "".join(f"; did you mean {other}?" for other in difflib.get_close_matches(name, NUMBERS, 1))
            settings.warnings.append(f"{CONFIG}: {name} is not a setting of a vault, and is ignored{near}")
    return settings


def with_setting(text: str, name: str, value: int | list[str]) -> str:
    """The config with one value set, and its comments and layout kept."""
    import tomlkit

    bom = "\ufeff" if text.startswith("\ufeff") else ""
    document = tomlkit.parse(text.removeprefix(bom).replace("\r\n", "\n") or f"format = {FORMAT}\n")
    document[next((own for own in document if own.lower() == name), name)] = value
    parse_settings(changed := tomlkit.dumps(document))
    return bom + (changed.replace("\n", "\r\n") if "\r\n" in text else changed)
