"""Reads the bytes of a form's export: text, a workbook or a zip file."""

from __future__ import annotations

import io
import re
from pathlib import PurePosixPath
from zipfile import ZipFile

from ....errors import AlpineError
from ....support.checks import quoted
from .delimited import SAVE_AGAIN, read_text
from .rows import MAX_BYTES, Export, ExportRow, require_count, require_size
from .workbooks import is_workbook, read_workbook, require_few_cells

# A few accents are too little to tell one code page from another, so only the commonest is tried.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NOT_UNICODE = (
    "The file is not Unicode, so it was read as Windows-1252. If names look wrong, give their"
    " encoding, as in encoding='cp1250', or save it as CSV UTF-8."
)
_MOODLE_FOLDER = re.compile(r"([^/]*)_(\d+)_assignsubmission")


def read_export(data: bytes, encoding: str | None, sheet: str | None) -> Export:
    require_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data, encoding, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return Export(read_workbook(data, sheet))
    if data.startswith(b"%PDF"):
        raise AlpineError(f"This is a PDF. {SAVE_AGAIN}")
    text, used = _decoded(data, encoding)
    is_guess = encoding is None and "1252" in used and not text.isascii()
    return Export(read_text(text), (_NOT_UNICODE,) if is_guess else ())


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet  # The site fetches it only for a cell that loads a class.

    found = (
        encoding
        or chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    )
    try:
        return data.decode(found or ""), str(found)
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
        return read_export(tables[0], encoding, sheet)
    if tables or not any(map(_is_text, members)):
        raise AlpineError(
            "This is neither an xlsx or ods workbook, one zipped CSV, nor a text file for each"
            f" student. {SAVE_AGAIN}"
        )
    rows = [_row_of_file(name, content, encoding) for name, content in members.items()]
    numbered = [ExportRow(n, cells) for n, cells in enumerate([["name", "id", "text"], *rows])]
    return Export(numbered, ("Each file in the zip file counts as a row.",), is_headed=True)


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
