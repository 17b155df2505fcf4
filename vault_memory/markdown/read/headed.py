"""Entries that stand under a heading of their own: `### Cold list`, and the vault's owner under `## Me`."""

import re
from collections import Counter
from itertools import pairwise

from vault_memory.language import people
from vault_memory.language.vocabulary import has, is_label
from vault_memory.markdown.read.fields import describe, detail
from vault_memory.markdown.read.records import blank_record, named
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import Pair, split_pair
from vault_memory.model import Record

_NUMBERING = re.compile(r"^\d+[.)]\s")
_POINTER_OR_IMPORT = re.compile(r"→|@\S+\.md\b")
_INTRODUCTION = re.compile(r"^(I am|I['’]m|My name is) ")
_FIRST_NAME = re.compile(r"(\w+)(?:[,:(]| [—–(-]|\.?$)")


class Outline:
    """Which of a document's headings have others under them, and which of those only group them."""

    def __init__(self, document: Document) -> None:
        self._parents = {id(section.parent) for section in document.sections if not is_label(section.title)}
        self._leaves_over_parents = Counter[int]()  # among the subsections of each section
        for section in document.sections:
            self._leaves_over_parents[id(section.parent)] += -1 if self.has_subsections(section) else 1

    def has_subsections(self, section: Section) -> bool:
        """Whether it has any but those that label a field, such as `#### Example`."""
        return id(section) in self._parents

    def only_groups(self, section: Section) -> bool:
        """Whether it is there for its subsections. Among entries, one with text of its own is one more entry."""
        if not self.has_subsections(section):
            return False
        return section.level < 3 or not section.blocks or self._leaves_over_parents[id(section.parent)] < 0


def names_one_thing(section: Section, kind: str, about: list[Pair], listed: list[Record]) -> bool:
    """Whether a heading is an entry, rather than a group of the entries that are `listed` under it."""
    if kind == "person":
        return _names_one_person(section, about, listed)
    firm = [record for record in listed if not record.hinted or record.form == "bullet"]
    return bool(about) and (not firm or (len(listed) == 1 and about[0].form == "paragraph"))


def _names_one_person(section: Section, about: list[Pair], listed: list[Record]) -> bool:
    if people.leading_name(section.title):
        return len(listed) < len(about) or not any(record.full_name or record.guess for record in listed)
    return not listed and not has(split_pair(section.markup)[0] or section.title.partition("(")[0], "job")


def own_end(section: Section) -> int:
    """The last line of the entry under a heading. What follows a rule, a pointer or an import is the file's."""
    for last, block in pairwise(section.blocks):
        if block.ruled_off or _POINTER_OR_IMPORT.match(block.text):
            return last.end
    return section.end


def read_heading(section: Section, kind: str, about: list[Pair], *, shared: bool) -> list[Record]:
    """The entry that a heading names, if anything is said of it. If `shared`, other entries stand on its lines."""
    key, value, _ = split_pair(_NUMBERING.sub("", section.markup))
    record = blank_record(kind, "prose" if shared else "heading", section.line, own_end(section))
    record.meaning = plain(value) if key else ""
    record.hinted = kind == "term" and section.level < 3
    describe(record, [pair for pair in about if pair.line <= record.end])
    record.meaning = record.meaning or next(iter(record.details.values()), "")
    if not record.meaning:
        return []
    return named(key or value, record, full_name=detail(record.details, "name", "full_name"))


def read_owner(about: list[Pair]) -> list[Record]:
    """The vault's own user, if what stands under "Me" gives a name."""
    if not about:
        return []
    record = blank_record("person", "prose", about[0].line, about[-1].end)
    record.owner = True
    describe(record, about)
    record.meaning = record.meaning or about[0].text
    name = _opening_name(detail(record.details, "name", "full_name") or _INTRODUCTION.sub("", about[0].text))
    return named(name, record) if name and not name.islower() and not has(name, "job") else []


def _opening_name(text: str) -> str:
    """The full name or lone first name with which a text opens, or nothing."""
    first_name = _FIRST_NAME.match(text)
    return people.leading_name(text) or (first_name[1] if first_name and not is_label(first_name[1]) else "")
