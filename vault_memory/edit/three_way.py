"""Joining the user's edit of some lines with one that was made to them meanwhile."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple


class _Edit(NamedTuple):
    """Lines in the place of `first` up to `end` of the base."""

    first: int
    end: int
    lines: list[str]
    is_ours: bool


@dataclass
class Clash:
    """What each side made of the same lines."""

    ours: list[str]
    theirs: list[str]


def joined(
    base: list[str], ours: list[str], theirs: list[str], *, ours_first: bool = False
) -> tuple[list[str], list[Clash]]:
    """The lines with both sides' edits, and the clashes. At a clash the lines are ours.

    `ours_first` is for lines that both sides put in one place.
    """
    lines, clashes, at = list[str](), [], 0
    edits = [*_edits(base, ours, True), *_edits(base, theirs, False)]
    edits.sort(key=lambda edit: (edit.first, edit.end, edit.is_ours != ours_first))
    for group in _overlapping(edits):
        first, end = group[0].first, max(edit.end for edit in group)
        old = base[first:end]
        mine, other = (_applied(base, first, end, [e for e in group if e.is_ours == side]) for side in (True, False))
        if mine != other and old not in (mine, other):
            clashes.append(Clash(mine, other))
        lines += [*base[at:first], *(other if mine == old else mine)]
        at = end
    return lines + base[at:], clashes


def _edits(base: list[str], changed: list[str], is_ours: bool) -> list[_Edit]:
    """Lines that were replaced one for one are an edit each, so that neighbours do not clash."""
    edits = []
    for how, first, end, start, stop in SequenceMatcher(None, base, changed, autojunk=False).get_opcodes():
        if how == "replace" and end - first == stop - start:
            edits += [_Edit(first + n, first + n + 1, [changed[start + n]], is_ours) for n in range(end - first)]
        elif how != "equal":
            edits.append(_Edit(first, end, changed[start:stop], is_ours))
    return edits


def _overlapping(edits: list[_Edit]) -> list[list[_Edit]]:
    """Groups of edits to the same lines. Two insertions at one place are both kept, unless they are the same."""
    groups: list[list[_Edit]] = []
    for edit in edits:
        if groups and (edit.first < max(other.end for other in groups[-1]) or edit[:3] == groups[-1][-1][:3]):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _applied(base: list[str], first: int, end: int, edits: list[_Edit]) -> list[str]:
    lines = []
    for edit in edits:
        lines += [*base[first : edit.first], *edit.lines]
        first = edit.end
    return lines + base[first:end]
