"""Entries that stand under a heading of their own: `### Cold list`, and the vault's owner under `## Me`."""

import re
from collections import Counter
from itertools import pairwise, takewhile

from vault_memory.language import people
from vault_memory.language.everyday import is_phrase
from vault_memory.language.vocabulary import asks, has, is_label, opens_with, says
from vault_memory.markdown.read.fields import add_detail, describe, detail
from vault_memory.markdown.read.kinds import section_kind, title_kind
from vault_memory.markdown.read.records import (
    blank_record,
    is_italic,
    named,
    split_names,
    without_also,
    without_block_id,
)
from vault_memory.markdown.read.remarks import is_field_label
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import Pair, is_decoration, is_shorthand, pairs, split_pair
from vault_memory.model import Record

_NUMBERING = re.compile(r"^\d+[.)]\s")
_POINTER_OR_IMPORT = re.compile(r"→|@\S+\.md\b")
_INDEX_LETTERS = re.compile(r"(?:[^\W\d_]|#|0)(?: ?[-–] ?\w)?")  # A, D–F, 0-9
_LEAD_IN = re.compile(r"[^.]{0,80}[:：]")
_LONGEST_OTHER_NAME = 4  # words
_INTRODUCTION = re.compile(r"^(I am|I['’]m|My name is) ")
_FIRST_NAME = re.compile(r"(\w+)(?:[,:(]| [—–(-]|\.?$)")


class Outline:
    """What each of a document's headings is, judging by those under it and beside it."""

    def __init__(self, document: Document, about: list[list[Pair]]) -> None:
        titles = Counter(section.title for section in document.sections if section.level > 3)
        self._parts = {id(s) for s in document.sections if _is_a_part(s, comes_again=titles[s.title] > 1)}
        self._parents = {id(s.parent) for s in document.sections if _makes_a_parent(s) and not self.is_a_part(s)}
        self._prose: Counter[tuple[int, int]] = Counter()  # how many of each set of siblings have only running text
        self._lists: Counter[tuple[int, int]] = Counter()
        for section, found in zip(document.sections, about, strict=True):
            if section.blocks and not is_label(section.title) and not title_kind(section.title):
                counter = (
                    self._prose
                    if _is_running_text(section, found) and not self.has_subsections(section)
                    else self._lists
                )
                counter[id(section.parent), section.level] += 1
        self._leaves_over_parents = Counter[int]()  # among the subsections of each section
        for section in document.sections:
            self._leaves_over_parents[id(section.parent)] += -1 if self.has_subsections(section) else 1

    def is_a_part(self, section: Section) -> bool:
        """Whether it says more of the project or person above it, as `#### Risks` does."""
        return id(section) in self._parts

    def has_subsections(self, section: Section) -> bool:
        """Whether it has any but those that label a field, such as `#### Example`."""
        return id(section) in self._parents

    def is_among_terms(self, section: Section) -> bool:
        """Whether the headings beside it mostly stand over running text, as in a glossary with a heading a term."""
        siblings = id(section.parent), section.level
        return self._prose[siblings] > max(self._lists[siblings], 1)

    def only_groups(self, section: Section) -> bool:
        """Whether it is there for its subsections. Among entries, one with text of its own is one more entry."""
        if not self.has_subsections(section):
            return False
        return section.level < 3 or not section.blocks or self._leaves_over_parents[id(section.parent)] < 0


def _is_a_part(section: Section, *, comes_again: bool) -> bool:
    above = section.parent
    if not above or above.level < 3 or title_kind(above.title) or title_kind(section.title):
        return False
    if section_kind(above) not in ("project", "person"):
        return False
    opens_with_a_list = any(pair.form == "bullet" and not is_label(pair.label) for pair in pairs(section.blocks)[:1])
    may_be_one = bool(above.blocks) and (comes_again or opens_with_a_list)
    return says(section.title, "part") or (may_be_one and is_phrase(section.title))


def _makes_a_parent(section: Section) -> bool:
    """Whether it is a part of the section above it, rather than a field of it or a list such as `## Acronyms`."""
    return not is_label(section.title) and not (section.level == 2 and title_kind(section.title))


def _is_running_text(section: Section, about: list[Pair]) -> bool:
    """Whether a section opens with prose, and has no table and no list of entries."""
    has_entries = any(pair.marked and pair.value and not is_label(pair.label) for pair in about[1:])
    return opens_with_prose(about) and not has_entries and all(block.kind != "table" for block in section.blocks)


def opens_with_prose(about: list[Pair]) -> bool:
    """Whether the first thing said is a paragraph that is no entry and leads up to no list."""
    if not about or about[0].form not in ("paragraph", "prose") or _LEAD_IN.fullmatch(about[0].text):
        return False
    return not about[0].key or is_decoration(about[0].markdown) or _opens_a_sentence(about[0])


def _opens_a_sentence(pair: Pair) -> bool:
    is_named = pair.marked and bool(pair.label)
    return is_named and pair.form == "prose" and pair.text.partition(pair.label)[2][1:2].islower()


def is_about_the_file(section: Section) -> bool:
    """Whether a heading such as "How to use this" or "Overview" speaks of the glossary, and names nothing in it."""
    return asks(section.title) or (section.level < 3 and says(section.title, "background", "remark", "context"))


