"""What the shorthand in a message means, and which words have to be asked about."""

from __future__ import annotations

import re

from vault_memory.language.words import key_of, listed
from vault_memory.matching.mentions import Matcher, Mention
from vault_memory.matching.surroundings import opens_sentence, whole_around, without_code, word_after, word_before
from vault_memory.matching.unknowns import is_name_word, shorthand
from vault_memory.model import DERIVED, Result, replaced
from vault_memory.resolve import result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from vault_memory.entries.entry import Entry
    from vault_memory.entries.lexicon import Lexicon

_NAME_BEFORE = r"(?<![\w.])(?!Mrs?\b|Ms\b|Dr\b|Prof\b)(\w+)([ -])$"
_PARTICLES = ("van", "von", "der", "de")
_NAME_AFTER = rf" (?:(?:{'|'.join(_PARTICLES)}) )*((?:O['’])?\w++)(?![&/-])"


def mentions_in(text: str, matcher: Matcher) -> list[Mention]:
    """The matcher's mentions, with "Todd Smith" left unknown although there is a Todd Marsh."""
    found = matcher.mentions(text)
    others = {edge for m in found if m.best[0].entry.kind != "person" for edge in (m.start, m.end)}
    kept: list[Mention] = []
    for mention in found:
        if kept and mention.start < kept[-1].end:
            continue
        typed = text[mention.start : mention.end]
        is_one_name = mention.best[0].entry.kind == "person" and typed.istitle() and typed.isalpha()
        if read := _beside_other_names(text, mention, others) if is_one_name else mention:
            kept.append(read)
    _settle_by_project(kept)
    return kept


def _beside_other_names(text: str, mention: Mention, others: set[int]) -> Mention | None:
    """A first name or surname, as the words around it show it to be meant. `others` are the edges of other mentions."""
    start, end = mention.start, mention.end
    after = _name_after(text, end) if end + 1 not in others else None
    if after and len(after[1]) == 1:
        if _has_other_surname(mention) and after[1].isupper() and after[1] not in "AI":  # Sam W.
            fitting = [hit for hit in (*mention.best, *mention.shadowed) if f" {after[1]}" in hit.entry.name]
            return Mention(start, end if fitting else end + after.end(), fitting)
    elif after and is_name_word(after[1]):
        if _is_surname(mention) or all(hit.needs for hit in mention.best):
            return None  # Marsh Lane, Mark Selected
        if _has_other_surname(mention):
            return Mention(start, end + after.end(), [])
    first = _other_first_name(text, mention) if start - 1 not in others else None
    return mention if first is None else Mention(first, end, [])


def _name_after(text: str, end: int) -> re.Match[str] | None:
    may_be_one = text[end + 1 : end + 2].isupper() or word_after(text, end) in _PARTICLES
    return re.match(_NAME_AFTER, text[end : end + 40]) if may_be_one else None


def _other_first_name(text: str, mention: Mention) -> int | None:
    """Where a name begins that makes this one someone else's: Ann Marsh or Jean-Todd, but not "Remind Marsh"."""
    start = mention.start
    if start < 2 or word_before(text, start).islower():
        return None
    before = re.search(_NAME_BEFORE, text[max(start - 30, 0) : start])
    if not before or not is_name_word(before[1]):
        return None
    first = start - len(before[0])
    if before[2] == "-":
        return first
    return first if _is_surname(mention) and _is_a_first_name(before[1], opens_sentence(text, first)) else None


def _is_a_first_name(word: str, opens_a_sentence: bool) -> bool:
    from vault_memory.language.people import is_given_name  # these are too slow to load for every prompt
    from vault_memory.language.roles import groups_of

    return is_given_name(word) if opens_a_sentence else "rank" not in groups_of(word)


def _settle_by_project(mentions: list[Mention]) -> None:
    """Of two Sams, it is the one who works on a project that the same text names, unless it names the other too."""
    named = {mention.best[0].entry.id: mention.best[0].entry for mention in mentions if len(mention.best) == 1}
    projects = [entry for entry in named.values() if entry.kind == "project"]
    doubtful = [mention for mention in mentions if len(mention.best) > 1 and mention.best[0].strength == DERIVED]
    candidates = {hit.entry.id: hit.entry for mention in doubtful for hit in mention.best}
    fit = {id for id, entry in candidates.items() if any(works_on(entry, project) for project in projects)}
    for mention in doubtful:
        _settle(mention, fit, set(named))


