"""Tables: which column holds what, and a record for each row. Structure decides; header words only refine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from vault_memory.language import people
from vault_memory.language.vocabulary import ends_with, gives_names, has, is_placeholder, says
from vault_memory.markdown.read.records import alias_list, named
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, Block, Section
from vault_memory.markdown.syntax.inline import cells, escape, own_links, plain
from vault_memory.model import Record

_PERSONAL = ("person", "nickname", "handle")
_NAMING = ("term", "name", "full_name", "project", "codename", *_PERSONAL)
_DELIMITER_ROW = re.compile(DELIMITER_ROW)


@dataclass
class Table:
    header: list[str]
    end: int
    quoted: bool
    rows: dict[int, list[str]] = field(default_factory=dict)  # the Markdown of its cells, by line

    @property
    def lead(self) -> int:
        """1 if a column of statuses stands before the projects."""
        return int(len(self.header) > 2 and says(self.header[0], "status") and says(self.header[1], "project"))

    @property
    def kind(self) -> str:
        """What the header alone says that the rows are; empty if it does not say."""
        first, second, *_ = [*(label for label in self.header[self.lead :] if label not in ("", "#")), "", ""]
        if says(first, "project", "codename") or (says(second, "project") and says(first, "nickname", "alias", "term")):
            return "project"
        if says(first, *_PERSONAL) or (
            says(second, "person") and (gives_names(first) or says(first, "term", "name", "category", "role"))
        ):
            return "person"
        if says(first, "name", "full_name") and (
            self._lists_names() or any(says(label, "role", "nickname", "contact") for label in self.header)
        ):
            return "person"
        return "term" if says(first, "term") or ends_with(first, "calling") else ""

    def _lists_names(self) -> bool:
        names = [people.leading_name(plain(row[0])) for row in list(self.rows.values())[:10]]
        return sum(map(bool, names)) * 2 >= len(names) and any(
            people.is_given_name(name.split()[0]) for name in names if name
        )


@dataclass
class Columns:
    key: int
    meaning: list[int]  # an expansion and a description together make one meaning
    aliases: list[int]
    full_name: int | None


def tables(section: Section) -> Iterator[Table]:
    """Rows that a blank line or a comment parts from their table still belong to it."""
    table = None
    for block in section.blocks:
        if block.kind != "table":
            continue
        for line, row, heads in _rows(block):
            if heads or table is None:
                if table:
                    yield table
                heads = heads or all(says(plain(cell), *_NAMING, "meaning", "role", "context") for cell in row)
                table = Table([plain(cell) if heads else "" for cell in row], line, block.quoted)
            if not heads:
                table.rows[line] = row
            table.end = block.end
    if table:
        yield table


def _rows(block: Block) -> Iterator[tuple[int, list[str], bool]]:
    """Each row's line and cells, and whether a delimiter row under it makes it a header."""
    ruled = [
        _DELIMITER_ROW.match(line) is not None and ("--" in line or at == 1) for at, line in enumerate(block.lines)
    ]
    for at, (line, heads) in enumerate(zip(block.lines, [*ruled[1:], False], strict=True)):
        if not ruled[at]:
            yield block.line + at, cells(line), heads


def columns(table: Table, kind: str) -> Columns:
    header = table.header
    free = [at for at in range(len(header)) if not _only_numbers_rows(table, at)] or [0]

    def take(*groups: str) -> list[int]:
        taken = [at for at in free if says(header[at], *groups)]
        free[:] = [at for at in free if at not in taken]
        return taken

    key = table.lead or free[0]
    if says(header[key], "category", "role", "meaning", "file", "context") or (
        kind == "term" and says(header[key], "full_name")
    ):
        key = next((at for at in free[1:] if says(header[at], *_NAMING) or ends_with(header[at], "calling")), key)
    elif (
        len(free) > 2
        and not says(header[key], *_NAMING)
        and not says(header[free[1]], "meaning")
        and _only_groups(table, key)
    ):
        key = free[1]
    free = [at for at in free if at != key]
    aliases = [at for at in free if gives_names(header[at]) or says(header[at], "term")]
    free = [at for at in free if at not in aliases]
    full_names = take("full_name", *(("name", "person") if kind == "person" else ()))[:1]
    preferred = ("role", "meaning") if kind == "person" else ("meaning",)
    ranked = [at for group in preferred for at in free if says(header[at], group)]
    unlikely = ("file", "contact", "field", "affiliation") if kind == "person" else ("file", "category")
    others = (at for at in free if not says(header[at], *unlikely))
    ranked += sorted(others, key=lambda at: at < key or says(header[at], "status", "date"))
    if kind == "person" and full_names and says(header[full_names[0]], "person") and _describes(table, full_names[0]):
        return Columns(key, full_names, aliases, None)  # `Handle | Who`, where who is "my cousin"
    if kind == "person":
        return Columns(key, (ranked + full_names)[:1], aliases, next(iter(full_names), None))
    described = [at for at in ranked[:1] if says(header[at], "meaning")]
    if described and kind == "term":  # `Code | Name | Meaning`: the name is a name too
        aliases += take("name", "english")
    return Columns(
        key, full_names + described if full_names else (ranked + aliases * (kind == "term") + free)[:1], aliases, None
    )


