"""Facts that hold for a time: subject, relation, object."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.entries.suggest import suggest
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.language.periods import find_period, iso_date
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import (
    DATES,
    FactLine,
    differ_in_accents,
    fact_sections,
    facts_with_titles,
    holds,
    is_anothers,
    read_facts,
    spelling_of,
)
from vault_memory.markdown.formats.note_lines import RELATIONS
from vault_memory.markdown.syntax.dataview import field_name
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write.fact_edits import add_fact, check_whose_fact, check_whose_facts, set_date, set_object
from vault_memory.memory import Memory
from vault_memory.model import Already, Problem
from vault_memory.recall.notes import all_notes
from vault_memory.resolve import Hit, choose, look_up, result
from vault_memory.store import contents
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.stated import Stated, StatedFacts

_NEVER = "9999"  # as an end, later than any date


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


def remember_fact(
    draft: Draft, subject: str, relation: str, object: str, *, today: date, since: str | date | None = None,
    until: str | date | None = None, replace: bool = False,
) -> str:  # fmt: skip
    object = " ".join(validate.text(object, "object").split())
    markup, spellings = _object(draft, object)
    new = FactLine(_relation(relation), markup, _date(since, today), _date(until, today))
    _check_order(new.since, new.until)
    name, file = _home(draft, validate.name(subject, "subject"), new.relation)
    check_whose_facts(page := draft.page(file))
    if not (new.since or new.until or replace) and _is_a_property(page, file, new.relation, spellings):
        return Already(f"Already known: {name} {new.text}")
    if replace:
        _spell_out_properties(page, file, new.relation, besides=spellings)
    stated, ended = _state(page, file, new, spellings, str(today), replace=replace)
    respelled = "".join(f", in the place of “{old}”" for old in page.given_up if differ_in_accents(old, new.object))
    told = "".join(f"; ended {fact.object}" for fact in ended)
    told += stated_elsewhere(draft, name, new.relation, file) if replace or until else ""
    return f"Remembered {name} {stated.text}{respelled}{told}"


def stated_elsewhere(draft: Draft, subject: str, relation: str, home: str) -> str:
    """In words, what other notes and other open vaults go on saying of a relation, which a write does not end."""
    told = ""
    context = [file for entry in draft.exact(subject) for file in _context_on(draft, entry)]
    for file in (*_shadowed_notes(draft, subject), *context):
        own = facts_with_titles(file, draft.page(file).text.removeprefix("\ufeff"))
        if file != home and (open_ended := [f.object for _, f in own if f.relation == relation and not f.until]):
            told += f"; {file} still has {relation} {', '.join(open_ended[:5])}"
    for other in draft.others:
        files = [file for entry in Draft(other).exact(subject) for file in own_files(entry)]
        stated = (facts_with_titles(file, contents.text_or_nothing(other.root, file)) for file in files)
        if open_ended := [f.object for own in stated for _, f in own if f.relation == relation and not f.until]:
            told += f"; the vault “{other.vault}” still has {relation} {', '.join(open_ended[:5])}"
    return told


def _state(
    page: Page, file: str, new: FactLine, spellings: set[str], today: str, *, replace: bool
) -> tuple[FactLine, list[FactLine]]:
    """Add a fact, or correct its dates. Returns it as it now stands, and those that it ended."""
    known = _stated(page, file, new.relation)
    same = [fact for fact in known if fact.has_object(spellings)]
    if not replace or new.since or new.until:  # or else it is a respelling
        same = [fact for fact in same if not differ_in_accents(fact.object, new.object)]
    if old := _same_spell(same, new, today):
        if (old.since or "") > today and not (new.since or new.until):  # it is said to hold already
            new.since = today
        _redate(page, file, old, new, replace)
        if replace and old.object != new.object and key_of(old.object) == key_of(new.object) and "[" not in old.markup:
            set_object(page, old, new.markup)
    elif not new.since and not new.until and (replace or same):
        new.since = today
    ended = _close(page, [fact for fact in known if fact not in same], new, today) if replace else []
    if not old:
        add_fact(page, new)
    if not {fact.text for fact in (old or new, *ended)} <= {fact.text for fact in _stated(page, file, new.relation)}:
        raise Misread(f"the fact would not read back from {file} as given")
    return old or new, ended


def _properties(page: Page, file: str, relation: str) -> list[FactLine]:
    stated = facts_with_titles(file, page.text.removeprefix("\ufeff"))
    return [fact for _, fact in stated if fact.is_property and fact.relation == relation]


def _is_a_property(page: Page, file: str, relation: str, spellings: set[str]) -> bool:
    return any(fact.has_object(spellings) for fact in _properties(page, file, relation))


def _spell_out_properties(page: Page, file: str, relation: str, *, besides: set[str]) -> None:
    """A property has no place for a date, so one that is to end gets a line that has."""
    for fact in _properties(page, file, relation):
        if not fact.has_object(besides):
            add_fact(page, fact)


def _relation(value: str) -> str:
    name = field_name(validate.name(value, "relation"))
    if name in DATES or not re.fullmatch(r"\w{1,80}", name):
        raise VaultError(f"“{value}” cannot be a relation. Use a few words, as in works_at.")
    return name


def _date(value: str | date | None, today: date) -> str | None:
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
    return date.fromisoformat(f"{_date(value, today)}-01-01"[:10])


def _check_order(since: str | None, until: str | None) -> None:
    if since and until and until < since:
        raise VaultError(f"The fact would end ({until}) before it begins ({since}). Check the dates.")


def _home(draft: Draft, subject: str, relation: str) -> tuple[str, str]:
    """The subject's name and file. What is neither a person nor a project gets one in memory/context/, unless a plain
    note on it states this relation already."""
    if any(hit.entry.kind in ("person", "project") for hit in look_up(subject, [draft.index])) or draft.exact(subject):
        entry = _profiled(draft, subject) or draft.target(subject)
        if entry.kind == "term" and (stating := _note_stating(draft, entry.name, relation)):
            return entry.name, stating
        if stating := _context_stating(draft, entry, relation):
            return entry.name, stating
        if entry.profile or entry.kind != "term":
            draft.remembered.append((entry.kind, entry.name))
            return entry.name, placement.ensure_profile(draft, entry)
        subject = entry.name
    else:
        _check_new(draft, subject)
    return subject, _note_stating(draft, subject, relation) or placement.context_file(draft, subject)


def _profiled(draft: Draft, subject: str) -> Entry | None:
    """The one person or project that has this name, if nothing else has but context, which is then about it."""
    found = draft.exact(subject, "person") + draft.exact(subject, "project")
    terms = draft.exact(subject, "term")
    is_only_context = all(term.tier == "context" and term.profile and not term.profile.own for term in terms)
    return found[0] if len(found) == 1 and terms and is_only_context else None


def _note_stating(draft: Draft, subject: str, relation: str) -> str:
    best = (file for hit in choose(look_up(subject, [draft.index]))[0] for file in own_files(hit.entry))
    files = [*best, *_shadowed_notes(draft, subject)]
    stating = [file for file in dict.fromkeys(files) if _states(draft, file, relation)]
    if len(stating) > 1:
        raise Conflict(f"{' and '.join(stating[:5])} each give a {relation} of {subject}. Edit the right one by hand.")
    return stating[0] if stating else ""


def _context_stating(draft: Draft, entry: Entry, relation: str) -> str:
    """A fact that is older than its subject's profile or alias is ended where it stands."""
    if entry.profile and _states(draft, entry.profile.file, relation):
        return ""
    return next((file for file in _context_on(draft, entry) if _states(draft, file, relation)), "")


