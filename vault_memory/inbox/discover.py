"""Finding shorthand in the user's own text that does not resolve yet. It only ever proposes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from vault_memory.entries.lexicon import Lexicon
from vault_memory.inbox.cues import cued_names, is_in_a_persons_place
from vault_memory.inbox.jargon import jargon
from vault_memory.inbox.link_texts import link_aliases
from vault_memory.inbox.listed import without_contact_details
from vault_memory.inbox.prose import Line, Uses, read_prose
from vault_memory.inbox.rarity import ORDINARY, Rarity
from vault_memory.inbox.titles import Titles
from vault_memory.language.everyday import is_word
from vault_memory.language.people import is_given_name
from vault_memory.language.words import key_of, listed, one_line
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.syntax.inline import plain
from vault_memory.resolve import look_up

MOST_CANDIDATES = 50  # from a folder or an update; more than anyone reviews at a sitting
_MANY_NOTES = 20  # in which a name that is used once, and not explained, is not in use
_LONGEST_EXAMPLE = 160  # characters
_WELL_KNOWN = 4.0  # on the Zipf scale, for up to three capitals: fewer letters are frequent by having many meanings
_UNHEARD_OF = 2.0  # on the Zipf scale
_PUBLIC_WEIGHT = 0.4  # with these two, TikTok and TypeScript rank below a firm's own names
_SMALL_WEIGHT = 0.4
_STAND_IN = re.compile(r"XYZ|ABCD?|FOO|(\w\w)\1+|(\w)\2{2,}|[YMDH]{4,}")  # for what is still to be written, as TKTK is
_LONGEST_SHORT_ACRONYM = 3
_CAPITALS = re.compile(r"\b[A-Z]{4,30}(?: [A-Z]{4,30})+\b")


@dataclass
class _Found:
    kind: str
    spellings: Counter[str] = field(default_factory=Counter)
    uses: Uses = field(default_factory=Uses)
    meaning: str | None = None
    defined_in: Line | None = None
    weight: float = 1

    @property
    def name(self) -> str:
        return self.spellings.most_common(1)[0][0]

    def rank(self) -> tuple[float, int, bool]:
        return self.uses.spread * self.weight, self.uses.count, bool(self.meaning)

    def candidate(self) -> Candidate:
        line = self.defined_in or next((line for line in self.uses.lines if not line.is_property), self.uses.lines[0])
        example = re.sub(r"^(?:[-*+] (?:\[.\] )?|#+ )", "", line.written)
        source = line.where if re.search(r":\d+$", line.where) else f"{line.where}:{line.number}"
        return Candidate(self.name, self.kind, self.meaning, self.uses.count, example, source)


def discover(texts: Iterable[tuple[str, str]], lexicons: Sequence[Lexicon]) -> list[Candidate]:
    """Candidates from (where, text) pairs: the most widely spread first, and then other names for entries.

    `where` names a file, and may end in the line of a text that has no lines of its own there, as an event has not.
    """
    return Discovery(texts).candidates(lexicons)


class Discovery:
    """`discover` in two steps, of which the long first one needs no index."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self._lines = read_prose(texts)
        self._rarity = Rarity(self._lines)
        found = _shorthand(self._lines, self._rarity)
        _join_plurals(found)
        _join_parts_of_names(found)
        are_few = len({line.where for line in self._lines}) < _MANY_NOTES
        self._found = {key: item for key, item in found.items() if are_few or item.meaning or item.uses.count > 1}

    def candidates(self, lexicons: Sequence[Lexicon]) -> list[Candidate]:
        aliases = {
            key_of(text): _Found("alias", Counter([text]), uses, entry.name)
            for text, entry, uses in link_aliases(self._lines, lexicons, self._rarity)
        }
        titles = Titles(lexicons if self._found else ())
        others = (item for key, item in self._found.items() if key not in aliases)
        unknown = [item for item in others if not _has_a_note(item, lexicons, titles)]
        for item in unknown:
            item.weight = _weight(item, self._rarity)
        ranked = (sorted(items, key=_Found.rank, reverse=True) for items in (unknown, list(aliases.values())))
        return [item.candidate() for items in ranked for item in items]


def _shorthand(lines: list[Line], rarity: Rarity) -> dict[str, _Found]:
    """What the lines give away by a cue, and their jargon, by key."""
    found = {key: item for key, item in _cued(lines).items() if not _is_everyday(item, rarity)}
    for name, kind, uses in jargon(lines, rarity):
        item = found.setdefault(key_of(name), _Found(kind))
        if uses.count > item.uses.count:
            item.uses = uses
            item.spellings[name] = uses.count
    return {key: item for key, item in found.items() if item.meaning or not _is_filler(item, rarity)}


