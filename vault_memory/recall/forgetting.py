"""Forgetting whatever is named: an entry, a note, or a fact that was never true. One that has ended gets an `until`."""

import re

from vault_memory.draft import Draft
from vault_memory.edit.trash import copy_to_trash
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import (
    DATE_LINE,
    DATES,
    FactLine,
    anchor_of,
    differ_in_accents,
    facts_with_titles,
    has_other_fields,
    path_of,
    spelling_of,
)
from vault_memory.markdown.formats.note_properties import LINK, link_targets
from vault_memory.markdown.syntax.dataview import field_name
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write.fact_edits import check_only_dates, check_whose_fact, check_whose_facts
from vault_memory.markdown.write.removing import check_nothing_goes_on
from vault_memory.recall.fact_homes import stated_elsewhere
from vault_memory.recall.facts import as_fact, own_files, spellings_of, wanted_keys
from vault_memory.recall.notes import forget_anything
from vault_memory.recall.repositories import working_in
from vault_memory.store.caches.stated import Stated, StatedFacts

_ITEM_START = re.compile(r"(?:^\s*-|[:,\[]|\]\])\s*$")


def forget(
    draft: Draft, name: str, alias: str | None = None, relation: str | None = None, object: str | None = None,
    *, folder: str = "",
) -> str:  # fmt: skip
    """`folder` is where the user is working."""
    if relation and alias:
        raise VaultError("Give an alias or a fact to forget, not both.")
    if object and not relation:
        raise VaultError("A fact is forgotten by its subject and relation. Give the relation too.")
    if relation:
        return forget_fact(draft, name, relation, object)
    return forget_anything(draft, name, alias, None if draft.is_chosen else working_in(folder))


def forget_fact(draft: Draft, subject: str, relation: str, object: str | None = None) -> str:
    """Every spell of it goes. Without an object, the relation must have only one."""
    name, own = _stated_of(draft, subject)
    found = [stated for stated in own if stated.fact.relation == field_name(relation)]
    if object:
        found = _with_anchor(_with_object(draft, found, object), object)
    if not found:
        has = "; ".join(stated.fact.text for stated in own[:10])
        raise Conflict(f"{name} has no such fact. " + (f"It has: {has}." if has else "It has none."))
    written = {stated.fact.object for stated in found if "[" not in stated.fact.markup}
    if len({spelling_of(text) for text in written}) < len(written):
        raise VaultError(f"{' and '.join(sorted(written))} differ only in spelling. Remove one by hand.")
    objects = {spelling_of(stated.fact.object): stated.fact.object for stated in found}
    if len(objects) > 1 and not object:
        raise Conflict(f"Which {relation} of {name}: {' or '.join(objects.values())}? Give the object too.")
    notes = {key_of(target): target for stated in found for target in link_targets(stated.fact.markup)[:1]}
    if len(notes) > 1 and len(objects) == 1:
        raise Conflict(f"Which {relation} of {name}: {' or '.join(notes.values())}? Give that name as the object.")
    if len(places := {stated.fact.anchor: stated.fact.markup for stated in found}) > 1:
        raise Conflict(f"Which {relation} of {name}: {' or '.join(places.values())}? Give that link as the object.")
    wanted = {stated.fact.markup if stated.fact.path else stated.fact.identity for stated in found}
    said: list[str] = []
    for file in {stated.file for stated in found}:
        if any(record.form == "profile" for record in draft.index.records_in(file)):
            check_whose_facts(draft.page(file))
        for spelling in sorted(wanted):
            _remove_all(draft.page(file), file, found[0].fact, spelling)
        said += [] if draft.is_only_yours(file) else _own_words_in(draft.revision(file).removed, draft.page(file))
    trashed = copy_to_trash(draft, name, said) if said else ""
    elsewhere = stated_elsewhere(draft, name, found[0].fact.relation, found[0].file)
    return f"Forgot {name} {found[0].fact.relation} {found[0].fact.object}{trashed}{elsewhere}"


def _with_object(draft: Draft, found: list[Stated], object: str) -> list[Stated]:
    path = path_of(object) or path_of(f"[[{object}]]")
    if path and (linking := [stated for stated in found if stated.fact.path == path]):
        return linking
    hit = wanted_keys(object, [draft.index])[1]
    spellings = {object, *spellings_of(object, hit.entry if hit else None, draft.index)}
    as_shown = [stated for stated in found if spelling_of(stated.fact.object) == spelling_of(object)]
    found = [stated for stated in found if stated.fact.has_object(spellings)] or as_shown
    unlike = [stated for stated in found if differ_in_accents(stated.fact.object, object)]
    if unlike and len(unlike) < len(found):
        raise VaultError(f"{unlike[0].fact.object} and {object} differ only in spelling. Remove one by hand.")
    return [] if unlike else found


def _with_anchor(found: list[Stated], object: str) -> list[Stated]:
    """Two headings of a note are two objects, and the whole note is a third."""
    anchor = anchor_of(object) or anchor_of(f"[[{object}]]")
    same = [stated for stated in found if stated.fact.anchor == anchor]
    return same or [stated for stated in found if not (anchor and LINK.fullmatch(stated.fact.markup))]


