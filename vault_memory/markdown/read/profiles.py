"""Files about one thing: a person, a project, an organisation."""

import re
from bisect import bisect_right

from vault_memory.language import people
from vault_memory.language.vocabulary import ALIAS_LABELS, has, is_label, is_placeholder, says
from vault_memory.language.words import is_unspaced, key_of, one_line
from vault_memory.markdown.read.fields import add_detail, add_field, describe, detail, section_pairs
from vault_memory.markdown.read.glossary import read_glossary, title_kind
from vault_memory.markdown.read.records import LONGEST_NAME, alias_list, split_names, unquoted, without_also
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.model import Record

LONGEST_SECTION = 4_000  # characters of a section that a look-up returns; the file has the rest
_LONGEST_SUMMARY = 400
_TITLE_PARTING = re.compile(r"\s(?:--?|[|·])\s|[—–：，]|[:,]\s|\s?[(（]|[)）]")
_BOOKKEEPING = ("aliases", "alias", "tags", "title", "type", "cssclasses", "created", "updated", "modified", "date")


def title_section(document: Document, stem: str) -> Section | None:
    first = next((s for s in document.sections[1:2] if not is_label(s.title) or _TITLE_PARTING.search(s.title)), None)
    named = first and not set(key_of(stem).split()).isdisjoint(key_of(first.title).split())
    return first if first and (first.level == 1 or named) else None


def read_team(document: Document, stem: str) -> list[Record]:
    """The people in a file that holds several, as a table, bullets or headings. Nothing for one person's file."""
    title = title_section(document, stem)
    name = title.title if title else re.sub(r"[-_]", " ", stem).title()
    grouped = has(name, "people", "people_alone") or has(stem, "people", "people_alone") or stem.lower() == "index"
    own = [*document.properties.values, *(pair.label for pair in section_pairs(title or document.sections[0]))]
    if any(says(label, *ALIAS_LABELS, "role", "full_name") for label in own) and not title_kind(name):
        return []
    members = read_glossary(document, "person")
    named = [member for member in members if member.full_name]
    is_named = (people.leading_name(name) and not is_unspaced(name)) or people.is_given_name(name)
    if not is_named and _is_a_roster(title or document.sections[0], name, members):
        return members
    if is_named or (people.leading_name(name) and not grouped):
        named = [
            member
            for member in named
            if (member.form == "heading" and detail(member.details, "role")) or (title and member.line <= title.end)
        ]
    elif grouped and not named:
        return members
    elif len(named) == 1 and not grouped:  # the last of a team, or someone whom a profile mentions
        alone = sum(len(section_pairs(section)) for section in document.sections) == 1
        return named if named[0].form in ("row", "heading") or alone else []
    return _among(named, members, document) if len(named) > 1 or (named and grouped) else []


def _is_a_roster(opening: Section, title: str, members: list[Record]) -> bool:
    """Whether a file opens with a table of people and no fields, or with a list under a title like "the group chat"."""
    about = section_pairs(opening)
    if any(t.kind == "person" or (says(t.header[0], "name") and len(t.header) > 2) for t in tables(opening)):
        return bool(members) and not (about if is_unspaced(title) else any(pair.marked for pair in about))
    bullets = [m for m in members if m.form == "bullet" and m.line <= opening.end and not m.hinted]
    is_a_group = " " in title and (people.is_ordinary(title) or title.lower().startswith("the "))
    return is_a_group and len(bullets) == len(about) > 1


def _among(named: list[Record], members: list[Record], document: Document) -> list[Record]:
    """Those that stand as the surely named do: "Yoli" among names is a person, "Channel" above them is not."""
    starts = [section.line for section in document.sections]

    def standing(member: Record) -> tuple[str, int]:
        at = bisect_right(starts, member.line) - 1
        return member.form, document.sections[at].level if member.form == "heading" else at

    usual = set(map(standing, named))
    return [
        m
        for m in members
        if m.guess
        or people.is_given_name(m.name)
        or (standing(m) in usual and (m.form != "heading" or m.full_name or detail(m.details, "role")))
    ]


def read_profile(document: Document, stem: str, kind: str) -> Record:
    title = title_section(document, stem)
    record = Record(
        kind=kind,
        name="",
        meaning="",
        details={},
        form="profile",
        line=title.line if title else 1,
        end=document.sections[-1].end,
    )
    record.aliases = [plain(alias) for alias in document.properties.aliases]
    record.handle = stem
    _read_body(record, document, title)
    heading = title.title if title else next(iter(document.properties.get("title", "name")), "")
    heading = people.in_natural_order(heading) if kind == "person" else heading
    parts = _title_parts(heading)
    untitled = re.sub(r"[-_]", " ", stem).title() if stem.islower() else stem
    rest = _name_person(record, parts or [untitled]) if kind == "person" else _name_thing(record, parts or [untitled])
    remarks = [part for part in rest if not _is_alias(record, part, heading)]
    record.aliases = [*record.aliases, *(name for part in rest if part not in remarks for name in split_names(part))]
    record.written = heading
    if remarks and record.meaning:
        add_detail(record, "Title", ", ".join(remarks))
    record.meaning = record.meaning or ", ".join(remarks) or _opening(record, document)
    return record


