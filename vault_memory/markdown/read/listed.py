"""Entries that stand in a bullet or a paragraph."""

import re
from collections.abc import Iterator

from vault_memory.language import people
from vault_memory.language.vocabulary import is_placeholder
from vault_memory.markdown.read.fields import describe
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.records import blank_record, named, without_block_id
from vault_memory.markdown.read.remarks import is_field_label, is_remark
from vault_memory.markdown.read.stacked import from_outline, nested
from vault_memory.markdown.syntax.inline import own_links, plain
from vault_memory.markdown.syntax.pairs import Pair, is_shorthand
from vault_memory.model import Record

_DEEPEST = 6  # levels of an outline that are searched for entries
_PROFILE_FOLDER = re.compile(r"(people|projects)/")
_HEADING_START = 20  # characters of a key that are searched for a word such as "People"


def read_pair(pair: Pair, kind: str, depth: int = 1) -> Iterator[Record]:
    """The entries in a bullet or paragraph, and in the bullets under it."""
    key, value = _key_and_value(pair, kind)
    inner = _inner_pairs(pair, kind, has_key=bool(key)) if depth < _DEEPEST else []
    if key and not _only_groups(pair, key, value, inner) and not is_remark(pair, plain(key), kind):
        record = _record(pair, plain(key), value, kind)
        if inner:
            record.form = "prose"
        if record.meaning or _needs_no_meaning(pair, record):
            yield from named(key, record)
    if kind == "term" or not (key and value):  # else what stands under a person or project is about them
        for child in inner:
            yield from read_pair(child, kind, depth + 1)


def _inner_pairs(pair: Pair, kind: str, *, has_key: bool) -> list[Pair]:
    """What may be entries among the bullets under a pair. Under a key, that takes markup or shorthand."""
    children = nested(pair.children)
    if kind == "term":
        children = list(map(from_outline, children))
    if not has_key:
        return [child for child in children if child.marked or child.form == "bullet"]
    return [child for child in children if _stands_out(child) or any(map(_stands_out, child.children))]


def _stands_out(child: Pair) -> bool:
    return (child.marked or is_shorthand(child.label)) and not is_field_label(child)


def _key_and_value(pair: Pair, kind: str) -> tuple[str, str]:
    """The key as Markdown, and the value as text. A person's bullet needs no separator after the name."""
    value = without_block_id(plain(pair.value))
    if not pair.key and kind == "person" and pair.form == "bullet" and (name := people.leading_name(value)):
        return name, value.partition(name)[2].strip(" ,()")
    return pair.key, value


def _only_groups(pair: Pair, key: str, value: str, inner: list[Pair]) -> bool:
    """Whether a key serves as a heading for the entries under it, rather than having its meaning there."""
    if value:
        return False
    opens_with_an_entry = bool(inner) and inner[0].line == pair.children[0].line
    return opens_with_an_entry or bool(title_kind(plain(key)[:_HEADING_START]))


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