def _cued(lines: list[Line]) -> dict[str, _Found]:
    found: dict[str, _Found] = {}
    for line in lines:
        for name, kind, meaning in cued_names(line.text):
            item = found.setdefault(key_of(name), _Found(kind))
            item.spellings[name] += 1
            item.uses.lines.append(line)
            if meaning and not item.meaning:
                item.meaning, item.defined_in = meaning, line
    return found


def _weight(item: _Found, rarity: Rarity) -> float:
    """Less for a name that the language has: it is more often a product or a public figure than the user's own.

    Less too for a word without capitals, which may be a typo or a compound that the language has not listed yet.
    """
    name = item.name
    if name.islower() and item.kind == "term" and not item.meaning:
        return _SMALL_WEIGHT
    if item.meaning or name.isupper() or name.islower() or min(map(rarity.zipf, name.split())) <= _UNHEARD_OF:
        return 1
    for line in item.uses.lines if item.kind == "person" else ():
        if (start := line.text.find(name)) >= 0 and is_in_a_persons_place(line.text, start, start + len(name)):
            return 1
    return _PUBLIC_WEIGHT


def _is_everyday(item: _Found, rarity: Rarity) -> bool:
    """Whether it is a word in capitals, an acronym that everyone knows, or a word that stood where a name might."""
    name = item.name
    if item.kind == "person":
        words = re.split("[ .-]", name)
        return all(map(is_word, words)) and not is_given_name(words[0]) and not listed(words[0], "names")
    if item.kind != "term":
        return False
    if item.meaning:
        return listed(name, "acronyms") and (len(name) < 3 or rarity.zipf(name) >= ORDINARY)
    return rarity.zipf(name) >= (_WELL_KNOWN if len(name) <= _LONGEST_SHORT_ACRONYM else ORDINARY)


def _is_filler(item: _Found, rarity: Rarity) -> bool:
    """Whether it is a stand-in, or a word that mostly has its capitals from a phrase in capitals."""
    name = item.name
    if _STAND_IN.fullmatch(name):
        return True
    if not name.isupper() or len(name) <= _LONGEST_SHORT_ACRONYM or rarity.zipf(name) < _UNHEARD_OF:
        return False
    phrases = [phrase for line in item.uses.lines for phrase in _CAPITALS.findall(line.text) if name in phrase]
    return len(phrases) * 2 > sum(name in line.text for line in item.uses.lines)


def _join_plurals(found: dict[str, _Found]) -> None:
    for key in [key for key in found if key.endswith("s") and key[:-1] in found]:
        if not found[key].meaning and found[key].name.endswith("s"):
            found[key[:-1]].uses.lines += found.pop(key).uses.lines


def _join_parts_of_names(found: dict[str, _Found]) -> None:
    """Mira and Mira Oak are one candidate, unless there are two Miras."""
    fuller: dict[str, list[_Found]] = {}
    for key, item in found.items():
        for part in key.split() if " " in item.name else ():
            fuller.setdefault(part, []).append(item)
    for part, (item, *others) in fuller.items():
        short = found.get(part)
        if short and not others and short.name.istitle() and not short.meaning:
            is_usual_form = short.kind != "person" and short.uses.count > 3 * item.uses.count
            if not is_usual_form:
                counted = set(item.uses.lines)
                item.uses.lines += [line for line in found.pop(part).uses.lines if line not in counted]


def _has_a_note(item: _Found, lexicons: Sequence[Lexicon], titles: Titles) -> bool:
    """An acronym, or anything that came with its meaning, is still worth proposing where a title only uses it."""
    if look_up(item.name, lexicons) or titles.are_about(item.name):
        return True
    return not item.meaning and not item.name.isupper() and titles.hold(item.name)


def presentable(candidates: list[Candidate], most: int = MOST_CANDIDATES) -> list[Candidate]:
    """The first few, with their examples short and free of secrets and contact details."""
    from vault_memory.language.redact import redact

    shown: list[Candidate] = []
    for candidate in candidates:
        if len(shown) == most:
            break
        example = redact(candidate.example)
        example = without_contact_details(example if candidate.kind == "alias" else plain(example))
        if key_of(candidate.name) in key_of(example):
            at = example.find(candidate.name)
            candidate.example = one_line(example if at < 100 else "…" + example[at - 80 :], _LONGEST_EXAMPLE)
            candidate.meaning = without_contact_details(redact(candidate.meaning or "")) or None
            shown.append(candidate)
    return shown
