"""Joining three trees of parts. What one side did is kept; where both changed one thing, both are shown."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from itertools import dropwhile, pairwise, takewhile
from typing import TypeVar

from vault_memory.language.vocabulary import is_someone_else
from vault_memory.markdown.merging.pairing import Pairs, in_their_place, paired, twins
from vault_memory.markdown.merging.parts import UNFILLED, Part, counted
from vault_memory.markdown.merging.places import PRONOUN, places_of
from vault_memory.markdown.merging.prose import joined_lines
from vault_memory.markdown.merging.rebuilding import is_rebuilt
from vault_memory.markdown.syntax.dittos import opens_by_going_on
from vault_memory.markdown.syntax.inline import cells
from vault_memory.markdown.syntax.labels import labels_a_list
from vault_memory.markdown.write.captions import opens_a_group

T = TypeVar("T")
_POINTS_BACK = re.compile(r"\b(?:this|it)\b")  # "Never say this to clients."
_LISTED = ("row", "item", "candidate")


@dataclass(eq=False)
class Versions:
    """One thing, as each version has it."""

    base: Part | None
    ours: Part | None
    theirs: Part | None

    @property
    def any(self) -> Part:
        return next(part for part in (self.ours, self.theirs, self.base) if part)


def changed_one(base: T, ours: T, theirs: T) -> T:
    """Theirs if only they changed it, else ours."""
    return theirs if ours == base else ours


class Joiner:
    def __init__(
        self, contested: set[str], dropped: set[str], marker_size: int, in_doubt: Set[str] = frozenset()
    ) -> None:
        """`contested` has the names of the entries that the two sides changed in different ways.

        `dropped` has the lines that one side removed. If the other has moved one, it must not pass for new.
        The lines that are `in_doubt` are conflicts wherever they stand.
        """
        self.conflicts = 0
        self._contested, self._marker_size = contested, marker_size
        self._dropped, self._in_doubt = dropped | in_doubt, in_doubt

    def join(self, versions: Versions) -> Part | None:
        """The part as it stands after the merge, or None if it is gone."""
        base, ours, theirs = versions.base, versions.ours, versions.theirs
        if ours and theirs:
            return self._of_both(base, ours, theirs)
        if not (only := ours or theirs):
            return None
        is_disputed = only.whole != base.whole if base else not self._dropped.isdisjoint(only.said)
        if is_disputed or self._is_contested(only):
            return self._conflict(ours, theirs)
        return None if base else only

    def _is_contested(self, part: Part) -> bool:
        return bool(part.entry & self._contested) or any(map(self._is_contested, part.children))

    def _of_both(self, base: Part | None, ours: Part, theirs: Part) -> Part:
        lines = _own_lines(base, ours, theirs)
        is_one_entry = (ours.entry | theirs.entry) & self._contested and ours.gist != theirs.gist
        if lines is None or is_one_entry or (base and is_rebuilt(base, ours, theirs)):
            return self._conflict(ours, theirs)
        if self._in_doubt and ours.gist != theirs.gist and not self._in_doubt.isdisjoint(counted(lines)):
            return self._conflict(ours, theirs)
        joined = map(self.join, _in_order(base.children if base else [], ours.children, theirs.children, ours))
        children = sorted(filter(None, joined), key=lambda part: -part.level)  # or it would stand under a heading
        gap = changed_one(base.gap, ours.gap, theirs.gap) if base else ours.gap
        return replace(theirs if lines is theirs.lines else ours, lines=lines, gap=gap, children=children)

    def _conflict(self, ours: Part | None, theirs: Part | None) -> Part:
        self.conflicts += 1
        opening, middle, closing = (mark * self._marker_size for mark in "<=>")
        shown = [list(part.written()) if part else [] for part in (ours, theirs)]
        lines = [f"{opening} ours", *shown[0], middle, *shown[1], f"{closing} theirs"]
        return replace(Versions(None, ours, theirs).any, kind="conflict", lines=lines, children=[])


def _own_lines(base: Part | None, ours: Part, theirs: Part) -> list[str] | None:
    """A part's own lines with both sides' changes, or None if those disagree."""
    if ours.gist == theirs.gist:
        return changed_one(base.lines, ours.lines, theirs.lines) if base else ours.lines
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.gist == base.gist if base else UNFILLED.fullmatch(one.gist):
            return other.lines
    is_prose = ours.kind in ("text", "code", "property") or len(ours.lines) > 2
    return joined_lines(base.lines, ours.lines, theirs.lines) if base and is_prose else None


def _in_order(base: list[Part], ours: list[Part], theirs: list[Part], parent: Part) -> list[Versions]:
    """Every child of three versions of a part, once. The order is ours, unless only they have changed it."""
    to_ours, to_theirs = paired(base, ours), paired(base, theirs)
    _pair_rewritten(base, ours, theirs, to_ours, to_theirs)
    known = [Versions(old, to_ours.get(old), to_theirs.get(old)) for old in base]
    kept = {part: each.base for each in known if each.ours and each.theirs for part in (each.ours, each.theirs)}
    places = places_of(ours, kept, parent) | places_of(theirs, kept, parent)
    added = twins(_besides(ours, to_ours), _besides(theirs, to_theirs), base, places)
    known += [Versions(None, one, other) for one, other in added.items()]
    of_part = {part: versions for versions in known for part in (versions.ours, versions.theirs) if part}
    our_order = [of_part.get(part) or Versions(None, part, None) for part in ours]
    their_order = [of_part.get(part) or Versions(None, None, part) for part in theirs]
    if _is_reordered(their_order) and not _is_reordered(our_order):
        return _woven(their_order, our_order)
    return _woven(our_order, their_order)


def _besides(parts: list[Part], pairs: Pairs) -> list[Part]:
    kept = set(pairs.values())
    return [part for part in parts if part not in kept]


def _pair_rewritten(base: list[Part], ours: list[Part], theirs: list[Part], to_ours: Pairs, to_theirs: Pairs) -> None:
    """Where each side has put something else in the place of one bullet or paragraph, both have rewritten it."""
    our_own, their_own = in_their_place(base, ours, to_ours), in_their_place(base, theirs, to_theirs)
    for old in (old for old in base if not old.names and (old in our_own or old in their_own)):
        one = [to_ours[old]] if old in to_ours else _besides(our_own[old], to_ours)
        other = [to_theirs[old]] if old in to_theirs else _besides(their_own[old], to_theirs)
        if one and other and old.whole not in (one[0].whole, other[0].whole):
            to_ours[old], to_theirs[old] = one[0], other[0]


def _is_reordered(order: Sequence[Versions]) -> bool:
    places = [versions.base.line for versions in order if versions.base]
    return places != sorted(places)


def _woven(leading: list[Versions], other: list[Versions]) -> list[Versions]:
    """One side's order, with what only the other has after the part that it follows there."""
    shared = set(leading) & set(other)
    runs: dict[Versions | None, tuple[list[Versions], list[Versions]]] = {None: ([], [])}
    for side, order in enumerate((leading, other)):
        anchor = None
        for versions in order:
            if versions in shared:
                runs.setdefault(anchor := versions, ([], []))
            else:
                runs[anchor][side].append(versions)
    return [versions for anchor, run in runs.items() for versions in ([anchor] if anchor else []) + _after(*run)]


