"""A document as a flat run of blocks, each with the lines it stands on."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from mistune import BlockParser, BlockState

from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.properties import Properties, read_properties

MARKER = r"[ \t]*(?:[-*+•]|\d{1,9}[.)])[ \t]+"
DELIMITER_ROW = r"[ \t]*\|?[ \t]*:?[-—–]+:?[ \t]*\|[-—–|: \t]*[^\w\n]?[ \t]*$|[ \t]*\|[ \t]*:?-+:?[ \t]*$"
_BREAK = rf"[ \t]*(?:$|#+[ \t]|```|~~~|>|\||---|→)|{MARKER}"
# An unindented sentence under a short bullet is meant as a line of its own, whatever CommonMark says.
_RUNNING_ON = ("a", "an", "the", "to", "of", "in", "on", "at", "by", "for", "with", "from", "and", "or", "is", "as")
_FOOTER = r"(?<![ *:—,-]\n)(?<!.{70}\n)" + "".join(rf"(?<! {word}\n)" for word in _RUNNING_ON) + r"(?:[A-Z].*[.!/]$|@)"
_RULES = {
    "deep_fence": r"^(?: {4}|\t)[ \t]*(?P<fence>```|~~~)(?:.*\n(?![ \t]*(?P=fence)))*.*\n?.*\n?",
    "fenced_item": (  # a bullet that is all code, as Logseq writes any code
        r"^(?P<outer>[ \t]*)[-*+] (?P<inner>`{3,}|~{3,})[^`\n]*\n"
        r"(?:(?![ \t]*(?P=inner))(?:(?P=outer)[ \t].*|[ \t]*)\n)*+[ \t]*(?P=inner).*\n"
    ),
    "table": rf"^(?:[ \t]*\|.*\n|(?=.*\|).*\n(?:{DELIMITER_ROW})\n)(?:(?!#+[ \t]|{MARKER}|→)(?=.*\|).*\n)*",
    "item": rf"^{MARKER}.*\n(?:(?!{_BREAK}|\*\*|{_FOOTER}).*\n)*",
    "quote": r"^(?: {0,3}>.*\n)+",
}
_BOLD_LINE = re.compile(r"\*\*([^*]{1,80}?):?\*\*:?")
_CODE = (
    r"\n[ \t]*(?:[-*+] )?(```|~~~)[^`\n]*(?=\n).*?(?:\n[ \t]*\1|\Z)",
    r"`[^`\n]{1,500}`",
    r"\\[^\n]",
)
_COMMENTS = (
    r"\n[ \t]*+<!--(?:[^-]++|-(?!->))*+(?:-->)?",
    r"<!--(?:(?!\n\n|\n\|).){0,2000}?-->",
    r"\n[ \t]*+%%(?:[^%]++|%(?!%))*+(?:%%)?",
    r"%%(?:(?!\n\n|\n\|).){0,500}?%%",
    r"%%(?<=\s%%)(?![^\n]{0,2000}\|[ \t]*$).*?%%",  # over paragraphs, unless it opens in a table's row
)
# Each form opens with a fixed character, a line feed in place of `^`, so that `re` leaps from one such to the next.
_CODE_OR_COMMENT = re.compile("|".join((*_CODE, *_COMMENTS)), re.M | re.S)


@dataclass
class Block:
    kind: str  # heading | table | item | paragraph | code
    line: int  # from 1
    lines: list[str]  # without comments
    quoted: bool = False
    ruled_off: bool = False  # from the block before it

    @property
    def end(self) -> int:
        return self.line + len(self.lines) - 1

    @property
    def text(self) -> str:
        """Its Markdown on one line, without a list marker."""
        first = re.sub(f"^{MARKER}", "", self.lines[0]) if self.kind == "item" else self.lines[0]
        return " ".join(line.strip() for line in (first, *self.lines[1:]))

    @property
    def indent(self) -> int:
        first = self.lines[0].expandtabs(4)
        return len(first) - len(first.lstrip())


@dataclass
class Section:
    """A heading and the blocks up to the next one. Text before the first heading has level 0."""

    title: str
    markup: str
    level: int
    line: int
    end: int  # its last line that holds anything
    parent: "Section | None" = None
    blocks: list[Block] = field(default_factory=list)


@dataclass
class Document:
    properties: Properties
    sections: list[Section]


def _skip(_: BlockParser, match: re.Match[str], __: BlockState) -> int:
    return match.end()


class _Spans(BlockState):
    def __init__(self, parent: BlockState | None = None) -> None:
        super().__init__(parent)
        self.spans: list[tuple[str, int, int]] = []

    def add_paragraph(self, text: str) -> None:
        start = self.cursor
        if self.spans and self.spans[-1][0] == "paragraph":
            start = self.spans.pop()[1]
        self.spans.append(("paragraph", start, self.cursor + len(text)))


class _Parser(BlockParser):
    """Mistune, noting where each block lies. Its own table rule gives up on a whole table over one ragged row,
    and its list rule hides where the items are, so those are replaced by lenient flat ones."""

    def __init__(self) -> None:
        super().__init__()
        self.rules = ["fenced_code", "atx_heading", "thematic_break", "underline", "blank_line"]
        self.register("underline", r"^ {0,3}={3,}[ \t]*\n", _skip)
        for name, pattern in _RULES.items():
            self.register(name, pattern, _skip)

    def compile_sc(self, rules: list[str] | None = None) -> re.Pattern[str]:
        """Every rule opens a line. Saying that once spares trying each at every character of a paragraph."""
        return self._any_rule

    @cached_property
    def _any_rule(self) -> re.Pattern[str]:
        return re.compile(f"^(?:{'|'.join(f'(?P<{name}>{self.specification[name]})' for name in self.rules)})", re.M)

    def parse_method(self, m: re.Match[str], state: BlockState) -> int | None:
        end = super().parse_method(m, state)
        if end and m.lastgroup and isinstance(state, _Spans):
            state.spans.append((m.lastgroup, m.start(), end))
        return end


_parser = _Parser()
_KINDS = {"atx_heading": "heading", "fenced_code": "code", "deep_fence": "code", "fenced_item": "item"}


@lru_cache(maxsize=2)  # a note's opening and its blocks are read from the same text
def without_comments(text: str) -> str:
    """The text less its HTML and Obsidian comments. Every other line keeps its number."""
    if "<!--" not in text and "%%" not in text:
        return text
    return _CODE_OR_COMMENT.sub(_unless_a_comment, f"\n{text}")[1:]


def _unless_a_comment(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found[0].lstrip().startswith(("<!--", "%%")) else found[0]


def parse(text: str, *, bold_headings: bool = False) -> Document:
    """With `bold_headings`, a bold line over a list or table opens a section, as people mean it to."""
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    properties = read_properties(text)
    body = "".join(text.split("\n", properties.lines)[properties.lines :])
    blocks = _blocks(without_comments(body).removesuffix("\n").split("\n"), properties.lines + 1)
    for block, following in pairwise(blocks if bold_headings else ()):
        if (
            block.kind == "paragraph"
            and following.kind in ("item", "table")
            and (bold := _BOLD_LINE.fullmatch(block.text))
        ):
            block.kind, block.lines = "heading", [f"####### {bold[1]}"]
    return Document(properties, _sections(blocks, properties.lines))


def _blocks(lines: list[str], first: int, quoted: bool = False) -> list[Block]:
    state = _Spans()
    state.process("\n".join(lines) + "\n")
    _parser.parse(state)
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    blocks: list[Block] = []
    ruled = False
    for kind, start, end in state.spans:
        at = bisect_right(starts, start) - 1
        block = Block(_KINDS.get(kind, kind), first + at, lines[at : bisect_right(starts, end - 1)], quoted, ruled)
        ruled = ruled and kind == "blank_line"
        if kind == "quote":
            blocks += _blocks([re.sub(r"^[ >]*>[ ]?", "", line) for line in block.lines], block.line, quoted=True)
        elif kind in ("underline", "thematic_break"):
            if blocks and _is_underlined(blocks[-1], block):
                title = blocks.pop()
                marks = "# " if kind == "underline" else "## "
                blocks.append(Block("heading", title.line, [marks + title.lines[0], ""], quoted))
            else:
                ruled = True
        elif kind != "blank_line" and block.text:
            blocks.append(block)
    return blocks


def _is_underlined(title: Block, rule: Block) -> bool:
    """A rule straight under `**Status:** Active` is meant as a rule, whatever CommonMark says."""
    return title.kind == "paragraph" and title.line == rule.line - 1 and not re.search(r"[:：—=]", title.text)


def _sections(blocks: list[Block], properties_end: int) -> list[Section]:
    sections = [Section("", "", 0, properties_end, properties_end)]
    for block in blocks:
        if block.kind == "heading":
            marks, _, markup = block.lines[0].strip().replace("\t", " ").partition(" ")
            parent = sections[-1]
            while parent.parent and parent.level >= len(marks):
                parent = parent.parent
            markup = markup.rstrip("#") if markup.rstrip("#").endswith(" ") else markup
            sections.append(Section(plain(markup), markup.strip(), len(marks), block.line, block.end, parent))
        else:
            sections[-1].blocks.append(block)
            sections[-1].end = block.end
    return sections
