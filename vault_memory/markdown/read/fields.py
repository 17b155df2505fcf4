"""What a profile, or a heading that names one thing, says about it: labelled fields and running text."""

import re
from collections import Counter
from collections.abc import Iterator

from vault_memory.language.vocabulary import (
    STATUSES,
    gives_names,
    has,
    is_a_relation,
    is_label,
    is_placeholder,
    is_someone_else,
    says,
)
from vault_memory.language.words import key_of
from vault_memory.markdown.read.records import alias_list
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.field_labels import labels_over_fields
from vault_memory.markdown.syntax.inline import links, plain
from vault_memory.markdown.syntax.pairs import Pair, pairs
from vault_memory.model import Record

OVER_OWN_FIELDS = ("basics", "background", "meaning", "role", "affiliation", "contact", "status")
OTHER_AFFILIATIONS = ("companies", "faction", "client", "team", "department")  # after the vocabulary's own
_STATUS_IN_A_SUMMARY = re.compile(r"\bstatus: *([^.;)]+)", re.I)
_CLOSING_STATUS = re.compile(rf"[ ,;(]*{_STATUS_IN_A_SUMMARY.pattern}\)?\.?$", re.I)


def section_pairs(section: Section) -> list[Pair]:
    """A section's bullets and paragraphs, and the rows of its `Field | Value` tables."""
    return sorted([*pairs(section.blocks), *_table_fields(section)], key=lambda pair: pair.line)


def _table_fields(section: Section) -> Iterator[Pair]:
    for table in tables(section):
        rows = {line: row for line, row in table.rows.items() if len(row) == 2}
        is_a_list = table.kind or _names_a_column(table.header[-1])
        if not is_a_list and sum(is_label(plain(row[0])) for row in rows.values()) * 3 > len(rows):
            yield from (Pair(row[0].strip(" *:"), row[1], True, "row", line, line) for line, row in rows.items())


def _names_a_column(header: str) -> bool:
    """As the second of `Role | Company` or `Task | Owner` does, and that of `Field | Value` does not."""
    return says(header, "field", "affiliation", "role", "date") or key_of(header) in ("year", "years", "when")


def foreign_labels(section: Section, name: str) -> dict[int, str]:
    """By line, the label over a field, if that may make it another's: not "Contact", nor the name of the page."""
    labels = ((line, plain(label)) for line, label in labels_over_fields(section).items() if label)
    foreign = {line: label for line, label in labels if is_someone_else(label) or not _is_own(label, name)}
    return dict.fromkeys(_in_a_series(section), "One of several") | foreign


def _in_a_series(section: Section) -> list[int]:
    """The lines of the fields that come again and again, as Company, Role and Years do in a history of jobs."""
    found = [pair for pair in pairs(section.blocks) if pair.key and pair.value]
    repeated = {label for label, count in Counter(pair.label for pair in found).items() if count > 1}
    is_a_series = len(repeated) > 1 and any(says(label, "role", "affiliation", "status") for label in repeated)
    return [pair.line for pair in found if pair.label in repeated] if is_a_series else []


def _is_own(label: str, name: str) -> bool:
    return says(label, *OVER_OWN_FIELDS, "remark") or key_of(label) == key_of(name)


def value_of(pair: Pair) -> str:
    """A field's text, with that of the bullets under it."""
    texts = [plain(pair.value[:-1] if pair.is_bracketed else pair.value), *(child.text for child in pair.children)]
    return "; ".join(text for text in texts if not is_placeholder(text))


def add_detail(record: Record, label: str, value: str) -> None:
    if value:
        record.details[label] = f"{record.details[label]}; {value}" if label in record.details else value


def status_of(record: Record) -> str:
    """From its field, or from the summary on its line of projects.md."""
    return detail(record.details, "status") or (labelled_status(record.meaning) if record.tier == "note" else "")


def labelled_status(meaning: str) -> str:
    """As "Radio upgrade. Status: active" has one."""
    inline = _STATUS_IN_A_SUMMARY.search(meaning)
    return inline[1].strip() if inline else ""


def status_among_clauses(meaning: str) -> str:
    """As "Radio upgrade, active" has one."""
    _, *clauses = re.split(r"[,;] | [—–·(]", meaning[:300].rstrip(".)"))
    return next((text.strip() for text in clauses if says(text, *STATUSES)), "")


def stated(record: Record, group: str) -> str:
    """A record's role, affiliation, contact or status."""
    return status_of(record) if group == "status" else detail(record.details, group)


def without_status(meaning: str, status: str) -> str:
    """A project's meaning, less a status that it ends on or consists of, which will not hold for long."""
    return "" if meaning == status else _CLOSING_STATUS.sub("", meaning)


def describe(record: Record, about: list[Pair]) -> None:
    """Take a record's details, aliases and meaning from what stands under its name."""
    texts = [record.meaning] if record.meaning else []
    for pair in about:
        awaits_definition = record.kind == "term" and not texts and not detail(record.details, "meaning")
        if _is_field(pair, awaits_definition=awaits_definition):
            add_field(record, pair)
        elif not is_placeholder(pair.text):
            texts.append("; ".join([pair.text, *(child.text for child in pair.children)]))
    record.meaning, notes = _meaning_and_notes(record, texts)
    add_detail(record, "Notes", "; ".join(notes))


def _is_field(pair: Pair, *, awaits_definition: bool) -> bool:
    """Whether a pair is a labelled field. A term's definition may itself open with bold words."""
    if not pair.key:
        return False
    return is_label(pair.label) or (pair.marked and bool(pair.value) and not awaits_definition)


def _meaning_and_notes(record: Record, texts: list[str]) -> tuple[str, list[str]]:
    """The meaning, from the record's fields and the first of its running texts, and the texts that are left."""
    summary = _summary(record)
    if not texts:
        return summary, []
    if record.kind == "term" or not summary:
        return texts[0], texts[1:]
    if record.form == "profile":
        return summary, texts
    return f"{texts[0]}; {summary}", texts[1:]


def add_field(record: Record, pair: Pair) -> None:
    value = value_of(pair)
    add_detail(record, pair.label, value)
    if gives_names(pair.label) and not has(pair.label, "contact", "field"):
        record.aliases = [*record.aliases, *alias_list(value)]
    elif says(pair.label, "file") and record.kind == "project":
        record.links = [*record.links, *links(pair.value)]


def detail(details: dict[str, str], *groups: str) -> str:
    """The first detail whose label is in one of the vocabulary's groups."""
    return next((value for label, value in details.items() if says(label, *groups)), "")


def _summary(record: Record) -> str:
    """What the fields say that it is: a person's role and organisation, or a description."""
    if record.kind != "person":
        return detail(record.details, "meaning")
    relations = (f"{label}: {value}" for label, value in record.details.items() if is_a_relation(label))
    parts = [detail(record.details, "role") or next(relations, ""), detail(record.details, "affiliation")]
    return ", ".join(part for part in parts if part)
