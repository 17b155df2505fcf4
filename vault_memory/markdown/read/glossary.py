"""Files that list many entries: the glossary, CLAUDE.md, context, a team."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from vault_memory.language import people
from vault_memory.language.vocabulary import ends_with, has, is_label, is_placeholder, says
from vault_memory.language.words import is_unspaced, key_of
from vault_memory.markdown.read.fields import describe, detail, section_pairs
from vault_memory.markdown.read.records import named, settle_parentheses
from vault_memory.markdown.read.tables import Table, read_table, tables
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.inline import own_links, plain
from vault_memory.markdown.syntax.pairs import Pair, split_pair
from vault_memory.model import Record

_GROUPS = {"term": "terms", "project": "projects", "person": "people"}
KINDS = tuple(_GROUPS)
_NO_DEFINITION = re.compile(r"(?i)\d{4}-\d\d-\d\d\n|.*\nwhat(?: does|'s| is) (?:this|that|it)\b")  # a log; a question
_POINTER = re.compile(r"memory/(people|projects|glossary)")


def title_kind(title: str) -> str:
    """What a heading says that it holds: term, project, person, preferences, me, or nothing."""
    for kind in ("me", "preferences"):
        if says(title, kind):
            return kind
    kinds = [kind for kind, group in _GROUPS.items() if has(title, group) or says(title, f"{group}_alone")]
    if is_unspaced(title[-1:]) and ends_with(title, "projects_alone"):  # no plural to go by, but the noun comes last
        return "project"
    if len(kinds) > 1:
        return "project" if "term" not in kinds and has(title, "nickname") else "term"
    return kinds[0] if kinds else "preferences" if has(title, "preferences") else ""


def section_kind(section: Section) -> str:
    """Its own kind, or that of a heading above it. A file's title only counts if it says nothing else."""
    at: Section | None = section
    while at:
        kind = title_kind(at.title)
        if kind and (
            at.level > 1 or says(at.title, kind, *_GROUPS.values(), *(f"{g}_alone" for g in _GROUPS.values()))
        ):
            return kind
        at = at.parent
    return _pointed_kind(section)


def _pointed_kind(section: Section) -> str:
    """Under any heading, `→ More: memory/people/` says whom the rows above it are a part of."""
    last = section.blocks[-1].lines if len(section.blocks) > 1 and section.level > 1 else []
    places = {place for line in last if line.startswith("→") for place in _POINTER.findall(line)}
    return "person" if "people" in places else "project" if "projects" in places else "term" if places else ""


def table_kind(table: Table, section: Section, default: str) -> str:
    """What a table's rows are, or nothing if they are not memory."""
    above = section_kind(section)
    if above == "project" and says(table.header[0], "nickname"):
        return above
    if table.kind in ("person", "project") or above not in KINDS:
        return table.kind or default
    return above if default or not says(table.header[0], "not_memory") else ""


def read_glossary(document: Document, default: str, *, marked_only: bool = False) -> list[Record]:
    """Read every entry. Outside memory headings they are of the `default` kind; without one, there are none."""
    about = [section_pairs(section) for section in document.sections]
    labels = Counter(label for found in about for label in {pair.label for pair in found if pair.key})
    groups = _groups(document)
    repeated = {label for label, count in labels.items() if count > 2 or (count == 2 and len(labels) <= 6)}
    records: list[Record] = []
    for section, found in zip(document.sections, about, strict=True):
        kind = section_kind(section)
        if kind == "me":
            records += _owner(found)
            continue
        kind = kind if kind in KINDS else "" if kind else default
        titled = kind and section.level > 1 and not title_kind(section.title) and not is_label(section.title)
        fields = {pair.line for pair in found if pair.form == "row"}
        rows = [
            record
            for table in tables(section)
            if (table_is := table_kind(table, section, default)) and not (titled and fields & table.rows.keys())
            for record in read_table(table, table_is)
        ]
        loose = [pair for pair in found if pair.form != "row" and not (titled and _is_field(pair, repeated))]
        listed = [r for pair in loose if kind and (pair.marked or not marked_only) for r in _read_pair(pair, kind)]
        if titled and not rows and not groups.get(id(section)) and _names_one_thing(section, kind, found, listed):
            end = _own_end(section)
            shared = id(section) in groups or (kind == "term" and any(record.line <= end for record in listed))
            records += _read_heading(section, kind, [pair for pair in found if pair.line <= end], end, shared=shared)
            listed = listed if kind == "term" else []
        elif titled and kind == "term" and listed:  # in a group of terms, **Owner** is one more
            alike = (pair for pair in found if pair.marked and pair.form != "row" and pair.label not in repeated)
            listed += [record for pair in alike if is_label(pair.label) for record in _read_pair(pair, kind)]
        records += sorted(rows + listed, key=lambda record: record.line)
    _trust_the_usual_form(records)
    settle_parentheses(records)
    return records


