"""Names that do not resolve and yet have a note, under a longer title."""

import re
from collections.abc import Sequence
from itertools import pairwise

from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.roles import groups_of
from vault_memory.language.words import key_of

_LONGEST_TITLE = 5  # words; a longer one only mentions a name
_OF_A_PLACE = ("an", "ian", "ese", "ish")
_SHORTEST_PLACE = 4  # letters
_HUB_WORDS = ("notes", "parent", "hub", "basics", "intro", "introduction")  # beside those of roles.toml


class Titles:
    """The names of a vault's notes and entries. A dated note's title is none."""

    def __init__(self, lexicons: Sequence[Lexicon]) -> None:
        self._parts: set[str] = set()
        self._subjects: set[str] = set()
        for key in (key for lexicon in lexicons for key in lexicon.all_keys()):
            self._subjects.update(re.findall(r"\( (\w+) \)$", key))
            words = [word for word in key.split() if word.isalnum()]
            if len(words) <= _LONGEST_TITLE and not re.search(r"\b\d{4}", key):
                self._parts.update(words, map(" ".join, pairwise(words)), ["".join(words)])
            if len(words) == 2 and (words[1] in _HUB_WORDS or groups_of(words[1]) & {"main", "listing"}):
                self._subjects.add(words[0])

    def are_about(self, name: str) -> bool:
        """As "QZR overview" and "Quiet zone review (QZR)" are about QZR."""
        return key_of(name) in self._subjects

    def hold(self, name: str) -> bool:
        """As "Count Strahl of Tarn" holds Strahl, and Tarnish too."""
        key = key_of(name)
        return any(form in self._parts for form in (key, key.removesuffix("s"), *_places_of(key)))


def _places_of(key: str) -> list[str]:
    """What a word would be made from, if it says where somebody is from: Tarna, for Tarnan."""
    stems = [key.removesuffix(ending) for ending in _OF_A_PLACE if key.endswith(ending)]
    return [stem + ending for stem in stems if len(stem) >= _SHORTEST_PLACE for ending in ("", "a", "ia")]
