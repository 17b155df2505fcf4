"""One side's new lines that the other's changes give another sense. They are left as a conflict."""

import re
from collections import Counter
from itertools import pairwise

from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import says
from vault_memory.markdown.formats.fact_lines import fact_sections, read_facts
from vault_memory.markdown.merging.parts import counted
from vault_memory.markdown.merging.places import PRONOUN
from vault_memory.markdown.merging.version import Version
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.labels import closing_remarks, labels_in
from vault_memory.markdown.syntax.links import anchors, definitions
from vault_memory.markdown.syntax.pairs import Pair

_STANDALONE = ("role", "affiliation", "contact", "phone", "status", "alias", "nickname", "codename")


def misplaced(merged: Version, base: Version, ours: Version, theirs: Version) -> set[str]:
    """The new lines, by their gist, of which only a person can say where they belong or whether they still hold."""
    found = _put_under_a_warning(merged, base, ours, theirs) | _linking_to_what_went(merged, base)
    for side, other in ((ours, theirs), (theirs, ours)):
        found |= _put_under_a_label(merged, base, side) - other.counts.keys()
        found |= _split_off(merged, base, side) | _put_before_a_remark(merged, base, side)
        found |= _citing_what_changed(merged, base, side) | _after_a_replaced_field(merged, base, side)
        found |= _after_a_removed_section(merged, base, side)
    return found | _rival_facts(base, ours, theirs) | _rival_steps(base, ours, theirs)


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


def _put_under_a_label(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new bullets that would stand under the other's new words on a list, such as "These are her sister's"."""
    own = _titles_over(base) | _titles_over(side)
    found: Counter[str] = Counter()
    for section in merged.document.sections:
        labels, is_under_a_new = {label.line for label in labels_in(section)}, False
        for block in section.blocks:
            if block.kind != "item":
                is_under_a_new = block.line in labels and block.text not in own
            elif is_under_a_new:
                found.update(counted(block.lines[:1]))
    return (found.keys() & side.counts.keys()) - base.counts.keys()


def _put_before_a_remark(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new bullets that the other's new closing words, such as "Both are in Oslo", would be said of."""
    own = _titles_over(base) | _titles_over(side)
    remarks = (found for section in merged.document.sections for found in closing_remarks(section).items())
    remarked_on = counted(merged.lines[line - 1] for line, remark in remarks if remark not in own)
    return (remarked_on.keys() & side.counts.keys()) - base.counts.keys()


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
    """By the text of each block."""
    return {block.text: section.title for section in version.document.sections for block in section.blocks}


def _linking_to_what_went(merged: Version, base: Version) -> set[str]:
    """One side's new lines that link to a block, such as a superseded note, which the other has removed."""
    before, after = (anchors("\n".join(version.lines)).values() for version in (base, merged))
    gone = {anchor for anchor in before if anchor.startswith("^")} - set(after)
    new = merged.counts.keys() - base.counts.keys() if gone else ()
    return {line for line in new if not gone.isdisjoint(re.findall(r"#(\^[\w-]+)", line))}


def _rival_facts(base: Version, ours: Version, theirs: Version) -> set[str]:
    """The facts that the two sides have put in the place of one that both ended, unless they agree."""
    before, one, other = (version.open_facts() for version in (base, ours, theirs))
    found: set[str] = set()
    ended = {relation for relation, _ in (ours.ended_facts() & theirs.ended_facts()) - base.ended_facts()}
    for relation in before.keys() | ended:  # a property is ended by a line that the base does not have
        lines = before[relation]
        our_own, their_own = one[relation] - lines - other[relation], other[relation] - lines - one[relation]
        if our_own and their_own and (relation in ended or lines - one[relation] - other[relation]):
            found |= our_own | their_own
    return found


def _citing_what_changed(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new lines with a footnote or reference that the other has removed, or has given another text."""
    own, now = (definitions("\n".join(version.lines)) for version in (side, merged))
    changed = {label for label, link in own.items() if label not in now or now[label].target != link.target}
    new = side.counts.keys() - base.counts.keys() if changed else ()
    return {line for line in new if any(f"[{label}]" in line.lower() for label in changed)}


def _after_a_replaced_field(merged: Version, base: Version, side: Version) -> set[str]:
    """A side's new fields, such as `Since: 2015`, straight under one to which the other has given a new value."""
    now = {(field.label, field.value) for field in _fields(merged)}
    labels = {label for label, _ in now}
    found: Counter[str] = Counter()
    for above, field in pairwise(_fields(side)):
        is_replaced = above.label in labels and (above.label, above.value) not in now
        if is_replaced and field.line == above.end + 1 and not says(field.label, *_STANDALONE):
            found.update(counted([side.lines[field.line - 1]]))
    return found.keys() - base.counts.keys()


def _fields(version: Version) -> list[Pair]:
    """The filled ones, and no entry, fact or dated note."""
    facts = {fact.line for section in fact_sections(version.document) for fact in read_facts(section)}
    apart = version.entry_lines | facts
    found = (pair for section in version.document.sections for pair in section_pairs(section))
    return [pair for pair in found if pair.label[:1].isalpha() and pair.value and pair.line not in apart]


def _after_a_removed_section(merged: Version, base: Version, side: Version) -> set[str]:
    """The lines of a side's new section, such as "His family", which goes on from one that the other has removed."""
    found: Counter[str] = Counter()
    titles = {section.title for section in merged.document.sections}
    for above, section in pairwise(side.document.sections):
        if above.title not in titles and PRONOUN.match(section.title):
            found.update(counted(side.lines[section.line : section.end]))
    return found.keys() - base.counts.keys()


def _rival_steps(base: Version, ours: Version, theirs: Version) -> set[str]:
    """Two new steps that the sides have given one number under one heading. Their order is for a person to say."""
    our_own, their_own = _new_steps(base, ours), _new_steps(base, theirs)
    both = (place for place in our_own.keys() & their_own.keys() if our_own[place] != their_own[place])
    return {line for place in both for line in (our_own[place], their_own[place])}


def _new_steps(base: Version, side: Version) -> dict[tuple[str, str], str]:
    """A side's new numbered lines that are no entries, by their heading and number."""
    return {
        (section.title, number[0]): line
        for section in side.document.sections
        for block in section.blocks
        if block.kind == "item" and block.line not in side.entry_lines
        for line in counted(block.lines[:1])
        if line not in base.counts
        if (number := re.match(r"\d+", line))
    }
