"""Opens whatever `load_class` is given: files, folders, zip files, a pandas table or a list."""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeAlias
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
    is_fence,
    is_workbook,
    numbered,
    read_text,
    read_workbook,
    require_count,
    require_few_cells,
    require_size,
)
from .student_files import (
    StudentFile,
    StudentFiles,
    hand_in_of_notebook,
    in_order_of_names,
    is_from_a_system,
    without_quoted,
)

Source: TypeAlias = Export | StudentFiles | list[ExportRow]
Reader: TypeAlias = Callable[[], Any]

_GUESSED = (
    "The file's encoding had to be guessed, and it was read as {}. If names look wrong, give"
    " their encoding, as in encoding='cp1250', or save it as CSV UTF-8."
)
# A Windows path in which a backslash and a letter have become a control character.
_MANGLED = re.compile(
    r"(?s)(?=.*[\a-\r])(?:[A-Za-z]:|[^,;]{1,260}\.(?:csv|tsv|xls|ods|zip)).{0,260}"
)
_ZIP = b"PK\x03\x04"
_TABLES, _TEXTS = (
    {".csv", ".tsv", ".xlsx", ".xls", ".ods"},
    {".txt", ".md", ".html", ".htm", ".ipynb"},
)
_KNOWN = _TABLES | _TEXTS | {".zip"}
_MAX_UNPACKED, _MAX_DEPTH = 4_000_000_000, 2


def is_listing(source: object) -> bool:
    """Whether it is records in Python, and not a table with headings to find."""
    is_file = isinstance(source, str | bytes | bytearray | memoryview)
    return isinstance(source, Iterable) and not _is_table(source) and not is_file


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


def read_sources(source: Any, encoding: str | None, sheet: str | None) -> Iterator[Source]:
    """One table, or group of students' files, at a time."""
    if _is_several(source) and _are_files(source):
        loose: list[StudentFile] = []
        names = Counter(os.path.basename(os.path.normpath(e)) for e in source if _is_path(e))
        for number, each in enumerate(source, 1):
            name = os.path.basename(os.path.normpath(each)) if _is_path(each) else f"table {number}"
            name = Path(each).as_posix() if names[name] > 1 else name
            for found in _Opener(encoding, sheet).given(each, name):
                if isinstance(found, StudentFile):
                    loose.append(found)
                else:
                    yield found
        yield from [StudentFiles(loose)] if loose else ()
    elif is_listing(source):
        yield read_listing(source)
    else:
        for found in _Opener(encoding, sheet).given(source, ""):
            yield StudentFiles([found]) if isinstance(found, StudentFile) else found


def read_table(source: Any, encoding: str | None = None, sheet: str | None = None) -> Export:
    if hasattr(source, "itertuples"):
        return Export(numbered(_frame_rows(source)), is_headed=True)
    data = _contents(source)
    if isinstance(data, str):
        require_size(len(data))
        return Export(read_text(data))
    return _read_export(data, encoding, sheet)


def _is_path(source: object) -> bool:
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    if _MANGLED.fullmatch(source) and not resembles_record(source):
        raise AlpineError(
            f"Cannot open {source[:200]!r}: Python took a backslash in this path for the start of a"
            ' code like \\n. Put an r before the quotes, as in r"C:\\new\\form.csv".'
        )
    return "\n" not in source and len(source) <= 4096 and not _is_one_record(source)


def _is_one_record(text: str) -> bool:
    return resembles_record(text) and not os.path.exists(text) and _suffix(text) not in _KNOWN


def _are_files(items: Sequence[Any]) -> bool:
    """And not answers."""

    def is_file(item: Any) -> bool:
        if isinstance(item, str):
            is_there = item.strip() and _is_path(item) and os.path.exists(os.path.expanduser(item))
            return bool(is_there) or (_is_path(item) and _suffix(item) in _KNOWN)
        return isinstance(item, os.PathLike | bytes) or _is_table(item)

    has_answers = any(isinstance(item, str) and resembles_record(item) for item in items[:100])
    return not has_answers and any(map(is_file, items[:100]))


def _is_table(source: object) -> bool:
    return hasattr(source, "read") or hasattr(source, "columns")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _contents(source: Any) -> bytes | str:
    if _is_path(source):
        with _opening(source), open(os.path.expanduser(source), "rb") as file:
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
def _opening(name: Any) -> Iterator[None]:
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


