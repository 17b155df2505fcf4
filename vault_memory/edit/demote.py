"""Giving deep storage all that some rows say, so that they can go."""

import re
from dataclasses import replace
from itertools import takewhile

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.edit.relink import mend_anchors
from vault_memory.edit.told import Told, says_more_than
from vault_memory.edit.two_in_one import refuse_a_mixed_entry, unrelated_terms
from vault_memory.entries.entry import Entry
from vault_memory.language import people
from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import RELATIVE, gives_names, says
from vault_memory.language.words import key_of, without_name
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.inline import escape, is_struck_out, shown, unseen_parts
from vault_memory.markdown.syntax.labels import labels_in
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import is_property
from vault_memory.markdown.write import amend, field_edits, profile_edits, removing, rows
from vault_memory.markdown.write.moving import (
    Move,
    at_level,
    drop_unused_definitions,
    heading_lines,
    indented,
    text_and_sections,
)
from vault_memory.markdown.write.parts import LISTED_UNDER, Parts, take_apart
from vault_memory.markdown.write.rows import Row, labelled
from vault_memory.markdown.write.spans import Spans, locate
from vault_memory.model import Record, replaced

_FIELD_GROUPS = ("role", "affiliation", "contact", "status")


def demote(draft: Draft, entry: Entry) -> None:
    draft.moved.append(entry)
    take_out(draft, entry.in_tier("hot"), keep_deep(draft, entry, entry.in_tier("hot")))


def take_out(draft: Draft, records: list[Record], home: str) -> None:
    """Remove records whose words are now in the file `home`, with the footnotes that only they used."""
    for record in records:
        page = draft.page(record.file)
        lines = removing.lines_of(page, record)
        text = page.between(lines[0], lines[-1])
        removing.remove(page, record)
        drop_unused_definitions(page, text)
        mend_anchors(draft, record.file, home)


def holds_other_entries(draft: Draft, record: Record) -> bool:
    """Whether any stands under this one."""
    page = draft.page(record.file)
    spans = locate(page, record)
    others = (other for other in draft.index.records_in(record.file) if other.line > record.line and not other.hinted)
    return any(other.line - record.line <= spans.last - spans.first for other in others)


def keep_deep(draft: Draft, entry: Entry, leaving: list[Record], *, in_context: bool = False) -> str:
    """Copy what these records say to the entry's deep records, or to a new one. Returns the file that took it.

    A term's go to the glossary or to the user's own note on it. With neither, `in_context` lets its record in context
    take them.
    """
    if own := next((record for record in leaving if draft.is_only_yours(record.file)), None):
        raise Misread(f"{entry.name} is in {own.file}, which is only yours, and deep storage is the team's")
    refuse_a_mixed_entry(draft, entry, leaving)
    for record in leaving:
        removing.check_stands_alone(draft.page(record.file), record)
    draft.subjects.append(entry)
    deep = (record for record in entry.records if record.tier not in ("hot", "note"))
    staying = [record for record in deep if not any(record is other for other in leaving)]
    names = _names_to_keep(entry, leaving, staying)
    terms = unrelated_terms(entry) if entry.kind == "project" else []
    if terms and all(record in terms for record in leaving):  # they may only share the project's name
        entry, staying = Entry(terms), [record for record in staying if record in terms]
    if entry.kind != "term":
        row = _row_in_a_team(draft, entry, staying, leaving)
        if row:
            return _keep_in_row(draft, entry, row, staying, leaving, names)
        return _keep_in_profile(draft, entry, staying, leaving, names)
    home = next((record for record in staying if record.tier == "glossary" or record.own or in_context), None)
    if home and home.form == "profile":
        return _keep_in_profile(draft, entry, staying, leaving, names)
    return _keep_in_row(draft, entry, home, staying, leaving, names)


def _row_in_a_team(draft: Draft, entry: Entry, staying: list[Record], leaving: list[Record]) -> Record | None:
    """For someone without a profile, their row in a file of several people, if it can hold what is leaving."""
    if entry.profile or entry.id in draft.profiles or any(record.line < record.end for record in leaving):
        return None
    row = next((record for record in staying if record.tier == "profile"), None)
    return row if row and row.form != "prose" else None


