"""Finding a change's own lines again in files that have been edited since, so that undo takes back only those."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from vault_memory.edit.three_way import joined
from vault_memory.errors import Conflict, Step
from vault_memory.language.words import one_line
from vault_memory.markdown.syntax.blocks import MARKER, parse
from vault_memory.markdown.syntax.dittos import leans_on, opens_with_a_pronoun
from vault_memory.markdown.syntax.heads import heads_of, with_other_heads
from vault_memory.markdown.syntax.labels import goes_on, is_a_part_of
from vault_memory.markdown.syntax.properties import read_properties
from vault_memory.store import changes
from vault_memory.store.changes import Change, FileChange

_RUNS_ON = re.compile(r"\(|[^\W\d_][^:|]*$")  # a remark or sentence, and no field, bullet or row
_MOST_SHOWN = 3  # lines of each side


def as_it_stands(root: str, change: Change) -> Change:
    """The change as if it had been made after those edits. Raises `Conflict` if they touch its lines."""
    now = [changes.current(root, file.file) for file in change.files]
    files = [_rebased(file, data, change) for file, data in zip(change.files, now, strict=True)]
    if files and [file.before for file in files] == now:
        cause = f"“{change.summary}” is not in {files[0].file} as it was written, so there is nothing to take back."
        raise Conflict(cause, Step.SKIP_UNDO)
    return replace(change, files=files)


def _rebased(file: FileChange, now: bytes | None, change: Change) -> FileChange:
    if now in (file.before, file.after):
        return file
    if now is None or file.before is None or file.after is None:
        how = "deleted" if now is None else "edited" if file.before is None else "made again"
        raise Conflict(f"{file.file} was {how} after “{change.summary}”, so that cannot be undone.", Step.SKIP_UNDO)
    if changes.has_conflict_markers(now):
        raise Conflict(f"{file.file} has git conflict markers, so nothing was undone. Settle the conflict first.")
    before, after, edited = (_lines(data, like=now) for data in (file.before, file.after, now))
    undone, clashes = min(
        (joined(after, before, edited, ours_first=ours_first) for ours_first in (True, False)),
        key=lambda found: len(_orphans(after, edited, found[0]) + _astray(before, edited, found[0])),
    )
    in_the_way = [line for clash in clashes for line in clash.theirs] or _orphans(after, edited, undone)
    added, kept = (Counter(lines) - Counter(before) for lines in (after, undone))
    moved = [line for line in added & kept if re.search(r"\w", line)] or _under_another(added, after, edited)
    if moved and not clashes:
        raise Conflict(
            f"{_shown(moved)} has been moved or copied in {file.file} since “{change.summary}”.", Step.SKIP_UNDO
        )
    if clashes or in_the_way:
        was = [line for clash in clashes for line in clash.ours]
        cause = f"{file.file} was edited after “{change.summary}”, and undo would lose that edit."
        raise Conflict(f"{cause} It now has {_shown(in_the_way)} where it had {_shown(was)}.", Step.SKIP_UNDO)
    if astray := _astray(before, edited, undone):
        cause = f"{file.file} was edited after “{change.summary}”, and {_shown(astray)} would come back"
        raise Conflict(f"{cause} under {_shown([heads_of(undone).get(astray[0], '')])}.", Step.SKIP_UNDO)
    text = "".join(undone)
    if _breaks_properties(text, "".join(before), "".join(edited)):
        cause = f"The properties of {file.file} were edited after “{change.summary}”, and undo would garble them."
        raise Conflict(cause, Step.SKIP_UNDO)
    if now and not now.endswith((b"\n", b"\r")):
        text = text.removesuffix("\n").removesuffix("\r")
    return replace(file, before=text.encode(errors="surrogateescape"), after=now)


def _breaks_properties(undone: str, *known: str) -> bool:
    """Whether the frontmatter would no longer parse, or have a value that it had neither before the change nor now."""
    new, *others = (read_properties(re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")) for text in (undone, *known))
    if any(other.problem for other in others):
        return False
    had = {(name, value) for other in others for name, values in other.values.items() for value in values}
    return bool(new.problem) or any((name, value) not in had for name, values in new.values.items() for value in values)


def _lines(data: bytes, *, like: bytes) -> list[str]:
    """With their ends. An editor may have changed all of those to one kind."""
    if len(ends := set(re.findall(rb"\r?\n", like))) == 1:
        data = re.sub(rb"\r?\n", ends.pop(), data)
    lines = [line.decode(errors="surrogateescape") for line in data.splitlines(keepends=True)]
    if lines and not lines[-1].endswith(("\n", "\r")):  # or a line after it would pass for an edit to it
        lines[-1] += "\r\n" if b"\r\n" in like else "\n"
    return lines


def _under_another(added: Counter[str], after: list[str], edited: list[str]) -> list[str]:
    """Our lines that the user has put under another heading or bullet, where they are the user's own."""
    was_under, is_under = heads_of(after), heads_of(edited)
    still_there = {line.strip() for line in edited}
    return [
        line
        for line in map(str.strip, added)
        if line in is_under and was_under.get(line) in still_there and was_under[line] not in ("", is_under[line])
    ]


