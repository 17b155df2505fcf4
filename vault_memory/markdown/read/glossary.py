"""Files that list many entries: the glossary, CLAUDE.md, context, a team."""

from collections import Counter

from vault_memory.language.vocabulary import is_label, says
from vault_memory.language.words import key_of
from vault_memory.markdown.read import headed
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.read.kinds import KINDS, section_kind, table_kind, title_kind
from vault_memory.markdown.read.listed import read_pair
from vault_memory.markdown.read.records import settle_parentheses
from vault_memory.markdown.read.remarks import introduction, is_field_label
from vault_memory.markdown.read.stacked import defines_in_callouts, with_stacked_terms
from vault_memory.markdown.read.table_rows import read_table
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.pairs import Pair, is_shorthand
from vault_memory.model import Record

__all__ = ["KINDS", "read_glossary", "section_kind", "table_kind", "title_kind"]

_FEW_KEYS = 6  # in a file with no more different keys, one that stands under two headings is a field


def read_glossary(document: Document, default: str, *, marked_only: bool = False) -> list[Record]:
    """Every entry. Outside memory headings they are of the `default` kind; without one, there are none."""
    about = [section_pairs(section) for section in document.sections]
    reader = _SectionReader(document, about, default, marked_only)
    records: list[Record] = []
    for section, found in zip(document.sections, about, strict=True):
        records += reader.read(section, found)
    if default == "term" and not marked_only:
        records = _without_introduction(records, document, about)
    _trust_the_usual_form(records)
    settle_parentheses(records)
    return records


def _without_introduction(records: list[Record], document: Document, about: list[list[Pair]]) -> list[Record]:
    """A glossary's entries, less what only seemed to be one in the lines that open the file."""
    opening = about[0] + (about[1] if document.sections[1:] and document.sections[1].level == 1 else [])
    lines = introduction(opening)
    return [record for record in records if record.line not in lines]


def _repeated_labels(about: list[list[Pair]]) -> set[str]:
    """The keys that stand under heading after heading, and so label fields. Two teams may each have a PM."""
    sections_with = Counter[str]()
    for found in about:
        sections_with.update({pair.label for pair in found if pair.key})
    terms = {pair.label for found in about for pair in found if is_shorthand(pair.label) and not pair.has_colon}
    enough = 2 if len(sections_with) <= _FEW_KEYS else 3
    return {label for label, count in sections_with.items() if count >= (3 if label in terms else enough)}


class _SectionReader:
    """Reads one section at a time, knowing what holds for the whole file."""

    def __init__(self, document: Document, about: list[list[Pair]], default: str, marked_only: bool) -> None:
        self._default, self._marked_only = default, marked_only
        self._outline = headed.Outline(document, about)
        self._repeated = _repeated_labels(about)
        self._is_a_glossary = default == "term" and not marked_only
        self._in_callouts = defines_in_callouts([pair for found in about for pair in found])

    def read(self, section: Section, found: list[Pair]) -> list[Record]:
        """The entries of a section whose pairs are `found`."""
        if self._outline.is_a_part(section):
            return []
        if self._is_one_more_term(section, found):
            return self._one_term(section, found, self._rows(section))
        kind = section_kind(section) or self._default
        if kind == "me":
            return headed.read_owner(found)
        if kind not in KINDS:
            return self._rows(section)
        if self._may_name_an_entry(section):
            return self._under_a_name(section, kind, found)
        return _by_line(self._rows(section) + self._listed(self._stacked(found, kind), kind))

    def _is_one_more_term(self, section: Section, found: list[Pair]) -> bool:
        """Whether a heading is a term as its neighbours are, even if it is a word like "User" or has a list."""
        if not (self._is_a_glossary and self._outline.is_among_terms(section) and headed.opens_with_prose(found)):
            return False
        is_a_group = self._outline.only_groups(section) or title_kind(section.title) == "term"
        above = section_kind(section.parent) if section.parent else ""
        return not is_a_group and above in ("", "term") and not headed.is_about_the_file(section)

    def _may_name_an_entry(self, section: Section) -> bool:
        if title_kind(section.title) or is_label(section.title) or headed.is_about_the_file(section):
            return False
        return section.level > 1

    def _under_a_name(self, section: Section, kind: str, found: list[Pair]) -> list[Record]:
        """The entries of a section whose heading may name an entry, or else a group of them."""
        rows = self._rows(section, but={pair.line for pair in found if pair.form == "row"})
        keyed = self._stacked(found, kind) if section.level < 3 or not headed.opens_with_prose(found) else found
        listed = self._listed([pair for pair in keyed if not self._is_field(pair)], kind)
        if not rows and not self._outline.only_groups(section) and headed.names_one_thing(section, kind, found, listed):
            if kind == "term":
                return self._one_term(section, found, [])
            return headed.read_heading(section, kind, found, shared=self._outline.has_subsections(section))
        if kind == "term" and listed:  # in a group of terms, **Owner** is one more
            listed += self._listed([pair for pair in keyed if self._only_looks_like_a_field(pair)], kind)
        return _by_line(rows + listed)

    def _one_term(self, section: Section, found: list[Pair], rows: list[Record]) -> list[Record]:
        """The term that a heading names, and those that are defined under it."""
        further = [pair for pair in headed.terms_under_a_term(found) if not self._is_field(pair)]
        terms = _by_line(rows + self._listed(further, "term"))
        end = headed.own_end(section)
        shared = self._outline.has_subsections(section) or any(term.line <= end for term in terms)
        return headed.read_heading(section, "term", found, shared=shared) + terms

    def _stacked(self, found: list[Pair], kind: str) -> list[Pair]:
        if kind != "term" or self._marked_only:
            return found
        return with_stacked_terms(found, in_callouts=self._in_callouts)

    def _rows(self, section: Section, but: set[int] | None = None) -> list[Record]:
        """The entries in a section's tables, less those tables that have one of these lines."""
        records: list[Record] = []
        for table in tables(section):
            kind = table_kind(table, section, self._default)
            if kind and table.rows.keys().isdisjoint(but or ()):
                records += read_table(table, kind)
        return records

    def _listed(self, found: list[Pair], kind: str) -> list[Record]:
        """The entries in bullets and paragraphs."""
        records: list[Record] = []
        for pair in found:
            if pair.form != "row" and (pair.marked or not self._marked_only):
                records += read_pair(pair, kind)
        return records

    def _is_field(self, pair: Pair) -> bool:
        return is_field_label(pair) or pair.label in self._repeated

    def _only_looks_like_a_field(self, pair: Pair) -> bool:
        if pair.label in self._repeated or not is_label(pair.label):
            return False
        if not pair.has_colon:
            return True
        return pair.marked and pair.form != "prose" and (not self._marked_only or says(pair.label, "tool"))


def _by_line(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record.line)


def _trust_the_usual_form(records: list[Record]) -> None:
    """A plain bullet beside tables is likely a remark; in a file of plain bullets it is a definition."""
    hinted = Counter(record.form for record in records if record.hinted)
    firm = {key_of(record.name) for record in records if not record.hinted}
    for record in records:
        if record.hinted and hinted[record.form] * 2 > len(records) and key_of(record.name) not in firm:
            record.hinted = False
