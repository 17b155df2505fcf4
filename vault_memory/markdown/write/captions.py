"""What an entry stands under, such as "Deprecated" or "Clients", which is part of what it says."""

import re

from vault_memory.language.vocabulary import has, says
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import split_pair

_RETIRED = re.compile(
    r"\b(?:archiv\w*|past|former|inactive|completed?|retired|deprecated|obsolete|legacy|old|alumni|do not use)\b", re.I
)
_KIND_WORDS = ("people", "people_alone", "terms", "terms_alone", "projects", "projects_alone", "term", "person")
_MEMORY = re.compile(r"\b(?:memor\w+|hot cache|quick reference)\b", re.I)
_LONGEST_LABEL = 8  # words; a longer paragraph over a list is an introduction


def captions(page: Page, line: int) -> list[str]:
    """What a line stands under, outermost first: headings and a label that say more than "People" or "Terms"."""
    section: Section | None = page.section_at(line)
    assert section
    found = _label_over(section, line)
    if section.line == line:
        section = section.parent
    while section and section.level > 1:
        is_qualified = section.level > 2 and "(" in section.title
        if is_retired(section.title) or is_qualified or not says(section.title, *_KIND_WORDS):
            found.insert(0, section.markup)
        if title_kind(section.title):
            break
        section = section.parent
    return [text for text in found if is_retired(text) or not _only_names_a_kind(plain(text))]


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


def is_retired(caption: str) -> bool:
    return _RETIRED.search(caption) is not None
