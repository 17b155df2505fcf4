"""The preferences as they stand in the hot cache, and changing one of them in its place."""

import re
from dataclasses import dataclass

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.edit.placement import hot_pages
from vault_memory.errors import Conflict, VaultError
from vault_memory.markdown.read.kinds import section_kind
from vault_memory.markdown.syntax.blocks import MARKER, Block
from vault_memory.markdown.syntax.inline import shown
from vault_memory.markdown.syntax.page import Page


@dataclass
class Preference:
    """A bullet with all under it, a paragraph or a table."""

    file: str
    line: int
    end: int
    marker: str
    markdown: str  # without the marker


def listed(draft: Draft) -> list[Preference]:
    found: list[Preference] = []
    for page in hot_pages(draft):
        sections = (section for section in page.document.sections if section_kind(section) == "preferences")
        end = 0
        for block in (block for section in sections for block in section.blocks):
            if block.line > end and not block.text.startswith("→"):
                found.append(_read(page, block))
                end = found[-1].end
    return found


def _read(page: Page, block: Block) -> Preference:
    marker = found[0] if block.kind == "item" and (found := re.match(MARKER, page[block.line])) else ""
    end = page.indented_until(block.end, block.indent + 2) if marker else block.end
    return Preference(page.file, block.line, end, marker, page.between(block.line, end).removeprefix(marker))


def _find(draft: Draft, file: str, markdown: str) -> Preference:
    for preference in listed(draft):
        if preference.file == file and preference.markdown.split() == markdown.split():
            return preference
    raise Conflict("That preference was changed or removed since it was shown, so nothing was written.")


def reword(draft: Draft, file: str, was: str, markdown: str) -> str:
    """Give the preference that reads `was` other Markdown. Returns the summary."""
    old, markdown = _find(draft, file, was), validate.text(markdown, "preference")
    before = [preference.markdown for preference in listed(draft)]
    draft.page(file).replace(old.line, old.end, (old.marker + markdown).split("\n"), asked=True)
    if len(listed(draft)) < len(before) or re.search(r"^#+ ", markdown, re.M):
        raise VaultError("That would not be read as a preference. Leave out headings, and close any comment or code.")
    return f"Changed the preference: {shown(markdown)}"


def remove(draft: Draft, file: str, was: str) -> str:
    old = _find(draft, file, was)
    draft.page(file).replace(old.line, old.end, [], asked=True)
    return f"Forgot the preference: {shown(old.markdown)}"
