"""A note's properties, each with its line: YAML frontmatter, or the `key:: value` lines that open a Logseq page."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from vault_memory.markdown.syntax.blocks import Block, Document
from vault_memory.markdown.syntax.dataview import BARE_FIELD, field_name

LINK = re.compile(r"(?<![!\\])(?:\[\[([^\[\]]{1,300})\]\]|\[[^\[\]]{0,200}\]\(<?([^()<>]{1,300}?\.md)(?:#[^()]*)?>?\))")
_KEY = re.compile(r"""["']?([^\s"'#-][^:"']*)["']?\s*:(?:\s|$)""")
_BOOKKEEPING = """
    tags tag type types category categories template cssclass cssclasses class fileclass layout icon color cover banner
    image id uid uuid permalink slug publish draft public collapsed filters prev previous next title aliases alias
    date day week month year created modified updated date_created date_modified created_at updated_at last_modified
"""


@dataclass
class Property:
    name: str
    values: list[str]  # as Markdown
    line: int
    end: int

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it files or displays the note, and says nothing of its subject."""
        return field_name(self.name) in _BOOKKEEPING.split()


def read_note_properties(text: str, document: Document) -> list[Property]:
    """Those that have a value, in order."""
    found = _in_frontmatter(text, document)
    if block := property_block(document):
        fields = [BARE_FIELD.match(line.strip().removeprefix("- ")) for line in block.lines]
        for number, field in enumerate(fields, block.line):
            if field and field[2].strip():
                found.append(Property(field[1], [field[2].strip()], number, number))
    return found


def property_block(document: Document) -> Block | None:
    """The block that opens a note, if it has only `key:: value` lines."""
    for block in document.sections[0].blocks[:1]:
        if all(BARE_FIELD.match(line.strip().removeprefix("- ")) for line in block.lines):
            return block
    return None


def _in_frontmatter(text: str, document: Document) -> list[Property]:
    count = document.properties.lines
    lines = re.split(r"\r\n?|\n", text, maxsplit=count)[:count] if count else []
    keys = [(number, key[1].strip()) for number, line in enumerate(lines, 1) if (key := _KEY.match(line))]
    found = []
    for at, (number, name) in enumerate(keys):
        end = keys[at + 1][0] - 1 if at + 1 < len(keys) else count - 1
        # Frontmatter that does not parse, as with two unquoted links on a line, has no values.
        values = document.properties.values.get(name) or links_as_written("\n".join(lines[number - 1 : end]))
        if values:
            found.append(Property(name, values, number, end))
    return found


def links_as_written(markdown: str) -> list[str]:
    """The wikilinks, and the Markdown links to notes. What is embedded is no link."""
    return [link[0] for link in LINK.finditer(markdown)]


def link_targets(markdown: str) -> list[str]:
    """The path or name that each link leads to, without `.md`."""
    if "[[" not in markdown and ".md" not in markdown:
        return []
    targets = (re.split(r"\\?\||#", wiki)[0] if wiki else unquote(path) for wiki, path in LINK.findall(markdown))
    return [target.strip().removesuffix(".md") for target in targets if target.strip() and "://" not in target]