def names_of(record: Record) -> list[str]:
    guess = record.guess if record.kind == "person" and _may_be_their_name(record) else ""
    return [name for name in (record.name, record.full_name, *record.aliases, *record.hints, guess) if name]


def _may_be_their_name(record: Record) -> bool:
    """Whether the name that opens a row is no firm's or relative's, as in "Sue Park (wife), teacher"."""
    if people.goes_by(record.guess, [record.name, *record.aliases]):
        return True
    if re.search(r"\b[A-Z]{3,4}\b", record.guess) and not record.guess.isupper():  # a team's, with its acronym
        return False
    if record.guess == record.meaning:
        return True
    is_a_relative = RELATIVE.match(record.meaning.removeprefix(f"{record.guess} ("))
    return not is_a_relative and (is_personal_name(record.guess) or not record.guess.isascii())


def _names_to_keep(entry: Entry, leaving: list[Record], staying: list[Record]) -> list[str]:
    names = dict.fromkeys(name for row in leaving for name in names_of(row) if not entry.only_quotes(row, name))
    fits = validate.is_alias if leaving[0].kind == "term" else validate.can_be_listed  # in a key, or in a profile
    return [name for name in names if fits(name) and not placement.declares(staying, name)]


def _parts(draft: Draft, record: Record, target: Page) -> Parts:
    """A record's parts as they must be written in the target, which gets their footnotes."""
    move = Move(draft.page(record.file), target, draft.exists)
    parts = take_apart(move.source, record).moved(move)
    move.finish()
    return parts


def _with_its_own_caption(parts: Parts, record: Record, entry: Entry) -> Parts:
    """In a merge, a heading such as "Deprecated" was said of the record's name alone."""
    if any(record is own for own in entry.records):
        return parts
    whose = f"{record.name} was listed under"
    return replace(parts, fields=[(whose if label == LISTED_UNDER else label, text) for label, text in parts.fields])


def _remarks(record: Record, parts: Parts, names: list[str]) -> list[tuple[str, str]]:
    """A record's fields and its key, less those that hold nothing but these names."""
    listed = [("Listed as", parts.key)] if says_more_than(parts.key, names) or _is_qualified(record) else []
    fields = [
        (label, value)
        for label, value in parts.fields
        if not (gives_names(label) or says(label, "name", "full_name", "person")) or says_more_than(value, names)
    ]
    return fields + listed


def _is_qualified(record: Record) -> bool:
    return bool(record.qualifier) and record.kind == "person"


def _keep_in_profile(draft: Draft, entry: Entry, staying: list[Record], leaving: list[Record], names: list[str]) -> str:
    page = draft.page(file := placement.profile_file(draft, entry))
    keep_names(draft, entry, file, staying, leaving, names)
    told = Told(draft, staying, page, entry.name)
    known = [entry.name, *names, *(name for record in staying for name in (*names_of(record), record.handle))]
    section = "Background" if entry.kind == "project" else "Notes"
    for record in leaving:
        move = Move(draft.page(record.file), page, draft.exists)
        parts = _with_its_own_caption(take_apart(move.source, record, for_profile=True).moved(move), record, entry)
        meaning = without_name(parts.meaning, escape(entry.name))
        said = [("", meaning)] if says_more_than(meaning, known) else []
        said += _remarks(record, parts, known)
        said.sort(key=lambda remark: not says(remark[0], "role"))  # a labelled role has the first claim to the field
        for label, markdown in said:
            if says(label, "file") and _leads_to_a_subject(draft, markdown):
                move.source.given_up.append(markdown)  # the profile has no use for its own path
            elif told.is_news(label, markdown):
                tell_profile(page, entry.kind, section, label, markdown)
        if told.lacks(parts.body):
            profile_edits.add_block(page, section, parts.body)
        move.finish()
    return file


