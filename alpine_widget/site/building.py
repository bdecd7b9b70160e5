"""`build_site`: puts Pyodide, JupyterLite, the packages and the notebooks together."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import AlpineError
from ..support.extras import require
from . import packages, runtime
from .contents import packaged_notebooks, teachers_files
from .distribution import copy_from_distribution
from .jupyterlite import KERNELS_WHEELS, build_jupyterlite
from .pages import write_pages
from .references import imports_in

_WRITTEN = "alpine-site.txt"  # It lists the files and folders that the build wrote.


def build_site(
    folder: Path,
    notebooks: Iterable[Path],
    *,
    title: str,
    pyodide: str | None,
    with_answers: bool = False,
) -> list[str]:
    """It returns the places on the site of the teacher's own files.

    pyodide: the web address of a copy of Pyodide's distribution, to use in place of its own.
    """
    if sys.version_info < (3, 11):
        raise AlpineError("Building a site needs Python 3.11 or later, as JupyterLite does.")
    require("jupyterlite_pyodide_kernel")
    try:
        check_destination(folder)
        teachers = teachers_files(notebooks, with_answers=with_answers)
        with TemporaryDirectory() as work:
            move_site(_build(teachers, title, pyodide, Path(work).resolve()), folder)
    except OSError as error:
        raise AlpineError(f"The site could not be built: {error}.") from None
    return list(teachers)


def _build(teachers: Mapping[str, bytes], title: str, pyodide: str | None, work: Path) -> Path:
    address, files = runtime.fetch_runtime(pyodide, work)
    lock, packaged = json.loads(files[runtime.LOCK]), packaged_notebooks()
    contents, python = packaged | dict(teachers), lock["info"]["python"].rpartition(".")[0]
    wheels = packages.download_wheels(lock, work / "wheels")
    extensions = wheels["anywidget"], wheels["jupyterlab-widgets"]
    site = build_jupyterlite(contents, extensions, python, work)

    folder = site / runtime.FOLDER
    runtime.write_runtime(files, folder)
    served = packages.packages_to_serve(wheels | packages.wheels_in(site / KERNELS_WHEELS))
    own = {package.name for package in served}
    lock = copy_from_distribution(address, lock, imports_in(contents), own, folder)
    _write_python(served, lock, python, folder, work)
    write_pages(
        site, title, packaged, teachers, [each.file_name for each in served if each.at_start]
    )
    (site / ".nojekyll").touch()  # Or GitHub Pages would drop some files.
    return site


def _write_python(
    served: list[packages.Package], lock: runtime.Lock, python: str, folder: Path, work: Path
) -> None:
    # The packages are written once so that Node can load them, and again with their bytecode.
    packages.write_packages(served, lock, folder)
    bytecode = packages.bytecode_at_start(folder / runtime.LOADER, packages.AT_START, work)
    compiled = partial(packages.with_bytecode, bytecode=bytecode)
    packages.write_tar(folder / runtime.PLAY, compiled(packages.play_members(served)))
    served = [each._replace(members=compiled(each.members, python=python)) for each in served]
    packages.write_packages(served, lock, folder)
    library = folder / runtime.LIBRARY
    packages.write_zip(library, compiled(packages.read_zip(library)))


def check_destination(folder: Path) -> None:
    """Hidden files, such as a git repository, may be there already."""
    if folder.exists() and not folder.is_dir():
        raise AlpineError(f"{str(folder)!r} is a file. Give a new or empty folder for the site.")
    if outer := [
        each for each in Path(os.path.realpath(folder)).parents if (each / _WRITTEN).exists()
    ]:
        raise AlpineError(
            f"That would put one site inside another. To build {str(outer[0])!r} again, run the"
            " command from outside that folder."
        )
    holds_files = any(not path.name.startswith(".") for path in folder.glob("*"))
    if holds_files and not (folder / _WRITTEN).exists():
        raise AlpineError(
            f"{str(folder)!r} holds other files. Give a new or empty folder for the site, or one"
            " that holds an earlier site."
        )


def move_site(site: Path, folder: Path) -> None:
    """Only what an earlier build wrote there is replaced, and it stays if the move fails."""
    folder.mkdir(parents=True, exist_ok=True)
    listing = folder / _WRITTEN
    earlier = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
    names, present = sorted(os.listdir(site)), os.listdir(folder)
    for name in names:
        if name in present and name not in earlier and not name.startswith("."):
            raise AlpineError(f"The site needs the name of your {str(folder / name)!r}. Rename it.")
    # The slow copy is made beside the old site, so that only renames are left to do.
    with TemporaryDirectory(prefix=".writing-", dir=folder) as work:
        new, old = Path(work, "new"), Path(work, "old")
        shutil.copytree(site, new)
        (new / _WRITTEN).write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
        old.mkdir()
        leaving = [name for name in present if name in (*earlier, *names, _WRITTEN)]
        _rename_all(
            [(folder / name, old / name) for name in leaving]
            + [(new / name, folder / name) for name in (_WRITTEN, *names)]
        )


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    """All of them, or none."""
    begun = []
    try:
        for source, target in renames:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.rename(source)
        raise
