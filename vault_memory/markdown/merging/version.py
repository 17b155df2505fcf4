"""One version of a file that is being merged: its lines, entries and tree of parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice, pairwise

from vault_memory.markdown.formats.fact_lines import fact_sections, read_facts
from vault_memory.markdown.merging.parts import counted, entry_names, read_parts, unpadded
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.read.reader import has_bold_headings, read
from vault_memory.markdown.syntax.blocks import MARKER, parse
from vault_memory.markdown.syntax.dittos import leans_on, opens_with_a_pronoun
from vault_memory.markdown.syntax.labels import goes_on
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write.captions import warnings
from vault_memory.model import Record

_BOM = "\ufeff"
_MOST_WEIGHED = 50  # new lines of a side; each costs a reading of its section


class Version:
    def __init__(self, text: str, file: str, scope: str) -> None:
        self.bom = _BOM if text.startswith(_BOM) else ""
        self.line_end = max(("\n", "\r\n"), key=re.findall(r"\r?\n", text).count)
        text = re.sub(r"\r\n?", "\n", text.removeprefix(_BOM))
        *self.lines, unended = text.split("\n")
        self.lines += [unended] if unended else []
        self.counts = counted(self.lines)
        self.document = parse(text, bold_headings=has_bold_headings(file, scope))
        self.records = _listed_entries(text, file, scope)
        self.entry_lines = {record.line for record in self.records}
        self.tree = read_parts(self.lines, self.document, self.records)
        self.ending = text[len("\n".join(self.tree.written())) :]

    def labels(self) -> Counter[str]:
        """How often each footnote or reference is defined."""
        return Counter(found[1].lower() for line in self.lines if (found := re.match(r"\[([^\]]+)\]:", line)))

    def leaning(self) -> dict[str, str]:
        """Each line that goes on from the one above, as a ditto does or a quotation under a bullet, with that one."""
        pairs = pairwise(unpadded(line) for line in self.lines if line.strip())
        return {
            line: above
            for above, line in pairs
            if leans_on(above, line) or (line[0] == ">" and re.match(MARKER, above))
        }

    def trailing(self) -> dict[str, str]:
        """The first line of each paragraph, code or "He…" that may be about the block above, with that one's."""
        return {
            unpadded(block.lines[0]): unpadded(above.lines[0])
            for section in self.document.sections
            for at, (above, block) in enumerate(pairwise(section.blocks), 1)
            if above.kind != "table"
            if goes_on(section, at) or (block.kind == "item" and opens_with_a_pronoun(block.text))
        }

    def warnings(self, wanted: Collection[str]) -> dict[str, list[str]]:
        """By their gist, what tells against the first of these rows and bullets."""
        page = Page("\n".join(self.lines))
        listed = ((at, line) for at, line in enumerate(self.lines, 1) if re.match(rf"{MARKER}|\|", line))
        found = ((at, gist) for at, line in listed for gist in counted([line]) if gist in wanted)
        return {gist: warnings(page, at) for at, gist in islice(found, _MOST_WEIGHED)}

    def open_facts(self) -> defaultdict[str, set[str]]:
        """For each relation, the gist of the lines that state it without an end."""
        found = defaultdict[str, set[str]](set)
        for fact in (fact for section in fact_sections(self.document) for fact in read_facts(section)):
            if not fact.until:
                found[fact.relation].update(counted([self.lines[fact.line - 1]]))
        return found

    def ended_facts(self) -> set[tuple[str, str]]:
        """The relation and object of each."""
        facts = (fact for section in fact_sections(self.document) for fact in read_facts(section))
        return {(fact.relation, fact.identity) for fact in facts if fact.until}

    def entries(self) -> dict[str, list[tuple[str, str]]]:
        """For each name, what its entries say, each with the title of its section."""
        titles = {line: s.title for s in self.document.sections for line in range(s.line, s.end + 1)}
        found = defaultdict(list)
        for record in self.records:
            said = unpadded(" ".join(self.lines[record.line - 1 : record.end]))
            for name in entry_names(record):
                found[name].append((said, titles.get(record.line, "")))
        return {name: sorted(rows) for name, rows in found.items()}


def _listed_entries(text: str, file: str, scope: str) -> list[Record]:
    """Those that are rows, bullets or sections. In a profile or in context, a plain bullet is a remark."""
    if scope == "glossary":
        return read_glossary(parse(text, bold_headings=True), "term")
    return [
        record
        for record in (read(file, scope, text)[0] if scope != "note" else ())
        if record.form not in ("profile", "note")
        and not record.owner
        and not (record.hinted and record.tier in ("profile", "context"))
    ]
