"""A line over a list, such as `Never:` or `**2026-01-03**`, which is part of what each item says."""

import re
from itertools import pairwise

from vault_memory.markdown.syntax.blocks import Block, Section

_NEGATION = re.compile(r"\b(?:never|no|not|avoid|dislikes?|hates?)\b|n['’]t", re.I)
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,80}\1")
_LONGEST_LABEL = 4  # words; more is a sentence


def opens_a_list(line: str) -> bool:
    """Whether a line of a paragraph would label a list that came next."""
    return line.rstrip("*_ ").endswith((":", "：")) or _ALL_BOLD.fullmatch(line.strip()) is not None


def is_negative(label: str) -> bool:
    return _NEGATION.search(label) is not None


def labels_in(section: Section) -> list[Block]:
    """The paragraphs that label a section's lists, unless a plain sentence introduces its only list."""
    over_lists = (one for one, other in pairwise(section.blocks) if (one.kind, other.kind) == ("paragraph", "item"))
    labels = [block for block in over_lists if opens_a_list(block.lines[-1])]
    if len(labels) != 1 or any(block.kind == "item" and block.line < labels[0].line for block in section.blocks):
        return labels
    label = labels[0].lines[-1]
    is_a_sentence = len(label.split()) > _LONGEST_LABEL or "I" in label.split()
    return [] if is_a_sentence and not (is_negative(label) or label.startswith(("**", "__"))) else labels


def with_labels(lines: list[str]) -> list[str]:
    """The lines, with its label put before each line of a labelled list, so that equal lines say the same."""
    found, label = [], ""
    for line in lines:
        if re.match(r"\s|[-*+] |\d+[.)] |$", line):
            found.append(f"{label} {line.strip()}" if line.strip() else "")
        else:
            found.append(line)
            label = line.strip() if opens_a_list(line) and not line.startswith("#") else ""
    return found
