"""Adding a fact, correcting its dates, and ending those that it replaces."""

import re
from datetime import date
from itertools import filterfalse

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import (
    DATES,
    FactLine,
    differ_in_accents,
    fact_sections,
    facts_with_titles,
    holds,
    read_facts,
    spelling_of,
)
from vault_memory.markdown.syntax.dataview import field_name
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write.fact_edits import add_fact, check_whose_fact, check_whose_facts, set_date, set_object
from vault_memory.model import Already
from vault_memory.recall.fact_homes import home_of_fact, stated_elsewhere
from vault_memory.recall.fact_replies import ending, still_summed_up_by
from vault_memory.recall.facts import spellings_of, stated_date
from vault_memory.resolve import choose, look_up

_NEVER = "9999"  # as an end, later than any date


def remember_fact(
    draft: Draft, subject: str, relation: str, object: str, *, today: date, since: str | date | None = None,
    until: str | date | None = None, replace: bool = False,
) -> str:  # fmt: skip
    object = " ".join(validate.text(object, "object").split())
    markup, spellings = _object(draft, object)
    new = FactLine(_relation(relation), markup, stated_date(since, today), stated_date(until, today))
    _check_order(new.since, new.until)
    name, file = home_of_fact(draft, validate.name(subject, "subject"), new.relation)
    check_whose_facts(page := draft.page(file))
    if not (new.since or new.until or replace) and _is_a_property(page, file, new.relation, spellings):
        return Already(f"Already known: {name} {new.text}")
    if replace:
        _spell_out_properties(page, file, new.relation, besides=spellings)
    ends = {(fact.markup, fact.since): fact.until for fact in _stated(page, file, new.relation)}
    stated, ended = _state(page, file, new, spellings, str(today), replace=replace)
    respelled = "".join(f", in the place of “{old}”" for old in page.given_up if differ_in_accents(old, new.object))
    told = "".join(ending(fact, ends[fact.markup, fact.since]) for fact in ended)
    told += stated_elsewhere(draft, name, new.relation, file) if replace or until else ""
    over = [fact.object for fact in (stated, *ended) if fact.until and fact.until <= str(today)]
    told += still_summed_up_by(draft, name, over, new if replace else None)
    return f"Remembered {name} {stated.text}{respelled}{told}"


def _state(
    page: Page, file: str, new: FactLine, spellings: set[str], today: str, *, replace: bool
) -> tuple[FactLine, list[FactLine]]:
    """Add a fact, or correct its dates. Returns it as it now stands, and those that it ended."""
    may_be_respelled = replace and not (new.since or new.until)

    def is_the_same(fact: FactLine) -> bool:
        return fact.has_object(spellings) and (may_be_respelled or not differ_in_accents(fact.object, new.object))

    same = list(filter(is_the_same, _stated(page, file, new.relation)))
    if old := _same_spell(same, new, today):
        if (old.since or "") > today and not (new.since or new.until):  # it is said to hold already
            new.since = today
        _redate(page, file, old, new, replace)
        if replace and old.object != new.object and key_of(old.object) == key_of(new.object) and "[" not in old.markup:
            set_object(page, old, new.markup)
    elif not new.since and not new.until and (replace or same):
        new.since = today
    if old and new.until:
        _end_the_rest(page, list(filter(is_the_same, _stated(page, file, new.relation))), new, today)
    others = list(filterfalse(is_the_same, _stated(page, file, new.relation)))
    ended = _close(page, others, new, today) if replace else []
    if not old:
        add_fact(page, new)
    if not {fact.text for fact in (old or new, *ended)} <= {fact.text for fact in _stated(page, file, new.relation)}:
        raise Misread(f"the fact would not read back from {file} as given")
    return old or new, ended


def _end_the_rest(page: Page, same: list[FactLine], new: FactLine, today: str) -> None:
    """A merge, of profiles or in git, may leave a fact stated twice."""
    for fact in reversed(same):
        if new.until and not fact.until and _overlaps(fact, new, today):
            set_date(page, fact, "until", new.until)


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


def _check_order(since: str | None, until: str | None) -> None:
    if since and until and until < since:
        raise VaultError(f"The fact would end ({until}) before it begins ({since}). Check the dates.")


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
    for fact in reversed(ended):  # a date may take a line
        set_date(page, fact, "until", day)
    return ended
