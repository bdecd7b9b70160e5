"""`copy_lessons`: writes the notebooks that come with the package."""

from __future__ import annotations

import os
from importlib.resources import files
from pathlib import Path

from ...errors import AlpineError
from ...support.checks import quoted
from .for_nbgrader import for_nbgrader

FIRST_NOTEBOOK = "play.ipynb"
TEACHING_ORDER = (0, 1, 2, 3, 4, 9, 5, 6, 7, 10, 8)  # A lesson keeps its number in every release.


def copy_lessons(folder: str | os.PathLike[str], *, nbgrader: bool = False) -> list[Path]:
    """Write the lessons, without solutions, into a folder. It returns the files that it wrote.

    A file that is there already is left as it is.

    nbgrader: write them as the source of an nbgrader assignment.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     copy_lessons(folder)[1].name, copy_lessons(folder)
    ('1-counting.ipynb', [])
    """
    if not isinstance(folder, str | os.PathLike):
        raise AlpineError(f"Give the name of a folder, like 'lessons', not {quoted(folder)}.")
    written = []
    for name in lesson_names():
        path, notebook = Path(folder).expanduser() / name, packaged_notebook(name)
        if _write_if_new(path, for_nbgrader(notebook) if nbgrader else notebook):
            written.append(path)
    return written


def copy_first_notebook(folder: Path) -> None:
    """With the lessons where its links expect them."""
    _write_if_new(folder / FIRST_NOTEBOOK, packaged_notebook(FIRST_NOTEBOOK))
    copy_lessons(folder / "lessons")


def lesson_names() -> list[str]:
    names = (each.name for each in files(__package__).iterdir())
    lessons = [name for name in names if name.endswith(".ipynb") and name != FIRST_NOTEBOOK]
    return sorted(lessons, key=lesson_number)


def lesson_number(lesson: str) -> int:
    return int(lesson.partition("-")[0])


def packaged_notebook(name: str) -> bytes:
    return (files(__package__) / name).read_bytes()


def _write_if_new(path: Path, notebook: bytes) -> bool:
    try:
        if os.path.lexists(path):
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(notebook)
    except OSError as error:
        raise AlpineError(
            f"Cannot write in {str(path.parent)!r}: {error.strerror}. Choose another folder."
        ) from None
    return True
