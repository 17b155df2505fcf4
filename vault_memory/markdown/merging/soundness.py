"""Checking that a merged file says what its two sides said."""

import re
from collections import Counter
from itertools import pairwise, starmap

from vault_memory.language.disclaimers import tells_against
from vault_memory.markdown.merging.parts import counted, unpadded
from vault_memory.markdown.merging.version import Version
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.dittos import ditto_in
from vault_memory.markdown.syntax.heads import with_other_heads
from vault_memory.markdown.syntax.labels import closing_remarks
from vault_memory.markdown.syntax.links import anchors


def misplaced(merged: Version, base: Version, ours: Version, theirs: Version) -> set[str]:
    """The new lines, by their gist, of which only a person can say where they belong or whether they still hold."""
    found = _put_under_a_warning(merged, base, ours, theirs) | _linking_to_what_went(merged, base)
    for side in (ours, theirs):
        found |= _split_off(merged, base, side) | _put_before_a_remark(merged, base, side)
    return found | _rival_facts(base, ours, theirs)


def _put_before_a_remark(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new bullets that the other's new closing words, such as "Both are in Oslo", would be said of."""
    own = {block.text for version in (base, side) for section in version.document.sections for block in section.blocks}
    remarks = (found for section in merged.document.sections for found in closing_remarks(section).items())
    remarked_on = counted(merged.lines[line - 1] for line, remark in remarks if remark not in own)
    return (remarked_on.keys() & side.counts.keys()) - base.counts.keys()


def _rival_facts(base: Version, ours: Version, theirs: Version) -> set[str]:
    """The facts that the two sides have put in the place of one that both ended, unless they agree."""
    before, one, other = (version.open_facts() for version in (base, ours, theirs))
    found: set[str] = set()
    for relation, lines in before.items():
        our_own, their_own = one[relation] - lines - other[relation], other[relation] - lines - one[relation]
        if our_own and their_own and lines - one[relation] - other[relation]:
            found |= our_own | their_own
    return found


def _put_under_a_warning(merged: Version, base: Version, ours: Version, theirs: Version) -> set[str]:
    """One side's new rows and bullets that the other's new words, such as "All of the above are retired", would tell
    against."""
    found = set()
    for one, other in ((ours, theirs), (theirs, ours)):
        if any(map(tells_against, other.counts - base.counts)):
            new = one.counts.keys() - base.counts.keys() - other.counts.keys()
            before = one.warnings(new)
            found |= {line for line, said in merged.warnings(new).items() if said and not before.get(line)}
    return found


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


def _split_off(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new bullets that followed one which the other has put under a new heading, or a swapped one. They may
    belong under the old heading, or go on from that bullet."""
    old, under = _titles_over(base), _titles_over(merged)
    moves = {(title, under[text]) for text, title in old.items() if under.get(text, title) != title}
    swapped = {title for title, other in moves if (other, title) in moves}
    titles = {section.title for section in side.document.sections} - swapped
    runs = (pair for section in side.document.sections for pair in pairwise(section.blocks))
    followed = ((above.text, item) for above, item in runs if item.kind == "item" and item.text not in old)
    moved = ((under[above], item) for above, item in followed if above in under and under[above] not in titles)
    return set(counted(side.lines[item.line - 1] for title, item in moved if title != under.get(item.text)))


def _titles_over(version: Version) -> dict[str, str]:
    return {block.text: section.title for section in version.document.sections for block in section.blocks}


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


def _linking_to_what_went(merged: Version, base: Version) -> set[str]:
    """One side's new lines that link to a block, such as a superseded note, which the other has removed."""
    before, after = (anchors("\n".join(version.lines)).values() for version in (base, merged))
    gone = {anchor for anchor in before if anchor.startswith("^")} - set(after)
    new = merged.counts.keys() - base.counts.keys() if gone else ()
    return {line for line in new if not gone.isdisjoint(re.findall(r"#(\^[\w-]+)", line))}