def _groups(document: Document) -> dict[int, bool]:
    """For each section with subsections, whether it only groups them. Among entries, one with text is one more."""
    parents = {id(section.parent) for section in document.sections if not is_label(section.title)}
    leaves = Counter[int]()
    for section in document.sections:
        leaves[id(section.parent)] += -1 if id(section) in parents else 1
    return {
        id(s): s.level < 3 or not s.blocks or leaves[id(s.parent)] < 0 for s in document.sections if id(s) in parents
    }


def _own_end(section: Section) -> int:
    """An entry under a heading ends before a rule, a pointer or an import: what follows is the file's."""
    for last, block in pairwise(section.blocks):
        if block.ruled_off or re.match(r"→|@\S+\.md\b", block.text):
            return last.end
    return section.end


def _is_field(pair: Pair, repeated: set[str]) -> bool:
    return is_label(pair.label) or pair.label in repeated


def _read_pair(pair: Pair, kind: str) -> Iterator[Record]:
    key, value = pair.key, plain(pair.value)
    if not key and kind == "person" and pair.form == "bullet" and (name := people.leading_name(value)):
        key, value = name, value.partition(name)[2].strip(" ,()")
    nested = [child for child in pair.children if child.marked and not is_label(child.label)]
    is_remark = says(plain(key), "remark") or (is_label(plain(key)) and (kind != "term" or not pair.marked))
    is_remark |= not pair.marked and bool(_NO_DEFINITION.match(f"{key}\n{value}"))
    if key and not is_remark and not (nested and not value) and not title_kind(plain(key)[:20] * (not value)):
        record = Record(
            kind=kind,
            name="",
            meaning="" if is_placeholder(value) else value,
            details={},
            form=pair.form,
            line=pair.line,
            end=pair.end,
        )
        record.hinted = not pair.marked
        if kind == "person" and people.is_ordinary(plain(key)) and not people.leading_name(value):
            record.hinted, record.form = True, "prose"  # "**Reviews**: two approvals" under Team is an instruction
        if nested:
            record.form = "prose"
        if pair.children:
            describe(record, pair.children)
        if kind != "term":
            record.links = [link for link in own_links(pair.value) if re.search(r"(people|projects)/", link)][:1]
        if record.meaning or (kind != "term" and (pair.form == "bullet" or record.details)):
            yield from named(key, record)
    if not (key and value and kind != "term"):
        for child in nested if key else pair.children:
            yield from _read_pair(child, kind)


def _names_one_thing(section: Section, kind: str, about: list[Pair], listed: list[Record]) -> bool:
    """Whether a heading is an entry, such as `### Cold list`, rather than a group of them."""
    if kind == "person":
        if people.leading_name(section.title):
            return len(listed) < len(about) or not any(record.full_name or record.guess for record in listed)
        return not listed and not has(split_pair(section.markup)[0] or section.title.partition("(")[0], "job")
    firm = [record for record in listed if not record.hinted or record.form == "bullet"]
    return bool(about) and (not firm or (len(listed) == 1 and about[0].form == "paragraph"))


def _read_heading(section: Section, kind: str, about: list[Pair], end: int, *, shared: bool) -> list[Record]:
    key, value, _ = split_pair(re.sub(r"^\d+[.)]\s", "", section.markup))
    record = Record(
        kind=kind,
        name="",
        meaning=plain(value) if key else "",
        details={},
        form="prose" if shared else "heading",
        line=section.line,
        end=end,
    )
    record.hinted = kind == "term" and section.level < 3
    describe(record, about)
    record.meaning = record.meaning or next(iter(record.details.values()), "")
    if not record.meaning:
        return []
    return named(key or value, record, full_name=detail(record.details, "name", "full_name"))


def _trust_the_usual_form(records: list[Record]) -> None:
    """A plain bullet beside tables is likely a remark; in a file of plain bullets it is a definition."""
    hinted = Counter(record.form for record in records if record.hinted)
    firm = {key_of(record.name) for record in records if not record.hinted}
    for record in records:
        if record.hinted and hinted[record.form] * 2 > len(records) and key_of(record.name) not in firm:
            record.hinted = False


def _owner(about: list[Pair]) -> list[Record]:
    if not about:
        return []
    record = Record(
        kind="person", name="", meaning="", details={}, form="prose", line=about[0].line, end=about[-1].end, owner=True
    )
    describe(record, about)
    opening = detail(record.details, "name", "full_name") or re.sub(r"^(I am|I['’]m|My name is) ", "", about[0].text)
    first_name = re.match(r"(\w+)(?:[,:(]| [—–(-]|\.?$)", opening)
    name = people.leading_name(opening) or (first_name[1] if first_name and not is_label(first_name[1]) else "")
    record.meaning = record.meaning or about[0].text
    return named(name, record) if name and not name.islower() and not has(name, "job") else []
