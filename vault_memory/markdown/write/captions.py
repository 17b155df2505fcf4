"""What an entry stands under, such as "Deprecated" or "Clients", which is part of what it says."""

import re
from itertools import dropwhile, islice

from vault_memory.language.vocabulary import has, says
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.tables import tables
from vault_memory.markdown.syntax.blocks import Block, Section
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.labels import fold_around, is_negative, is_retired
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import split_pair

_KIND_WORDS = ("people", "people_alone", "terms", "terms_alone", "projects", "projects_alone", "term", "person")
_MEMORY = re.compile(r"\b(?:memor\w+|hot cache|quick reference)\b", re.I)
_POINTS_BACK = re.compile(r"(?i)^(?!.*:\**$)\W*(?:(?:\w+ ){0,3}(?:these|those|they|them)\b|.*\babove\b)")
_POINTS_ON = re.compile(r"(?i)\b(?:following|below)\b")
_ABOUT_ALL = re.compile(r"(?i)\b(?:following|below|these)\b")
_SIGN = re.compile(r"(?<=[\w)])\\?([*†‡])")
_RATHER = re.compile(r"(?i)\binstead\b")
_LONGEST_LABEL = 8  # words; a longer paragraph over a list is an introduction


def captions(page: Page, line: int) -> list[str]:
    """What a line stands under, outermost first: headings and a label that say more than "People" or "Terms"."""
    section: Section | None = page.section_at(line)
    assert section
    found = [*_label_over(section, line), *qualifiers(section, line), *_starred_remarks(section, page[line])]
    if section.line == line:
        section = section.parent
    while section and section.level > 1:
        is_qualified = section.level > 2 and "(" in section.title
        if is_retired(section.title) or is_qualified or not says(section.title, *_KIND_WORDS):
            found.insert(0, section.markup)
        if title_kind(section.title):
            break
        section = section.parent
    return [text for text in dict.fromkeys(found) if is_retired(text) or not _only_names_a_kind(plain(text))]


def qualifiers(section: Section, line: int) -> list[str]:
    """What is said of a line within its list or table, or around that."""
    around = [*_warning_above(section, line), *filter(None, [fold_around(section, line)])]
    return [*around, *_parents(section, line), *_within_its_table(section, line), *_closing_remark(section, line)]


def _warning_above(section: Section, line: int) -> list[str]:
    """A sentence such as "All of the following are deprecated"."""
    above = [block for block in section.blocks if block.end < line and block.kind == "paragraph"]
    pointing = [block.text for block in above if block is section.blocks[0] or _POINTS_ON.search(block.text)]
    return [text for text in pointing if _ABOUT_ALL.search(text) and (is_retired(text) or is_negative(text))][-1:]


def _starred_remarks(section: Section, text: str) -> list[str]:
    """A remark such as `† until March`, if the line has its sign."""
    signs = set(_SIGN.findall(re.sub(r"\*\*|\*[^*|]+\*", "", text)))
    remarks = (block.lines[0].strip() for block in section.blocks if signs and block.kind in ("paragraph", "item"))
    return [remark.lstrip("\\*†‡ ") for remark in remarks if remark.lstrip("\\")[0] in signs and "**" not in remark]


def _parents(section: Section, line: int) -> list[str]:
    """The bullets that only group those under them, such as "Berlin only"."""
    above: list[Block] = []
    for block in (block for block in section.blocks if block.line <= line):
        above = [*(other for other in above if other.kind == "item" and other.indent + 1 < block.indent), block]
    return [block.text.replace("**", "").rstrip(":") for block in above[:-1] if not all(split_pair(block.text)[:2])]


def _within_its_table(section: Section, line: int) -> list[str]:
    """A header that says more than what the cells are, as `Don't say | Say` does, and a row that opens a group."""
    for table in (table for table in tables(section) if line in table.rows or line == table.end):
        is_telling = any(is_negative(label) or is_retired(label) or _RATHER.search(label) for label in table.header[:2])
        header = [escape(" → ".join(table.header[:2]))] if is_telling else []
        above = (row for at, row in table.rows.items() if at < line or (at == line and is_retired("".join(row[:1]))))
        groups = [row[0].strip() for row in above if _opens_a_group(row)]
        return header + [group.replace("**", "").rstrip(":") for group in groups[-1:]]
    return []


def _opens_a_group(row: list[str]) -> bool:
    """Whether a row has only its first cell, and that is no name that waits for its meaning."""
    first, *others = (cell.strip() for cell in row or [""])
    return not any(others) and bool(first) and (is_retired(first) or first.endswith((":", "**")) or first[0] in "_—")


def _closing_remark(section: Section, line: int) -> list[str]:
    """A paragraph such as "All of the above are secret", between a line's list and the next."""
    below = dropwhile(lambda block: block.end < line or block.kind != "paragraph", section.blocks)
    return [block.text for block in islice(below, 1) if block.line > line and _POINTS_BACK.search(block.text)]


def _only_names_a_kind(title: str) -> bool:
    is_short = len(title.split()) <= 3
    return is_short and ((bool(title_kind(title)) and has(title, "filler")) or _MEMORY.search(title) is not None)


def _label_over(section: Section, line: int) -> list[str]:
    """The paragraph over a line's list or table, if it ends in a colon or retires it."""
    above = [block for block in section.blocks if block.end < line and block.kind == "paragraph"]
    if not above:
        return []
    text = above[-1].text.replace("**", "")
    key, value, _ = split_pair(above[-1].text)
    if len(text.split()) > _LONGEST_LABEL or (key and value):
        return []
    return [text.rstrip(":")] if text.endswith(":") or is_retired(text) else []
