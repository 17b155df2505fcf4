"""A note as HTML, block by block as the index reads it, so that any line can be marked and no comment shows."""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup

from vault_memory.interfaces.web.markup import Inline
from vault_memory.language.vocabulary import gives_names
from vault_memory.markdown.formats.fact_lines import fact_sections, read_facts
from vault_memory.markdown.read.profiles import title_section
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, MARKER, Block, Document, Section, parse
from vault_memory.markdown.syntax.inline import cells
from vault_memory.markdown.syntax.links import stem_of

LONGEST_LINE = 20_000  # characters that are shown of one
LONGEST_PROFILE = 60  # lines that are shown beside an entry, above its tasks and mentions
_DEEPEST = 6  # the levels of a list that the style sheet has
_BOXES = {" ": "☐", "x": "☑", "X": "☑", "-": "☒"}
_BOX = re.compile(r"\[(.)\] +")
_CALLOUT = re.compile(r"^\[!([\w-]+)[^\]]*\][+-]? *(.*)")
_BOOKKEEPING = re.compile(
    r"\s*(?:id|collapsed|heading|background-color|logseq\.[\w.-]+):: "  # Logseq's
    r"| {0,3}\[[^^\]]+\]: +\S*[./]\w\S*(?: +\".*\")? *$"  # what a reference link stands for
)

read = lru_cache(maxsize=8)(parse)


class Rendering:
    def __init__(self, file: str, text: str, marked: int = 0) -> None:
        self.document, self._inline, self._marked = read(text), Inline(file, text), marked
        self._indents: list[int] = []  # of the list items that the next block may stand under

    def properties(self) -> list[tuple[str, Markup]]:
        """Those that have a value. YAML reads an unquoted [[link]] as a list in a list."""
        found = []
        for name, value in self.document.properties.tree.items():
            if texts := [text for text in _texts(value) if text.strip()]:
                between = Markup("<br>" if _has_keys(value) else ", ")
                found.append((str(name), between.join(map(self._inline, texts))))
        return found

    def html(self, lines: range, leaving_out: frozenset[int] = frozenset()) -> Markup:
        """The headings and blocks in these lines, less those that begin in `leaving_out`."""
        pieces = []
        for section in self.document.sections:
            self._indents = []
            if section.level and section.line in lines and section.line not in leaving_out:
                pieces.append(self._heading(section))
            for block in section.blocks:
                if block.end >= lines.start and block.line < lines.stop and block.line not in leaving_out:
                    pieces.append(self._block(block, lines))
        return Markup("\n").join(pieces)

    def _mark(self, first: int, last: int = 0) -> Markup:
        return Markup(' id="marked"' if first <= self._marked <= max(first, last) else "")

    def _heading(self, section: Section) -> Markup:
        level = min(section.level + 1, 6)
        return Markup("<h{0}{1}>{2}</h{0}>").format(level, self._mark(section.line), self._inline(section.markup))

    def _block(self, block: Block, within: range) -> Markup:
        numbered = enumerate(block.lines, block.line)
        lines = {number: _cut(line) for number, line in numbered if number in within or number == block.line}
        self._indents = [indent for indent in self._indents if indent < block.indent]
        depth = min(len(self._indents), _DEEPEST)
        render = {"item": self._item, "table": self._table, "code": self._code}.get(block.kind, self._paragraph)
        self._indents += [block.indent] if block.kind == "item" else []
        classes = f"block depth-{depth}{' quoted' if block.quoted else ''}{' ruled' if block.ruled_off else ''}"
        return Markup('<div class="{}" dir="auto">{}</div>').format(classes, render(lines))

    def _item(self, lines: dict[int, str]) -> Markup:
        first = min(lines)
        marker = found[0] if (found := re.match(MARKER, lines[first])) else ""
        text, sign = lines[first].removeprefix(marker), marker.strip() if marker.strip()[:1].isdigit() else "•"
        if box := _BOX.match(text):
            text, sign = text[box.end() :], _BOXES.get(box[1], box[0].strip())
        text = re.sub(r"^#{1,6} +(.*)", r"**\1**", text)  # a heading, in an outline
        return Markup('<div class="item"><i>{}</i>{}</div>').format(sign, self._paragraph(lines | {first: text}))

    def _paragraph(self, lines: dict[int, str]) -> Markup:
        """The lines before the marked one, that one, and those after it."""
        runs: dict[int, list[str]] = {}
        for number, line in lines.items():
            if not _BOOKKEEPING.match(line):
                text = _CALLOUT.sub(lambda found: f"**{found[2] or found[1].capitalize()}**", line.strip())
                runs.setdefault((number > self._marked) - (number < self._marked), []).append(text)
        marked = Markup('<span id="marked">{}</span>')
        pieces = {side: self._inline("\n".join(run)) for side, run in runs.items()}
        joined = Markup("<br>").join(html if side else marked.format(html) for side, html in pieces.items())
        return Markup("<p>{}</p>").format(joined)

    def _table(self, lines: dict[int, str]) -> Markup:
        rules = [number for number, line in lines.items() if re.fullmatch(DELIMITER_ROW, line)]
        rows = []
        for number in (number for number in lines if number not in rules):
            tag = "th" if number + 1 in rules else "td"
            row = "".join(f"<{tag}>{self._inline(text)}</{tag}>" for text in cells(lines[number]))
            rows.append(f"<tr{self._mark(number)}>{row}</tr>")
        return Markup(f"<table>{''.join(rows)}</table>")

    def _code(self, lines: dict[int, str]) -> Markup:
        fences = [number for number in (min(lines), max(lines)) if lines[number].strip().startswith(("```", "~~~"))]
        code = {number: line for number, line in lines.items() if number not in fences}
        rows = zip(code, dedent("\n".join(code.values())).split("\n"), strict=False)
        line = Markup("<span{}>{}</span>\n")
        return Markup("<pre>{}</pre>").format(Markup().join(line.format(self._mark(n), text) for n, text in rows))


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"


def _has_keys(value: object) -> bool:
    return any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (f"{name}: {text}" for name, inner in value.items() for text in _texts(inner))
    elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
        yield from (f"[[{text}]]" for text in _texts(value[0]))
    elif isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    else:
        yield str(value)


def blocks_html(markdown: str, file: str) -> Markup:
    """Some lines of a file."""
    return Rendering(file, f"\n\n{markdown}").html(range(sys.maxsize))


class Profile(NamedTuple):
    properties: list[tuple[str, Markup]]
    html: Markup
    rest: int  # the first line that is not shown, or 0


def profile_of(text: str, file: str) -> Profile:
    """A profile without its names and facts, which the view has already, and without its empty sections."""
    rendering = Rendering(file, text)
    end = rendering.document.properties.lines + LONGEST_PROFILE
    properties = [(name, value) for name, value in rendering.properties() if not gives_names(name)]
    html = rendering.html(range(end), _told_elsewhere(rendering.document, file))
    return Profile(properties, html, end if rendering.document.sections[-1].end >= end else 0)


def _told_elsewhere(document: Document, file: str) -> frozenset[int]:
    title = title_section(document, stem_of(file))
    lines = {title.line} if title else set()
    for section in fact_sections(document):
        lines |= {fact.line for fact in read_facts(section) if not fact.problem and not fact.shares_line}
    parents = {id(section.parent) for section in document.sections}
    for section in (section for section in document.sections if section.level and id(section) not in parents):
        lines |= {section.line} if all(block.line in lines for block in section.blocks) else set()
    return frozenset(lines)
