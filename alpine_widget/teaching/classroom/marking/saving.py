"""Writes a table so that a spreadsheet takes no name for a formula, a number or a date."""

import csv
import os
from collections.abc import Sequence
from pathlib import Path

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.extras import require

Rows = Sequence[Sequence[object]]


def save_table(table: Rows, path: str | os.PathLike[str]) -> None:
    suffix = Path(path).suffix.lower() if isinstance(path, str | os.PathLike) else None
    if suffix not in (".csv", ".xlsx"):
        raise AlpineError(f"Give a file name that ends in .csv or .xlsx, not {quoted(path)}.")
    (_write_csv if suffix == ".csv" else _write_workbook)(table, Path(path))


def _write_csv(table: Rows, path: Path) -> None:
    # The byte-order mark tells Excel that this is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(table[0])  # Each heading begins with a letter or a digit.
        writer.writerows([_marked(cell) for cell in row] for row in table[1:])


def _marked(cell: object) -> object:
    """CSV has no types, so an apostrophe marks text that does not begin with a letter."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell


def _write_workbook(table: Rows, path: Path) -> None:
    book = require("openpyxl").Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "students", "B2"
    for row in table:
        sheet.append(row)
    for column in sheet.columns:
        texts = [cell for cell in column if isinstance(cell.value, str)]
        for cell in texts:
            cell.data_type, cell.quotePrefix = "s", True
        width = max(len(cell.value) for cell in texts)
        sheet.column_dimensions[column[0].column_letter].width = min(max(width + 2, 10), 45)
    book.save(path)
