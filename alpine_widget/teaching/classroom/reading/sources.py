"""Turns whatever `load_class` is given into rows, within the size limits."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ....errors import AlpineError
from ....game.game import Game
from ....support.checks import quoted
from .cells import resembles_record
from .delimited import read_text
from .exports import read_export
from .rows import (
    MAX_BYTES,
    MAX_ROWS,
    Export,
    ExportRow,
    cell_text,
    numbered,
    require_count,
    require_size,
)


def is_listing(source: object) -> bool:
    """Whether it is records in Python, and not a table with headings to find."""
    is_table = hasattr(source, "read") or hasattr(source, "columns")
    is_file = isinstance(source, str | bytes | bytearray | memoryview)
    return isinstance(source, Iterable) and not is_table and not is_file


def read_listing(source: Iterable[Any]) -> list[ExportRow]:
    """Rows of a name and then answers, from answers, lists of them, pairs, or a mapping."""
    is_named = isinstance(source, Mapping)
    items = list(islice(source.items() if isinstance(source, Mapping) else source, MAX_ROWS + 1))
    require_count(len(items))
    rows, size = [], 0
    for number, item in enumerate(items, 1):
        cells = [_text(item[0]), *_texts(item[1])] if is_named else _name_and_answers(item)
        size += sum(map(len, cells))
        require_size(size)
        rows.append(ExportRow(number, cells))
    return rows


def read_table(source: Any, encoding: str | None, sheet: str | None) -> Export:
    if hasattr(source, "itertuples"):
        return Export(numbered(_frame_rows(source)), is_headed=True)
    is_pasted = isinstance(source, str) and ("\n" in source or len(source) > 4096)
    if isinstance(source, str | os.PathLike) and not is_pasted:
        source = _read_file(source)
    elif hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
    if isinstance(source, str):
        require_size(len(source))
        return Export(read_text(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return read_export(bytes(source[: MAX_BYTES + 1]), encoding, sheet)
    raise AlpineError(
        f"load_class takes a file's name, like 'responses.csv', or a list of records, not"
        f" {quoted(source)}."
    )


def _read_file(name: str | os.PathLike[str]) -> bytes | str:
    try:
        with Path(name).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(name, str) and resembles_record(name) and " end " in name.lower():
            return name  # It is one record or hand-in, and no file's name.
        raise AlpineError(
            f"Cannot open {os.fspath(name)[:200]!r}: {getattr(error, 'strerror', error)}. Put the"
            " export beside the notebook, or give its whole path."
        ) from None


def _frame_rows(frame: Any) -> Iterator[list[str]]:
    require_count(len(frame))
    frame = frame.reset_index(drop=frame.index.name is None).astype(object)
    yield [_text(heading) for heading in frame.columns]
    for values in frame.where(frame.notna(), None).itertuples(index=False):
        yield [_text(value) for value in values]


def _name_and_answers(item: Any) -> list[str]:
    cells = list(_texts(item)) or [""]
    has_name = _is_several(item) and len(item) > 1 and not resembles_record(cells[0])
    return cells if has_name else ["", *cells]


def _is_several(value: object) -> bool:
    return isinstance(value, tuple | list)


def _texts(value: Any) -> Iterator[str]:
    if not _is_several(value):
        yield _text(value)
        return
    require_count(len(value))
    for each in value:
        yield from map(_text, each if _is_several(each) else [each])


def _text(value: object) -> str:
    return value.record() if isinstance(value, Game) else cell_text(value)
