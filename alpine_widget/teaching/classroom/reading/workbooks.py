"""Reads the rows of an xlsx, xls or ods workbook."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.extras import require
from ....support.wording import listed
from .rows import ExportRow, cell_text, numbered, require_size

_MAX_CELLS = 5_000_000  # Empty ones too: calamine holds the whole rectangle that has any value.

_FILLED_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def is_workbook(archive: ZipFile) -> bool:
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def require_few_cells(archive: ZipFile) -> None:
    """A few bytes can place a cell far away, or repeat it, and so use up all the memory."""
    for name in archive.namelist():
        if name == "content.xml":
            _measure_ods(archive.read(name))
        elif name.startswith("xl/worksheets/"):
            cells = _FILLED_XLSX_CELL.findall(archive.read(name))
            width = max(map(_column_number, {letters for letters, _ in cells}), default=0)
            _require_cells(width * max((int(row) for _, row in cells), default=0))


def read_workbook(data: bytes, wanted: str | None) -> list[ExportRow]:
    calamine = require("python_calamine")
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        worksheet = calamine.SheetTypeEnum.WorkSheet
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.typ == worksheet]
        sheets = {
            title: numbered(_sheet_rows(book.get_sheet_by_name(title)))
            for title in titles
            if wanted in (None, title)
        }
    except calamine.CalamineError as error:
        raise AlpineError(
            f"This workbook is damaged, or has a password ({error}). Download it again, or save"
            " it as CSV."
        ) from None
    if wanted is not None and wanted not in titles:
        raise AlpineError(f"There is no sheet {quoted(wanted)}. There are {_titles(titles)}.")
    with_records = {
        title: rows for title, rows in sheets.items() if any(row.has_record() for row in rows)
    }
    if len(with_records) > 1:
        raise AlpineError(
            f"The sheets {_titles(with_records)} each hold records. Choose one with sheet=."
        )
    return next(iter((with_records or sheets).values()), [])


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    last_row, last_column = sheet.end or (0, 0)
    _require_cells((last_row + 1) * (last_column + 1))
    for values in sheet.to_python(skip_empty_area=False):
        yield list(map(cell_text, values))


def _measure_ods(content: bytes) -> None:
    area = size = 0
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        rows = height = width = 0
        for row in table.iter(f"{_TABLE}table-row"):
            copies, columns = int(row.get(f"{_TABLE}number-rows-repeated", 1)), 0
            rows += copies
            for cell in row:
                repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                columns += repeats
                if len(cell) or any(name.endswith("}value-type") for name in cell.attrib):
                    height, width = rows, max(width, columns)
                    size += copies * repeats * sum(map(len, cell.itertext()))
        area += height * width
    _require_cells(area)
    require_size(size)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def _require_cells(count: int) -> None:
    if count > _MAX_CELLS:
        raise AlpineError(
            f"This sheet is too large: the limit is {_MAX_CELLS:,} cells, with the empty ones."
            " Delete any cells that lie far from the rest, or save it as CSV."
        )


def _titles(titles: Iterable[str]) -> str:
    return listed([quoted(title) for title in titles])
