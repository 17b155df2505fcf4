"""Three texts of a Markdown file in, the merged one out."""

from collections.abc import Collection
from typing import NamedTuple

from vault_memory.markdown.merging.doubts import misplaced
from vault_memory.markdown.merging.footnotes import with_own_labels
from vault_memory.markdown.merging.joining import Joiner, Versions, changed_one
from vault_memory.markdown.merging.soundness import is_sound, most_allowed
from vault_memory.markdown.merging.version import Version


class Merged(NamedTuple):
    text: str
    conflicts: int  # each stands in the text, between git's markers


def merge(
    texts: tuple[str, str, str], file: str, scope: str, *, marker_size: int = 7, contested: Collection[str] = ()
) -> Merged | None:
    """Join the base, ours and theirs. None if the result would not read as the sides do: then lines have to do.

    `scope` is hot, memory, glossary (the user's own) or note. `contested` has the names of the entries that are known
    from other files to have changed on both sides.
    """
    base, ours, theirs = (Version(text, file, scope) for text in (*texts[:2], with_own_labels(*texts)))
    dropped = {line for line in base.counts if not most_allowed(line, base, ours, theirs)}
    contested = {*contested, *_contested(base, ours, theirs)}
    text = _joined(joiner := Joiner(contested, dropped, marker_size), base, ours, theirs)
    merged = Version(text, file, scope)
    if in_doubt := misplaced(merged, base, ours, theirs):
        text = _joined(joiner := Joiner(contested, dropped, marker_size, in_doubt), base, ours, theirs)
    if not joiner.conflicts and not is_sound(merged, base, ours, theirs):
        return None
    line_end = changed_one(base.line_end, ours.line_end, theirs.line_end)
    return Merged(changed_one(base.bom, ours.bom, theirs.bom) + text.replace("\n", line_end), joiner.conflicts)


def _joined(joiner: Joiner, base: Version, ours: Version, theirs: Version) -> str:
    tree = joiner.join(Versions(base.tree, ours.tree, theirs.tree))
    text = "\n".join(tree.written() if tree else ())
    ending = changed_one(base.ending, ours.ending, theirs.ending)
    return text + (ending if ending.startswith("\n") or not (text and (joiner.conflicts or ending)) else f"\n{ending}")


def _contested(base: Version, ours: Version, theirs: Version) -> set[str]:
    """The names whose entries both sides changed, and not alike, wherever in the file each put them."""
    before, our_entries, their_entries = base.entries(), ours.entries(), theirs.entries()
    by_both = _changed(before, our_entries, ours) & _changed(before, their_entries, theirs)
    return {name for name in by_both if our_entries.get(name) != their_entries.get(name)}


def _changed(
    before: dict[str, list[tuple[str, str]]], after: dict[str, list[tuple[str, str]]], side: Version
) -> set[str]:
    """The names whose entries were added, removed, reworded or moved. A new title over one has not moved it."""
    titles = {section.title for section in side.document.sections}

    def is_changed(old: list[tuple[str, str]], new: list[tuple[str, str]]) -> bool:
        is_reworded = [said for said, _ in old] != [said for said, _ in new]
        return is_reworded or (old != new and all(title in titles for _, title in old))

    return {name for name in {*before, *after} if is_changed(before.get(name, []), after.get(name, []))}
