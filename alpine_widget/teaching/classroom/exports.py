"""Reads a form's export into rows of text. It knows files, and nothing of games."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ...errors import AlpineError
from ...support.checks import quoted
from ...support.extras import require
from ...support.wording import listed
from .cells import resembles_record

MAX_BYTES, MAX_ROWS = 20_000_000, 20_000
_MAX_CELLS = 5_000_000  # Empty ones too: a workbook can imply any number of them.
_SAMPLE = 200  # Rows that decide the separator.

# A few accents are too little to tell one code page from another, so only the commonest is tried.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SAVE_AGAIN = "Save it as CSV, TSV or xlsx."


class ExportRow(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Export(NamedTuple):
    rows: list[ExportRow]  # Without the empty ones.
    notes: tuple[str, ...] = ()


def read_export(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    require_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, encoding, sheet)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise AlpineError(
            f"This is a PDF, an old .xls file or a workbook with a password. {_SAVE_AGAIN}"
        )
    if encoding is not None:
        return Export(read_text(_decoded(data, encoding)))
    if b"\0" not in data:  # Zeros mean UTF-16 or UTF-32.
        # Valid UTF-8 is never an accident, but a guesser can take rare characters for one.
        with suppress(UnicodeDecodeError):
            return Export(read_text(data.decode()))
    from charset_normalizer import from_bytes  # Here, since every other analysis can do without.

    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, enable_fallback=False).best()
    if text is None:
        raise AlpineError(
            "This file is not text in UTF-8, UTF-16 or Windows-1252. Name its encoding, as in"
            " encoding='cp1250', or save it as CSV UTF-8."
        )
    doubt = (
        "The file is not Unicode, so it was read as Windows-1252. If names look wrong, give their"
        " encoding, as in encoding='cp1250', or save it as CSV UTF-8."
    )
    return Export(read_text(str(text)), (doubt,) if text.encoding == "cp1252" else ())


def require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise AlpineError(
            f"This export is too large: the limit is {MAX_BYTES // 10**6} MB, once unpacked."
            " Delete the columns that you do not need, or split it."
        )


def require_count(count: int) -> None:
    if count > MAX_ROWS:
        raise AlpineError(
            f"This class is too large: the limit is {MAX_ROWS:,} rows and as many records."
            " Split it."
        )


def numbered(rows: Iterable[list[str]]) -> list[ExportRow]:
    filled = (ExportRow(n, cells) for n, cells in enumerate(rows, 1) if any(map(str.strip, cells)))
    found = list(islice(filled, MAX_ROWS + 1))
    require_count(len(found))
    return found


def read_text(text: str) -> list[ExportRow]:
    text = text.lstrip("\ufeff").replace("\0", "")
    if re.match(r"\s*(<(!doctype|html|table|\?xml)|\[\s*[\[{]|{\s*\")", text, re.IGNORECASE):
        raise AlpineError(f"This is HTML, XML or JSON. {_SAVE_AGAIN}")
    lines = io.StringIO(text, newline="").readlines()
    separator = max("\t;,", key=lambda each: _fit(_split(lines, each)))
    return numbered(_split(lines, separator))


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except (LookupError, TypeError, UnicodeError) as error:
        raise AlpineError(
            f"This file cannot be read with encoding={quoted(encoding)}: {error}. Name another,"
            " like 'cp1250', or leave it out."
        ) from None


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


def _fit(rows: Iterable[list[str]]) -> tuple[int, int, int]:
    """A record holds no separator, so the right one leaves it a cell of its own, in even rows."""
    sample = list(islice((cells for cells in rows if any(cells)), _SAMPLE))
    alone = sum(
        re.fullmatch(r"(?is)['\s]*alpine.*\d{5}['\s]*", cell) is not None
        for cells in sample
        for cell in cells
        if len(cell) < 30_000
    )
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    return alone, max(widths.values(), default=0), max(widths, default=0)


def _read_archive(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    """A workbook, or the zipped CSV that Google Forms downloads."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            require_size(sum(member.file_size for member in archive.infolist()))
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            if any(name.startswith("xl/") for name in names):
                return Export(_read_workbook(data, sheet))
            tables = [name for name in names if name.lower().endswith((".csv", ".tsv"))]
            inner = archive.read(tables[0]) if len(tables) == 1 else b"PK"
    except (AlpineError, ImportError):
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, zlib or XML.
        raise AlpineError(
            f"This workbook or zip file is damaged ({type(error).__name__}). Download it again."
        ) from error
    if inner.startswith(b"PK"):
        raise AlpineError(f"This is neither an xlsx workbook nor one zipped CSV. {_SAVE_AGAIN}")
    return read_export(inner, encoding, sheet)


def _read_workbook(data: bytes, wanted: str | None) -> list[ExportRow]:
    book = require("openpyxl").load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    titles = [sheet.title for sheet in book.worksheets]
    if wanted is not None and wanted not in titles:
        raise AlpineError(f"There is no sheet {quoted(wanted)}. There are {_titles(titles)}.")
    sheets = {t: numbered(_sheet_rows(book[t])) for t in titles if wanted in (None, t)}
    with_records = {
        title: rows
        for title, rows in sheets.items()
        if any(resembles_record(cell) for row in rows for cell in row.cells if cell)
    }
    if len(with_records) > 1:
        raise AlpineError(
            f"The sheets {_titles(with_records)} each hold records. Choose one with sheet=."
        )
    return next(iter((with_records or sheets).values()), [])


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    unescape = require("openpyxl.utils.escape").unescape
    sheet.reset_dimensions()  # Many programs declare the wrong size.
    cells = 0
    for values in sheet.iter_rows(values_only=True):
        cells += len(values) + 1
        if cells > _MAX_CELLS:
            raise AlpineError(
                f"This sheet is too large: the limit is {_MAX_CELLS:,} cells. Save it as CSV."
            )
        yield ["" if value is None else unescape(str(value)) for value in values]


def _titles(titles: Iterable[str]) -> str:
    return listed([quoted(title) for title in titles])
