"""A glossary's rows that have a term and still wait for its meaning."""

from vault_memory.language.vocabulary import says
from vault_memory.markdown.read.tables import Table, columns, tables
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend
from vault_memory.markdown.write.rows import Row, placed
from vault_memory.markdown.write.spans import cell
from vault_memory.model import Record

_OPEN = ("", "TBD", "TBC")  # "None" and "Unknown" may be what a code means


def fill_open_row(page: Page, row: Row) -> Record | None:
    """Put the meaning where the term's row has an empty cell, a dash or TBD. Returns that row, if there is one."""
    for section in page.document.sections if row.name in page.text else ():
        for table in tables(section):
            if place := _open_cell(table, row.name):
                line, column = place
                amend.overwrite(page, cell(page, line, column), row.meaning, in_row=True)
                page.expected.append((row.name, row.meaning))
                record = placed(page, "term", row.name, "row", line, line)
                record.file, record.meaning = page.file, row.meaning
                return record
    return None


def _open_cell(table: Table, name: str) -> tuple[int, int] | None:
    """Its line and column."""
    rows = {line: cells for line, cells in table.rows.items() if name in "".join(cells)}
    if not rows or table.quoted or table.kind != "term":
        return None
    layout = columns(table, "term")
    if len(layout.meaning) != 1 or not says(table.header[column := layout.meaning[0]], "meaning"):
        return None
    for line, cells in rows.items():
        is_whole = len(cells) == len(table.header)
        if is_whole and plain(cells[layout.key]) == name and cells[column].strip(" -—–?").upper() in _OPEN:
            return line, column
    return None
