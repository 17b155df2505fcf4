"""Files that list many entries: the glossary, CLAUDE.md, context, a team."""

from collections import Counter

from vault_memory.language.vocabulary import is_label
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.read.headed import Outline, names_one_thing, own_end, read_heading, read_owner
from vault_memory.markdown.read.kinds import KINDS, section_kind, table_kind, title_kind
from vault_memory.markdown.read.listed import read_pair
from vault_memory.markdown.read.records import settle_parentheses
from vault_memory.markdown.read.table_rows import read_table
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.blocks import Document, Section
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.model import Record

__all__ = ["KINDS", "read_glossary", "section_kind", "table_kind", "title_kind"]

_FEW_KEYS = 6  # in a file with no more different keys, one that stands under two headings is a field


def read_glossary(document: Document, default: str, *, marked_only: bool = False) -> list[Record]:
    """Every entry. Outside memory headings they are of the `default` kind; without one, there are none."""
    about = [section_pairs(section) for section in document.sections]
    reader = _SectionReader(Outline(document), _repeated_labels(about), default, marked_only)
    records: list[Record] = []
    for section, found in zip(document.sections, about, strict=True):
        records += reader.read(section, found)
    _trust_the_usual_form(records)
    settle_parentheses(records)
    return records


def _repeated_labels(about: list[list[Pair]]) -> set[str]:
    """The keys that stand under heading after heading, and so label fields."""
    sections_with = Counter[str]()
    for found in about:
        sections_with.update({pair.label for pair in found if pair.key})
    enough = 2 if len(sections_with) <= _FEW_KEYS else 3
    return {label for label, count in sections_with.items() if count >= enough}


class _SectionReader:
    """Reads one section at a time, knowing what holds for the whole file."""

    def __init__(self, outline: Outline, repeated: set[str], default: str, marked_only: bool) -> None:
        self._outline, self._repeated, self._default, self._marked_only = outline, repeated, default, marked_only

    def read(self, section: Section, found: list[Pair]) -> list[Record]:
        """The entries of a section whose pairs are `found`."""
        kind = section_kind(section) or self._default
        if kind == "me":
            return read_owner(found)
        if kind not in KINDS:
            return self._rows(section)
        if section.level > 1 and not title_kind(section.title) and not is_label(section.title):
            return self._under_a_name(section, kind, found)
        return _by_line(self._rows(section) + self._listed(found, kind))

    def _under_a_name(self, section: Section, kind: str, found: list[Pair]) -> list[Record]:
        """The entries of a section whose heading may name an entry, or else a group of them."""
        rows = self._rows(section, but={pair.line for pair in found if pair.form == "row"})
        listed = self._listed([pair for pair in found if not self._is_field(pair)], kind)
        if not rows and not self._outline.only_groups(section) and names_one_thing(section, kind, found, listed):
            return self._one_thing(section, kind, found, listed if kind == "term" else [])
        if kind == "term" and listed:  # in a group of terms, **Owner** is one more
            listed += self._listed([pair for pair in found if self._only_looks_like_a_field(pair)], kind)
        return _by_line(rows + listed)

    def _one_thing(self, section: Section, kind: str, found: list[Pair], terms: list[Record]) -> list[Record]:
        """The entry that a heading names, and the terms that are defined under it."""
        end = own_end(section)
        shared = self._outline.has_subsections(section) or any(term.line <= end for term in terms)
        return read_heading(section, kind, found, shared=shared) + _by_line(terms)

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
        return is_label(pair.label) or pair.label in self._repeated

    def _only_looks_like_a_field(self, pair: Pair) -> bool:
        return pair.marked and is_label(pair.label) and pair.label not in self._repeated


def _by_line(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record.line)


def _trust_the_usual_form(records: list[Record]) -> None:
    """A plain bullet beside tables is likely a remark; in a file of plain bullets it is a definition."""
    hinted = Counter(record.form for record in records if record.hinted)
    firm = {key_of(record.name) for record in records if not record.hinted}
    for record in records:
        if record.hinted and hinted[record.form] * 2 > len(records) and key_of(record.name) not in firm:
            record.hinted = False