def _after(first: list[Versions], second: list[Versions]) -> list[Versions]:
    """What the two sides put in one place. Rows and bullets go on with the list above, and not under a new label."""
    for run, other in ((first, second), (second, first)):
        leading = [*takewhile(lambda versions: not versions.base, run)]
        if leading and other and _side_of_the_removed(run[len(leading) :]) > 0:  # new parts on either side of it
            return leading + _after(other, run[len(leading) :])
    if _side_of_the_removed(first) > _side_of_the_removed(second):
        first, second = second, first
    examples = [versions for run in (first, second) for versions in takewhile(_is_an_example, run)]
    first, second = ([*dropwhile(_is_an_example, run)] for run in (first, second))
    (our_list, our_rest), (their_list, their_rest) = _split_at_prose(first), _split_at_prose(second)
    our_plain, our_labelled = _split_at_a_label(our_rest)
    their_plain, their_labelled = _split_at_a_label(their_rest)
    woven = examples + our_list + their_list + our_plain + their_plain + our_labelled + their_labelled
    for above, below in pairwise(versions for versions in woven if not versions.base):
        if bool(above.ours) != bool(below.ours):
            below.any.gap = below.any.gap or _gap_between(above.any, below.any)
    return woven


def _side_of_the_removed(run: list[Versions]) -> int:
    """1 if a side's new parts follow one that the other removed, -1 if they lead up to it, and else 0. What the other
    put in its place then goes before or after them."""
    return bool(run[0].base) - bool(run[-1].base) if run else 0


def _is_an_example(versions: Versions) -> bool:
    """Code, a quotation, a comment or a line such as "Her phone is…", which goes with what is above it."""
    part = versions.any
    if part.kind == "text" and not part.entry and _POINTS_BACK.search(part.gist[:200]) and part.gist.endswith("."):
        return True
    if part.kind in ("text", "item") and _is_a_label(part):
        return False
    if part.kind == "item" and not part.names and part.gist.removesuffix(".").endswith(" it"):
        return True
    if not part.entry and (PRONOUN.match(part.gist) or opens_by_going_on(part.gist)) and part.kind != "section":
        return True
    marks = (">",) if part.gap else (">", "<!--", "%%")
    return part.kind == "code" or (part.kind == "text" and not part.entry and "".join(part.lines).startswith(marks))


def _split_at_prose(run: list[Versions]) -> tuple[list[Versions], list[Versions]]:
    parts = (versions.any for versions in run)
    at = next((at for at, part in enumerate(parts) if part.kind not in _LISTED or _opens_a_group(part)), len(run))
    return run[:at], run[at:]


def _opens_a_group(part: Part) -> bool:
    if part.kind == "item":
        return not part.children and part.gist.rstrip("*_").endswith(":")
    return part.kind == "row" and opens_a_group(cells(part.lines[0]))


def _split_at_a_label(run: list[Versions]) -> tuple[list[Versions], list[Versions]]:
    at = next((at for at, versions in enumerate(run) if _is_a_label(versions.any)), len(run))
    return run[:at], run[at:]


def _is_a_label(part: Part) -> bool:
    """Such as `**Assistant**`, `**Assistant:** Joe` or an entry, which what follows may be about."""
    line = "".join(part.lines[:1])
    if (part.entry and part.names) or (part.kind == "item" and _opens_a_group(part)):
        return True
    if part.kind == "field":
        return is_someone_else(line.replace("*", "").partition(":")[0])
    return part.kind == "text" and labels_a_list(line, is_adjacent=False)


def _gap_between(above: Part, part: Part) -> list[str]:
    """Two paragraphs or tables need a blank line, or they are one. Bullets and fields do not."""
    is_in_a_list = part.kind in _LISTED and above.kind in _LISTED
    return [] if is_in_a_list or part.kind in ("field", "property", "evidence", "section") else [""]
