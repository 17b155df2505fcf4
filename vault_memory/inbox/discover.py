"""Finding shorthand in the user's own text that does not resolve yet. It only ever proposes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.definitions import definitions
from vault_memory.language.people import is_given_name
from vault_memory.language.private import without_private
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of, listed, one_line
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.matching.mentions import Matcher, whole_around, without_code
from vault_memory.matching.unknowns import is_name_word, shorthand
from vault_memory.resolve import look_up

MOST_CANDIDATES = 50  # from one scan; more than anyone reviews at a sitting
_LONGEST_LINE = 2_000
_FULL_NAME = re.compile(r"(?<![\w#@./-])(?=([A-Z][a-zà-ÿ]{2,20}) ([A-Z][a-zà-ÿ]{2,20}(?:-[A-Z][a-zà-ÿ]+)?)\b)")
_BEFORE_A_NAME = re.compile(r"(?i)\b(?:met|meet|call|called|emailed|asked|told|(?:lunch|1:1|coffee|call|sync) with) $")
_AFTER_A_NAME = re.compile(r" (?:said|says|asked|wants|thinks|agreed|replied|joined)\b")
_HANDLE = re.compile(r"(?:\b(?:with|to|for|from|ask|ping|cc|email|call|tell) )@([a-z][\w.-]{1,30}\w)", re.I)
_CODENAME = re.compile(
    r"(?<!\S)\+([A-Za-z][\w-]{2,30})|\b(?:the|for|on|of) ([A-Z][a-z]{2,20}) (?:launch|kickoff|kick-off|rollout|"
    r"pilot|milestone)\b"
)
_TOLD = re.compile(r"\b([A-Z][A-Z0-9&]{1,7}) (?:means|stands for|is short for) ([^.;!?]{3,100})")
_CREDITS = re.compile(
    r"(?i)copyright|©|\b(?:written|created|maintained|authors?|thanks|contributed|licen[sc]e)\b|<\S+@"
)


@dataclass
class _Found:
    kind: str
    example: str
    source: str
    spellings: Counter[str] = field(default_factory=Counter)
    texts: set[str] = field(default_factory=set)
    meaning: str | None = None


def discover(texts: Iterable[tuple[str, str]], lexicons: Sequence[Lexicon]) -> list[Candidate]:
    """Candidates from (where, text) pairs, the most widely spread first."""
    found: dict[str, _Found] = {}
    matcher = Matcher(lexicons)
    for where, text in texts:
        for number, line in enumerate(without_code(without_private(text, " ")).split("\n"), 1):
            for name, kind, meaning in _unresolved(line[:_LONGEST_LINE], matcher):
                item = found.setdefault(key_of(name), _Found(kind, line, f"{where}:{number}"))
                item.spellings[name] += 1
                item.texts.add(where)
                if meaning and not item.meaning:
                    item.meaning, item.example, item.source = meaning, line, f"{where}:{number}"
    _join_first_names(found)
    ranked = sorted(
        found.values(), key=lambda item: (len(item.texts), item.spellings.total(), bool(item.meaning)), reverse=True
    )
    return [_candidate(item) for item in ranked]


def _unresolved(line: str, matcher: Matcher) -> Iterator[tuple[str, str, str | None]]:
    """Each thing that a line names and the vault does not know, once."""
    spans = list(_spans(line))
    known = matcher.mentions(line) if spans else []
    seen: list[tuple[int, int]] = []
    for start, end, kind, meaning in spans:
        name = line[start:end].lstrip("#@")
        name = name.removesuffix("s") if kind == "term" and name[:-1].isupper() else name
        overlaps = any(start < other_end and other_start < end for other_start, other_end in seen)
        if (
            not overlaps
            and not any(m.start <= start and end <= m.end for m in known)
            and not look_up(name, matcher.lexicons)
        ):
            seen.append((start, end))
            yield name, kind, meaning


def _spans(line: str) -> Iterator[tuple[int, int, str, str | None]]:
    if re.search(r"[(=:]|(?<!-) \[| for ", line):
        for short, long, start in definitions(line):
            if sum(map(str.isupper, short)) > 1 and " " not in short and not listed(short, "common"):
                yield start, start + len(short), "term", long
    yield from (
        (*told.span(1), "term", told[2].strip(' "“”*'))
        for told in _TOLD.finditer(line)
        if not listed(told[1], "acronyms", "common", "words")
    )
    for name in _FULL_NAME.finditer(line):
        span = name.start(1), name.end(2)
        is_cued = _BEFORE_A_NAME.search(line, max(span[0] - 20, 0), span[0]) or _AFTER_A_NAME.match(line, span[1])
        is_person = (
            (is_given_name(name[1]) or (is_cued and is_name_word(name[1])))
            and is_name_word(name[2])
            and not has(name[2], "job")
        )
        if is_person and whole_around(line, *span) == span and not _CREDITS.search(line):
            yield *span, "person", None
    yield from ((start, end, kind, None) for start, end, kind in shorthand(line, own_work=True))
    yield from (
        (*handle.span(1), "person", None)
        for handle in _HANDLE.finditer(line)
        if not listed(handle[1], "common", "words", "acronyms")
    )
    for codename in _CODENAME.finditer(line):
        if not listed(codename[codename.lastindex or 1], "common", "acronyms"):
            yield *codename.span(codename.lastindex or 1), "project", None


def _join_first_names(found: dict[str, _Found]) -> None:
    """Mira and Mira Oak are one candidate, unless there are two Miras."""
    fuller: dict[str, list[_Found]] = {}
    for key, item in found.items():
        if item.kind == "person" and " " in key:
            fuller.setdefault(key.partition(" ")[0], []).append(item)
    for first_name, (item, *others) in fuller.items():
        if not others and first_name in found and found[first_name].kind == "person":
            short = found.pop(first_name)
            item.texts |= short.texts
            item.spellings[next(iter(item.spellings))] += short.spellings.total()


def _candidate(item: _Found) -> Candidate:
    name = item.spellings.most_common(1)[0][0]
    example = re.sub(r"^\s*(?:[-*+] (?:\[.\] )?|#+ )", "", item.example[:_LONGEST_LINE])
    return Candidate(name, item.kind, item.meaning, item.spellings.total(), example, item.source)


def presentable(candidates: list[Candidate]) -> list[Candidate]:
    """The first few, with their examples short and free of secrets."""
    from vault_memory.language.redact import redact

    shown = []
    for candidate in candidates[:MOST_CANDIDATES]:
        example = redact(candidate.example)
        if (at := example.find(candidate.name)) >= 0 or key_of(candidate.name) in key_of(example):
            candidate.example = one_line(example if at < 100 else "…" + example[at - 60 :], 160)
            candidate.meaning = candidate.meaning and one_line(redact(candidate.meaning))
            shown.append(candidate)
    return shown
