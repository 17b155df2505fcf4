"""Checking what we are given to remember, before it becomes a row, a line or a file name."""

import re
import unicodedata
from collections.abc import Iterable

from vault_memory.errors import VaultError
from vault_memory.language.tokens import redact_keys
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.read.records import LONGEST_NAME, alias_list

LONGEST_TEXT = 4_000  # characters


def text(value: str, what: str) -> str:
    """Plain text that may go into a prompt and into git."""
    value = plain_text(value, what)
    if redact_keys(value) != value:
        raise VaultError(f"The {what} holds what looks like a key or token. Say where it is kept instead.")
    return value


def plain_text(value: str, what: str) -> str:
    value = re.sub(r"\r\n?|[\x85\u2028\u2029]", "\n", value).strip()
    if not value:
        raise VaultError(f"The {what} is empty. Give one.")
    if len(value) > LONGEST_TEXT:
        raise VaultError(
            f"The {what} is over the limit of {LONGEST_TEXT:,} characters. Shorten it, or keep it in a note."
        )
    if any(unicodedata.category(char) in ("Cc", "Cs") and char not in "\n\t" for char in value):
        raise VaultError(f"The {what} holds control characters or is not UTF-8. Give it as plain text.")
    return value


def name(value: str, what: str = "name") -> str:
    value = " ".join(text(value, what).split())
    if len(value) > LONGEST_NAME or not key_of(value):
        raise VaultError(f"The {what} must have a letter, digit or symbol, and at most {LONGEST_NAME} characters.")
    return value


def aliases(values: Iterable[str]) -> list[str]:
    names = {key_of(alias): alias for alias in (name(value, "alias") for value in values)}
    for alias in names.values():
        if not is_alias(alias):
            raise VaultError(f"“{alias}” would not read back as one alias. Give each by itself, without remarks.")
    return list(names.values())


def is_alias(name: str) -> bool:
    return key_of(name) in map(key_of, alias_list(name))


def can_be_listed(name: str) -> bool:
    """As an alias, or in quotes, as a name with a comma or brackets is."""
    return is_alias(name) or name in alias_list(f'"{name}"')


def slug(value: str) -> str:
    """A name as a file name that is safe on any platform and in an Obsidian link."""
    spelled = re.sub(r"(?<=\w)#(?!\w)", " sharp", re.sub("['’]", "", fold(value)).replace("++", " plus plus "))
    words = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in spelled).split()
    stem = "-".join(words).encode()[:150].decode(errors="ignore")
    if not stem:
        raise VaultError(f"“{value}” has no letter or digit to make a file name from. Give another name.")
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d|readme|index|.*template", stem)
    return f"{stem}-1" if reserved else stem


def handle(value: str) -> str:
    bare = value.lstrip("#@")
    if not re.fullmatch(r"[^\W_]+(?:-[^\W_]+)*", bare):
        raise VaultError(f"“{value}” is not a handle. Use letters, digits and hyphens, as in ana-brik.")
    return slug(bare)
