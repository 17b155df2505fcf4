"""Rewording the line that a profile describes its subject with, wherever in the file that stands."""

import re

from vault_memory.errors import VaultError
from vault_memory.markdown.syntax.blocks import MARKER, Block
from vault_memory.markdown.syntax.inline import shown, without_marks
from vault_memory.markdown.syntax.page import Page, Span
from vault_memory.markdown.write import property_edits
from vault_memory.markdown.write.remarking import remarked
from vault_memory.model import Record

_START = re.compile(rf"^[ \t>]*(?:{MARKER})?|[:：]+\**[ \t]*|\| +", re.M)
_END = re.compile(r"(?<=[.!?。！？])|(?= *\|)|(?=[ \t]*$)", re.M)
_SEARCHED = 2_000  # characters of a block


def redescribe(page: Page, profile: Record, text: str) -> None:
    """Put a text in the place of the profile's meaning. The sentences around it stay."""
    meaning = without_marks(profile.meaning)
    for name, values in page.document.properties.values.items():
        if shown(", ".join(values)) == meaning and property_edits.is_editable(page):
            return property_edits.overwrite(page, name, text)
    for block in (block for section in page.document.sections for block in section.blocks if block.kind != "code"):
        if meaning[:20] in shown(block.text) and (span := _span_of(page, block, meaning)):
            return page.rewrite(span, remarked(page.read(span), text), asked=True)
    raise VaultError(f"That wording is only a part of what {profile.file} says there. Edit the text of that source.")


def _span_of(page: Page, block: Block, meaning: str) -> Span | None:
    markdown = page.between(block.line, block.end)
    ends = [found.end() for found in _END.finditer(markdown) if found.end() < _SEARCHED]
    for start in (found.end() for found in _START.finditer(markdown[:_SEARCHED])):
        for end in (end for end in ends if end - start >= len(meaning)):
            if shown(markdown[start:end]) == meaning:
                return Span(block.line, block.end, start, end)
    return None