def _leads_to_a_subject(draft: Draft, path: str) -> bool:
    return any(entry.profile and entry.profile.file == f"memory/{path}" for entry in draft.subjects)


def keep_names(
    draft: Draft, entry: Entry, file: str, staying: list[Record], leaving: list[Record], names: list[str]
) -> None:
    """Make a profile answer to names. Another spelling of the full name needs no row among the nicknames."""
    aliases = [name.lstrip("#@") for name in names if name != entry.name]
    if entry.kind == "term":
        return profile_edits.add_aliases(draft.page(file), "Also known as", aliases)
    spellings = [name for name in aliases if any(name in (r.full_name, r.guess) for r in leaving)]
    profile_edits.add_aliases(draft.page(file), placement.ALIAS_LABELS[entry.kind], spellings)
    return placement.add_names(draft, entry.kind, entry.name, file, [n for n in aliases if n not in spellings], staying)


def tell_profile(page: Page, kind: str, section: str, label: str, markdown: str) -> None:
    """In its field if that is free, and else as a note."""
    group = next((group for group in _FIELD_GROUPS if says(label, group)), "")
    if not label and kind == "person":
        group = "role"
    if group and field_edits.fill_field(page, group, label or "Role", markdown):
        return
    if label and (group or gives_names(label) or says(label, "full_name", "file")):
        label = f"{'Names' if label.endswith(' as') else label} as listed"  # or it would be read as the profile's own
    profile_edits.add_bullet(page, section, f"{escape(label)}: {markdown}" if label else markdown)


def _keep_in_row(
    draft: Draft, entry: Entry, home: Record | None, staying: list[Record], leaving: list[Record], names: list[str]
) -> str:
    page = draft.page(home.file) if home else placement.glossary(draft)
    if home is None:
        first, *leaving = sorted(leaving, key=lambda record: record.line == record.end)
        home, staying = _start_row(draft, page, first), [first]
        names = [name for name in names if not placement.declares([first], name)]
    amend.add_names(page, home, names)
    mend_anchors(draft, page.file)
    known = [*names, *(name for record in staying for name in names_of(record))]
    told = Told(draft, staying, page, home.name)
    for at, record in enumerate(leaving):
        parts = _with_its_own_caption(_parts(draft, record, page), record, entry)
        if parts.meaning and told.is_news("", parts.meaning):
            _add_meaning(page, home, parts.meaning, ahead=at == 0 and record.tier == "hot" and home.tier != "")
        is_same_key = _take_key(page, home, parts.key)
        for label, markdown in _remarks(record, replace(parts, key="") if is_same_key else parts, known):
            if told.is_news(label, markdown) and not amend.fill_detail(page, home, label, markdown):
                amend.extend_meaning(page, home, labelled(label, markdown))
        if told.lacks(parts.body, from_home=record.file == page.file):
            home = put_under(page, home, _with_their_block(parts) if record.form == "bullet" else parts.body)
    return page.file


def _with_their_block(parts: Parts) -> list[str]:
    """What stood under a bullet. Logseq's properties, such as `id::`, belong to a block, and so get one."""
    properties = list(takewhile(is_property, parts.body))
    if properties and not parts.meaning:  # that is in the bullets under it
        return [f"- {parts.key}", *indented(parts.body, "  ")]
    block = [f"- {parts.meaning}", *indented(properties, "  ")] if properties else []
    return [*block, *parts.body[len(properties) :]]


def _take_key(page: Page, home: Record, key: str) -> bool:
    """Whether the home's key says the same. If only this one has a link or comment, it takes the other's place."""
    own = page.read(locate(page, home).key)
    if shown(own).rstrip(":") != shown(key):
        return False
    if not unseen_parts(own) and unseen_parts(key):
        amend.rewrite_key(page, home, lambda old: key if old.startswith("**") else key.replace("**", ""))
    return set(unseen_parts(key)) <= set(unseen_parts(page.read(locate(page, home).key))) and "[^" not in key