def _title_parts(heading: str) -> list[str]:
    first, *others = _TITLE_PARTING.split(re.sub(r"^\[[^\]]{1,20}\] (?=\w)", "", heading[: LONGEST_NAME * 2]))  # [WIP]
    return [part for part in map(unquoted, [first, *map(without_also, others)]) if not is_placeholder(part)]


def _read_body(record: Record, document: Document, title: Section | None) -> None:
    properties = document.properties.values.items()
    about = [
        Pair(name, ", ".join(values), True, "row", 1, 1)
        for name, values in properties
        if values and name.lower() not in _BOOKKEEPING
    ]
    sections = []
    for section in document.sections:
        found = section_pairs(section)
        if section is title or not section.level:
            about += found
            continue
        if says(section.title, *ALIAS_LABELS):
            record.aliases = [
                *record.aliases,
                *(name for pair in found for name in alias_list(pair.label or pair.text)),
            ]
        about += [pair for pair in found if _is_own_field(pair, section, record.kind)]
        texts = [text for pair in found for text in (pair.text, *(child.text for child in pair.children))]
        sections.append((section.title, "; ".join(text for text in texts if not is_placeholder(text))))
    for label, text in sections:
        if says(label, "role", "meaning"):
            add_field(record, Pair(label, one_line(text, _LONGEST_SUMMARY), True, "row", 1, 1))
    describe(record, about)
    for label, text in sections:
        if text != record.details.get(label):
            add_detail(record, label, one_line(text, LONGEST_SECTION))


def _is_own_field(pair: Pair, section: Section, kind: str) -> bool:
    """Fields also stand under headings such as "Basics", but not under one about other people."""
    if section.level > 2 or title_kind(section.title) in ("person", "project"):
        return False
    return says(
        pair.label,
        "alias",
        "nickname",
        *(("role", "affiliation", "full_name") if kind == "person" else ("status", "codename", "file")),
    )


def _name_person(record: Record, parts: list[str]) -> list[str]:
    """Find the name among a title's parts, as in `CTO — Otto "Ace" Berg`. Returns the other parts."""
    in_stem = set(key_of(record.handle).split())
    names = {part: people.without_nickname(split_names(part)[0] if split_names(part) else part) for part in parts}
    best = max(
        parts,
        key=lambda part: (
            not has(part, "job"),
            people.is_full_name(names[part][0]) and not in_stem.isdisjoint(key_of(part).split()),
        ),
    )
    name, nicknames = names[best]
    stated = people.leading_name(detail(record.details, "full_name") or detail(record.details, "name"))
    record.name = stated or name
    record.full_name = (
        record.name
        if stated or people.is_full_name(name) or (" " in name and key_of(name) == key_of(record.handle))
        else ""
    )
    record.aliases = [*nicknames, *split_names(best)[1:], *record.aliases, *([name] if name != record.name else [])]
    return [part for part in parts if part != best]


def _name_thing(record: Record, parts: list[str]) -> list[str]:
    record.name, *rest = parts[1:] if len(parts) > 1 and says(parts[0], "project", "context") else parts
    return rest


def _is_alias(record: Record, part: str, heading: str) -> bool:
    """A title's parenthesis or quote holds another name, unless it reads as a job or a remark."""
    if record.name.isdigit() and part.istitle() and " " not in part:  # 2603 – Firehouse
        return True
    name = re.escape(part)
    bracketed = (
        re.search(
            rf"[(（](?:aka |formerly |\W?){name}\W?[)）]|(?:[(（]\w+ |[^\w ] ?)[\"“„«「] ?{name} ?[\"”“»」]", heading
        )
        is not None
    )
    return (
        bracketed and len(part.split()) <= 3 and not has(part, "job") and not part.islower() and not part[0].isdigit()
    )


def _opening(record: Record, document: Document) -> str:
    """Failing fields, the first thing that the file says about it."""
    sections = sorted(document.sections, key=lambda section: not says(section.title, "background"))
    texts = (
        pair.text
        for section in sections
        if not has(section.title, "projects")
        for pair in section_pairs(section)
        if not pair.key or not (is_label(pair.label) or (pair.marked and section.level > 1))
    )
    return one_line(next((text for text in texts if not is_placeholder(text)), ""), _LONGEST_SUMMARY)
