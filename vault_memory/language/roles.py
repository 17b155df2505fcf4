"""The words by which folders, tags, types and file names say what a note is."""

import re
import tomllib
from functools import cache, lru_cache

from vault_memory.language.words import data_file, fold, is_in_another_script, key_of

_LONGEST_PHRASE = 4  # words, or characters in a script without spaces
_ASCII_WORD = re.compile("[a-z0-9]+")
_NUMBERING = re.compile(r"^(?:\d+[a-z]? |z+ )+(?!\d)")  # 01_Projects, 3a People, z_Templates


@cache
def _groups(ascii_only: bool) -> dict[str, frozenset[str]]:
    """The groups of each phrase. Those in other scripts take most of the time to load, and match no ASCII words."""
    groups: dict[str, frozenset[str]] = {}
    for group, text in tomllib.loads(data_file("roles.toml")).items():
        wanted = (phrase for phrase in re.split(r"[,\n]", text) if not (ascii_only and is_in_another_script(phrase)))
        for phrase in filter(None, map(_words, wanted)):
            groups[phrase] = groups.get(phrase, frozenset()) | {group}
    return groups


def _words(label: str) -> str:
    if (folded := fold(label[:200])).isascii():
        return " ".join(_ASCII_WORD.findall(folded))
    return " ".join(word for word in key_of(label[:200]).split() if word[0].isalnum())


@lru_cache(maxsize=4096)
def groups_of(label: str) -> frozenset[str]:
    """The groups of roles.toml that a whole label is in. `👥 01_People` is as `people`."""
    words = _words(label)
    groups = _groups(words.isascii())
    return groups.get(words) or groups.get(_NUMBERING.sub("", words), frozenset())


def groups_at_an_end(label: str) -> set[str]:
    """The groups of the phrases that open or close a label, as "glossary" does `Team glossary`."""
    words = _NUMBERING.sub("", _words(label)).split()
    ends = [part for size in range(1, _LONGEST_PHRASE + 1) for part in (words[:size], words[-size:])]
    return {group for end in ends for group in _groups(label.isascii()).get(" ".join(end), ())}
