"""A vault's own settings and pins, which sync with it. Nothing here can run anything or name a path outside it."""

import difflib
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from vault_memory.errors import VaultError
from vault_memory.store import files

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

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
    team: bool = False  # others have the vault too, so what is personal stays out of git
    pins: list[str] = field(default_factory=list)
    deep: list[str] = field(default_factory=list)  # never promoted
    people: list[str] = field(default_factory=list)  # these four are globs
    projects: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    forgotten: list[str] = field(default_factory=list)  # notes that are searched, but are no entries
    warnings: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


NUMBERS = [setting.name for setting in fields(Settings) if setting.type is int]


GLOBS = ("people", "projects", "terms", "ignore")
_LISTS = {"pins": "Ana Brik", "deep": "Ana Brik", "forgotten": "People/Ana Brik.md"} | dict.fromkeys(GLOBS, "Folder/")
_MOST_STARS = 6  # in one glob; matching can take time exponential in their number


def layout_settings(root: str) -> Settings:
    """The settings for a look-up, which a fault in them must not stop. If one may hide what `ignore` was meant to
    leave out, no note is read."""
    try:
        return read_settings(root)
    except VaultError as error:
        if re.search(r"(?im)(?:^|\r)\W*ignore\W*=", files.raw_text(root, CONFIG)):
            return Settings(ignore=["*"], faults=[f"{error} Until then, only memory/ and the hot cache are read."])
        return Settings(faults=[str(error)])


def matcher_of(globs: list[str]) -> Callable[[str], bool]:
    """A test for paths. Globs are written as in .gitignore, and match in any letter case."""
    return partial(_matches, tuple(globs))


def _matches(globs: tuple[str, ...], path: str) -> bool:
    return bool(globs) and _spec(globs).match_file(_folded(path))


@lru_cache(maxsize=32)
def _spec(globs: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(_folded(glob).removeprefix("./") for glob in globs)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


def read_settings(root: str) -> Settings:
    if not os.path.isfile(os.path.join(root, CONFIG)):
        return Settings()
    try:
        return parse_settings(files.decoded(files.raw_bytes(root, CONFIG)))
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
        if name == "team":
            settings.team = _truth(name, value)
        elif name in (*NUMBERS, *_LISTS):
            setattr(settings, name, _number(name, value) if name in NUMBERS else _list(name, value))
        else:
            near = "".join(
                f"; did you mean {other}?" for other in difflib.get_close_matches(name, [*NUMBERS, *GLOBS], 1)
            )
            settings.warnings.append(f"{CONFIG}: {name} is not a setting of a vault, and is ignored{near}")
    return settings


def _truth(name: str, value: object) -> bool:
    if type(value) is not bool:
        raise VaultError(f"{name} in {CONFIG} must be true or false, not {value!r}.")
    return value


def _number(name: str, value: object) -> int:
    if type(value) is not int or not 0 <= value <= 100_000:
        raise VaultError(f"{name} in {CONFIG} must be a whole number from 0 to 100000, not {value!r}.")
    return value


def _list(name: str, value: object) -> list[str]:
    items = [value] if isinstance(value, str) and name in GLOBS else value
    if not (isinstance(items, list) and all(isinstance(item, str) for item in items)):
        what = "names" if name in ("pins", "deep") else "paths"
        raise VaultError(f'{name} in {CONFIG} must be a list of {what}, such as ["{_LISTS[name]}"].')
    return [_glob(name, item) for item in items] if name in GLOBS else items


def _glob(name: str, typed: str) -> str:
    glob = typed.strip().replace("\\", "/")
    if ".." in glob.split("/") or re.match(r"[/~]|[A-Za-z]:/", glob):
        raise VaultError(f"{name} in {CONFIG} has “{typed}”, which leaves the vault. Give a path from the vault's top.")
    try:
        if len(re.findall(r"\*+", glob)) > _MOST_STARS:
            raise ValueError(f"it has over {_MOST_STARS} stars")
        _spec((glob,))
    except (ValueError, re.error) as error:
        raise VaultError(f"{name} in {CONFIG} has “{typed}”, which is no glob: {error}. Mend it.") from error
    return glob


def with_setting(text: str, name: str, value: int | list[str]) -> str:
    """The config with one value set, and its comments and layout kept."""
    import tomlkit

    from vault_memory.store.toml_lists import relisted

    bom = "\ufeff" if text.startswith("\ufeff") else ""
    document = tomlkit.parse(text.removeprefix(bom).replace("\r\n", "\n") or f"format = {FORMAT}\n")
    key = next((own for own in document if own.lower() == name), name)
    written = tomlkit.item(document[key]).as_string() if key in document else ""
    if isinstance(value, list) and "\n" in written:
        document[key] = tomlkit.array(relisted(written, value))
    else:
        document[key] = value
    parse_settings(changed := tomlkit.dumps(document))
    return bom + (changed.replace("\n", "\r\n") if "\r\n" in text else changed)
