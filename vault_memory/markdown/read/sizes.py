"""How much of a hot file is memory. The rest of CLAUDE.md is not ours to count."""

from collections.abc import Iterable
from typing import NamedTuple

from vault_memory.markdown.read.glossary import section_kind
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.page import Page

MAX_CHARACTERS = 8_000


class Size(NamedTuple):
    lines: int
    characters: int

    def plus(self, other: "Size") -> "Size":
        return Size(self.lines + other.lines, self.characters + other.characters)

    def minus(self, other: "Size") -> "Size":
        return Size(self.lines - other.lines, self.characters - other.characters)


def size_of(page: Page, lines: Iterable[int]) -> Size:
    lengths = [len(page[line]) + 1 for line in lines]
    return Size(len(lengths), sum(lengths))


def memory_size(pages: list[Page]) -> Size:
    """Memory sections, each with one blank line to close it, and memory tables under other headings."""
    total = Size(0, 0)
    for page in pages:
        for section in page.document.sections:
            if section_kind(section):
                total = total.plus(size_of(page, range(section.line, section.end + 1))).plus(Size(1, 1))
            else:
                total = total.plus(
                    size_of(page, (line for table in tables(section) if table.kind for line in table.rows))
                )
    return total
