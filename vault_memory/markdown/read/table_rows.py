"""A record for each row of a table."""

import re
from collections.abc import Iterator

from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import has, is_placeholder, is_unsure, says
from vault_memory.markdown.read.records import alias_list, blank_record, named
from vault_memory.markdown.read.tables import Columns, Table, columns, needs_its_header, says_what_it_is
from vault_memory.markdown.syntax.inline import escape, own_links, plain
from vault_memory.model import Record

_QUOTED = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]")


class _Wording:
    """How the columns of a table go into a meaning."""

    def __init__(self, header: list[str], layout: Columns, kind: str) -> None:
        self.leads = {at: f"{label}: " for at, label in enumerate(header) if needs_its_header(label, kind)}
        self.unfit = set() if kind == "term" else set(layout.aliases)  # to stand in for a missing meaning
        if any(has(header[at], "meaning", "role") for at in layout.meaning):
            others = (at for at in range(len(header)) if at not in layout.aliases)
            self.unfit |= {at for at in others if not _stands_alone(header[at], kind)}


def read_table(table: Table, kind: str) -> Iterator[Record]:
    """The entries in a table whose rows are of this kind."""
    for part in _side_by_side(table):
        layout = columns(part, kind)
        wording = _Wording(part.header, layout, kind)
        form = "row" if part is table and not table.quoted else "prose"
        for line, row in part.rows.items():
            if layout.key < len(row) and list(map(plain, row)) != part.header:
                yield from _read_row(row, part.header, layout, wording, blank_record(kind, form, line, line))


def _side_by_side(table: Table) -> list[Table]:
    """The tables in a table: `Term | Meaning | Term | Meaning` is two."""
    starts = [at for at, label in enumerate(table.header) if label and label == table.header[0]]
    if len(starts) < 2:
        return [table]
    parts = []
    for span in map(slice, starts, [*starts[1:], None]):
        rows = {line: row[span] for line, row in table.rows.items()}
        parts.append(Table(table.header[span], table.end, table.quoted, rows))
    return parts


def _read_row(row: list[str], header: list[str], layout: Columns, wording: _Wording, record: Record) -> list[Record]:
    """The record, filled from the row. There is none for an empty row, and several for `A / B | x / y`."""
    values = _values(row, layout)
    full_name = "" if layout.full_name is None else values.get(layout.full_name, "")
    key = escape(full_name) if full_name and is_placeholder(plain(row[layout.key])) else row[layout.key]
    record.meaning = _meaning(values, layout, wording, full_name)
    if record.kind == "term" and (not record.meaning or _is_still_open(row, layout)):
        return []
    if is_placeholder(plain(key)) and values.keys().isdisjoint(layout.meaning):  # TBD | TBD | ask on Monday
        return []
    _add_other_cells(record, row, header, layout, values)
    record.hinted = record.kind == "term" and _only_tracks(header, layout)
    if says(header[layout.key], "nickname") and not full_name:
        full_name = record.meaning
    return named(key, record, full_name=full_name)


def _values(row: list[str], layout: Columns) -> dict[int, str]:
    """The text of each cell that says anything, by column, less the key."""
    return {at: text for at, text in enumerate(map(plain, row)) if at != layout.key and not is_placeholder(text)}


def _meaning(values: dict[int, str], layout: Columns, wording: _Wording, full_name: str) -> str:
    """What the columns for the meaning say; failing that the full name, or the first cell that can stand in."""
    stated = " — ".join([wording.leads.get(at, "") + values[at] for at in layout.meaning if at in values])
    others = (wording.leads.get(at, "") + text for at, text in values.items() if at not in wording.unfit)
    return stated or full_name or next(others, "")


def _stands_alone(label: str, kind: str) -> bool:
    """Whether a cell is true of its row without its header. One under Manager or “Not the same as” is not."""
    is_a_summary = kind != "term" and says(label, "affiliation", "status")
    return (says_what_it_is(label) or is_a_summary) and not tells_against(label) and not says(label, "person")


def _add_other_cells(
    record: Record, row: list[str], header: list[str], layout: Columns, values: dict[int, str]
) -> None:
    """Give a record its aliases, details and links."""
    record.aliases = [name for at in layout.aliases for name in _names_in(values.get(at, ""), header[at])]
    for at, text in values.items():
        label = header[at] if at < len(header) and header[at] else f"Column {at + 1}"
        is_a_status = record.kind == "project" and says(label, "status")
        if (at not in layout.meaning or is_a_status) and label != "#":
            record.details[label] = text
        if record.kind != "term" and (has(label, "file") or at == layout.full_name or "people/" in row[at]):
            record.links = [*record.links, *own_links(row[at])[:1]]


def _names_in(cell: str, label: str) -> list[str]:
    """The names in a cell of aliases. In a column that also takes notes, they are what stands in quotes."""
    return _QUOTED.findall(cell) if says(label, "context") else alias_list(cell)


def _is_still_open(row: list[str], layout: Columns) -> bool:
    """Whether the cells for a term's meaning only say that it is not known, so that its notes are no meaning either."""
    texts = [plain(row[at]) for at in layout.meaning if at < len(row)]
    is_being_defined = is_placeholder(plain(row[layout.key]))  # TBC | to be confirmed
    return bool(texts) and all(map(is_unsure, texts)) and not is_being_defined


def _only_tracks(header: list[str], layout: Columns) -> bool:
    """Whether a table says how its rows stand, and not what they mean."""
    if not layout.meaning:
        return any(header)
    has_a_status = any(says(label, "status") for at, label in enumerate(header) if at != layout.key)
    return has_a_status and says(header[layout.meaning[-1]], "status", "context")
