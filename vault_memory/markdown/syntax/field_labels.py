"""What a field stands under, which may make it another's: “Assistant”, “Previous job”, “Bug 14”."""

import re

from vault_memory.language.vocabulary import RELATIVE
from vault_memory.markdown.syntax.blocks import Block, Section
from vault_memory.markdown.syntax.labels import (
    ALL_BOLD,
    FIELD,
    fold_after,
)

_CALLOUT_TITLE = re.compile(r"\[![\w-]+[^\]]*\][+-]? *(.*)")


def labels_over_fields(section: Section) -> dict[int, str]:
    """By line, what a field there stands under: `**Previous job**`, a callout's title, `Phase 1:` over bullets, or the
    line that opens its paragraph or list."""
    found: dict[int, str] = {}
    label, fold, end = "", "", 0
    for block in section.blocks:
        is_apart = block.line > end + 1
        if block.kind == "item":
            label = (_someone_in(block.text, _is_at_the_top(block, section)) if is_apart else "") or label
        elif is_apart:
            label = ""
        end, sentence = block.end, _opener(block, section) if block.kind == "paragraph" else ""
        for line, text in enumerate(map(str.strip, block.lines), block.line):
            found[line] = (sentence or label).strip("*_:： ") or fold
            if block.kind != "paragraph":
                continue
            if titled := _CALLOUT_TITLE.fullmatch(text):
                label, sentence = titled[1], ""
            elif text.rstrip("*_").endswith((":", "：")):  # over anything but bullets, it is an unfilled field
                label = text if line == block.end else label
            elif ALL_BOLD.fullmatch(text):
                label, sentence = text, ""
            elif text.endswith(".") and not FIELD.match(text):
                sentence = text
        fold = fold_after(block, fold)
    return found


def _is_at_the_top(block: Block, section: Section) -> bool:
    """There a first line is the note's own tagline, and `Manager: Kim` one field among the others."""
    return section.level < 2 and block is section.blocks[0]


def _opener(paragraph: Block, section: Section) -> str:
    """Whom or what the first line of a paragraph names, if the fields below it may be about that."""
    text, is_at_the_top = paragraph.lines[0].strip(), _is_at_the_top(paragraph, section)
    if len(paragraph.lines) == 1 or not text.lstrip("*_")[:1].isalpha():
        return ""
    if re.search("[:：]", text):
        return _someone_in(text, is_at_the_top)
    if relative := RELATIVE.match(text):
        return relative[0]
    return text if paragraph.quoted or not is_at_the_top else ""


def _someone_in(field: str, is_at_the_top: bool) -> str:
    """The label of `Assistant: Joe`, or the value of `Name: Joe`."""
    label, colon, value = field.partition(":")
    label, value = label.strip("*_ "), value.strip("*_: ")
    if not colon or (is_at_the_top and value):
        return ""
    if label.lower() == "name":
        return value
    return label if RELATIVE.fullmatch(label) or label.lower() == "manager" else ""
