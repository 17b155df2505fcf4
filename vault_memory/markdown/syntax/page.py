"""A file's lines under edit. Lines that no edit is about keep their bytes, line ends included."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise

from vault_memory.markdown.syntax.blocks import Block, Document, Section, parse
from vault_memory.markdown.syntax.inline import escape
from vault_memory.model import Record

_BOM = "\ufeff"


class Misread(Exception):
    """An edit would not read back as it was meant."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name  # of the entry concerned


def _labels(section: Section) -> list[Block]:
    """The lines that label a section's lists, unless its only list has a harmless one."""
    lists = [
        block for block, following in pairwise(section.blocks) if (block.kind, following.kind) == ("paragraph", "item")
    ]
    labels = [block for block in lists if block.text.rstrip("*").endswith(":")]
    is_only = len(labels) == 1 and not any(b.kind == "item" and b.line < labels[0].line for b in section.blocks)
    return (
        []
        if is_only and not re.search(r"(?i)\b(?:never|no|not|avoid|dislikes?|hates?)\b|n['’]t", labels[0].text)
        else labels
    )


class Page:
    def __init__(self, text: str, *, bold_headings: bool = False, file: str = "the file") -> None:
        self._file = file
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text.removeprefix(_BOM))
        self._origins = list(range(1, len(self._lines) + 1))  # each line's number before any edit; 0 if new
        self._bold_headings = bold_headings
        self._markup: dict[str, str] = {}
        self.touched: set[int] = set()  # original lines that were changed or removed
        self.given_up: list[str] = []  # the Markdown that the user asked to remove or replace
        self.expected: list[tuple[str, str]] = []  # a name that must read back, and a text that it must have
        self.fields: dict[str, str] = {}  # values that a profile must read back with

    @property
    def text(self) -> str:
        return self._bom + "".join(self._lines)

    @cached_property
    def document(self) -> Document:
        return parse("".join(self._lines), bold_headings=self._bold_headings)

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, line: int) -> str:
        return self._lines[line - 1].rstrip("\r\n") if 0 < line <= len(self) else ""

    def span(self, record: Record) -> tuple[int, int]:
        """Where a record that was read before any edit stands now."""
        lines = [now for now, origin in enumerate(self._origins, 1) if record.line <= origin <= record.end]
        if not lines:
            raise Misread(f"{record.name} shares its line with another entry")
        return lines[0], lines[-1]

    def replace(self, first: int, last: int, lines: list[str], *, asked: bool = False) -> None:
        """Put lines in the place of `first` to `last`, inclusive. `asked`: the user wants their words gone."""
        nearby = reversed(self._lines[max(first - 3, 0) : first])
        ending = next((found[0] for line in nearby if (found := re.search(r"\r\n?|\n", line))), "\n")
        lines = [self._respelled(line) for line in lines]
        new = [line + ending for line in lines]
        if new and first > 1 and not self._lines[first - 2].endswith(("\r", "\n")):
            self._lines[first - 2] += ending
        origins = self._origins[first - 1 : last]
        if new and origins and not self._lines[last - 1].endswith(("\r", "\n")):
            new[-1] = lines[-1]
        self.touched.update(origins)
        self.given_up += self._lines[first - 1 : last] if asked else []
        self._lines[first - 1 : last] = new
        self._origins[first - 1 : last] = (origins + [0] * len(new))[: len(new)]
        vars(self).pop("document", None)

    @contextmanager
    def spelling(self, markup: dict[str, str]) -> Iterator[None]:
        """Meanwhile, write some texts with the Markdown that they had elsewhere, so that their links move with them."""
        self._markup = dict(markup)
        yield
        self._markup = {}

    def _respelled(self, line: str) -> str:
        for text in sorted(self._markup, key=len, reverse=True):
            before, found, after = line.rpartition(text)
            if found:
                markdown = self._markup.pop(text)
                line = before + (re.sub(r"(?<!\\)\|", r"\\|", markdown) if "|" in before else markdown) + after
        return line

    def insert(self, after: int, lines: list[str]) -> None:
        self.replace(after + 1, after, lines)

    def insert_block(self, after: int, lines: list[str]) -> int:
        """Insert lines with a blank line on either side. Returns where they begin."""
        above = [""] if self[after].strip() else []
        self.insert(after, [*above, *lines, *([""] if self[after + 1].strip() else [])])
        return after + len(above) + 1

    def add_section(self, title: str) -> Section:
        line = self.insert_block(len(self), [f"## {escape(title)}"])
        if (section := self.document.sections[-1]).line != line:
            raise Misread(f"{self._file} ends inside a code block or comment that is never closed")
        return section

    def add_item(self, section: Section, markdown: str, *more: str) -> int:
        """Add a bullet to a section, like its last one and after it. Returns its line."""
        items = [block for block in section.blocks if block.kind == "item" and not block.quoted]
        marker = next((item.lines[0][0] for item in items if item.lines[0][:2] in ("* ", "+ ")), "-")
        lines = [f"{marker} {markdown}", *more]
        if labels := _labels(section):  # it does not belong under "Never:"
            items = [item for item in items if item.line < labels[0].line]
        after = items[-1].end if items else labels[0].line - 1 if labels else section.end
        line = after + 1
        if items or not section.blocks:
            self.insert(after, lines)
        else:
            line = self.insert_block(after, lines)
        blocks = (block for section in self.document.sections for block in section.blocks)
        if not any(block.line == line and block.kind == "item" for block in blocks):
            raise Misread(f"{self._file} has a code block or comment that is never closed")
        return line