class _Opener:
    """Folders and zip files are read a file at a time, so that a class's notebooks fit."""

    def __init__(self, encoding: str | None, sheet: str | None) -> None:
        self._encoding, self._sheet, self._unpacked = encoding, sheet, 0

    def given(self, source: Any, name: str) -> Iterator[Source | StudentFile]:
        """`name` is empty if it is the only one."""
        if _is_path(source):
            path = Path(os.path.expanduser(source))
            if os.path.isdir(path):
                require_count(len(found := list(islice(path.rglob("*"), MAX_ROWS + 1))))
                files = (each for each in sorted(found) if each.is_file())
                inside = {
                    each.relative_to(path).as_posix(): partial(_contents, each) for each in files
                }
                yield from self._bundle(inside, name, 0)
                return
            if path.suffix.lower() == ".zip":
                with _opening(source), path.open("rb") as file:
                    yield from self._archive(file, name, 0)
                return
            if path.suffix.lower() in (_TEXTS if name else _TEXTS - {".txt"}):
                data = _contents(source)
                if not self._is_export(path.name, data):
                    yield self._student_file(name or path.name, lambda: data)
                    return
        source = source if hasattr(source, "itertuples") else _contents(source)
        if isinstance(source, bytes) and _is_bundle(source):
            yield from self._archive(io.BytesIO(source), name, 0)
            return
        with naming(name):
            export = read_table(source, self._encoding, self._sheet)
        yield export._replace(file=name)

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[Source]:
        with naming(name), _unzipping():
            archive = ZipFile(file)
            require_count(len(archive.infolist()))
            self._unpacked += sum(member.file_size for member in archive.infolist())
            for member in archive.infolist():
                require_size(member.file_size)
            require_size(self._unpacked, _MAX_UNPACKED)

        def read(member: str) -> bytes:
            with _unzipping():
                return archive.read(member)

        yield from self._bundle(
            {each: partial(read, each) for each in archive.namelist()}, name, depth
        )

    def _bundle(self, inside: Mapping[str, Reader], name: str, depth: int) -> Iterator[Source]:
        visible, files, others = sorted(_visible(list(inside)), key=in_order_of_names), [], 0
        for member in visible:
            path, suffix = f"{name}/{member}".lstrip("/"), _suffix(member)
            read, is_own = cache(inside[member]), is_from_a_system(member)
            if suffix == ".zip" and depth < _MAX_DEPTH and not is_own:
                yield from self._archive(io.BytesIO(read()), path, depth + 1)
            elif not is_own and (
                suffix in _TABLES or (suffix == ".txt" and self._is_export(member, read()))
            ):
                is_alone = len(visible) == 1 and not name
                with naming("" if is_alone else path):
                    export = _read_export(read(), self._encoding, self._sheet)
                yield export if is_alone else export._replace(file=path, is_found=True)
            else:
                files.append(self._student_file(path, read))
                continue
            others += 1
        if not others and not any(_suffix(each.path) in _TEXTS for each in files):
            raise AlpineError(
                f"{name or 'This'} is neither an xlsx or ods workbook, nor a folder or a zip file"
                f" with exports or with a text file or a notebook for each student. {SAVE_AGAIN}"
            )
        yield from [StudentFiles(files)] if files else ()

    def _is_export(self, name: str, data: Any) -> bool:
        """Excel calls its tables with tabs text files."""
        if _suffix(name) != ".txt" or is_from_a_system(name):
            return False
        with suppress(AlpineError):
            lines = _decoded(data, self._encoding)[0].splitlines()
            return sum("\t" in line.strip() and resembles_record(line) for line in lines) > 1
        return False

    def _student_file(self, path: str, read: Reader) -> StudentFile:
        """What is wrong with it becomes that student's problem, and stops no other."""
        try:
            if _suffix(path) not in _TEXTS:
                raise AlpineError(
                    f"{quoted(PurePosixPath(path).name)} is not a record or a hand-in: only a text"
                    " file, a web page or a notebook can be read."
                )
            require_size(len(data := read()))
            if _suffix(path) == ".ipynb":
                return StudentFile(path, hand_in_of_notebook(data.decode("utf-8-sig", "replace")))
            return StudentFile(path, without_quoted(_decoded(data, self._encoding)[0]))
        except AlpineError as error:
            return StudentFile(path, AlpineError(str(error)))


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
    if data.startswith(_ZIP):
        with _unzipping(), ZipFile(io.BytesIO(data)) as archive:
            require_size(sum(member.file_size for member in archive.infolist()))
            require_few_cells(archive)
    if data.startswith((_ZIP, b"\xd0\xcf\x11\xe0")):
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


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except AlpineError:
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, zlib or XML.
        raise AlpineError(
            f"This workbook or zip file is damaged ({type(error).__name__}). Download it again."
        ) from error


def _is_bundle(data: bytes) -> bool:
    """A zip file, unless it is a workbook."""
    require_size(len(data))
    with _unzipping():
        return data.startswith(_ZIP) and not is_workbook(ZipFile(io.BytesIO(data)))


def _visible(names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if not re.search(r"^__MACOSX|(^|/)(\.|~\$|Thumbs\.db|desktop\.ini)|/$", name)
    ]