def _add_meaning(page: Page, home: Record, markdown: str, *, ahead: bool) -> None:
    """The wording that gave the answer goes ahead. One that only adds a link or a remark takes the old one's place."""
    old = amend.meaning_of(page, home)
    adds_a_remark = re.fullmatch(rf"{re.escape(old)}(?: \([^()]+\)|(?:[;,]| —) .+)", markdown)
    holds_the_old = old == escape(shown(markdown)) or adds_a_remark
    if holds_the_old and not is_struck_out(markdown) and len(locate(page, home).meaning) == 1:
        amend.rewrite_meaning(page, home, lambda _: markdown)
    else:
        amend.extend_meaning(page, home, markdown, ahead=ahead)


def _start_row(draft: Draft, page: Page, record: Record) -> Record:
    """Write a record into the glossary: as a row like its neighbours, or as the block it is. Returns where."""
    parts = _parts(draft, record, page)
    if parts.body and parts.whole:
        home = rows.add_block(page, record.kind, record.name, parts.whole)
        if remarks := "; ".join(labelled(label, markdown) for label, markdown in parts.fields):
            amend.rewrite_meaning(page, home, lambda old: f"{old} ({remarks})".lstrip())
        return home
    in_key = f" {key_of(record.written)} "
    aliases = [name for name in record.aliases if f" {key_of(name)} " not in in_key and validate.is_alias(name)]
    details: dict[str, str] = {}
    for label, markdown in _remarks(record, Parts(fields=parts.fields), [record.name, *aliases]):
        details[label] = f"{details[label]}; {markdown}" if label in details else markdown
    row = Row(record.kind, record.written, parts.meaning, aliases, details, literal=record.written == record.name)
    row.is_markdown = True
    row.key = parts.key if unseen_parts(parts.key) or shown(parts.key).strip('"') != record.written else ""
    page.expected += [(name, "") for name in (record.name, *aliases)]
    home = replaced(rows.add_row(page, row, hot=False), name=record.name)
    return put_under(page, home, parts.body) if parts.body else home


def put_under(page: Page, home: Record, lines: list[str]) -> Record:
    """Put lines under an entry. A row cannot hold any, and so becomes a bullet or heading. Returns where it is."""
    spans = locate(page, home)
    has_headings = bool(heading_lines(lines))
    if spans.form == "heading":
        _put_under_a_heading(page, spans, lines)
    elif (marker := re.match(MARKER, page[spans.first])) and spans.form == "bullet" and not has_headings:
        apart = [] if re.match(MARKER, lines[0]) else [""]
        page.insert(spans.last, [*apart, *indented(lines, " " * len(marker[0].expandtabs(4)))])
    elif home.kind == "term":
        return put_under(page, _widened(page, home, as_bullet=not has_headings), lines)
    else:
        raise Misread(f"the row of {home.name} at {home.file}:{home.line} cannot hold more lines")
    return home


def _put_under_a_heading(page: Page, spans: Spans, lines: list[str]) -> None:
    """Their text goes above the entry's own labels and subsections, and their subsections below."""
    section = page.section_at(spans.first)
    text, subsections = text_and_sections(lines)
    labels = [label.line - 1 for label in labels_in(section) if label.line >= spans.body]
    if subsections:
        page.insert_block(spans.last, at_level(subsections, section.level + 1))
    if text:
        page.insert_block(min(spans.last, section.end, *labels), text)


def _widened(page: Page, home: Record, *, as_bullet: bool) -> Record:
    parts = take_apart(page, home)
    remarks = "; ".join(labelled(label, value) for label, value in parts.fields if not gives_names(label))
    meaning = f"{parts.meaning} ({remarks})" if remarks else parts.meaning
    key = ", ".join([parts.key, *(value for label, value in parts.fields if gives_names(label))]).replace("**", "")
    removing.check_stands_alone(page, home)
    removing.remove(page, home)
    lines = (
        [f"- **{key}** — {meaning}"]
        if as_bullet
        else [f"### {key}", meaning, *([""] if parts.body else []), *parts.body]
    )
    return rows.add_block(page, home.kind, home.name, lines)