def _describes(table: Table, at: int) -> bool:
    values = [text for row in table.rows.values() if at < len(row) and not is_placeholder(text := plain(row[at]))]
    return bool(values) and all(text[0].islower() and " " in text for text in values)


def _only_groups(table: Table, at: int) -> bool:
    """A column of icons, or one whose values repeat, as a layer or category does."""
    values = [plain(row[at]) for row in table.rows.values() if at < len(row)]
    repeats = len(values) > 2 and len(set(values)) <= len(values) * 0.6
    return repeats or (bool(values) and not any(char.isalnum() for value in values for char in value))


def _only_numbers_rows(table: Table, at: int) -> bool:
    """A column of running numbers, ticks or icons."""
    if table.header[at].lower().rstrip(".") not in ("", "#", "no", "nr", "n°", "№", "id"):
        return False
    values = [plain(row[at]) for row in table.rows.values() if at < len(row)]
    return not any(char.isalpha() for value in values for char in value) and (bool(values) or table.header[at] != "")


def read_table(table: Table, kind: str) -> Iterator[Record]:
    for part in _side_by_side(table):
        layout = columns(part, kind)
        form = "row" if part is table and not table.quoted else "prose"
        for line, row in part.rows.items():
            if layout.key < len(row) and [plain(cell) for cell in row] != part.header:
                yield from _read_row(
                    row,
                    part.header,
                    layout,
                    Record(kind=kind, form=form, line=line, end=line, name="", meaning="", details={}),
                )


def _side_by_side(table: Table) -> list[Table]:
    """`Term | Meaning | Term | Meaning` is two tables."""
    starts = [at for at, label in enumerate(table.header) if label and label == table.header[0]]
    if len(starts) < 2:
        return [table]
    spans = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [
        Table(table.header[s], table.end, table.quoted, {n: row[s] for n, row in table.rows.items()}) for s in spans
    ]


def _read_row(row: list[str], header: list[str], layout: Columns, record: Record) -> list[Record]:
    values = {at: text for at, cell in enumerate(row) if not is_placeholder(text := plain(cell)) and at != layout.key}
    full_name = values.get(layout.full_name, "") if layout.full_name is not None else ""
    key = escape(full_name) if full_name and is_placeholder(plain(row[layout.key])) else row[layout.key]
    record.meaning = " — ".join(values[at] for at in layout.meaning if at in values)
    record.aliases = [name for at in layout.aliases for name in alias_list(values.get(at, ""))]
    for at, text in values.items():
        label = header[at] if at < len(header) and header[at] else f"Column {at + 1}"
        if at not in layout.meaning and label != "#":
            record.details[label] = text
        if record.kind != "term" and (has(label, "file") or at == layout.full_name or "people/" in row[at]):
            record.links = [*record.links, *own_links(row[at])[:1]]
    if not record.meaning:
        others = (text for at, text in values.items() if record.kind == "term" or at not in layout.aliases)
        record.meaning = full_name or next(others, "")
    if not record.meaning and (record.kind == "term" or is_placeholder(plain(key))):
        return []
    record.hinted = (
        record.kind == "term" and all(says(header[at], "status") for at in layout.meaning[:1]) and any(header)
    )
    if says(header[layout.key], "nickname") and not full_name:
        full_name = record.meaning
    return named(key, record, full_name=full_name)
