"""The notebooks and other files that students find on the site."""

from __future__ import annotations

import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from ..errors import AlpineError
from ..saving.folder import SITES_FOLDER
from ..support.extras import require
from ..teaching.lessons.copying import FIRST_NOTEBOOK, LESSONS, notebooks
from .browser.editions import EDITION, fingerprint
from .references import (
    AddPicture,
    code_in,
    imports_of,
    is_picture,
    mentions,
    with_notebook_links,
    with_pictures,
)
from .runtime import version_of

_NOT_IN_A_NAME = r"[#?%]"
_NOT_IN_A_FOLDER = r'[#?%:"\\]'  # The kernel puts a folder's name into a line of Python.
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# As our solutions, nbgrader and otter-grader mark them.
_SOLUTION = re.compile(r"^\*\*Solution\.\*\*|BEGIN (SOLUTION|HIDDEN TESTS)|# SOLUTION\b", re.M)


def packaged_notebooks() -> dict[str, bytes]:
    return {place: _for_the_site(notebook, place) for place, notebook in notebooks().items()}


def teachers_files(paths: Iterable[Path], *, with_answers: bool = False) -> dict[str, bytes]:
    """By their place on the site.

    A folder may hold marks, so it gives only its notebooks and what they show or import.
    """
    site = _Places(with_answers)
    given = [each for path in paths for each in _files_of(path)]
    named = {path.name: path for _, path in given if path.suffix != ".ipynb"}
    for place, path in given:
        site.add(PurePosixPath(place), path, named)
    return site.files


class _Places:
    def __init__(self, with_answers: bool) -> None:
        self.files: dict[str, bytes] = {}
        self._with_answers = with_answers
        self._sources: dict[PurePosixPath, Path] = {}
        self._spellings = {_folded(each): each for each in (LESSONS, *notebooks())}

    def add(self, place: PurePosixPath, path: Path, named: Mapping[str, Path]) -> None:
        """With what it needs beside it. A file that was `named` comes before one that is there."""
        if not self._claim(place, path):
            return
        data = path.read_bytes()
        if path.suffix == ".ipynb":
            data = _for_the_site(data, str(path), partial(self._add_picture, place, path))
        elif path.suffix == ".py":
            _refuse_answers(
                data, path, with_answers=self._with_answers, is_named=path.name in named
            )
        elif path.suffix.lower() == ".svg":  # JupyterLite can show only those that are ASCII.
            with suppress(UnicodeDecodeError):
                data = data.decode("utf-8-sig").encode("ascii", "xmlcharrefreplace")
        self.files[str(place)] = data

        code = code_in(place.name, data)
        modules = [path.with_name(f"{module}.py") for module in sorted(imports_of(code))]
        needs = {each.name: named.get(each.name, each) for each in modules}
        needs |= {name: each for name, each in named.items() if mentions(code, name)}
        for name, each in needs.items():
            if each.is_file():
                self.add(place.with_name(name), each, named)

    def _add_picture(self, notebook: PurePosixPath, path: Path, reference: str) -> str | None:
        """It returns how the notebook must refer to it on the site."""
        picture = path.parent / reference
        if not os.path.isfile(picture):
            return None
        parts = [_linkable(part) for part in PurePosixPath(reference).parts]
        place = PurePosixPath(posixpath.normpath(notebook.parent.joinpath(*parts)))
        is_taken = place in self._sources and not picture.samefile(self._sources[place])
        if is_taken or place.is_absolute() or any(part.startswith(".") for part in place.parts):
            parts = [f"{version_of(picture.read_bytes())}-{place.name}"]
            place = notebook.parent / parts[0]
        if place not in self._sources:
            self.add(place, picture, {})
        return "/".join(parts)

    def _claim(self, place: PurePosixPath, path: Path) -> bool:
        """Whether the place is new. Windows and macOS take two spellings for one name."""
        for spelling in map(str, (place, *place.parents)):
            other = self._spellings.setdefault(_folded(spelling), spelling)
            if other != spelling:
                raise AlpineError(
                    f"The site would have both {other!r} and {spelling!r}, which many computers"
                    f" take for one name. Rename {str(path)!r}, or its folder."
                )
        is_new = place not in self._sources
        is_ours = place.parts[0] in (FIRST_NOTEBOOK, SITES_FOLDER)
        if is_ours or not path.samefile(self._sources.setdefault(place, path)):
            taken = place.parts[0] if is_ours else str(place)
            raise AlpineError(
                f"The site already has a file called {taken!r}. Rename {str(path)!r}."
            )
        return is_new


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _linkable(name: str, unsafe: str = _NOT_IN_A_FOLDER) -> str:
    """'Week #3.ipynb' becomes 'Week 3.ipynb'. JupyterLite cannot open the first."""
    if not re.search(unsafe, name):
        return name
    words = " ".join(re.sub(unsafe, " ", name.replace("%", " percent ")).split())
    return re.sub(r"^(?=\.|$)", "_", words.replace(" .", "."))


