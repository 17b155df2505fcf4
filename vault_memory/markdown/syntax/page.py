"""A file's lines under edit. Lines that no edit is about keep their bytes, line ends included."""

import re
from functools import cached_property
from typing import NamedTuple

from vault_memory.markdown.syntax.blocks import Document, Section, parse
from vault_memory.markdown.syntax.footers import footer_of
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.labels import (
    closing_remark,
    end_of_examples,
    labels_in,
    last_words,
    warning_among_bullets,
)
from vault_memory.model import Record, replaced

_BOM = "\ufeff"


class Misread(Exception):
    """An edit cannot be made, or would break a law."""

    def __init__(self, message: str, causes: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.causes = causes or {}  # for the name of each entry concerned, what is wrong with it


class Span(NamedTuple):
    """A stretch of text: its offsets in the lines `first` to `last`, joined by line feeds."""

    first: int
    last: int
    start: int
    end: int


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


class Page:
    def __init__(
        self, text: str, *, bold_headings: bool = False, file: str = "the file", outline: bool = False
    ) -> None:
        self.file = file
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text.removeprefix(_BOM))
        self._origins = list(range(1, len(self._lines) + 1))  # each line's number before any edit; 0 if new
        self._bold_headings = bold_headings
        self._last_origin = len(self._lines)
        self.outline = outline  # it is a page of a Logseq graph
        self.given_up: list[str] = []  # the Markdown that the user asked to remove or replace
        self.keeps_a_comment = False  # in its frontmatter, beside a value that was replaced
        self.personal = ""  # what it takes that is one person's, such as "a preference"
        self.properties_set: set[str] = set()  # the frontmatter keys that the change is about
        self.expected: list[tuple[str, str]] = []  # a name that must read back, and a text that it must have
        self.fields: dict[str, str] = {}  # values that a profile must read back with, by their group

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

    def between(self, first: int, last: int) -> str:
        return "\n".join(self[line] for line in range(first, last + 1))

    def read(self, span: Span) -> str:
        return self.between(span.first, span.last)[span.start : span.end]

    def section_at(self, line: int) -> Section:
        return next(section for section in reversed(self.document.sections) if section.line <= line)

    def indented_until(self, line: int, indent: int) -> int:
        """The last of the lines after this one that are indented by at least `indent`, blank ones between included."""
        last = line
        for at in range(line + 1, len(self) + 1):
            if self[at].strip() and indent_of(self[at]) < indent:
                break
            last = at if self[at].strip() else last
        return last

    def follow(self, record: Record) -> Record:
        """A record of lines that were just inserted, as one that `span` finds after further edits."""
        origins = range(self._last_origin + 1, self._last_origin + record.end - record.line + 2)
        self._origins[record.line - 1 : record.end] = origins
        self._last_origin = origins[-1]
        return replaced(record, file=self.file, line=origins[0], end=origins[-1])

    def span(self, record: Record) -> tuple[int, int]:
        """Where a record that was read before any edit stands now."""
        if not (lines := self._lines_of(record)):
            raise Misread(f"{record.name} shares its line with another entry")
        return lines[0], lines[-1]

    def what_is_left_of(self, record: Record) -> str:
        """A record's lines and those indented under them; nothing if it was removed."""
        lines = self._lines_of(record)
        return self.between(lines[0], self.indented_until(lines[-1], 2)) if lines else ""

    def _lines_of(self, record: Record) -> list[int]:
        return [now for now, origin in enumerate(self._origins, 1) if record.line <= origin <= record.end]

    def replace(self, first: int, last: int, lines: list[str], *, asked: bool = False) -> None:
        """Put lines in the place of `first` to `last`, inclusive. `asked`: the user wants their words gone."""
        if not lines and last < first:
            return
        if not lines and self._would_be_underlined(first - 1, last + 1):
            self.replace(last + 1, last, [""])
        nearby = reversed(self._lines[max(first - 3, 0) : first])
        ending = next((found[0] for line in nearby if (found := re.search(r"\r\n?|\n", line))), "\n")
        new = [line + ending for line in lines]
        if new and first > 1 and not self._lines[first - 2].endswith(("\r", "\n")):
            self._lines[first - 2] += ending
        origins = self._origins[first - 1 : last]
        if new and origins and not self._lines[last - 1].endswith(("\r", "\n")):
            new[-1] = lines[-1]
        self.given_up += self._lines[first - 1 : last] if asked else []
        self._lines[first - 1 : last] = new
        self._origins[first - 1 : last] = (origins + [0] * len(new))[: len(new)]
        vars(self).pop("document", None)

    def _would_be_underlined(self, line: int, rule: int) -> bool:
        """Whether a paragraph that ends on this line would be a heading, if the other line came straight after it."""
        if not re.fullmatch(r" {0,3}(?:-+|=+)\s*", self[rule]):
            return False
        blocks = (block for section in self.document.sections for block in section.blocks)
        return any(block.kind == "paragraph" and block.end == line for block in blocks)

    def rewrite(self, span: Span, markdown: str, *, asked: bool = False) -> None:
        """Put Markdown in the place of a span. `asked`: the user wants the span's words gone."""
        text = self.between(span.first, span.last)
        if asked:
            self.given_up.append(text[span.start : span.end])
        if markdown != text[span.start : span.end]:
            self.replace(span.first, span.last, (text[: span.start] + markdown + text[span.end :]).split("\n"))

    def insert(self, after: int, lines: list[str]) -> None:
        self.replace(after + 1, after, lines)

    def insert_block(self, after: int, lines: list[str]) -> int:
        """Insert lines with a blank line on either side. Returns where they begin."""
        above = [""] if self[after].strip() else []
        self.insert(after, [*above, *lines, *([""] if self[after + 1].strip() else [])])
        return after + len(above) + 1

    def end_of_text(self) -> int:
        """The last line, or the last with any text above a plugin's footer."""
        if not (footer := footer_of(text := self.between(1, len(self)))):
            return len(self)
        above = text.removesuffix(footer).rstrip()
        return above.count("\n") + 1 if above else 0

    def add_section(self, title: str, after: int | None = None) -> Section:
        """Add a heading after a line, by default the end of the text. Returns its section."""
        end = self.end_of_text()
        line = self.insert_block(end if after is None else min(after, end), [f"## {escape(title)}"])
        if (section := self.section_at(line)).line != line:
            raise Misread(f"{self.file} ends inside a code block or comment that is never closed")
        return section

    def check_closed(self, line: int) -> None:
        """Raise `Misread` if what is put after this line would stand in a code block or comment."""
        sections = parse("".join([*self._lines[:line], "\n\n# probe\n", *self._lines[line:]])).sections
        if not any(section.title == "probe" and section.line > line for section in sections):
            raise Misread(f"{self.file} has a code block or comment that is never closed")

    def add_to_list(self, section: Section, lines: list[str]) -> int:
        """Add bullets after a section's last, but under no label such as "Never:". Returns where they begin."""
        labels = labels_in(section)
        end = labels[0].line - 1 if labels else section.end
        if (warning := warning_among_bullets(section)) and warning.line <= end:
            self.insert(warning.line - 1, lines)
            return warning.line
        if items := [b for b in section.blocks if b.kind == "item" and not b.quoted and b.line <= end]:
            if remark := closing_remark(section, items[-1].end):  # a rule ends what that speaks of
                return self.insert_block(remark.end, ["---", "", *lines]) + 2
            end = self.indented_until(items[-1].end, 2)
            if examples := end_of_examples(section, end):
                last = next(block for block in section.blocks if block.end == examples)
                rule = ["---", ""] if last.kind == "paragraph" and not last.quoted else []  # or it would be a label
                return self.insert_block(examples, [*rule, *lines]) + len(rule)
        elif not labels and last_words(section):
            return self.insert_block(end, ["---", "", *lines]) + 2
        elif section.blocks:
            return self.insert_block(end, lines)
        would_run_on = self[end + 1].startswith("**")  # a bold line that opens the next section
        self.insert(end, [*lines, *([""] if would_run_on else [])])
        return end + 1

    def add_item(self, section: Section, markdown: str, *more: str) -> int:
        """Add a bullet to a section, like its last one and after it. Returns its line."""
        items = [block for block in section.blocks if block.kind == "item" and not block.quoted]
        marker = next((item.lines[0][0] for item in items if item.lines[0][:2] in ("* ", "+ ")), "-")
        lines = [f"{marker} {markdown}", *more]
        line = self.add_to_list(section, lines)
        blocks = (block for section in self.document.sections for block in section.blocks)
        if not any(block.line == line and block.kind == "item" for block in blocks):
            raise Misread(f"{self.file} has a code block or comment that is never closed")
        return line
