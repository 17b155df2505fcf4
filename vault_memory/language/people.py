"""Telling a person's name from the words around it."""

import re
from functools import cache

from vault_memory.language.vocabulary import has, says
from vault_memory.language.words import fold, is_unspaced, key_of, listed

_NAME_END = re.compile(r"[,;:(（，、；：—–|/·→]|\s(?:-+|at|from|is|in|who)\s|(?<=\w{5})\.(?:\s|$)")
_QUOTED = re.compile(r"""(?:^|\s)["“«'‘]([^"“”«»]{1,30}?)["”»'’](?=\s|$)""")


def without_nickname(name: str) -> tuple[str, list[str]]:
    """`Otto "Ace" Berg` is Otto Berg, also known as Ace."""
    bare = _QUOTED.sub("", name).strip()
    return (bare, _QUOTED.findall(name)) if bare else (name, [])


def name_parts(name: str) -> list[str]:
    """The words of a name without honorifics and middle initials."""
    words = [word for word in re.sub("[,·・]", " ", name).split() if not says(word, "honorific")]
    return [word for at, word in enumerate(words) if len(word.rstrip(".")) > 1 or at in (0, len(words) - 1)]


def in_natural_order(title: str) -> str:
    """`Okafor, Sam` is Sam Okafor, and `Wei (David) Chen` is `Wei "David" Chen`."""
    inverted = re.fullmatch(r"([^\W\d][\w'’-]+), ([^\W\d][\w'’-]+)( [(—–].*)?", title)
    if inverted and is_full_name(natural := f"{inverted[2]} {inverted[1]}") and inverted[2].istitle():
        return natural + (inverted[3] or "")
    return re.sub(r"^(\S+) \(([^()]{1,30})\) (?=[^\W\d])", r'\1 "\2" ', title)


def is_ordinary(name: str) -> bool:
    """Reviews or On-call: a label that stands where a person might."""
    words = [word for word in key_of(name).split() if word.isalpha()]
    plain = (
        listed(word, "common", "words") or listed(word.removesuffix("s"), "common") or has(word, "job")
        for word in words
    )
    return bool(words) and all(plain) and not any(listed(word, "names") or word in _nicknames() for word in words)


def identity(name: str) -> str:
    return key_of(" ".join(name_parts(name)))


def in_any_order(name: str) -> str:
    """The same for Korneev Dmitri as for Dmitri Korneev."""
    return identity(name) if is_unspaced(name) else " ".join(sorted(identity(name).split()))


def is_full_name(text: str) -> bool:
    return _has_the_shape_of_a_name(text) and not has(text, "job")


def _has_the_shape_of_a_name(text: str) -> bool:
    if (text.isascii() and text.islower()) or any(map(str.isdigit, text)) or text.endswith(("'s", "’s")):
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


def name_opening_with(first_name: str, description: str) -> str:
    """Hollis Grant, for Hollis, in "Skip-level. Hollis Grant, VP"."""
    at = description.find(f" {first_name} ", 0, 200) if first_name.istitle() else -1
    return leading_name(description[at + 1 :]) if at > 0 and not description[at - 1].isalpha() else ""


def are_several(names: list[str]) -> bool:
    """`Gil Ames / Hal Birk` is two people, and `Louis Ames / Big Lou` one."""
    words = [word for name in names for word in identity(name).split()]
    is_each_one = (" " in name and is_full_name(name) and is_given_name(name_parts(name)[0]) for name in names)
    return len(names) > 1 and len(set(words)) == len(words) and all(is_each_one)


def may_be_several(names: list[str]) -> bool:
    """Whether they are full names with no word in common, though we may know none of the first names."""
    full = [name for name in names if " " in name and is_full_name(name)]
    full = [name for name in full if not listed(name_parts(name)[0].lower(), "common")]  # Big Lou, The Boss
    words = [word for name in full for word in identity(name).split()]
    return len(full) > 1 and len(set(words)) == len(words)


def is_only_a_team(text: str, names: list[str]) -> bool:
    """As “Ventas ACM” is, where the full name of the person with these short names might stand."""
    words = text.split()
    has_an_acronym = any(word.isupper() and word.isalpha() and 2 < len(word) < 5 for word in words[1:])
    return has_an_acronym and not (text.isupper() or is_given_name(words[0]) or goes_by(text, names))


def is_fuller(described: str, stated: str, names: list[str]) -> bool:
    """Whether the name that opens a description is that of the row's own person. `stated` is one in its key, if any."""
    is_given = is_given_name(name_parts(described)[0]) if name_parts(described) else False
    if not stated:
        return is_given or goes_by(described, names)
    same_surname = described.split()[-1] == stated.split()[-1]
    is_new = described.split()[0] not in stated or listed(stated.split()[0], "common")  # Big Dave is Dave Hollins
    return (is_given or same_surname) and not is_given_name(stated.split()[0]) and is_new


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


def names_another(heading: str, own: str) -> bool:
    """Whether a heading is someone's name, and not that of the note which it stands in."""
    words = heading.split()
    is_a_name = heading.istitle() and len(words) < 4 and is_given_name(words[0])
    return is_a_name and key_of(words[0]) not in key_of(own)
