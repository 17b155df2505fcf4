"""Three texts of a Markdown file in, the merged one out."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from vault_memory.markdown.merging.footnotes import with_own_labels
from vault_memory.markdown.merging.joining import Joiner, Versions, changed_one
from vault_memory.markdown.merging.parts import counted, entry_names, read_parts, unpadded
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.read.reader import has_bold_headings, read
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.dittos import leans_on_the_line_above
from vault_memory.model import Record

_BOM = "\ufeff"


class Merged(NamedTuple):
    text: str
    conflicts: int  # each stands in the text, between git's markers


class _Version:
    def __init__(self, text: str, file: str, scope: str) -> None:
        self.bom = _BOM if text.startswith(_BOM) else ""
        self.line_end = max(("\n", "\r\n"), key=re.findall(r"\r?\n", text).count)
        text = re.sub(r"\r\n?", "\n", text.removeprefix(_BOM))
        *self.lines, unended = text.split("\n")
        self.lines += [unended] if unended else []
        self.counts = counted(self.lines)
        self.document = parse(text, bold_headings=has_bold_headings(file, scope))
        self.records = _listed_entries(text, file, scope)
        self.tree = read_parts(self.lines, self.document, self.records)
        self.ending = text[len("\n".join(self.tree.written())) :]

    def labels(self) -> Counter[str]:
        """How often each footnote or reference is defined."""
        return Counter(found[1].lower() for line in self.lines if (found := re.match(r"\[([^\]]+)\]:", line)))

    def leaning(self) -> set[tuple[tuple[str, ...], str]]:
        """Each line that goes on from the one above, with the first word of that, which rewording seldom changes."""
        pairs = ((above, line) for above, line in pairwise(self.lines) if leans_on_the_line_above(line))
        return {(tuple(re.findall(r"\w+", above)[:1]), unpadded(line)) for above, line in pairs}

    def entries(self) -> dict[str, list[tuple[str, str]]]:
        """For each name, what its entries say, each with the title of its section."""
        titles = {line: s.title for s in self.document.sections for line in range(s.line, s.end + 1)}
        found = defaultdict(list)
        for record in self.records:
            said = unpadded(" ".join(self.lines[record.line - 1 : record.end]))
            for name in entry_names(record):
                found[name].append((said, titles.get(record.line, "")))
        return {name: sorted(rows) for name, rows in found.items()}


def merge(
    texts: tuple[str, str, str], file: str, scope: str, *, marker_size: int = 7, contested: Collection[str] = ()
) -> Merged | None:
    """Join the base, ours and theirs. None if the result would not read as the sides do: then lines have to do.

    `scope` is hot, memory, glossary (the user's own) or note. `contested` has the names of the entries that are known
    from other files to have changed on both sides.
    """
    base, ours, theirs = (_Version(text, file, scope) for text in (*texts[:2], with_own_labels(*texts)))
    dropped = {line for line in base.counts if not _most(line, base, ours, theirs)}
    joiner = Joiner({*contested, *_contested(base, ours, theirs)}, dropped, marker_size)
    tree = joiner.join(Versions(base.tree, ours.tree, theirs.tree))
    text = "\n".join(tree.written() if tree else ())
    ending = changed_one(base.ending, ours.ending, theirs.ending)
    text += ending if ending.startswith("\n") or not (text and (joiner.conflicts or ending)) else f"\n{ending}"
    merged = _Version(text, file, scope)
    if not joiner.conflicts and not _is_sound(merged, base, ours, theirs):
        return None
    line_end = changed_one(base.line_end, ours.line_end, theirs.line_end)
    return Merged(changed_one(base.bom, ours.bom, theirs.bom) + text.replace("\n", line_end), joiner.conflicts)


def _listed_entries(text: str, file: str, scope: str) -> list[Record]:
    """Those that are rows, bullets or sections. In a profile or in context, a plain bullet is a remark."""
    if scope == "glossary":
        return read_glossary(parse(text, bold_headings=True), "term")
    return [
        record
        for record in (read(file, scope, text)[0] if scope != "note" else ())
        if record.form not in ("profile", "note")
        and not record.owner
        and not (record.hinted and record.tier in ("profile", "context"))
    ]


def _contested(base: _Version, ours: _Version, theirs: _Version) -> set[str]:
    """The names whose entries both sides changed, and not alike, wherever in the file each put them."""
    before, our_entries, their_entries = base.entries(), ours.entries(), theirs.entries()
    by_both = _changed(before, our_entries, ours) & _changed(before, their_entries, theirs)
    return {name for name in by_both if our_entries.get(name) != their_entries.get(name)}


def _changed(
    before: dict[str, list[tuple[str, str]]], after: dict[str, list[tuple[str, str]]], side: _Version
) -> set[str]:
    """The names whose entries were added, removed, reworded or moved. A new title over one has not moved it."""
    titles = {section.title for section in side.document.sections}

    def is_changed(old: list[tuple[str, str]], new: list[tuple[str, str]]) -> bool:
        is_reworded = [said for said, _ in old] != [said for said, _ in new]
        return is_reworded or (old != new and all(title in titles for _, title in old))

    return {name for name in {*before, *after} if is_changed(before.get(name, []), after.get(name, []))}


def _is_sound(merged: _Version, base: _Version, ours: _Version, theirs: _Version) -> bool:
    if merged.labels() - (ours.labels() | theirs.labels()):
        return False
    if merged.leaning() - (ours.leaning() | theirs.leaning()):
        return False
    return _has_each_line(merged, base, ours, theirs) and _reads_alike(merged, ours, theirs)


def _most(line: str, base: _Version, ours: _Version, theirs: _Version) -> int:
    """How often a line may stand in the merged file."""
    return max(ours.counts[line] + theirs.counts[line] - base.counts[line], min(ours.counts[line], theirs.counts[line]))


def _has_each_line(merged: _Version, base: _Version, ours: _Version, theirs: _Version) -> bool:
    """Whether every line that was kept or added is there, and none that was removed or that is there already."""
    return all(
        merged.counts[line] <= (most := _most(line, base, ours, theirs)) and bool(merged.counts[line]) == bool(most)
        for line in {*ours.counts, *theirs.counts}
    )


def _reads_alike(merged: _Version, ours: _Version, theirs: _Version) -> bool:
    """Whether no entry has changed its kind by the merge, and frontmatter that parsed still does."""
    kinds = {(record.name, record.kind) for side in (ours, theirs) for record in side.records}
    names = {name for name, _ in kinds}
    if any(record.name in names and (record.name, record.kind) not in kinds for record in merged.records):
        return False
    return not merged.document.properties.problem or any(side.document.properties.problem for side in (ours, theirs))