def _states(draft: Draft, file: str, relation: str) -> bool:
    stated = facts_with_titles(file, contents.text_or_nothing(draft.root, file))
    return any(fact.relation == relation for _, fact in stated)


def _context_on(draft: Draft, entry: Entry) -> list[str]:
    """The files in memory/context/ that have a person's or project's name or alias as their title."""
    keys = list(map(key_of, (entry.name, *entry.aliases))) if entry.kind != "term" else []
    records = (record for key in keys for other in draft.index.entries(key) for record in other.records)
    titled = (record for record in records if record.form == "profile" and key_of(record.name) in keys)
    return list(dict.fromkeys(record.file for record in titled if record.tier == "context" and not record.own))


def _shadowed_notes(draft: Draft, subject: str) -> list[str]:
    """The plain notes that have just this name, which an entry has too. Their facts are listed with the entry's."""
    shadowed = (hit.entry for hit in choose(look_up(subject, [draft.index]))[1] if hit.entry.kind == "note")
    return [file for note in shadowed if key_of(note.name) == key_of(subject) for file in own_files(note)]


def _check_new(draft: Draft, subject: str) -> None:
    draft.refuse_a_copy(subject)
    elsewhere = [] if draft.is_chosen else [hit.entry for hit in choose(look_up(subject, draft.others))[0]]
    near = [one.name for one in elsewhere if one.kind == "person"]
    if near := near or [one.name for one in suggest(subject, [draft.index]) if one.kind in ("person", "project")]:
        raise Conflict(
            f"By {subject}, do you mean {' or '.join(near)}? Give that name. If {subject} is new, remember it first, "
            "as a person, project or context."
        )


