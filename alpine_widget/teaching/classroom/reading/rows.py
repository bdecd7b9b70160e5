"""A text or a workbook as numbered rows of text, within the limits on their size."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.extras import require
from ....support.wording import listed
from .cells import is_bare, resembles_record

MAX_BYTES, MAX_ROWS = 60_000_000, 150_000

SAVE_AGAIN = "Save it as CSV, TSV or xlsx."

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # Rows that decide the separator.

_FENCE = re.compile(r"\s*(```+|~~~+)\w{0,12}\s*")
_MAX_CELLS = 5_000_000  # Empty ones too: calamine holds the whole rectangle that has any value.

_FILLED_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class ExportRow(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def has_record(self) -> bool:
        return any(map(resembles_record, self.cells))

    def has_bare_record(self) -> bool:
        return any(map(is_bare, self.cells))


class Export(NamedTuple):
    rows: list[ExportRow]  # Without the empty ones.
    notes: tuple[str, ...] = ()
    is_headed: bool = False  # Whether the first row is known to be the headings.
    file: str = ""  # Where there are several.
    is_found: bool = False  # In a folder or a zip file, so it need not be meant for us.


class Whence(NamedTuple):
    """A row of a table, or a whole file."""

    source: int
    row: int
    file: str = ""
    is_whole: bool = False

    def __str__(self) -> str:
        if self.is_whole:
            return f"the file {self.file}"
        return f"row {self.row} of {self.file}" if self.file else f"row {self.row}"


def numbered(rows: Iterable[list[str]]) -> list[ExportRow]:
    filled = (ExportRow(n, cells) for n, cells in enumerate(rows, 1) if _says_anything(cells))
    found, size = [], 0
    for row in islice(filled, MAX_ROWS + 1):
        size += sum(map(len, row.cells))
        require_size(size)
        found.append(row)
    require_count(len(found))
    return found


def is_fence(cell: str) -> bool:
    """Of a block of Markdown."""
    return _FENCE.fullmatch(cell) is not None


def _says_anything(cells: list[str]) -> bool:
    return any(cell.strip() and not is_fence(cell) for cell in cells)


def cell_text(value: object) -> str:
    """A workbook and a pandas table both hold the id 1007 as 1007.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def require_size(size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise AlpineError(
            f"This export is too large: the limit is {most // 10**6:,} MB, once unpacked."
            " Delete the columns that you do not need, or split it."
        )


def require_count(count: int) -> None:
    if count > MAX_ROWS:
        raise AlpineError(
            f"This class is too large: the limit is {MAX_ROWS:,} rows and as many records."
            " Split it."
        )


def read_text(text: str) -> list[ExportRow]:
    text = text.lstrip("\ufeff").replace("\0", "")
    if re.match(r"\s*(<(!doctype|html|table|\?xml)|\[\s*[\[{]|{\s*\")", text, re.IGNORECASE):
        raise AlpineError(f"This is HTML, XML or JSON. {SAVE_AGAIN}")
    lines = io.StringIO(text, newline="").readlines()
    # Excel reads the separator from such a line, and does not show it as a row.
    declared = re.match(r"sep=(.)(?=[\r\n])", text)
    lines = lines[1:] if declared else lines
    usual_limit = csv.field_size_limit(MAX_BYTES)
    try:
        separators = (declared[1] if declared and declared[1] not in '" \r' else "") + _SEPARATORS
        separator = max(separators, key=lambda each: _fit(_split(lines, each)))
        return numbered(_split(lines, separator))
    finally:
        csv.field_size_limit(usual_limit)


def _split(lines: list[str], separator: str) -> Iterator[list[str]]:
    """Like csv.reader, but a stray quotation mark does not swallow the rows after it."""
    start = 0
    while start < len(lines):
        rest = (lines[place] for place in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        done = 0
        try:
            for cells in reader:
                done = reader.line_num
                yield cells
            return
        except csv.Error:
            yield [cell.strip().strip('"') for cell in lines[start + done].split(separator)]
            start += done + 1


def _fit(rows: Iterable[list[str]]) -> tuple[float, ...]:
    """The right separator tears no quoted cell, and leaves each record a cell of its own.

    These are shares and not counts, since a wrong one makes a row of every line of a long cell.
    """
    sample = list(islice((cells for cells in rows if any(cells)), _SAMPLE))
    starts = [[cell[:2_000] for cell in cells[:200]] for cells in sample]
    holding = [cells for cells in starts if any(map(resembles_record, cells))] or [[""]]
    torn = sum(any(_is_torn(cell) for cell in cells) for cells in sample)
    alone = sum(any(map(is_bare, cells)) for cells in holding)
    split = sum(len(cells) > 1 for cells in holding)
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    even = max(widths.values(), default=0) / max(len(sample), 1)
    return (split + alone - 2 * torn) / len(holding) + even, max(widths, default=0)


def _is_torn(cell: str) -> bool:
    return cell.count('"') % 2 == 1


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
            _require_area(width * max((int(row) for _, row in cells), default=0))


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
    _require_area((last_row + 1) * (last_column + 1))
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
    _require_area(area)
    require_size(size)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def _require_area(count: int) -> None:
    if count > _MAX_CELLS:
        raise AlpineError(
            f"This sheet is too large: the limit is {_MAX_CELLS:,} cells, with the empty ones."
            " Delete any cells that lie far from the rest, or save it as CSV."
        )


def _titles(titles: Iterable[str]) -> str:
    return listed([quoted(title) for title in titles])
