"""Records whose names look alike, and that are about two people or things all the same."""

from vault_memory.language.words import key_of
from vault_memory.model import Record

_GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr", "ii": "ii", "iii": "iii", "iv": "iv"}
_MEN = ("mr", "herr", "monsieur", "senor", "senhor", "signor")
_WOMEN = ("mrs", "ms", "miss", "frau", "mme", "madame", "senora", "senhora", "sra", "signora")
_LONGEST_SYMBOL = 3  # characters


def are_two_people(one: Record, other: Record, *, say_the_same: bool) -> bool:
    """Whether their names rule each other out, as Jr and Sr or two middle initials do.

    Where they say different things, less is enough: a Jr that one lacks, or a list that has a row for each name.
    """
    if not (one.full_name and other.full_name):
        return False
    ours, theirs = (key_of(record.full_name).replace(".", " ").split() or [""] for record in (one, other))
    for mark in (_generation, _middle_initial, _form_of_address):
        if mark(ours) and mark(theirs) and mark(ours) != mark(theirs):
            return True
    return not say_the_same and (_generation(ours) != _generation(theirs) or _are_listed_apart(one, other))


def _generation(words: list[str]) -> str:
    return _GENERATIONS.get(words[-1], "") if len(words) > 2 else ""


def _middle_initial(words: list[str]) -> str:
    return next((word for word in words[1:-1] if len(word) == 1 and word.isalpha()), "")


def _form_of_address(words: list[str]) -> str:
    return "man" if words[0] in _MEN else "woman" if words[0] in _WOMEN else ""


def _are_listed_apart(one: Record, other: Record) -> bool:
    """Whether one file has rows for Li Wei and Wei Li, or for Ann Lee (Acme) and Ann Lee (Zed)."""
    if one.file != other.file or "profile" in (one.form, other.form):
        return False
    if one.qualifier and other.qualifier and one.qualifier != other.qualifier:
        return one.written.startswith(one.full_name) and other.written.startswith(other.full_name)
    return " " in one.name and one.name.split() == other.name.split()[::-1]


def are_titled_apart(one: Record, other: Record) -> bool:
    """Whether two profiles have different words after their name, as Ann Lee (Acme) and Ann Lee (Zed) do, or
    Acme - Audit and Acme - Website."""
    ours, theirs = map(_after_the_name, (one, other))
    return bool(ours and theirs) and ours != theirs


def _after_the_name(profile: Record) -> list[str]:
    title = profile.written or profile.handle
    rest = title.partition(" (")[2] or title.partition(profile.name)[2]
    return list(filter(str.isalnum, key_of(rest).split()))


def are_two_symbols(one: str, other: str) -> bool:
    """Whether letter case may make two terms of one key, as in MW and mW. It does not of cal and Cal."""
    are_words = any(name.islower() or (name.istitle() and len(name) > 2) for name in (one, other))
    return one != other and len(one) <= _LONGEST_SYMBOL and key_of(one) == key_of(other) and not are_words
