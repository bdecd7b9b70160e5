"""One file, by its name, open or as bytes, as the rows of a table."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from ....errors import AlpineError
from ....support.checks import quoted
from .cells import resembles_record
from .listings import frame_rows
from .rows import (
    MAX_BYTES,
    SAVE_AGAIN,
    Export,
    is_workbook,
    numbered,
    read_text,
    read_workbook,
    require_few_cells,
    require_size,
)

_GUESSED = (
    "The file's encoding had to be guessed, and it was read as {}. If names look wrong, give"
    " their encoding, as in encoding='cp1250', or save it as CSV UTF-8."
)
# A Windows path in which a backslash and a letter have become a control character.
_MANGLED = re.compile(
    r"(?s)(?=.*[\a-\r])(?:[A-Za-z]:|[^,;]{1,260}\.(?:csv|tsv|xls|ods|zip)).{0,260}"
)
_ZIP = b"PK\x03\x04"
TABLES, TEXTS = (
    {".csv", ".tsv", ".xlsx", ".xls", ".ods"},
    {".txt", ".md", ".html", ".htm", ".ipynb"},
)
KNOWN = TABLES | TEXTS | {".zip"}


def read_table(source: Any, encoding: str | None = None, sheet: str | None = None) -> Export:
    if hasattr(source, "itertuples"):
        return Export(numbered(frame_rows(source)), is_headed=True)
    data = contents(source)
    if isinstance(data, str):
        require_size(len(data))
        return Export(read_text(data))
    return read_export(data, encoding, sheet)


def is_path(source: object) -> bool:
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    if _MANGLED.fullmatch(source) and not resembles_record(source):
        raise AlpineError(
            f"Cannot open {source[:200]!r}: Python took a backslash in this path for the start of a"
            ' code like \\n. Put an r before the quotes, as in r"C:\\new\\form.csv".'
        )
    return "\n" not in source and len(source) <= 4096 and not _is_one_record(source)


def _is_one_record(text: str) -> bool:
    return resembles_record(text) and not os.path.exists(text) and suffix_of(text) not in KNOWN


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def contents(source: Any) -> bytes | str:
    if is_path(source):
        with opening(source), open(os.path.expanduser(source), "rb") as file:
            return file.read(MAX_BYTES + 1)
    if hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source[: MAX_BYTES + 1])
    if isinstance(source, str):
        return source
    raise AlpineError(
        f"load_class takes a file's name, like 'responses.csv', or a list of records, not"
        f" {quoted(source)}."
    )


@contextmanager
def opening(name: Any) -> Iterator[None]:
    try:
        yield
    except AlpineError:
        raise
    except (OSError, ValueError) as error:
        raise AlpineError(
            f"Cannot open {os.fspath(name)[:200]!r}: {getattr(error, 'strerror', error)}. Put the"
            " export beside the notebook, or give its whole path."
        ) from None


@contextmanager
def naming(file: str) -> Iterator[None]:
    """So that an error says which of several files it is about."""
    try:
        yield
    except AlpineError as error:
        raise type(error)(f"{file}: {error}" if file else str(error)) from None


def read_export(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    require_size(len(data))
    if data.startswith(_ZIP):
        with unzipping(), ZipFile(io.BytesIO(data)) as archive:
            require_size(sum(member.file_size for member in archive.infolist()))
            require_few_cells(archive)
    if data.startswith((_ZIP, b"\xd0\xcf\x11\xe0")):
        return Export(read_workbook(data, sheet))
    if data.startswith(b"%PDF"):
        raise AlpineError(f"This is a PDF. {SAVE_AGAIN}")
    text, used = decoded(data, encoding)
    # Zero bytes are the sign of UTF-16 that has no byte-order mark.
    is_sure = encoding or (used.startswith("utf") and "\0" not in text)
    return Export(read_text(text), () if is_sure else (_GUESSED.format(used),))


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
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


@contextmanager
def unzipping() -> Iterator[None]:
    try:
        yield
    except AlpineError:
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, zlib or XML.
        raise AlpineError(
            f"This workbook or zip file is damaged ({type(error).__name__}). Download it again."
        ) from error


def is_bundle(data: bytes) -> bool:
    """A zip file, unless it is a workbook."""
    require_size(len(data))
    with unzipping():
        return data.startswith(_ZIP) and not is_workbook(ZipFile(io.BytesIO(data)))