def _own_words_in(removed: str, page: Page) -> list[str]:
    """The links that are gone and had more than a name: an address, a heading, or words such as "my old flatmate"."""
    links = (link for link in re.findall(r"\[\[[^\[\]]+\]\]|\[[^\[\]]*\]\([^()]+\)", removed) if link not in page.text)
    return [link for link in links if re.search(r"#|://|\|(?:.* )?[a-z]", link)]


def _stated_of(draft: Draft, subject: str) -> tuple[str, list[Stated]]:
    """The subject's name, and the facts that it is the subject of. Nothing is removed through a guess."""
    keys, hit = wanted_keys(subject, [draft.index])
    if hit is None:
        draft.refuse_if_elsewhere(subject)
    elif hit.entry.kind != "note":
        subject = draft.target(subject).name
    files = own_files(hit.entry) if hit else []
    about = StatedFacts.following(draft.index).about(keys, files)
    return subject, [one for one in about if one.file in files or key_of(as_fact(draft.index, one).subject) in keys]


def _remove_all(page: Page, file: str, like: FactLine, spelling: str) -> None:
    """One at a time, since a line may have overridden a property that says the same."""

    def is_meant(fact: FactLine) -> bool:
        return (fact.relation, fact.anchor) == (like.relation, like.anchor) and fact.has_object({spelling})

    before, paths = _facts(page, file), set[str]()
    while found := list(filter(is_meant, _facts(page, file))):
        text = page.text
        paths |= {fact.path for fact in found if fact.path}
        (_remove_property if found[-1].is_property else _remove_line)(page, found[-1])
        if page.text == text:
            raise Misread(f"{file}:{found[-1].line} states the fact in a form that we do not edit")
    others = [fact.text for fact in before if not is_meant(fact)]
    if len(paths) > 1 or others != [fact.text for fact in _facts(page, file)]:
        raise Misread(f"{file} would lose another fact too")


def _facts(page: Page, file: str) -> list[FactLine]:
    return [fact for _, fact in facts_with_titles(file, page.text.removeprefix("\ufeff"))]


def _remove_line(page: Page, fact: FactLine) -> None:
    """A line that says more than the fact is the user's to edit."""
    text = " ".join(page[line] for line in range(fact.line, fact.end + 1) if not DATE_LINE.fullmatch(page[line]))
    rest = re.sub(r"[\[(][\w -]+::(?:\\.|\[\[[^\]]*\]\]|\[[^\]]*\]\([^)]*\)|[^\])])*[\])]|\^[\w-]+$", "", text)
    rest = re.sub(r"^[\s>*+-]*[\w -]+\**::(?:(?!%%|<!--|~~).)*", "", rest)
    has_children = page.indented_until(fact.end, 1) > fact.end
    has_a_source = fact.relation != "source" and "source::" in text.lower()
    has_more = has_a_source or has_other_fields(text, fact.relation) or re.search(r"\w", rest)
    if fact.shares_line or has_children or has_more:
        raise Misread(f"“{fact.text}” stands with other words on line {fact.line}")
    check_only_dates(page, fact, *DATES)
    check_whose_fact(page, fact)
    _check_opens_no_run(page, fact)
    check_nothing_goes_on(page, fact.line, fact.end, f"“{fact.text}”")
    page.replace(fact.line, fact.end, [], asked=True)


def _check_opens_no_run(page: Page, fact: FactLine) -> None:
    """In a list of `works_at`, `role`, `works_at`, `role`, each role is that of the job above it."""
    lines = [other for other in _facts(page, page.file) if not other.is_property]
    below = next((other for other in lines if other.line == fact.end + 1 and other.relation != fact.relation), None)
    earlier = [other.relation for other in lines if other.line < fact.line]
    if below and fact.relation in earlier and below.relation in earlier[earlier.index(fact.relation) :]:
        raise Misread(f"“{below.text}” under “{fact.text}” may be about it, and would pass to the one before")


def _has_details(page: Page, fact: FactLine) -> bool:
    """Whether a nested property has a field that is no link."""
    lines = (page[line] for line in range(fact.line + 1, fact.end + 1))
    return any(re.search(r"\w: +\S", line) and not LINK.search(line) for line in lines)


def _remove_property(page: Page, fact: FactLine) -> None:
    """Only its link goes, with its quotes and comma. A property that is left without a value stays, as in Obsidian."""
    page.properties_set |= {name for name in page.document.properties.tree if field_name(name) == fact.relation}
    item = re.compile(rf"""(?P<quote>["']?)(?P<link>{LINK.pattern})(?P=quote)(?P<comma> *, *)?""")
    for line in range(fact.line, fact.end + 1):
        for found in item.finditer(page[line]):
            if link_targets(found["link"]) == link_targets(fact.markup) and anchor_of(found["link"]) == fact.anchor:
                before, after = page[line][: found.start()], page[line][found.end() :]
                is_last = re.fullmatch(r"\s*\]?\s*", after)
                if not _ITEM_START.search(before) or not (is_last or (found["comma"] and " # " not in after)):
                    raise Misread(f"“{fact.text}” stands with other words on line {line}")
                if "{" in before or (line > fact.line and ":" in before and _has_details(page, fact)):
                    raise Misread(f"“{fact.text}” is part of a record on line {line}, whose other fields are about it")
                left = ((before if found["comma"] else re.sub(", *$", "", before)) + after).rstrip()
                return page.replace(line, line, [left] if left.strip(" \t-") else [], asked=True)
    return None