def _orphans(after: list[str], edited: list[str], undone: list[str]) -> list[str]:
    """The user's new lines that would lose the heading, label, table header or bullet that they stand under."""
    written = {line.strip() for line in Counter(edited) - Counter(after)}
    going = {line.strip() for line in Counter(edited) - Counter(undone) if re.match(MARKER, line)}
    under_our_words = [line for line, head in heads_of(edited).items() if line in written and head in going]
    return with_other_heads(written, edited, undone) or under_our_words or _adrift(written, edited, undone)


def _adrift(written: set[str], edited: list[str], undone: list[str]) -> list[str]:
    """Those that go on about a line which would go, or from which a line that comes back would part them."""
    going = {line.strip() for line in Counter(edited) - Counter(undone)}
    was_under, now_under = _lines_above(edited), _lines_above(undone)
    following = [(line, above) for line, above in _following(edited) if line in written]
    left = [line for line, above in following if above in going and len(undone) < len(edited)]  # or it is reworded
    parted = [line for line, _ in following if was_under[line] not in going and now_under.get(line) != was_under[line]]
    next_lines = ((above.strip(), line.strip()) for above, line in pairwise(edited) if _RUNS_ON.match(line))
    return left + parted + [line for above, line in next_lines if above in going and above and line in written]


def _lines_above(lines: list[str]) -> dict[str, str]:
    """Of lines that repeat, as a code fence does, the first counts."""
    return {line: above for above, line in reversed([*pairwise(["", *filter(None, map(str.strip, lines))])])}


def _following(lines: list[str]) -> Iterator[tuple[str, str]]:
    """The first lines of each ditto, unindented paragraph, quotation or code block that may go on about an entry, and
    of that entry."""
    for over, line in pairwise(lines):
        if leans_on(over, line) or (over.strip() and opens_with_a_pronoun(line)):
            yield line.strip(), over.strip()
    for section in parse("".join(lines), bold_headings=True).sections:
        for at, (above, block) in enumerate(pairwise(section.blocks), 1):
            if goes_on(section, at) or is_a_part_of(above, block):
                yield lines[block.line - 1].strip(), lines[above.line - 1].strip()


def _astray(before: list[str], edited: list[str], undone: list[str]) -> list[str]:
    """The lines that would come back under something else than they stood under."""
    restored = {line.strip() for line in Counter(undone) - Counter(edited)}
    return with_other_heads(restored, before, undone)


def _shown(lines: list[str]) -> str:
    shown = [f"“{one_line(line, 120)}”" for line in lines if line.strip()]
    return ", ".join(shown[:_MOST_SHOWN]) + " and more" * (len(shown) > _MOST_SHOWN) or "nothing"