def _object(draft: Draft, text: str) -> tuple[str, set[str]]:
    """An object as Markdown, which is a link if it declares a profile, and its spellings."""
    if re.fullmatch(r"\[\[[\w .'-]+[/#][\w .'/#^-]+\]\]", text):  # the user has said just where it leads
        return text, {text}
    best = choose(look_up(text, [draft.index]))[0]
    as_typed = text if re.fullmatch(r"\[\[[\w .'-]+\]\]", text) else escape(text)
    if len(best) != 1:
        return as_typed, {spelling_of(plain(as_typed))}
    entry = best[0].entry
    stem = entry.profile.file[:-3].rpartition("/")[2] if entry.profile and draft.exact(text) else ""
    linkable = stem and entry.kind != "term" and re.fullmatch(r"[\w .'-]+", stem + entry.name)
    return f"[[{stem}|{entry.name}]]" if linkable else as_typed, spellings_of(text, entry, draft.index)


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


def _stated(page: Page, file: str, relation: str) -> list[FactLine]:
    lines = [fact for section in fact_sections(page.document) for fact in read_facts(section)]
    for fact in (found := [fact for fact in lines if fact.relation == relation]):
        if fact.problem:
            raise VaultError(f"{file}:{fact.line}: {fact.problem}.")
        check_whose_fact(page, fact)
    return found


def _same_spell(same: list[FactLine], new: FactLine, today: str) -> FactLine | None:
    """Of the times that this was so, the one that is meant: someone may leave Acme and come back."""
    overlapping = [fact for fact in same if _overlaps(fact, new, today)]
    if not overlapping and new.until and not new.since:
        _check_order(same[0].since if same and not same[0].until else None, new.until)
    return max(overlapping, key=lambda fact: fact.since or "", default=None)


def _overlaps(old: FactLine, new: FactLine, today: str) -> bool:
    if (old.since, old.until) == (new.since, new.until):
        return True
    if not new.since and old.since and old.since == new.until:  # it ends on the day that it began
        return True
    first = new.since or ("" if new.until else today)
    return first < (old.until or _NEVER) and (old.since or "") < (new.until or _NEVER)


def _redate(page: Page, file: str, old: FactLine, new: FactLine, replace: bool) -> None:
    for name in DATES:
        before, after = getattr(old, name), getattr(new, name)
        if after and after != before:
            if before and not replace:
                raise Conflict(f"That is already “{old.text}” ({file}:{old.line}).", Step.REPLACE)
            set_date(page, old, name, after)
    _check_order(old.since, old.until)


def _close(page: Page, others: list[FactLine], new: FactLine, today: str) -> list[FactLine]:
    """End the other facts that hold when the new one begins."""
    day = new.since or today
    for fact in others:
        if fact.since and day < fact.since < (new.until or _NEVER) and fact.since != fact.until:
            raise Conflict(f"“{fact.text}” begins after {day}, so this cannot replace it. Have it begin later.")
    ended = [fact for fact in others if holds(fact.since, fact.until, day) and day < (new.until or _NEVER)]
    for fact in ended:
        set_date(page, fact, "until", day)
    return ended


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
    linked = choose(look_up(line.markup, [index]))[0] if line.is_property else []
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
