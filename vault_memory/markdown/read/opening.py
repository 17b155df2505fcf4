"""The top of any note: its properties, tags and first lines, read leniently and without parsing the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from vault_memory.language.dates import find_date
from vault_memory.language.people import names_another
from vault_memory.language.private import without_private
from vault_memory.language.vocabulary import is_someone_else
from vault_memory.language.words import fold
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.markdown.syntax.pairs import is_property
from vault_memory.markdown.syntax.properties import read_properties

_LONGEST_BODY = 6_000  # characters looked at; a note says what it is sooner, or not at all
_MARKED_LINES = 8  # of the body, in which a tag or field is about the whole note
_FIELD = re.compile(r"(?:[-*] )?[*_]{0,2}([^\W\d][\w -]{0,30}?)[*_]{0,2} ?(::?|：)[*_]{0,2} *(.*)")
_ITEM = re.compile(r"""#?\[\[[^\[\]]+\]\]|#[^\s#,]+|"[^"]*"|[^,\[\]\s][^,\[\]]*""")
_TAG = re.compile(r"#\[\[[^\[\]]+\]\]|#[^\s#,]+")
_HEADING = re.compile(r"(?:- )?#{1,6} +(.*)")
_FENCED = re.compile(r"(?ms)^[ \t>-]*(```|~~~).*?(?:^[ \t>-]*\1|\Z)")


@dataclass
class Opening:
    properties: dict[str, list[str]] = field(default_factory=dict)  # YAML's and Logseq's, by folded name
    fields: dict[str, list[str]] = field(default_factory=dict)  # `Label: value` in the first lines
    tags: list[str] = field(default_factory=list)  # on lines that hold nothing else
    aliases: list[str] = field(default_factory=list)
    heading: str = ""  # the Markdown of the one that the text opens with
    lines: list[str] = field(default_factory=list)  # of the body, less blank ones, comments and code
    problem: str = ""

    def first(self, *names: str) -> str:
        """The first value of any of these properties, or nothing."""
        return next((value for name in names for value in self.properties.get(name, ())), "")


def read_opening(text: str) -> Opening:
    text = re.sub(r"\r\n?", "\n", text) if "\r" in text else text
    parsed = read_properties(text)
    *frontmatter, body = text.split("\n", parsed.lines) if text.count("\n") >= parsed.lines else [text, ""]
    opening = Opening(_line_by_line("\n".join(frontmatter)), problem=parsed.problem)
    opening.properties |= {fold(name): values for name, values in parsed.values.items() if values}
    body = _FENCED.sub("", without_private(without_comments(body), " ")[:_LONGEST_BODY])
    opening.lines = [line.strip() for line in body.split("\n") if line.strip()]
    _read_first_lines(opening)
    listed = parsed.aliases or [*opening.properties.get("aliases", ()), *opening.properties.get("alias", ())]
    opening.aliases = [name for name in map(bare, listed) if name]
    return opening


def bare(value: str) -> str:
    """A property's value without the brackets, quotes or hash that make it a link or tag."""
    value = value.strip().strip('"').removeprefix("#")
    if value.startswith("[[") and value.endswith("]]"):
        return value[2:-2].rpartition("|")[2].strip()
    return value


def _line_by_line(frontmatter: str) -> dict[str, list[str]]:
    """Properties as their author meant them, also where YAML sees an error, a comment or a list in a list."""
    found: dict[str, list[str]] = {}
    values: list[str] = []
    for line in frontmatter[:_LONGEST_BODY].split("\n"):
        if item := re.match(r"\s{0,2}- +(.+)", line):
            values.append(item[1].strip().strip("\"'"))
        elif labelled := _FIELD.fullmatch(line.rstrip()):
            values = found[fold(labelled[1])] = _items(re.sub(r"(?:^| )# .*", "", labelled[3]))
    return {name: [value for value in values if value not in ("null", "~", "''")] for name, values in found.items()}


def _items(value: str) -> list[str]:
    return [text for item in _ITEM.findall(value[:500]) if (text := item.strip().strip('"'))]


def _read_first_lines(opening: Opening) -> None:
    """Logseq's properties count for as long as they last, and other marks in the few lines after them."""
    text_lines = 0
    for line in _without_block_properties(opening.lines):
        labelled = _FIELD.fullmatch(line)
        if labelled and labelled[2] == "::" and not text_lines:
            opening.properties.setdefault(fold(labelled[1]), []).extend(_items(labelled[3]))
            continue
        heading = _HEADING.fullmatch(line)
        if heading and "##" in line and (find_date(heading[1]) or (text_lines and _is_anothers(heading[1], opening))):
            break  # the fields of a meeting, or of an assistant, are not the note's
        if heading:
            opening.heading = opening.heading if text_lines else heading[1].rstrip("# ")
        elif labelled:
            opening.fields.setdefault(fold(labelled[1]), _items(labelled[3]))
        elif _is_tags(line):
            opening.tags += _TAG.findall(line)
        text_lines += bool(heading) or not (labelled or _is_tags(line) or line.startswith(("![", "[[", "---")))
        if text_lines >= _MARKED_LINES:
            break
    if opening.lines and _is_tags(opening.lines[-1]):
        opening.tags += _TAG.findall(opening.lines[-1])


def _is_anothers(heading: str, opening: Opening) -> bool:
    return is_someone_else(heading) or names_another(heading, opening.heading)


def _without_block_properties(lines: list[str]) -> Iterator[str]:
    """A `role::` under a block's text is that block's. The first block of a page may only repeat its title."""
    in_a_block = False
    for at, line in enumerate(lines):
        if not (in_a_block and is_property(line)):
            in_a_block = at > 0 and line.startswith("- ") and not (is_property(line[2:]) or _HEADING.match(line))
            yield line


def _is_tags(line: str) -> bool:
    return "#" in line and not _TAG.sub("", line).strip(" ,-") and not _HEADING.match(line)
