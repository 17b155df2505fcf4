"""Checking that a merged file says what its two sides said."""

import re
from collections import Counter
from itertools import starmap

from vault_memory.markdown.merging.parts import unpadded
from vault_memory.markdown.merging.version import Version
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.dittos import ditto_in
from vault_memory.markdown.syntax.heads import with_other_heads


def is_sound(merged: Version, base: Version, ours: Version, theirs: Version) -> bool:
    if merged.labels() - (ours.labels() | theirs.labels()):
        return False
    if _leans_on_another(merged, ours, theirs) or any(_is_left_behind(merged, base, side) for side in (ours, theirs)):
        return False
    if any(_has_bullets_astray(merged, base, side) for side in (ours, theirs)):
        return False
    return _has_each_line(merged, base, ours, theirs) and _reads_alike(merged, ours, theirs)


def _has_bullets_astray(merged: Version, base: Version, side: Version) -> bool:
    """Whether a bullet that a side added stands under another label, heading or bullet than it did there."""
    once = {line for line, count in Counter(map(str.strip, merged.lines)).items() if count == 1}
    new = {line for line in once.difference(map(str.strip, base.lines)) if re.match(MARKER, line)}
    was, now = ([f"{line}\n" for line in version.lines] for version in (side, merged))
    return bool(new and with_other_heads(new, was, now))


def _leans_on_another(merged: Version, ours: Version, theirs: Version) -> bool:
    """A line above may have been reworded, which seldom changes its first word."""
    sides = [(side.leaning(), set(map(unpadded, side.lines))) for side in (ours, theirs)]

    def is_as_before(line: str, above: str) -> bool:
        before = [(was[line], had) for was, had in sides if line in was]
        if len(before) == 1 and ditto_in(line):  # it is new, and says what the line above said to its writer
            return before[0][0] == above
        return any(old == above or (above not in had and _first_word(old) == _first_word(above)) for old, had in before)

    return not all(starmap(is_as_before, merged.leaning().items()))


def _is_left_behind(merged: Version, base: Version, side: Version) -> bool:
    """Whether a side wrote a paragraph or code under what the other removed, so that it follows what came before."""
    had, old, now = set(map(unpadded, side.lines)), set(map(unpadded, base.lines)), merged.trailing()
    new = {line: above for line, above in side.trailing().items() if line not in old}
    return any(now.get(line) != above and now.get(line) in had for line, above in new.items())


def _first_word(line: str) -> list[str]:
    return re.findall(r"\w+", line)[:1]


def most_allowed(line: str, base: Version, ours: Version, theirs: Version) -> int:
    """How often a line may stand in the merged file."""
    return max(ours.counts[line] + theirs.counts[line] - base.counts[line], min(ours.counts[line], theirs.counts[line]))


def _has_each_line(merged: Version, base: Version, ours: Version, theirs: Version) -> bool:
    """Whether every line that was kept or added is there, and none that was removed or that is there already."""
    return all(
        merged.counts[line] <= (most := most_allowed(line, base, ours, theirs))
        and bool(merged.counts[line]) == bool(most)
        for line in {*ours.counts, *theirs.counts}
    )


def _reads_alike(merged: Version, ours: Version, theirs: Version) -> bool:
    """Whether no entry has changed its kind by the merge, and frontmatter that parsed still does."""
    kinds = {(record.name, record.kind) for side in (ours, theirs) for record in side.records}
    names = {name for name, _ in kinds}
    if any(record.name in names and (record.name, record.kind) not in kinds for record in merged.records):
        return False
    return not merged.document.properties.problem or any(side.document.properties.problem for side in (ours, theirs))
