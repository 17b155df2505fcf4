"""Joining a paragraph or a block of code that both sides edited: line by line, as git does."""

from difflib import SequenceMatcher
from itertools import pairwise


def joined_lines(base: list[str], ours: list[str], theirs: list[str]) -> list[str] | None:
    """The lines with both sides' edits, or None if two different edits touch."""
    edits = sorted({*_edits(base, ours), *_edits(base, theirs)})
    if any(start <= end for (_, end, _), (start, _, _) in pairwise(edits)):
        return None
    lines = list(base)
    for start, end, new in reversed(edits):
        lines[start:end] = new
    return lines


def _edits(base: list[str], side: list[str]) -> list[tuple[int, int, tuple[str, ...]]]:
    steps = SequenceMatcher(None, base, side).get_opcodes()
    return [(start, end, tuple(side[first:last])) for step, start, end, first, last in steps if step != "equal"]
