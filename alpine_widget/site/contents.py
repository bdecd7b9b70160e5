"""The notebooks and other files that students find on the site."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import AlpineError
from ..support.extras import require
from ..teaching.lessons.copying import FIRST_NOTEBOOK, notebooks

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# As our solutions, nbgrader and otter-grader mark them.
_SOLUTION = re.compile(r"^\*\*Solution\.\*\*|BEGIN (SOLUTION|HIDDEN TESTS)|# SOLUTION\b", re.M)


def packaged_notebooks() -> dict[str, bytes]:
    return {place: _for_the_site(notebook, place) for place, notebook in notebooks().items()}


def teachers_files(paths: Iterable[Path], *, with_answers: bool = False) -> dict[str, bytes]:
    """By their place on the site. A folder gives only its notebooks, as it may hold marks."""
    found: dict[str, Path] = {}
    for place, path in (each for given in paths for each in _files_of(given)):
        if place == FIRST_NOTEBOOK or not path.samefile(found.setdefault(place, path)):
            raise AlpineError(
                f"The site already has a file called {place!r}. Rename {str(path)!r}."
            )
    return {place: _read(path, with_answers) for place, path in found.items()}


def _files_of(given: Path) -> Iterator[tuple[str, Path]]:
    if not given.exists():
        raise AlpineError(f"There is no file or folder {str(given)!r}.")
    if not given.is_dir():
        if given.name.startswith("."):
            raise AlpineError(
                f"A site cannot show {given.name!r}, as it begins with a dot. Rename it."
            )
        yield given.name, given
        return
    places = {path.relative_to(given).as_posix(): path for path in given.rglob("*.ipynb")}
    shown = sorted((place for place in places if "/." not in f"/{place}"), key=_natural_order)
    if not shown:
        raise AlpineError(f"There is no notebook in {str(given)!r}. Name any other file itself.")
    yield from ((place, places[place]) for place in shown)


def _natural_order(name: str) -> str:
    """Week 10 comes after week 9."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())


def _read(path: Path, with_answers: bool) -> bytes:
    data = path.read_bytes()
    if path.suffix == ".py" and b"Homework(" in data and not with_answers:
        raise AlpineError(
            f"{str(path)!r} is a homework with its answers, which everyone could read on a site."
            " Give the copy that save_without_answers writes, or add --with-answers to publish"
            " them."
        )
    return _for_the_site(data, str(path)) if path.suffix == ".ipynb" else data


def _for_the_site(stored: bytes, name: str) -> bytes:
    """Without outputs, which could give answers away, and set to the browser's kernel."""
    nbformat = require("nbformat")
    try:
        notebook = nbformat.reads(json.dumps(json.loads(stored)), as_version=4)
        sources = [cell.source + "" for cell in notebook.cells]
    except Exception:  # nbformat raises many kinds.
        raise AlpineError(f"{name!r} is not a notebook. Save it again from Jupyter.") from None
    if marker := _SOLUTION.search("\n".join(sources)):
        raise AlpineError(
            f"{name!r} holds solutions: it has the words {marker[0]!r}. Everyone can read what is"
            " on a site, so give the students' copy instead."
        )
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["kernelspec"] = _KERNEL
    return str(nbformat.writes(notebook)).encode()
