"""The running text of some notes, as discovery reads it: each distinct line once, without markup, code or addresses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from vault_memory.language.private import without_private
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.matching.surroundings import without_code

_LONGEST_LINE = 2_000  # characters that are read of it
_FRONTMATTER = re.compile(r"---\n.*?\n---[ \t]*(?:\n|\Z)", re.S)
_LOGSEQ_PROPERTY = re.compile(r"[\s-]*[\w-]{1,40}:: ")
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}[|/])?([^\[\]|/#]{0,200})[^\[\]]{0,200}\]\]")
_PLAIN_WIKILINK = re.compile(r"\[\[([^\[\]|/#]{1,60})\]\]")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]{0,300}\]\([^()\s]{1,1000}\)")
_STYLE_IN_A_WORD = re.compile(r"(?:\*\*|==)(?<=\w..)(?=\w)")  # as in **D**ynamic
_NOT_PROSE = {  # each form, by what a line must have for it to be worth trying
    "`": r"`[^`]{1,500}`",
    "![[": r"!\[\[[^\[\]]{1,300}\]\]",
    "](": r"\((?<=\]\()[^()\s]{1,1000}(?: \"[^\"]{0,200}\")?\)",
    "://": r"h(?<!\wh)ttps?://\S+",
    "www.": r"w(?<!\ww)ww\.\S+",
    '="': r'\b[\w-]{1,30}+="[^"]{0,500}"',
    "<": r"</?[a-zA-Z][^<>@]{0,500}>",
    "{{": r"\{\{[^{}]{0,500}\}\}",
    "[!": r"\[![\w-]{1,30}\]",
    "&": r"&\w{2,8};",
    "$": r"\$\$[^$]{1,500}\$\$|\$[^\s\d$][^$]{0,300}(?<! )\$(?!\d)",
    "^": r"\^[\w-]{4,40}$",
}


@dataclass(eq=False)
class Line:
    written: str
    text: str  # its prose
    where: str  # the first text that has it
    number: int
    is_property: bool
    repeats: int = 1  # a template's line, or a task that is carried over, is one use however often it is copied


@dataclass
class Uses:
    """The lines that use a name."""

    lines: list[Line] = field(default_factory=list)  # once for each use

    @property
    def count(self) -> int:
        return sum(line.repeats for line in self.lines)

    @property
    def spread(self) -> int:
        """How many texts use it in words of their own."""
        return len({line.where for line in self.lines})


def read_prose(texts: Iterable[tuple[str, str]]) -> list[Line]:
    """The distinct lines of (where, text) pairs. Comments, private parts and code blocks are not among them."""
    lines: dict[str, Line] = {}
    for where, text in texts:
        for number, written, in_frontmatter in _numbered(text):
            if written in lines:
                lines[written].repeats += 1
            else:
                prose = _WIKILINK.sub(r"\1", _prose(written))
                is_property = in_frontmatter or _LOGSEQ_PROPERTY.match(written) is not None
                lines[written] = Line(written, prose, where, number, is_property)
    return list(lines.values())


def without_links(line: Line) -> tuple[str, list[str]]:
    """A line's prose less its links, whose words are those of a title; and the targets of its plain wikilinks."""
    if "]" not in line.written:
        return line.text, []
    text = _prose(_MARKDOWN_LINK.sub(" § ", line.written))
    return _WIKILINK.sub(" § ", text), [target.strip() for target in _PLAIN_WIKILINK.findall(text)]


def _prose(markdown: str) -> str:
    forms = "|".join([form for sign, form in _NOT_PROSE.items() if sign in markdown])
    return _STYLE_IN_A_WORD.sub("", re.sub(forms, " ", markdown) if forms else markdown)


def _numbered(text: str) -> Iterator[tuple[int, str, bool]]:
    text = re.sub(r"\r\n?", "\n", text)
    if "```" in text:
        text = re.sub(r"(?m)^[ \t>]*+(?:[-*+] )?(?=```)", "", text)  # a fence in a bullet or a callout
    text = without_code(without_private(without_comments(text), " "))
    frontmatter = _FRONTMATTER.match(text)
    last_property = frontmatter[0].count("\n") if frontmatter else 0
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip()[:_LONGEST_LINE]:
            yield number, line, number <= last_property
