"""The rows and cells of a CSV or TSV file. Quotes that would run rows together are refused."""

import csv
import io
from itertools import islice

from vault_memory.store.files import Unreadable

_OPENING_ROWS = 20  # among which the header is looked for

Row = tuple[int, list[str]]  # the line that it begins on, and its cells


def opening_rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return list(islice(filter(None, map(_trimmed, reader)), _OPENING_ROWS))
    except csv.Error:
        return []


def all_rows(text: str, separator: str) -> list[Row]:
    """Those that are not empty. A quote that is never closed would swallow the rest, so it is refused."""
    lines = io.StringIO(text + "\n\n", newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line, cells = [], 1, []
    try:
        for cells in reader:
            if trimmed := _trimmed(cells):
                rows.append((line, trimmed))
            if line < reader.line_num < len(lines):  # it may have run on to the quote that opens a later cell
                list(csv.reader(lines[line - 1 : reader.line_num], reader.dialect, strict=True))
                _refuse_swallowed_rows(cells, separator, line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"line {line} is not CSV ({error}); look for a quote that is never closed") from error
    if cells and rows:
        raise Unreadable(f"line {rows[-1][0]} opens a quote that is never closed")
    return rows


def _trimmed(cells: list[str]) -> list[str]:
    """Without white space, or empty cells at the end."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _refuse_swallowed_rows(cells: list[str], separator: str, line: int) -> None:
    """Two quotes that were typed as ditto marks, or as inches, make one cell of all the rows between them."""
    for first, _, rest in (cell.partition("\n") for cell in cells):
        if separator in rest and (not first.strip() or separator == "\t"):
            raise Unreadable(f"line {line} has a quote that takes in the rows below it")