def names_one_thing(section: Section, kind: str, about: list[Pair], listed: list[Record]) -> bool:
    """Whether a heading is an entry, rather than a group of the entries that are `listed` under it."""
    if kind == "person":
        return _names_one_person(section, about, listed)
    if not about or (kind == "term" and _is_a_group_of_terms(section, about, listed)):
        return False
    if _opens_with_its_meaning(about) or _has_text_then_fields(about):
        return True
    return not _has_entries_of_its_own(section, about, listed)


def _has_entries_of_its_own(section: Section, about: list[Pair], listed: list[Record]) -> bool:
    """Whether what is `listed` under a heading is a list of entries, and not a part of what the heading means."""
    if section.level > 2 and not about[0].key and not about[0].text.endswith(":") and about[0].form == "bullet":
        return not all(record.hinted for record in listed)
    firm = [record for record in listed if not record.hinted or record.form == "bullet"]
    opens_with_text = about[0].form == "paragraph" or _opens_a_sentence(about[0])
    return bool(firm) and not (len(listed) == 1 and opens_with_text)


def _is_a_group_of_terms(section: Section, about: list[Pair], listed: list[Record]) -> bool:
    """Whether it is a letter of an index, holds an empty table, or holds nothing but links or plain entries."""
    if listed and _INDEX_LETTERS.fullmatch(section.title):
        return True
    if section.level < 3 and any(block.kind == "table" for block in section.blocks) and about[0].form != "row":
        return True
    return all(pair.marked and not pair.value and pair.form == "bullet" for pair in about) or _are_plain_entries(
        about, listed
    )


def _are_plain_entries(about: list[Pair], listed: list[Record]) -> bool:
    """Whether lines such as `PO - purchase order` are entries, and not the first sentence of a meaning."""
    said = [pair for pair in about if pair.value]
    if not listed or not said or said[0].marked:
        return False
    return is_shorthand(said[0].label) or len(listed) == len(said) > 1


def terms_under_a_term(about: list[Pair]) -> list[Pair]:
    """What may be further entries under a term's heading: pairs that markup or shorthand sets off from its text."""
    if _opens_with_its_meaning(about):  # then its other bold words label fields too
        return [pair for pair in about if pair.marked and not _is_written_as_a_label(pair)]
    has_plain_entries = (
        sum(pair.form == "paragraph" and not pair.marked and is_shorthand(pair.label) for pair in about) > 1
    )
    further = [pair for pair in about if pair.form != "prose"]
    return further if has_plain_entries else [pair for pair in further if pair.marked or is_shorthand(pair.label)]


def _opens_with_its_meaning(about: list[Pair]) -> bool:
    """Whether the first thing under a heading is a field such as `**Definition:**`."""
    return about[0].has_colon and says(about[0].label, "meaning")


def _has_text_then_fields(about: list[Pair]) -> bool:
    """Whether a paragraph is followed by a field such as `**Why it matters:**`, which no group's introduction is."""
    if len(about) < 2 or not opens_with_prose(about):
        return False
    return about[1].has_colon and is_field_label(about[1]) and not says(about[1].label, "remark")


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


def _is_written_as_a_label(pair: Pair) -> bool:
    return pair.has_colon and pair.label[:1].isupper() and not is_shorthand(pair.label)


def read_heading(section: Section, kind: str, about: list[Pair], *, shared: bool) -> list[Record]:
    """The entry that a heading names, if anything is said of it. If `shared`, other entries stand on its lines."""
    title = _NUMBERING.sub("", section.markup)
    key, value, _ = split_pair(title)
    if not key or value.isdigit():  # Error: 403
        key, value = title, ""
    record = blank_record(kind, "prose" if shared else "heading", section.line, own_end(section))
    record.meaning = plain(value)
    record.hinted = kind == "term" and section.level < 3
    about = [pair for pair in about if pair.line <= record.end]
    start = meaning_start(about, kind)
    if start and _is_a_subtitle(about[start - 1]):
        _take_subtitle(record, about[start - 1].text)
    describe(record, [pair for pair in about[start:] if not is_decoration(pair.markdown)])
    record.meaning = without_block_id(record.meaning or next(iter(record.details.values()), ""))
    if not record.meaning:
        return []
    return named(key, record, full_name=detail(record.details, "name", "full_name"))


def meaning_start(about: list[Pair], kind: str) -> int:
    """How many of the pairs under a heading come before its meaning: lines of tags or images, and a term's subtitle."""
    start = len(list(takewhile(lambda pair: is_decoration(pair.markdown), about)))
    has_a_subtitle = kind == "term" and len(about) > start + 1 and _is_a_subtitle(about[start])
    return start + 1 if has_a_subtitle else start


def _is_a_subtitle(pair: Pair) -> bool:
    """Whether it is a line of a few words in italics, such as `*salt circuit, SC*`."""
    if not is_italic(pair.markdown) or pair.form != "paragraph" or re.search(r"[:\d]|\w{5}\.$", pair.text):
        return False
    return all(len(name.split()) <= _LONGEST_OTHER_NAME for name in split_names(pair.text))


def _take_subtitle(record: Record, text: str) -> None:
    add_detail(record, "Subtitle", text)
    if not opens_with(text, "remark"):
        names = map(without_also, split_names(text.strip("()")))
        record.aliases = [name for name in names if not says(name, "word_class")]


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
