"""Splits the text of a CSV or TSV file into rows."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from ....errors import AlpineError
from .cells import is_bare, resembles_record
from .rows import MAX_BYTES, ExportRow, numbered

SAVE_AGAIN = "Save it as CSV, TSV or xlsx."

_SEPARATORS = "\t;,|"
_SAMPLE = 200  # Rows that decide the separator.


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
