"""Three texts of a Markdown file in, the merged one out."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice, pairwise, starmap
from typing import NamedTuple

from vault_memory.markdown.merging.footnotes import with_own_labels
from vault_memory.markdown.merging.joining import Joiner, Versions, changed_one
from vault_memory.markdown.merging.parts import counted, entry_names, read_parts, unpadded
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.read.reader import has_bold_headings, read
from vault_memory.markdown.syntax.blocks import MARKER, parse
from vault_memory.markdown.syntax.dittos import leans_on_the_line_above
from vault_memory.markdown.syntax.labels import tells_against
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write.captions import warnings
from vault_memory.model import Record

_BOM = "\ufeff"
_MOST_WEIGHED = 50  # new lines of a side; each costs a reading of its section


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

    def leaning(self) -> dict[str, str]:
        """Each line that goes on from the one above, as a ditto does or a quotation under a bullet, with that one."""
        pairs = pairwise(unpadded(line) for line in self.lines if line.strip())
        return {
            line: above
            for above, line in pairs
            if leans_on_the_line_above(line) or (line[0] == ">" and re.match(MARKER, above))
        }

    def warnings(self, wanted: Collection[str]) -> dict[str, list[str]]:
        """By their gist, what tells against the first of these rows and bullets."""
        page = Page("\n".join(self.lines))
        listed = ((at, line) for at, line in enumerate(self.lines, 1) if re.match(rf"{MARKER}|\|", line))
        found = ((at, gist) for at, line in listed for gist in counted([line]) if gist in wanted)
        return {gist: warnings(page, at) for at, gist in islice(found, _MOST_WEIGHED)}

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
    contested = {*contested, *_contested(base, ours, theirs)}
    text = _joined(joiner := Joiner(contested, dropped, marker_size), base, ours, theirs)
    merged = _Version(text, file, scope)
    if misplaced := _put_under_a_warning(merged, base, ours, theirs):
        text = _joined(joiner := Joiner(contested, dropped | misplaced, marker_size), base, ours, theirs)
    if not joiner.conflicts and not _is_sound(merged, base, ours, theirs):
        return None
    line_end = changed_one(base.line_end, ours.line_end, theirs.line_end)
    return Merged(changed_one(base.bom, ours.bom, theirs.bom) + text.replace("\n", line_end), joiner.conflicts)


def _joined(joiner: Joiner, base: _Version, ours: _Version, theirs: _Version) -> str:
    tree = joiner.join(Versions(base.tree, ours.tree, theirs.tree))
    text = "\n".join(tree.written() if tree else ())
    ending = changed_one(base.ending, ours.ending, theirs.ending)
    return text + (ending if ending.startswith("\n") or not (text and (joiner.conflicts or ending)) else f"\n{ending}")


def _put_under_a_warning(merged: _Version, base: _Version, ours: _Version, theirs: _Version) -> set[str]:
    """One side's new rows and bullets that the other's new words, such as "All of the above are retired", would tell
    against."""
    found = set()
    for one, other in ((ours, theirs), (theirs, ours)):
        if any(map(tells_against, other.counts - base.counts)):
            new = one.counts.keys() - base.counts.keys() - other.counts.keys()
            before = one.warnings(new)
            found |= {line for line, said in merged.warnings(new).items() if said and not before.get(line)}
    return found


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
    if _leans_on_another(merged, ours, theirs):
        return False
    return _has_each_line(merged, base, ours, theirs) and _reads_alike(merged, ours, theirs)


def _leans_on_another(merged: _Version, ours: _Version, theirs: _Version) -> bool:
    """A line above may have been reworded, which seldom changes its first word."""
    sides = [(side.leaning(), set(map(unpadded, side.lines))) for side in (ours, theirs)]

    def is_as_before(line: str, above: str) -> bool:
        before = [(was[line], had) for was, had in sides if line in was]
        return any(old == above or (above not in had and _first_word(old) == _first_word(above)) for old, had in before)

    return not all(starmap(is_as_before, merged.leaning().items()))


def _first_word(line: str) -> list[str]:
    return re.findall(r"\w+", line)[:1]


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
