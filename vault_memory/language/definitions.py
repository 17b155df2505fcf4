"""Find where running text defines shorthand, as in "Field Readiness Review (FRR)".

Punctuation or wording proposes a short form and a stretch of text beside it. The short form's letters are then dealt
out to the words of that stretch, in order. Initials are free, every liberty has a cost, and the cheapest reading wins
if it is within budget. The less a short form looks like an acronym, the smaller its budget.
"""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple


class Definition(NamedTuple):
    """A short form, what it stands for, and the short form's offset in the text."""

    short: str
    long: str
    start: int


class _Reading(NamedTuple):
    cost: float
    long: str


# Costs and budgets, chosen on the abstracts with an even PMID in benchmarks/definitions.py.
_NEXT_LETTER = 1  # the a of cal, for "calibration"
_INNER_LETTER = 2  # the B of DB, for "database"
_NO_INITIAL = 4  # a word that gives letters, but not its first
_ABSENT_DIGIT = 4  # the 8 of k8s
_SKIPPED_WORD = 4
_SKIPPED_FILLER = 1
_STRICT = 4
_PER_LETTER = 3
_LOOSE = 14
_MIN_LONE_WORD = 8  # a shorter word holds the capitals by chance, as in "Paloma (PM)"

# These bound the work for each candidate, so that time is linear in the text.
_MAX_SHORT = 14
_MAX_LONG = 160
_MAX_WORDS = 14

_FILLERS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"})
_MARKUP = "*_`\"'“”‘’"
_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?|\d+")
# A lookahead, so that an aside within an aside is found too. Calls, links and wikilinks are no asides.
_ASIDE = re.compile(r"(?<=\s)(?=(?:\(((?:[^()]|\([^()]{1,20}\)){1,160}+)\)|\[([^\[\]]{1,160}+)\](?![(\[:]))(?!\w))")
_STATEMENT = re.compile(
    r"(?<![^\s(\[\ufeff])(?P<short>[^\s:=(\[\ufeff]{2,20}+)"
    r"(?:\s{1,9}(?P<verb>stands\sfor|is\sshort\sfor):?\s|[ \t]{0,9}=(?!=)|:[*_]{0,2}[ \t])"
)
# A clause ends at punctuation or a line break, unless the next line goes on with a word, as in wrapped prose.
_CLAUSE_END = re.compile(r"[.!?;:]\s|\s[-–—]\s|[|=—\ufeff]|\n(?![ \t]*+[^\W\d_])")
_PHRASE_END = re.compile(rf"{_CLAUSE_END.pattern}|[,.!?]$|,\s|\s[(\[]|[)\]](?![\w-])")


def definitions(text: str) -> Iterator[Definition]:
    """Yield each definition in the text, in order. A long form loses its emphasis, quotes and line breaks."""
    found = [_from_aside(text, match) for match in _ASIDE.finditer(text)]
    found += [_from_statement(text, match) for match in _STATEMENT.finditer(text)]
    return iter(sorted(filter(None, found), key=lambda definition: definition.start))


def _from_aside(text: str, match: re.Match[str]) -> Definition | None:
    """Read "long form (SHORT)", else "SHORT (long form)", else "(long form, SHORT)"."""
    before = _CLAUSE_END.split(text[max(0, match.start() - _MAX_LONG) : match.start() - 1])[-1]
    first, *others = re.split(r"[;,:]\s", match[1] or match[2])
    short = first.strip().strip(_MARKUP)
    if _is_short(short) and (reading := _read(short, before, _budget(short))):
        return Definition(short, reading.long, text.index(short, match.start()))
    short = before.split()[-1].strip(_MARKUP).lstrip("([") if before.strip() else ""
    if _is_short(short) and _can_lead(short) and (reading := _read_whole(short, first, _budget(short))):
        return Definition(short, reading.long, text.rindex(short, 0, match.start()))
    short = others[0].strip() if others else ""
    if _is_short(short) and _is_acronym(short) and (reading := _read_whole(short, first, _budget(short))):
        return Definition(short, reading.long, text.index(short, match.start() + len(first)))
    return None


def _from_statement(text: str, match: re.Match[str]) -> Definition | None:
    """Read "SHORT stands for long form and so on", or the weaker "SHORT = long form" and "SHORT: long form"."""
    short = match["short"].strip(_MARKUP)
    if not _is_short(short) or not (match["verb"] or _can_lead(short)):
        return None
    phrase = _PHRASE_END.split(text[match.end() : match.end() + _MAX_LONG], maxsplit=1)[0]
    if match["verb"]:
        words = phrase.split()[:_MAX_WORDS]
        readings = (_read_whole(short, " ".join(words[: end + 1]), _LOOSE) for end in range(len(words)))
        reading = min(filter(None, readings), default=None)
    else:
        reading = _read_whole(short, phrase.partition("\n")[0], _STRICT)
    return Definition(short, reading.long, text.index(short, match.start())) if reading else None


