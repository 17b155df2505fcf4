"""Facts that hold for a time: subject, relation, object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.periods import find_period, iso_date
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import (
    holds,
    is_anothers,
    spelling_of,
)
from vault_memory.markdown.formats.note_lines import RELATIONS
from vault_memory.memory import Memory
from vault_memory.model import Problem
from vault_memory.recall.notes import all_notes
from vault_memory.resolve import Hit, choose, look_up, result
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.stated import Stated, StatedFacts


@dataclass
class Fact:
    subject: str
    relation: str
    object: str
    since: str | None
    until: str | None  # the first day on which it no longer holds
    file: str
    line: int
    vault: str = "local"


def stated_date(value: str | date | None, today: date) -> str | None:
    if value is None:
        return None
    if stated := iso_date(text := str(value).strip()):
        return stated
    period = find_period(text, today) if text.lower().startswith(("yesterday", "today", "last ", "this ")) else None
    if not period or period.end < len(text):
        raise VaultError(f"{value} is not a clear date. Write it as YYYY-MM-DD, YYYY-MM or YYYY.")
    return str(period.first)


def as_day(value: str, today: date) -> date:
    """A date as typed. A month or a year is its first day."""
    return date.fromisoformat(f"{stated_date(value, today)}-01-01"[:10])


def spellings_of(text: str, entry: Entry | None, index: Index) -> set[str]:
    """The ways in which a fact may give this object, which may name an entry."""
    if entry is None:
        return {spelling_of(text)}
    return entry_keys(entry, [index]) | set(map(spelling_of, (text, entry.name, *entry.aliases)))


def entry_keys(entry: Entry, lexicons: Sequence[Lexicon]) -> set[str]:
    """Its names, and a person's first name or surname where nobody else has it."""
    names = [entry.name, *entry.aliases, *([entry.profile.handle] if entry.profile else [])]
    stems = [file[:-3].rpartition("/")[2] for file in own_files(entry)]
    names += [stem for stem in stems if stem.lower() not in ("readme", "index", "claude", "agents")]
    for part in entry.name.split() if entry.kind == "person" else ():
        if [hit.entry.id for hit in choose(look_up(part, lexicons))[0]] == [entry.id]:
            names.append(part)
    return set(map(key_of, names))


def facts(
    memory: Memory, subject: str | None = None, *, as_of: date, history: bool = False,
    problems: list[Problem] | None = None,
) -> list[Fact]:  # fmt: skip
    """The facts that have this as their subject or object. Those with unclear dates are added to `problems`."""
    found = []
    with memory.reading() as indexes:
        for fact, problem in _about(subject, indexes):
            if problem and problems is not None:
                problems.append(Problem(file=fact.file, line=fact.line, message=problem))
            if not problem and (history or holds(fact.since, fact.until, str(as_of))):
                found.append(fact)
    return sorted(found, key=lambda fact: (fact.vault != "local", fact.subject, fact.relation, fact.since or ""))


def _about(subject: str | None, indexes: list[Index]) -> Iterator[tuple[Fact, str]]:
    wanted, hit = wanted_keys(subject, indexes) if subject else (None, None)
    for index in indexes:
        own = own_files(hit.entry) if hit and hit.lexicon is index else []
        cache = StatedFacts.following(index)
        for stated in cache.every() if wanted is None else cache.about(wanted, own):
            yield as_fact(index, stated), stated.fact.problem
        for fact in _between_notes(index):
            if wanted is None or not wanted.isdisjoint([key_of(fact.subject), key_of(fact.object)]):
                yield fact, ""


def wanted_keys(name: str, indexes: Sequence[Index]) -> tuple[set[str], Hit | None]:
    """The keys by which a fact may name it, and the entry that it is, if any."""
    best = choose(look_up(name, indexes))[0]
    if len(best) > 1:
        raise Conflict(str(result(name, 0, best, []).question))
    keys = {key_of(name.strip().removeprefix("^"))}
    return (keys | entry_keys(best[0].entry, indexes), best[0]) if best else (keys, None)


def own_files(entry: Entry) -> list[str]:
    """The notes that are about an entry and nothing else."""
    whole = (record for record in entry.records if record.form in ("profile", "note"))
    return list(dict.fromkeys(record.file for record in whole if record.file.lower() != "projects.md"))


def as_fact(index: Index, stated: Stated) -> Fact:
    """Its subject is whoever its file is about, else the title that it stands under."""
    named = [record.full_name or record.name for record in index.records_in(stated.file) if record.form == "profile"]
    line = stated.fact
    subject = stated.title if not named or line.is_anothers or is_anothers(stated.title, stated.file) else named[0]
    linked = choose(look_up(line.markup, [index]))[0] if line.is_property and not line.anchor else []
    object = linked[0].entry.name if len(linked) == 1 else line.object
    return Fact(subject, line.relation, object, line.since, line.until, stated.file, line.line, index.vault)


def facts_in_profiles(index: Index) -> Iterator[tuple[Fact, set[str], str]]:
    """Each fact of any note, the keys of what it is about, and its problem."""
    for stated in StatedFacts.following(index).every():
        fact = as_fact(index, stated)
        yield fact, {key_of(fact.subject), *stated.fact.keys}, stated.fact.problem


def _between_notes(index: Index) -> Iterator[Fact]:
    for note in all_notes(index.root):
        for relation in RELATIONS:
            for other in getattr(note, relation):
                yield Fact(note.id, relation, other, note.day, None, note.file, note.line, index.vault)
