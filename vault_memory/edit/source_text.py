"""Editing the Markdown of one of an entry's sources."""

import re
from difflib import SequenceMatcher

from vault_memory.draft import Draft
from vault_memory.edit.three_way import Clash, joined
from vault_memory.errors import Conflict, VaultError
from vault_memory.markdown.syntax.inline import cells
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write.spans import locate, table_at
from vault_memory.model import Record


class Clashes(Conflict):
    """The user and somebody else changed the same lines. `text` has both sides' other edits, and the user's there."""

    def __init__(self, file: str, clashes: list[Clash], text: str, now: str) -> None:
        self.clashes, self.text, self.now = clashes, text, now
        super().__init__(f"{file} changed since this was shown, in lines that you changed too, so nothing was written.")


def extent(page: Page, record: Record) -> range:
    """The lines of a source: its whole file, or else its own with all that stands under it."""
    if record.form in ("profile", "note"):
        return range(1, len(page) + 1)
    try:
        return range(record.line, locate(page, record).last + 1)
    except Misread:  # it shares its lines
        return range(record.line, record.end + 1)


def text_of(page: Page, record: Record) -> str:
    return "\n".join(page[line] for line in extent(page, record))


def edit_source(draft: Draft, record: Record, typed: str, shown: str | None) -> str:
    """Make the changes that turn `shown` into `typed`, keeping any made since. Returns the summary."""
    if not typed.strip():
        raise VaultError(f"The text is empty. To remove {record.name}, forget it.")
    page = draft.page(record.file)
    span = extent(page, record)
    now = _lines(text_of(page, record))
    lines, clashes = joined(now if shown is None else _lines(shown), _lines(typed), now)
    if clashes:
        raise Clashes(record.file, clashes, "\n".join(lines), "\n".join(now))
    if record.form not in ("profile", "note"):
        lines = _lines("\n".join(lines).strip("\n"))
    if record.form == "row":
        _check_rows(page, record, lines)
    if lines != now:
        _replace(page, span, lines)
        _declare_names(draft, record, span, range(span.start, span.start + len(lines)))
    return f"Edited {record.full_name or record.name} in {record.file}"


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _check_rows(page: Page, record: Record, lines: list[str]) -> None:
    room = max(len(table_at(page, record.line, record.kind)[0].header), len(cells(page[record.line])))
    for line in lines:
        if not line.strip():
            raise VaultError("A blank line would split the table. Take it out, or write <br> for a line break.")
        if "|" not in line or (page[record.line].startswith("|") and not line.lstrip().startswith("|")):
            raise VaultError(f"“{line[:60]}” is no row of the table. A row is one line, with | around its cells.")
        if len(cells(line)) > room:
            raise VaultError(f"The table has {room} columns, and “{line[:60]}” has more. Write a | in a cell as \\|.")


def _replace(page: Page, span: range, lines: list[str]) -> None:
    """Only the lines that differ are touched."""
    keys = set(page.document.properties.tree)
    edits = SequenceMatcher(None, [page[line] for line in span], lines).get_opcodes()
    for how, first, last, start, end in reversed(edits):
        if how != "equal":
            page.replace(span.start + first, span.start + last - 1, lines[start:end], asked=True)
    page.properties_set = keys | set(page.document.properties.tree) if span.start == 1 else set()


def _declare_names(draft: Draft, record: Record, before: range, after: range) -> None:
    """The change is about all that the user had in the text box, which must still be an entry."""
    typed = [new for new in draft.rereading().get(record.file, []) if new.line in after]
    is_whole = record.form in ("profile", "note")
    if not typed or (record.form == "profile" and not any(new.form == "profile" for new in typed)):
        raise VaultError(f"That would not be read as an entry. Keep its form, or to remove {record.name}, forget it.")
    if not is_whole and record.meaning and not any(new.meaning for new in typed):
        raise VaultError(f"{typed[0].name} would be left without a meaning. Give one, or forget it.")
    draft.names += [old.name for old in draft.index.records_in(record.file) if old.line in before]
    draft.names += [new.name for new in typed]