def _is_short(short: str) -> bool:
    """Whether this has the size and shape of shorthand."""
    if len(short) > _MAX_SHORT or len(short.split()) > 2 or not re.fullmatch(r"\w[^=<>%,\n]*", short):
        return False
    return short.isupper() if len(short) == 1 else any(map(str.isalpha, short))


def _is_acronym(short: str) -> bool:
    """Whether this has a capital where an ordinary word or a name has none."""
    return any(map(str.isupper, short[1:]))


def _can_lead(short: str) -> bool:
    """Whether punctuation alone can define this: not a name or a small word, as in "Ana (analyst)"."""
    return _is_acronym(short) or (len(short) > 2 and short.islower())


def _budget(short: str) -> int:
    """More letters are more evidence, since they line up by chance less often."""
    letters = sum(map(str.isalpha, short))
    if letters == 1:
        return 0
    return min(_LOOSE, _PER_LETTER * letters - 1) if _is_acronym(short) else _STRICT


def _read_whole(short: str, phrase: str, budget: int) -> _Reading | None:
    """Read the whole phrase, but for a leading article, as the long form."""
    reading = _read(short, phrase, budget)
    is_whole = reading and _tidy(phrase).removesuffix(reading.long).lower() in {"", "a ", "an ", "the "}
    return reading if is_whole else None


def _read(short: str, clause: str, budget: int) -> _Reading | None:
    """Find the end of the clause that spells out the short form most cheaply."""
    letters = "".join(filter(str.isalnum, short)).casefold()
    costs: dict[int, float] = {len(letters): 0}  # by the number of letters still to place, working leftwards
    best, start = budget + 1.0, None
    for match in reversed(list(_WORD.finditer(clause))[-_MAX_WORDS:]):
        word = match[0].casefold()
        costs = _deal(letters, word, costs, best)
        cost = costs.pop(0, inf)
        if cost < best and word[0] == letters[0] and (cost == 0 or word not in _FILLERS):
            best, start = cost, match.start()
        if not costs:
            break
    if start is None:
        return None
    while start and not clause[start - 1].isspace() and clause[start - 1] not in "/([":  # take in a compound's head
        start -= 1
    long = _tidy(clause[start:])
    return _Reading(best, long) if _is_long(short, long) else None


def _deal(letters: str, word: str, costs: dict[int, float], limit: float) -> dict[int, float]:
    """Extend each partial reading by one word, which takes none or some of the letters that are left."""
    extended: dict[int, float] = {}
    for left, spent in costs.items():
        for rest in range(left, -1, -1):
            if (cost := spent + _cost(letters[rest:left], word)) == inf:
                break
            if cost < extended.get(rest, limit):
                extended[rest] = cost
    return extended


def _cost(letters: str, word: str) -> float:
    """What it costs for one word to account for these letters."""
    if not letters:
        return _SKIPPED_FILLER if word in _FILLERS or len(word) == 1 or word.isdigit() else _SKIPPED_WORD
    cost, position = (0 if letters[0] == word[0] else _NO_INITIAL), 0
    for index, letter in enumerate(letters):
        found = word.find(letter, position)
        if found < 0 and letter.isdigit():
            cost += _ABSENT_DIGIT
            continue
        if found < 0:
            return inf
        is_plural = index > 0 and letters[index:] == "s" == word[-1]
        if found and not is_plural:
            cost += _NEXT_LETTER if found == position else _INNER_LETTER
        position = found + 1
    return cost


def _is_long(short: str, long: str) -> bool:
    """Whether this says more than the short form, is no likely accident, and cuts no bracket in two."""
    if len(long) < (_MIN_LONE_WORD if short.isupper() and long.isalpha() else 2 * sum(map(str.isalpha, short))):
        return False
    if short.istitle() and not _is_acronym(short) and " " in long and long.islower():  # "send to me (Tom)"
        return False
    is_balanced = long.count("(") == long.count(")") and long.count("[") == long.count("]")
    return is_balanced and short.casefold() not in re.split(r"\W", long.casefold())


def _tidy(phrase: str) -> str:
    return " ".join(word.strip(_MARKUP) for word in phrase.split())
