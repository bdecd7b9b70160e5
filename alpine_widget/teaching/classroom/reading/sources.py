"""Opens whatever `load_class` is given: files, folders, zip files, a pandas table or a list."""

from __future__ import annotations

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeAlias
from zipfile import ZipFile

from ....errors import AlpineError
from ....support.checks import quoted
from .cells import resembles_record
from .files import (
    KNOWN,
    TABLES,
    TEXTS,
    contents,
    decoded,
    is_bundle,
    is_path,
    naming,
    opening,
    read_export,
    read_table,
    suffix_of,
    unzipping,
)
from .listings import is_listing, is_several, is_table, read_listing
from .rows import (
    MAX_ROWS,
    SAVE_AGAIN,
    Export,
    ExportRow,
    require_count,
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

_MAX_UNPACKED, _MAX_DEPTH = 4_000_000_000, 2


def read_sources(source: Any, encoding: str | None, sheet: str | None) -> Iterator[Source]:
    """One table, or group of students' files, at a time."""
    if is_several(source) and _are_files(source):
        loose: list[StudentFile] = []
        names = Counter(os.path.basename(os.path.normpath(e)) for e in source if is_path(e))
        for number, each in enumerate(source, 1):
            name = os.path.basename(os.path.normpath(each)) if is_path(each) else f"table {number}"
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


def _are_files(items: Sequence[Any]) -> bool:
    """And not answers."""

    def is_file(item: Any) -> bool:
        if isinstance(item, str):
            is_there = item.strip() and is_path(item) and os.path.exists(os.path.expanduser(item))
            return bool(is_there) or (is_path(item) and suffix_of(item) in KNOWN)
        return isinstance(item, os.PathLike | bytes) or is_table(item)

    has_answers = any(isinstance(item, str) and resembles_record(item) for item in items[:100])
    return not has_answers and any(map(is_file, items[:100]))


class _Opener:
    """Folders and zip files are read a file at a time, so that a class's notebooks fit."""

    def __init__(self, encoding: str | None, sheet: str | None) -> None:
        self._encoding, self._sheet, self._unpacked = encoding, sheet, 0

    def given(self, source: Any, name: str) -> Iterator[Source | StudentFile]:
        """`name` is empty if it is the only one."""
        if is_path(source):
            path = Path(os.path.expanduser(source))
            if os.path.isdir(path):
                require_count(len(found := list(islice(path.rglob("*"), MAX_ROWS + 1))))
                files = (each for each in sorted(found) if each.is_file())
                inside = {
                    each.relative_to(path).as_posix(): partial(contents, each) for each in files
                }
                yield from self._bundle(inside, name, 0)
                return
            if path.suffix.lower() == ".zip":
                with opening(source), path.open("rb") as file:
                    yield from self._archive(file, name, 0)
                return
            if path.suffix.lower() in (TEXTS if name else TEXTS - {".txt"}):
                data = contents(source)
                if not self._is_export(path.name, data):
                    yield self._student_file(name or path.name, lambda: data)
                    return
        source = source if hasattr(source, "itertuples") else contents(source)
        if isinstance(source, bytes) and is_bundle(source):
            yield from self._archive(io.BytesIO(source), name, 0)
            return
        with naming(name):
            export = read_table(source, self._encoding, self._sheet)
        yield export._replace(file=name)

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[Source]:
        with naming(name), unzipping():
            archive = ZipFile(file)
            require_count(len(archive.infolist()))
            self._unpacked += sum(member.file_size for member in archive.infolist())
            for member in archive.infolist():
                require_size(member.file_size)
            require_size(self._unpacked, _MAX_UNPACKED)

        def read(member: str) -> bytes:
            with unzipping():
                return archive.read(member)

        yield from self._bundle(
            {each: partial(read, each) for each in archive.namelist()}, name, depth
        )

    def _bundle(self, inside: Mapping[str, Reader], name: str, depth: int) -> Iterator[Source]:
        visible, files, others = sorted(_visible(list(inside)), key=in_order_of_names), [], 0
        for member in visible:
            path, suffix = f"{name}/{member}".lstrip("/"), suffix_of(member)
            read, is_own = cache(inside[member]), is_from_a_system(member)
            if suffix == ".zip" and depth < _MAX_DEPTH and not is_own:
                yield from self._archive(io.BytesIO(read()), path, depth + 1)
            elif not is_own and (
                suffix in TABLES or (suffix == ".txt" and self._is_export(member, read()))
            ):
                is_alone = len(visible) == 1 and not name
                with naming("" if is_alone else path):
                    export = read_export(read(), self._encoding, self._sheet)
                yield export if is_alone else export._replace(file=path, is_found=True)
            else:
                files.append(self._student_file(path, read))
                continue
            others += 1
        if not others and not any(suffix_of(each.path) in TEXTS for each in files):
            raise AlpineError(
                f"{name or 'This'} is neither an xlsx or ods workbook, nor a folder or a zip file"
                f" with exports or with a text file or a notebook for each student. {SAVE_AGAIN}"
            )
        yield from [StudentFiles(files)] if files else ()

    def _is_export(self, name: str, data: Any) -> bool:
        """Excel calls its tables with tabs text files."""
        if suffix_of(name) != ".txt" or is_from_a_system(name):
            return False
        with suppress(AlpineError):
            lines = decoded(data, self._encoding)[0].splitlines()
            return sum("\t" in line.strip() and resembles_record(line) for line in lines) > 1
        return False

    def _student_file(self, path: str, read: Reader) -> StudentFile:
        """What is wrong with it becomes that student's problem, and stops no other."""
        try:
            if suffix_of(path) not in TEXTS:
                raise AlpineError(
                    f"{quoted(PurePosixPath(path).name)} is not a record or a hand-in: only a text"
                    " file, a web page or a notebook can be read."
                )
            require_size(len(data := read()))
            if suffix_of(path) == ".ipynb":
                return StudentFile(path, hand_in_of_notebook(data.decode("utf-8-sig", "replace")))
            return StudentFile(path, without_quoted(decoded(data, self._encoding)[0]))
        except AlpineError as error:
            return StudentFile(path, AlpineError(str(error)))


def _visible(names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if not re.search(r"^__MACOSX|(^|/)(\.|~\$|Thumbs\.db|desktop\.ini)|/$", name)
    ]
