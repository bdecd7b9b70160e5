"""Opens whatever `load_class` is given: a file, a zip file, a pandas table or a list."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from ....errors import AlpineError
from ....game.game import Game
from ....support.checks import quoted
from .cells import resembles_record
from .rows import (
    MAX_BYTES,
    MAX_ROWS,
    SAVE_AGAIN,
    Export,
    ExportRow,
    cell_text,
    is_workbook,
    numbered,
    read_text,
    read_workbook,
    require_count,
    require_few_cells,
    require_size,
)

_GUESSED = (
    "The file's encoding had to be guessed, and it was read as {}. If names look wrong, give"
    " their encoding, as in encoding='cp1250', or save it as CSV UTF-8."
)
_MOODLE_FOLDER = re.compile(r"([^/]*)_(\d+)_assignsubmission")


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
        return _read_export(bytes(source[: MAX_BYTES + 1]), encoding, sheet)
    raise AlpineError(
        f"load_class takes a file's name, like 'responses.csv', or a list of records, not"
        f" {quoted(source)}."
    )


def _read_file(name: str | os.PathLike[str]) -> bytes | str:
    try:
        with open(os.path.expanduser(name), "rb") as file:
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


def _read_export(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    require_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, encoding, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return Export(read_workbook(data, sheet))
    if data.startswith(b"%PDF"):
        raise AlpineError(f"This is a PDF. {SAVE_AGAIN}")
    text, used = _decoded(data, encoding)
    # Zero bytes are the sign of UTF-16 that has no byte-order mark.
    is_sure = encoding or (used.startswith("utf") and "\0" not in text)
    return Export(read_text(text), () if is_sure else (_GUESSED.format(used),))


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding. Detectors that go by statistics misread a few accented names."""
    from ftfy import guess_bytes  # The site fetches it only for a cell that loads a class.

    try:
        # A "sloppy" codec would accept bytes that the real one does not have.
        used = encoding or guess_bytes(data)[1].removeprefix("sloppy-")
        return data.decode(used), used
    except (LookupError, TypeError, UnicodeError) as error:
        raise AlpineError(
            f"This file cannot be read with encoding={quoted(encoding)}: {error}. Name another,"
            " like 'cp1250', or leave it out."
            if encoding
            else "This file is not text in UTF-8, UTF-16 or Windows-1252. Name its encoding, as in"
            " encoding='cp1250', or save it as CSV UTF-8."
        ) from None


def _read_archive(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    """A workbook, the zipped CSV of Google Forms, or a file for each student as from Moodle."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            require_count(len(archive.infolist()))
            require_size(sum(member.file_size for member in archive.infolist()))
            if is_workbook(archive):
                require_few_cells(archive)
                members = None
            else:
                members = {name: archive.read(name) for name in _visible(archive.namelist())}
    except AlpineError:
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, zlib or XML.
        raise AlpineError(
            f"This workbook or zip file is damaged ({type(error).__name__}). Download it again."
        ) from error
    if members is None:
        return Export(read_workbook(data, sheet))
    tables = [
        members[name]
        for name in members
        if name.lower().endswith((".csv", ".tsv")) and not _MOODLE_FOLDER.search(name)
    ]
    if len(tables) == 1 and not tables[0].startswith(b"PK"):
        return _read_export(tables[0], encoding, sheet)
    if tables or not any(map(_is_text, members)):
        raise AlpineError(
            "This is neither an xlsx or ods workbook, one zipped CSV, nor a text file for each"
            f" student. {SAVE_AGAIN}"
        )
    rows = [_row_of_file(name, content, encoding) for name, content in members.items()]
    table = [ExportRow(n, cells) for n, cells in enumerate([["name", "id", "text"], *rows])]
    return Export(table, ("Each file in the zip file counts as a row.",), is_headed=True)


def _visible(names: list[str]) -> list[str]:
    return [name for name in names if not re.search(r"^__MACOSX|(^|/)\.|/$", name)]


def _is_text(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".txt"))


def _row_of_file(name: str, content: bytes, encoding: str | None) -> list[str]:
    path, moodle = PurePosixPath(name), _MOODLE_FOLDER.search(name)
    who = moodle.groups() if moodle else (str(path.with_suffix("")), "")
    try:
        return [*who, _decoded(content, encoding)[0] if _is_text(name) else path.name]
    except AlpineError:
        return [*who, path.name]  # It becomes that student's problem, and stops no other.
