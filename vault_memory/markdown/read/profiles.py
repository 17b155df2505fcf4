"""Files about one thing: a person, a project, an organisation."""

import re
from bisect import bisect_right

from vault_memory.language import people
from vault_memory.language.dates import find_date
from vault_memory.language.vocabulary import (
    ALIAS_LABELS,
    RELATIVE,
    has,
    is_a_relation,
    is_label,
    is_placeholder,
    is_someone_else,
    says,
)
from vault_memory.language.words import is_unspaced, key_of, one_line
from vault_memory.markdown.read.fields import (
    OVER_OWN_FIELDS,
    add_detail,
    add_field,
    describe,
    detail,
    foreign_labels,
    section_pairs,
    value_of,
)
from vault_memory.markdown.read.glossary import read_glossary, title_kind
from vault_memory.markdown.read.records import alias_list, blank_record
from vault_memory.markdown.read.tables import Table, tables
from vault_memory.markdown.read.titles import TITLE_PARTING, is_an_aside, take_names
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.model import Record

LONGEST_SECTION = 4_000  # characters of a section that a look-up returns; the file has the rest
_LONGEST_SUMMARY = 400
_SET_ASIDE = re.compile(r"(?:Was (?:listed as|described as|titled)|Status as listed):")  # by a correction or a merge
_BOOKKEEPING = ("aliases", "alias", "tags", "title", "type", "cssclasses", "created", "updated", "modified", "date")


def title_section(document: Document, stem: str) -> Section | None:
    """The first section, if its heading is the file's title."""
    first = next((section for section in document.sections[1:2] if _may_be_a_title(section, stem)), None)
    named = first and not set(key_of(stem).split()).isdisjoint(key_of(first.title).split())
    return first if first and (first.level == 1 or named) else None


def _may_be_a_title(section: Section, stem: str) -> bool:
    """A label opens a section, unless the file has that name too, as a project called Status would."""
    is_the_files_name = section.level == 1 and key_of(section.title) == key_of(stem)
    return is_the_files_name or not is_label(section.title) or bool(TITLE_PARTING.search(section.title))


def read_team(document: Document, stem: str) -> list[Record]:
    """The people in a file that holds several, as a table, bullets or headings. Nothing for one person's file."""
    title = title_section(document, stem)
    opening = title or document.sections[0]
    name = title.title if title else _as_a_name(stem)
    if _has_personal_fields(document, opening) and not title_kind(name):
        return []
    members = read_glossary(document, "person")
    if not _is_a_persons_name(name) and _is_a_roster(opening, name, members):
        return members
    return _team_among(members, document, title, name, _names_a_group(name, stem))


def _team_among(
    members: list[Record], document: Document, title: Section | None, name: str, is_a_group: bool
) -> list[Record]:
    """The people among all that reads like one, in a file of this name. Nothing if they make no team."""
    named = [member for member in members if member.full_name and (is_a_group or not people.is_ordinary(member.name))]
    if _is_a_persons_name(name) or (people.leading_name(name) and not is_a_group):
        named = _members_under_a_name(named, members, title)
    elif len(named) == 1 and not is_a_group:
        return named if _is_last_of_a_team(named[0], document) else []
    elif is_a_group and not named:
        return members
    return _among(named, members, document) if _are_a_team(named, is_a_group) else []


def _as_a_name(stem: str) -> str:
    return re.sub(r"[-_]", " ", stem).title()


def _has_personal_fields(document: Document, opening: Section) -> bool:
    """Whether a file opens with a role or another name, as only one person's does."""
    labels = [*document.properties.values, *(pair.label for pair in section_pairs(opening))]
    return any(says(label, *ALIAS_LABELS, "role", "full_name", "personal") or is_a_relation(label) for label in labels)


def _is_a_persons_name(title: str) -> bool:
    """Whether a title opens with a full name, or with a first name such as that of "Casey — legal"."""
    if people.leading_name(title) and not is_unspaced(title):
        return True
    return people.is_given_name(TITLE_PARTING.split(title)[0])


def _names_a_group(title: str, stem: str) -> bool:
    return has(title, "people", "people_alone") or has(stem, "people", "people_alone") or stem.lower() == "index"


def _members_under_a_name(named: list[Record], members: list[Record], title: Section | None) -> list[Record]:
    """The team in a file whose title reads like a name: headings with a role, and an opening list of mostly names."""
    end = title.end if title else 0
    listed = [member for member in named if member.line <= end]
    if len(listed) * 2 <= sum(member.line <= end for member in members):
        listed = []
    return listed + [member for member in named if member.form == "heading" and detail(member.details, "role")]


def _is_last_of_a_team(member: Record, document: Document) -> bool:
    """Whether a file's one named person is what it is about, and not someone whom a profile mentions."""
    return member.form in ("row", "heading") or sum(len(section_pairs(s)) for s in document.sections) == 1


def _are_a_team(named: list[Record], is_a_group: bool) -> bool:
    return len(named) > 1 or (bool(named) and is_a_group)


def _is_a_roster(opening: Section, title: str, members: list[Record]) -> bool:
    """Whether a file opens with a table of people and no fields, or with a list under a title like "the group chat"."""
    about = section_pairs(opening)
    if any(map(_lists_people, tables(opening))):
        has_fields = bool(about) if is_unspaced(title) else any(pair.marked for pair in about)
        return bool(members) and not has_fields
    bullets = [m for m in members if m.form == "bullet" and m.line <= opening.end and not m.hinted]
    is_a_group = " " in title and (people.is_ordinary(title) or title.lower().startswith("the "))
    return is_a_group and len(bullets) == len(about) > 1


def _lists_people(table: Table) -> bool:
    return table.kind == "person" or (says(table.header[0], "name") and len(table.header) > 2)


