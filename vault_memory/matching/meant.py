"""Whether words in running text that spell a name are meant as that name."""

from __future__ import annotations

from vault_memory.language.words import KIN, is_unspaced, listed
from vault_memory.matching.surroundings import ADDRESSING, CUES, is_shouted, opens_sentence, word_after, word_before
from vault_memory.model import AS_A_NAME, AS_WRITTEN, CAPITAL, CUED, HINTED, NEVER, OWN_WORK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vault_memory.resolve import Hit

_UNITS = ("ms", "sec", "min", "hr", "hrs", "mm", "cm", "km", "mg", "kg", "ml", "kb", "mb", "gb", "tb")
_MONTHS = ("jan", "april", "may", "june", "august")
_OF_A_PROJECT = ("project", "codename", "status", "kickoff", "launch", "rollout")


def is_meant(hit: Hit, text: str, start: int, end: int, *, own_work: bool = False) -> bool:
    """`own_work`: the text surely names one of the user's people or projects elsewhere."""
    return _has_what_it_needs(hit, text, start, end, own_work) and _is_no_small_word(hit, text, start, end)


def _is_as_written(hit: Hit, typed: str) -> bool:
    """Whether it has the capitals of the name. Hyphens and spaces may differ, and a plural may follow."""
    letters, own = ("".join(filter(str.isalnum, text)) for text in (typed, hit.spelling))
    cases = ([char.isupper() for char in text] for text in (letters[: len(own)] if hit.inflected else letters, own))
    return next(cases) == next(cases)


def _is_addressed(text: str, start: int) -> bool:
    return word_before(text, start).lower() in (*ADDRESSING, "cc")


def _has_what_it_needs(hit: Hit, text: str, start: int, end: int, own_work: bool) -> bool:
    """For a name that the index knows to be an everyday word too."""
    if not hit.needs or hit.needs == NEVER:
        return not hit.needs
    if hit.needs in (CAPITAL, OWN_WORK):
        return _is_told_from_the_word(hit, text, start, end, own_work)
    typed = text[start:end]
    as_written = _is_as_written(hit, typed)
    if hit.needs == AS_WRITTEN:
        has_more_capitals = hit.spelling.islower() and " " in typed  # than the name of its file
        return as_written or has_more_capitals or (hit.entry.kind == "person" and _is_addressed(text, start))
    if hit.needs == AS_A_NAME:
        return (not typed.islower() and (as_written or not typed.isupper())) or _is_addressed(text, start)
    return hit.needs == CUED and as_written and word_before(text, start).lower() in (*CUES, "with")


def _is_told_from_the_word(hit: Hit, text: str, start: int, end: int, own_work: bool) -> bool:
    """A thing's name is by its capital, and a project's also by what the text is about."""
    typed = text[start:end]
    as_written = _is_as_written(hit, typed)
    if hit.needs == OWN_WORK and not hit.inflected:
        neighbours = (word_before(text, start).lower(), word_after(text, end).lower())
        return as_written or own_work or any(word in _OF_A_PROJECT for word in neighbours)
    has_its_capital = as_written and not (typed.istitle() and opens_sentence(text, start))
    return has_its_capital and not is_shouted(text, start, end)


def _is_no_small_word(hit: Hit, text: str, start: int, end: int) -> bool:
    """For any name: IT, Will and MS are names only where they are written as such."""
    typed, spelling = text[start:end], hit.spelling
    if typed.isdigit():
        return len(typed) > 2
    if not typed.isalpha() or is_unspaced(typed):
        return True
    as_written = typed == spelling or (hit.inflected and typed[: len(spelling)] == spelling)
    if _is_part_of_a_figure(text, start, end, as_written):
        return False
    if as_written and typed.lower() in KIN:
        return True
    if len(spelling) == 1 or listed(typed, "common") or listed(spelling, "common"):
        return as_written and _stands_out(hit, text, start, end)
    if hit.entry.kind == "person":
        return _is_the_person(hit, text, start, end, as_written)
    return as_written or not _needs_its_capitals(hit, typed)


def _stands_out(hit: Hit, text: str, start: int, end: int) -> bool:
    """Whether a very common word has its capitals for no other reason than being a name."""
    typed = text[start:end]
    if typed.isupper() and len(typed) > 1:
        return not is_shouted(text, start, end)
    if typed.islower():
        return hit.strength != HINTED and not (hit.inflected and len(hit.spelling) < 3)
    return typed != "I" and not (typed.istitle() and opens_sentence(text, start))


def _is_the_person(hit: Hit, text: str, start: int, end: int, as_written: bool) -> bool:
    typed = text[start:end]
    if typed.isupper() and (len(typed) < 4 or listed(typed, "acronyms", "trade")):
        return as_written
    if not listed(typed, "names", "words") or _is_addressed(text, start):
        return True
    return not typed.islower() and not (listed(typed, "names") and opens_sentence(text, start))


def _needs_its_capitals(hit: Hit, typed: str) -> bool:
    has_capitals = hit.spelling.isupper() or (hit.inflected and not hit.spelling.islower())
    is_a_label = hit.strength == HINTED and hit.entry.kind == "term" and hit.spelling.istitle()
    return (has_capitals and listed(typed, "words")) or (is_a_label and not hit.entry.anchor.own)


def _is_part_of_a_figure(text: str, start: int, end: int, as_written: bool) -> bool:
    """30 ms, 9 AM, 5 May or Jan 5, but not 2 PRs."""
    word = text[start:end].lower()
    is_month, is_unit = word in _MONTHS, word in _UNITS and not as_written
    if is_month and text[end : end + 1] == " " and text[end + 1 : end + 2].isdigit():
        return True
    return (is_month or is_unit or word in ("am", "pm")) and word_before(text, start).replace(":", "").isdigit()
