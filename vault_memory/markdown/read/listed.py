"""Entries that stand in a bullet or a paragraph."""

import re
from collections.abc import Iterator

from vault_memory.language import people
from vault_memory.language.vocabulary import is_label, is_placeholder, says
from vault_memory.markdown.read.fields import describe
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.records import blank_record, named
from vault_memory.markdown.syntax.inline import own_links, plain
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.model import Record

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_QUESTION = re.compile(r"what(?: does|'s| is) (?:this|that|it)\b", re.I)
_PROFILE_FOLDER = re.compile(r"(people|projects)/")
_HEADING_START = 20  # characters of a key that are searched for a word such as "People"


def read_pair(pair: Pair, kind: str) -> Iterator[Record]:
    """The entries in a bullet or paragraph, and in the bullets under it."""
    key, value = _key_and_value(pair, kind)
    nested = [child for child in pair.children if child.marked and not is_label(child.label)]
    if key and not _only_groups(key, value, nested) and not _is_remark(pair, plain(key), value, kind):
        record = _record(pair, plain(key), value, kind)
        if nested:
            record.form = "prose"
        if record.meaning or _needs_no_meaning(pair, record):
            yield from named(key, record)
    if kind == "term" or not (key and value):  # else what stands under a person or project is about them
        for child in nested if key else pair.children:
            yield from read_pair(child, kind)


def _key_and_value(pair: Pair, kind: str) -> tuple[str, str]:
    """The key as Markdown, and the value as text. A person's bullet needs no separator after the name."""
    value = plain(pair.value)
    if not pair.key and kind == "person" and pair.form == "bullet" and (name := people.leading_name(value)):
        return name, value.partition(name)[2].strip(" ,()")
    return pair.key, value


def _only_groups(key: str, value: str, nested: list[Pair]) -> bool:
    """Whether a key serves as a heading for the entries under it."""
    return not value and bool(nested or title_kind(plain(key)[:_HEADING_START]))


def _is_remark(pair: Pair, name: str, value: str, kind: str) -> bool:
    """Whether it only looks like an entry: a tip, a field, a line of a log, an open question."""
    if says(name, "remark"):
        return True
    if pair.marked:
        return kind != "term" and is_label(name)
    return is_label(name) or bool(_DATE.fullmatch(name) or _QUESTION.match(value))


def _record(pair: Pair, name: str, value: str, kind: str) -> Record:
    """A pair's record, with all but its names."""
    record = blank_record(kind, pair.form, pair.line, pair.end)
    record.meaning = "" if is_placeholder(value) else value
    record.hinted = not pair.marked
    if kind == "person" and people.is_ordinary(name) and not people.leading_name(value):
        record.hinted, record.form = True, "prose"  # "**Reviews**: two approvals" under Team is an instruction
    if pair.children:
        describe(record, pair.children)
    if kind != "term":
        record.links = [link for link in own_links(pair.value) if _PROFILE_FOLDER.search(link)][:1]
    return record


def _needs_no_meaning(pair: Pair, record: Record) -> bool:
    """Whether a name alone makes the entry, as in a list of people or projects."""
    return record.kind != "term" and (pair.form == "bullet" or bool(record.details))
