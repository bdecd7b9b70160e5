"""Answers that are given in Python: as a list, a dict or a pandas table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from ....game.game import Game
from .cells import resembles_record
from .rows import (
    MAX_ROWS,
    ExportRow,
    cell_text,
    is_fence,
    require_count,
    require_size,
)


def is_listing(source: object) -> bool:
    """Whether it is records in Python, and not a table with headings to find."""
    is_file = isinstance(source, str | bytes | bytearray | memoryview)
    return isinstance(source, Iterable) and not is_table(source) and not is_file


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
        rows += [] if any(map(is_fence, cells)) and len(cells) == 2 else [ExportRow(number, cells)]
    return rows


def is_table(source: object) -> bool:
    return hasattr(source, "read") or hasattr(source, "columns")


def frame_rows(frame: Any) -> Iterator[list[str]]:
    require_count(len(frame))
    frame = frame.reset_index(drop=frame.index.name is None).astype(object)
    yield [_text(heading) for heading in frame.columns]
    for values in frame.where(frame.notna(), None).itertuples(index=False):
        yield [_text(value) for value in values]


def _name_and_answers(item: Any) -> list[str]:
    cells = list(_texts(item)) or [""]
    has_name = is_several(item) and len(item) > 1 and not resembles_record(cells[0])
    return cells if has_name else ["", *cells]


def is_several(value: object) -> bool:
    return isinstance(value, tuple | list)


def _texts(value: Any) -> Iterator[str]:
    if not is_several(value):
        yield _text(value)
        return
    require_count(len(value))
    for each in value:
        yield from map(_text, each if is_several(each) else [each])


def _text(value: object) -> str:
    return value.record() if isinstance(value, Game) else cell_text(value)
