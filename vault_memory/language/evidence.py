"""What in a note can call it to mind: its telling words, pairs of them, and identifiers. On the prompt hook's path."""

import re
from itertools import pairwise

from vault_memory.language.stems import EMPTY_WORDS, stem, words_of
from vault_memory.language.words import key_of

_CHUNK = r"[\w./@-]{4,80}"
_NO_IDENTIFIERS = ("e.g", "i.e", "and/or", "a.m", "p.m")


class Cues:
    __slots__ = ("identifiers", "pairs", "words")

    def __init__(self, words: dict[str, str], pairs: set[str], identifiers: dict[str, list[str]]) -> None:
        self.words = words  # by stem
        self.pairs = pairs  # of the stems of neighbouring words
        self.identifiers = identifiers  # each with the stems of its words


def cues_of(text: str) -> Cues:
    telling = [word for word in words_of(text) if word not in EMPTY_WORDS and (len(word) > 1 or not word.isascii())]
    stems = {word: stem(word) for word in set(telling)}
    pairs = {f"{stems[first]} {stems[second]}" for first, second in pairwise(telling) if stems[first] != stems[second]}
    identifiers = {f"`{name.lower()}`": list(map(stem, words_of(name))) for name in _identifiers(text)}
    return Cues({stems[word]: word for word in telling}, pairs, identifiers)


def _identifiers(text: str) -> set[str]:
    chunks = {chunk.strip(".@").rstrip("/-") for chunk in re.findall(_CHUNK, text)}
    return set(filter(_is_identifier, chunks))


def _is_identifier(name: str) -> bool:
    """A path, file name, flag, snake_case or camelCase. GitHub and PostgreSQL are only names."""
    if len(name) < 4 or name.lower() in _NO_IDENTIFIERS or not any(map(str.isalpha, name)):
        return False
    is_camel = name[0].islower() and not name.islower() and name.isalnum()
    return is_camel or name.startswith("--") or any(mark in name for mark in "_/.")


def names_in(text: str) -> list[set[str]]:
    """The stems of each name of several words, such as Harbour Master."""
    return [set(map(stem, words_of(name))) for name in re.findall(r"[A-Z]\w+(?: [A-Z]\w+)+", text)]


def topic_cue(name: str) -> str:
    """That of the notes filed under a topic of this name."""
    return "#" + "".join(filter(str.isalnum, key_of(name)))
