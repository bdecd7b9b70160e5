"""An export as numbered rows of text, and the limits on its size."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ....errors import AlpineError
from .cells import is_bare, resembles_record

MAX_BYTES, MAX_ROWS = 20_000_000, 20_000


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


def numbered(rows: Iterable[list[str]]) -> list[ExportRow]:
    filled = (ExportRow(n, cells) for n, cells in enumerate(rows, 1) if any(map(str.strip, cells)))
    found, size = [], 0
    for row in islice(filled, MAX_ROWS + 1):
        size += sum(map(len, row.cells))
        require_size(size)
        found.append(row)
    require_count(len(found))
    return found


def cell_text(value: object) -> str:
    """A workbook and a pandas table both hold the id 1007 as 1007.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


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