def _settle(mention: Mention, fit: set[tuple[str, int, str]], named: set[tuple[str, int, str]]) -> None:
    fitting = [hit for hit in mention.best if hit.entry.id in fit or hit.entry.id in named]
    if len(fitting) == 1 and fitting[0].entry.id in fit:
        mention.shadowed[:0] = [hit for hit in mention.best if hit not in fitting]
        mention.best, mention.by_context = fitting, True


def _has_other_surname(mention: Mention) -> bool:
    return all(" " in hit.entry.name for hit in mention.best)


def _is_surname(mention: Mention) -> bool:
    return all(hit.entry.name.endswith(" " + hit.spelling) for hit in mention.best)


def decode(text: str, lexicons: Sequence[Lexicon]) -> list[Result]:
    """A result for each name in a text, known or not, in order."""
    dismissed = {key for lexicon in lexicons if not lexicon.is_attached for key in lexicon.dismissed()}
    mentions = mentions_in(text, Matcher(lexicons))
    results: list[Result] = []
    known: dict[object, Result] = {}
    for mention in mentions:
        typed = text[mention.start : mention.end]
        reading = (typed, len(mention.best))
        if reading not in known:
            known[reading] = result(typed, 0, mention.best, mention.shadowed, "context" if mention.by_context else "")
        if _is_sure(mention) or key_of(typed) not in dismissed:
            results.append(replaced(known[reading], start=mention.start, end=mention.end))
    for start, end in _unknown_spans(text, mentions, lexicons):
        if dismissed.isdisjoint((key_of(text[start:end]), key_of(text[start:end].removesuffix("s")))):
            results.append(result(text[start:end], start, [], []))
    return sorted(results, key=lambda found: found.start)


def _is_sure(mention: Mention) -> bool:
    """A name that was dismissed before it had an entry is still decoded once it has one."""
    return len(mention.best) == 1 and mention.best[0].entry.kind != "note" and not mention.best[0].needs


def _unknown_spans(text: str, mentions: list[Mention], lexicons: Sequence[Lexicon]) -> Iterator[tuple[int, int]]:
    """What looks like shorthand or waits in the inbox, outside the mentions."""
    covered = bytearray(len(text))
    for mention in mentions:
        covered[mention.start : mention.end] = b"x" * (mention.end - mention.start)
    own_work = any(mention.best and mention.best[0].entry.kind in ("person", "project") for mention in mentions)
    spans = ((start, end) for start, end, _ in shorthand(text, own_work=own_work) if not any(covered[start:end]))
    by_looks = [(start, end) for start, end in spans if not _is_shouted_word(text[start:end], lexicons)]
    for start, end in (*_waiting(text, lexicons), *by_looks):
        if not any(covered[start:end]):
            covered[start:end] = b"x" * (end - start)
            yield start, end


def _is_shouted_word(typed: str, lexicons: Sequence[Lexicon]) -> bool:
    """Shorter words are all in the lists that `shorthand` has, and most runs of three letters are some word."""
    may_be_one = len(typed) > 3 and typed.isupper() and not set(typed).isdisjoint("AEIOUY")
    return may_be_one and any(lexicon.is_known_word(typed) for lexicon in lexicons[:1])


def _waiting(text: str, lexicons: Sequence[Lexicon]) -> Iterator[tuple[int, int]]:
    """Where a text has a candidate's name. One that is also a word has to be written as the candidate is."""
    lower = text.lower()
    own = [lexicon for lexicon in lexicons if not lexicon.is_attached]
    names = [name for lexicon in own for name in lexicon.waiting() if name.lower() in lower]
    for name in sorted(names, key=len, reverse=True):
        flags = re.NOFLAG if listed(name, "common", "words", "names", "things") or len(name) < 3 else re.IGNORECASE
        for found in re.finditer(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", without_code(text), flags):
            if whole_around(text, *found.span()) == found.span():
                yield found.span()


def works_on(person: Entry, project: Entry) -> bool:
    """Whether either one's records name the other. A person's loose notes may name a project for any reason."""
    about = [record.meaning for record in person.records]
    about += [text for label, text in person.details.items() if label.lower() not in ("notes", "communication")]
    names = [
        project.name,
        *project.aliases,
        *(r.handle for r in project.records),
        *(link for r in project.records for link in r.links),
    ]
    names += [spelling for record in project.records for _, strength, spelling in record.keys if strength == DERIVED]
    return _names_any(about, names) or _names_any([project.meaning, *project.details.values()], [person.name])


def _names_any(texts: list[str], names: list[str]) -> bool:
    words = f" {key_of(' ; '.join(texts))} "
    return any(f" {key_of(name)} " in words for name in names if name)
