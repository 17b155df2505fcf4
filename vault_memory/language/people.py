"""Telling a person's name from the words around it."""

import re
from functools import cache

from vault_memory.language.vocabulary import has, says
from vault_memory.language.words import fold, is_unspaced, key_of, listed

_NAME_END = re.compile(r"[,;:(（，、；：—–|/·→]|\s-+\s|(?<=\w{5})\.(?:\s|$)")
_QUOTED = re.compile(r"""(?:^|\s)["“«'‘]([^"“”«»]{1,30}?)["”»'’](?=\s|$)""")


def without_nickname(name: str) -> tuple[str, list[str]]:
    """`Otto "Ace" Berg` is Otto Berg, also known as Ace."""
    bare = _QUOTED.sub("", name).strip()
    return (bare, _QUOTED.findall(name)) if bare else (name, [])


def name_parts(name: str) -> list[str]:
    """The words of a name without honorifics and middle initials."""
    words = [word for word in name.replace(",", " ").split() if not says(word, "honorific")]
    return [word for at, word in enumerate(words) if len(word.rstrip(".")) > 1 or at in (0, len(words) - 1)]


def identity(name: str) -> str:
    return key_of(" ".join(name_parts(name)))


def is_full_name(text: str) -> bool:
    if has(text, "job") or any(char.isdigit() for char in text) or text.endswith(("'s", "’s")):
        return False
    if is_unspaced(text):
        return 2 <= len(text) <= 5 and text.replace(" ", "").isalpha()
    parts = name_parts(text)
    if (
        not 2 <= len(parts) <= 5
        or len(parts[-1].rstrip(".")) < 2
        or (says(parts[-1], "particle") and parts[-1].islower())
    ):
        return False
    return all(_is_name_word(part) or (at and says(part, "particle")) for at, part in enumerate(parts))


def _is_name_word(word: str) -> bool:
    letters = re.sub(r"[-'’.]", "", word)
    return letters.isalpha() and not letters.islower() and not word.endswith(("'s", "’s"))


def leading_name(description: str) -> str:
    """The full name that opens a description, as in "Bodil Lind — purchasing"."""
    opening = _NAME_END.split(description[:100].removeprefix("Also "), maxsplit=1)[0].strip().rstrip(".。")
    opening = without_nickname(opening)[0]
    return opening if is_full_name(opening) else ""


def goes_by(full_name: str, names: list[str]) -> bool:
    """Whether a phrase that looks like a full name is surely that of the person with these short names."""
    parts = identity(full_name).split()
    initials = "".join(part[0] for part in parts)
    shorts = [word for name in names for word in identity(name).split() if word.isalnum()]
    if is_unspaced(full_name):
        return any(short in parts for short in shorts)
    return any(short == initials or any(part.startswith(short[:3]) for part in parts) for short in shorts)


def is_given_name(word: str) -> bool:
    return fold(word) in _nicknames() and not listed(word, "common", "names", "words")


def other_forms(given_name: str) -> set[str]:
    """Robert for Bob, and Bob for Robert."""
    return _nicknames().get(fold(given_name), set())


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import name_triplets

    forms: dict[str, set[str]] = {}
    for name, relationship, other in name_triplets():
        if relationship == "has_nickname":
            forms.setdefault(name, set()).add(other)
            forms.setdefault(other, set()).add(name)
    return forms
