"""Guesses for a name that nothing declares: a typo, initials, a prefix, a nickname. They are only ever asked."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.words import key_of
from vault_memory.model import Match

MOST_SUGGESTIONS = 3
_SHORTEST_TYPO = 4  # letters; among three-letter acronyms, any is one slip from another
_TWO_SLIPS_FROM = 8
_SHORTEST_PREFIX = 3


def suggest(query: str, lexicons: Sequence[Lexicon]) -> list[Match]:
    key = key_of(query)
    found: dict[object, Match] = {}
    for lexicon in lexicons if key else ():
        for near, people_only in _near(key, query, lexicon.all_keys()):
            for entry in lexicon.entries(near):
                if entry.kind == "person" or not people_only:
                    found.setdefault((lexicon.vault, entry.id), entry.match(lexicon.vault, "fuzzy"))
                if len(found) == MOST_SUGGESTIONS:
                    return list(found.values())
    return list(found.values())


def _near(key: str, query: str, keys: list[str]) -> Iterator[tuple[str, bool]]:
    """Keys that may be meant, likeliest first, and whether only a person's will do."""
    from rapidfuzz import process  # which most writes need not load
    from rapidfuzz.distance import OSA

    first, space, rest = key.partition(" ")
    if not query.isupper():
        from vault_memory.language.people import other_forms

        yield from ((form + space + rest, True) for form in sorted(other_forms(first)))
    slips = 2 if len(key) >= _TWO_SLIPS_FROM else 1
    for near, _, _ in process.extract(key, keys, scorer=OSA.distance, score_cutoff=slips, limit=20):
        if len(key) >= _SHORTEST_TYPO or sorted(near) == sorted(key):
            yield near, False
    alike = keys[bisect_left(keys, key[0]) : bisect_left(keys, key[0] + "\U0010ffff")]
    initials = key.replace(" .", "").replace(" ", "")
    yield from (
        (near, False) for near in alike if len(initials) > 1 and [word[0] for word in near.split()] == list(initials)
    )
    if len(key) >= _SHORTEST_PREFIX:
        yield from ((near, False) for near in sorted(alike, key=len) if near.startswith(key))
    if rest and " " not in rest:
        yield from ((word, True) for word in key.split())
