"""Names that one line gives away by their shape or setting: acronyms, definitions, people, handles and codenames."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vault_memory.language.definitions import definitions
from vault_memory.language.people import is_given_name
from vault_memory.language.vocabulary import has
from vault_memory.language.words import listed
from vault_memory.matching.surroundings import CUES, whole_around
from vault_memory.matching.unknowns import is_name_word, shorthand

_MAY_DEFINE = re.compile(r"[A-Z]\w{0,4}[A-Z]\w{0,10}[*_\"”]{0,2}(?:[)\]]| ?[(\[=:]| (?:stands|is short) for)")
_MAY_BE_SHORTHAND = re.compile(rf"[A-Z&]{{2}}|[#@]\w+-|\b(?i:{'|'.join(CUES)}|project|codename) \w|with [A-Z]")
_FULL_NAME = re.compile(r"(?<![\w#@./-])(?=([A-Z][a-zà-ÿ]{2,20}) ([A-Z][a-zà-ÿ]{2,20}(?:-[A-Z][a-zà-ÿ]+)?)\b)")
_BEFORE_A_NAME = re.compile(r"(?i)\b(?:met|meet|call|called|emailed|asked|told|(?:lunch|1:1|coffee|call|sync) with) $")
_AFTER_A_NAME = re.compile(r" (?:said|says|asked|wants|thinks|agreed|replied|joined)\b")
_HANDLE = re.compile(r"\b(?:with|to|for|from|ask|ping|cc|email|call|tell) @([a-z][\w.-]{1,30}\w)", re.I)
_TODO_TXT_PROJECT = re.compile(r"\+(?<!\S\+)([A-Za-z][\w-]{2,30})")
_CODENAME = re.compile(r"\b(?:the|for|on|of) ([A-Z][a-z]{2,20}) (?:launch|kickoff|kick-off|rollout|pilot|milestone)\b")
_TOLD = re.compile(r"\b([A-Z][A-Z0-9&]{1,7}) (?:means|stands for|is short for) ([^.;!?]{3,100})")
_CREDITS = re.compile(
    r"(?i)copyright|©|\b(?:written|created|maintained|authors?|thanks|contributed|licen[sc]e)\b|<\S+@"
)


class Cued(NamedTuple):
    start: int
    end: int
    kind: str
    meaning: str | None = None


def cued_names(line: str) -> Iterator[tuple[str, str, str | None]]:
    """The name, kind and meaning of each. Where two overlap, the first kind of cue below wins."""
    seen: list[Cued] = []
    for cued in (*_defined(line), *_full_names(line), *_shorthand(line), *_handles(line), *_codenames(line)):
        if not any(cued.start < other.end and other.start < cued.end for other in seen):
            seen.append(cued)
            name = line[cued.start : cued.end].lstrip("#@")
            is_plural = cued.kind == "term" and name[:-1].isupper()
            yield name.removesuffix("s") if is_plural else name, cued.kind, cued.meaning


def meaning_in(lines: list[str], name: str) -> str | None:
    """What the first of these lines that defines a name says that it means."""
    for line in lines:
        for cued in _defined(line):
            if line[cued.start : cued.end].removesuffix("s") == name.removesuffix("s"):
                return cued.meaning
    return None


def is_in_a_persons_place(line: str, start: int, end: int) -> bool:
    """Whether the words around a span are those around someone's name: "met X", "X said"."""
    return bool(_BEFORE_A_NAME.search(line, max(start - 20, 0), start) or _AFTER_A_NAME.match(line, end))


def _defined(line: str) -> Iterator[Cued]:
    if _MAY_DEFINE.search(line):
        for short, long, start in definitions(line):
            if (
                sum(map(str.isupper, short)) > 1
                and " " not in short
                and not listed(short, "common")
                and _is_worded(long)
            ):
                yield Cued(start, start + len(short), "term", long)
    if " means " in line or " for " in line:
        for told in _TOLD.finditer(line):
            if not listed(told[1], "acronyms", "common", "words"):
                yield Cued(*told.span(1), "term", told[2].strip(' "“”*'))


def _is_worded(meaning: str) -> bool:
    """Not the value of a setting, such as a key or a file name."""
    return " " in meaning or meaning.isalpha() or (meaning.count("-") == 1 and meaning.replace("-", "").isalpha())


def _full_names(line: str) -> Iterator[Cued]:
    for name in _FULL_NAME.finditer(line):
        first, last, span = name[1], name[2], (name.start(1), name.end(2))
        opens_a_name = is_given_name(first) or (is_in_a_persons_place(line, *span) and is_name_word(first))
        is_person = opens_a_name and is_name_word(last) and not has(last, "job")
        if is_person and whole_around(line, *span) == span and not _CREDITS.search(line):
            yield Cued(*span, "person")


def _shorthand(line: str) -> Iterator[Cued]:
    if _MAY_BE_SHORTHAND.search(line):
        yield from (Cued(start, end, kind) for start, end, kind in shorthand(line, own_work=True))


def _handles(line: str) -> Iterator[Cued]:
    for handle in _HANDLE.finditer(line) if "@" in line else ():
        if not listed(handle[1], "common", "words", "acronyms"):
            yield Cued(*handle.span(1), "person")


def _codenames(line: str) -> Iterator[Cued]:
    for codename in (*_TODO_TXT_PROJECT.finditer(line), *_CODENAME.finditer(line)):
        if not listed(codename[1], "common", "acronyms"):
            yield Cued(*codename.span(1), "project")
