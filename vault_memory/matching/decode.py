"""What the shorthand in a message means, and which words have to be asked about."""

from __future__ import annotations

import re

from vault_memory.language.words import key_of
from vault_memory.matching.mentions import Matcher, Mention, opens_sentence, word_after, word_before
from vault_memory.matching.unknowns import is_name_word, shorthand
from vault_memory.model import DERIVED, Result, replaced
from vault_memory.resolve import result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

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
    has_before = not word_before(text, start).islower() and start > 1 and start - 1 not in others
    has_after = end + 1 not in others and (text[end + 1 : end + 2].isupper() or word_after(text, end) in _PARTICLES)
    before = re.search(_NAME_BEFORE, text[max(start - 30, 0) : start]) if has_before else None
    after = re.match(_NAME_AFTER, text[end : end + 40]) if has_after else None
    if after and len(after[1]) == 1:
        if _has_other_surname(mention) and after[1].isupper() and after[1] not in "AI":  # Sam W.
            fitting = [hit for hit in (*mention.best, *mention.shadowed) if f" {after[1]}" in hit.entry.name]
            return Mention(start, end if fitting else end + after.end(), fitting)
    elif after and is_name_word(after[1]):
        if _is_surname(mention):
            return None  # Marsh Lane
        if _has_other_surname(mention):
            return Mention(start, end + after.end(), [])
    if before and is_name_word(before[1]) and (before[2] == "-" or _is_surname(mention)):
        first = start - len(before[0])
        if before[2] == "-" or not opens_sentence(text, first) or _is_given_name(before[1]):  # but not "Remind Marsh"
            return Mention(first, end, [])
    return mention


def _is_given_name(word: str) -> bool:
    from vault_memory.language.people import is_given_name  # too slow to load for every prompt

    return is_given_name(word)


def _settle_by_project(mentions: list[Mention]) -> None:
    """Of two Sams, it is the one who works on a project that the same text names, unless it names the other too."""
    projects = {
        m.best[0].entry.id: m.best[0].entry for m in mentions if len(m.best) == 1 and m.best[0].entry.kind == "project"
    }
    fits: dict[object, bool] = {}
    named = {m.best[0].entry.id for m in mentions if len(m.best) == 1}
    for mention in mentions if projects else ():
        if len(mention.best) > 1 and mention.best[0].strength == DERIVED:
            for entry in (hit.entry for hit in mention.best if hit.entry.id not in fits):
                fits[entry.id] = any(works_on(entry, project) for project in projects.values())
            fitting = [hit for hit in mention.best if fits[hit.entry.id] or hit.entry.id in named]
            if len(fitting) == 1 and fits[fitting[0].entry.id]:
                mention.shadowed[:0] = [hit for hit in mention.best if hit not in fitting]
                mention.best, mention.by_context = fitting, True


def _has_other_surname(mention: Mention) -> bool:
    return all(" " in hit.entry.name for hit in mention.best)


def _is_surname(mention: Mention) -> bool:
    return all(hit.entry.name.endswith(" " + hit.spelling) for hit in mention.best)


def decode(text: str, lexicons: Sequence[Lexicon]) -> list[Result]:
    mentions = mentions_in(text, Matcher(lexicons))
    results: list[Result] = []
    known: dict[object, Result] = {}
    covered = bytearray(len(text))
    for mention in mentions:
        typed = text[mention.start : mention.end]
        reading = (typed, len(mention.best))
        if reading not in known:
            known[reading] = result(typed, 0, mention.best, mention.shadowed, "context" if mention.by_context else "")
        results.append(replaced(known[reading], start=mention.start, end=mention.end))
        covered[mention.start : mention.end] = b"x" * len(typed)
    own_work = any(mention.best and mention.best[0].entry.kind != "term" for mention in mentions)
    unknown = ((start, end) for start, end, _ in shorthand(text, own_work=own_work) if not any(covered[start:end]))
    results += [result(text[start:end], start, [], []) for start, end in unknown]
    return sorted(results, key=lambda found: found.start)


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