def _linkable_path(path: str) -> str:
    *folders, name = path.split("/")
    return "/".join([*map(_linkable, folders), _linkable(name, _NOT_IN_A_NAME)])


def _files_of(given: Path) -> Iterator[tuple[str, Path]]:
    if not given.exists():
        raise AlpineError(f"There is no file or folder {str(given)!r}.")
    if not given.is_dir():
        name = _linkable(given.name, _NOT_IN_A_NAME)
        if given.name.startswith("."):
            raise AlpineError(
                f"A site cannot show {given.name!r}, as it begins with a dot. Rename it."
            )
        if name != given.name and given.suffix != ".ipynb" and not is_picture(name):
            raise AlpineError(
                f"A site cannot open {given.name!r}, as it has #, ? or % in its name. Rename it,"
                " also in the code that reads it."
            )
        yield name, given
        return
    places = {path.relative_to(given).as_posix(): path for path in given.rglob("*.ipynb")}
    shown = sorted((place for place in places if "/." not in f"/{place}"), key=_natural_order)
    if not shown:
        raise AlpineError(f"There is no notebook in {str(given)!r}. Name any other file itself.")
    yield from ((_linkable_path(place), places[place]) for place in shown)


def _natural_order(name: str) -> str:
    """Week 10 comes after week 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())


def _refuse_answers(data: bytes, path: Path, *, with_answers: bool, is_named: bool) -> None:
    if b"Homework(" in data and not with_answers:
        raise AlpineError(
            f"{str(path)!r} is a homework with its answers, which everyone could read on a site."
            " Give the copy that save_without_answers writes, or add --with-answers to publish"
            " them."
        )
    if not is_named:
        _refuse_solutions(data.decode(errors="replace"), str(path))


def _refuse_solutions(text: str, name: str) -> None:
    if marker := _SOLUTION.search(text):
        raise AlpineError(
            f"{name!r} holds solutions: it has the words {marker[0]!r}. Everyone can read what is"
            " on a site, so give the students' copy instead."
        )


def _for_the_site(stored: bytes, name: str, add_picture: AddPicture | None = None) -> bytes:
    """Without outputs, which could give answers away, and set to the browser's kernel."""
    nbformat = require("nbformat")
    try:
        notebook = nbformat.reads(json.dumps(json.loads(stored)), as_version=4)
        sources = [cell.source + "" for cell in notebook.cells]
    except Exception:  # nbformat raises many kinds.
        raise AlpineError(f"{name!r} is not a notebook. Save it again from Jupyter.") from None
    _refuse_solutions("\n".join(sources), name)
    for cell in notebook.cells:
        if add_picture:
            cell.source = with_pictures(cell.source, cell.cell_type, add_picture, name)
            if cell.cell_type == "markdown":
                cell.source = with_notebook_links(cell.source, _linkable_path)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["kernelspec"] = _KERNEL
    notebook.metadata[EDITION] = fingerprint(notebook)
    return str(nbformat.writes(notebook)).encode()