def _among(named: list[Record], members: list[Record], document: Document) -> list[Record]:
    """The members that are people: by their name, or by having the form and section of one with a full name.

    "Yoli" in a list of full names is a person, and "Channel" above that list is not.
    """
    starts = [section.line for section in document.sections]

    def standing(member: Record) -> tuple[str, int]:
        at = bisect_right(starts, member.line) - 1
        return member.form, document.sections[at].level if member.form == "heading" else at

    usual = set(map(standing, named))

    def is_a_person(member: Record) -> bool:
        if member.guess or people.is_given_name(member.name):
            return True
        is_a_bare_heading = member.form == "heading" and not member.full_name and not detail(member.details, "role")
        return standing(member) in usual and not is_a_bare_heading

    return list(filter(is_a_person, members))


def read_profile(document: Document, stem: str, kind: str) -> Record:
    """The one entry that a whole file is about."""
    title = title_section(document, stem)
    record = blank_record(kind, "profile", title.line if title else 1, document.sections[-1].end)
    record.aliases = [plain(alias) for alias in document.properties.aliases]
    record.handle = stem
    _read_body(record, document, title)
    heading = title.title if title else next(iter(document.properties.get("title", "name")), "")
    remarks = take_names(record, heading, _as_a_name(stem) if stem.islower() else stem)
    record.meaning = _meaning(record, remarks) or _opening(document)
    add_detail(record, "Heading", ", ".join(remark for remark in remarks if remark not in record.meaning))
    return record


def _meaning(record: Record, remarks: list[str]) -> str:
    """What the fields or opening lines say. The title's remarks stand in for that, or for a missing role."""
    described = ", ".join(remark for remark in remarks if not is_an_aside(remark, record))
    if record.kind == "person" and described and record.meaning == detail(record.details, "affiliation"):
        return ", ".join(filter(None, (described, record.meaning)))
    return record.meaning or described


def _read_body(record: Record, document: Document, title: Section | None) -> None:
    """Take a record's fields from the properties and the opening, and a detail from each other section."""
    about = _property_fields(document)
    below: list[Pair] = []
    sections = []
    for section in document.sections:
        found = section_pairs(section)
        if section is title or not section.level:
            foreign = foreign_labels(section, record.handle)
            labels = [foreign.get(pair.line, "") if _is_single(pair) else "" for pair in found]
            about += [pair for pair, label in zip(found, labels, strict=True) if not label]
            below += [pair for pair, label in zip(found, labels, strict=True) if label and not is_someone_else(label)]
            continue
        if says(section.title, *ALIAS_LABELS):
            record.aliases = [*record.aliases, *_listed_names(found)]
        below += [pair for pair in found if _is_own_field(pair, section, record.kind, record.handle)]
        sections.append((section.title, _running_text(found)))
    for label, text in sections:
        if says(label, "role", "meaning"):
            add_field(record, _field(label, one_line(text, _LONGEST_SUMMARY)))
    describe(record, about + [pair for pair in below if not _is_said_above(pair, about)])
    for label, text in sections:
        if text != record.details.get(label):
            add_detail(record, label, one_line(text, LONGEST_SECTION))


def _field(label: str, value: str) -> Pair:
    return Pair(label, value, True, "row", 1, 1)


def _property_fields(document: Document) -> list[Pair]:
    properties = document.properties.values.items()
    return [
        _field(name, ", ".join(values)) for name, values in properties if values and name.lower() not in _BOOKKEEPING
    ]


def _listed_names(found: list[Pair]) -> list[str]:
    return [name for pair in found for name in alias_list(pair.label or pair.text)]


def _running_text(found: list[Pair]) -> str:
    """A section's bullets and paragraphs on one line."""
    texts = [each.text for pair in found for each in (pair, *pair.children)]
    return "; ".join(text for text in texts if not is_placeholder(text))


def _is_own_field(pair: Pair, section: Section, kind: str, stem: str) -> bool:
    """Whether a pair under a heading such as "Basics" is a field of the profile. Under "Team" it is someone else's."""
    if section.level > 2 or title_kind(section.title) in ("person", "project") or find_date(section.title):
        return False
    if kind == "person" and (is_someone_else(section.title) or RELATIVE.search(section.title)):
        return False
    if kind == "person" and people.names_another(section.title, stem):
        return False
    if kind == "term" and says(pair.label, "alias"):  # in a long document, those of a command that it describes
        return says(section.title, *OVER_OWN_FIELDS)
    if says(pair.label, "status") and not has(section.title, *OVER_OWN_FIELDS):  # of a phase, or a permit
        return False
    groups = ("role", "affiliation", "full_name") if kind == "person" else ("status", "codename", "file")
    return says(pair.label, "alias", "nickname", *groups)


def _is_said_above(pair: Pair, opening: list[Pair]) -> bool:
    """Whether the opening has a role or status under this label, so that one further down is of something else."""
    return _is_single(pair) and any(key_of(own.label) == key_of(pair.label) and value_of(own) for own in opening)


def _is_single(pair: Pair) -> bool:
    return says(pair.label, "role", "affiliation", "status")


def _opening(document: Document) -> str:
    """The first thing that a file says outside its fields; a section such as "Background" goes first."""
    for section in sorted(document.sections, key=lambda section: not says(section.title, "background")):
        if has(section.title, "projects"):
            continue
        for pair in section_pairs(section):
            is_field = pair.key and (is_label(pair.label) or (pair.marked and section.level > 1))
            if not is_field and not is_placeholder(pair.text) and not _SET_ASIDE.match(pair.text):
                return one_line(pair.text, _LONGEST_SUMMARY)
    return ""
