"""`build_site`: puts Pyodide, JupyterLite, the packages and the notebooks together."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import AlpineError
from ..support.extras import require
from . import packages, runtime
from .archives import read_zip, write_zip
from .contents import packaged_notebooks, teachers_files
from .destination import check_destination, move_site
from .front_page import front_page
from .jupyterlite import KERNELS_WHEELS, build_pages
from .trimming import bytecode_at_start, with_bytecode


def build_site(
    folder: Path, notebooks: Iterable[Path], *, title: str, pyodide: str | None
) -> list[str]:
    """It returns the places on the site of the teacher's own files.

    pyodide: the web address of a copy of Pyodide's distribution, to use in place of its own.
    """
    if sys.version_info < (3, 11):
        raise AlpineError("Building a site needs Python 3.11 or later, as JupyterLite does.")
    require("jupyterlite_pyodide_kernel")
    try:
        check_destination(folder)
        teachers = teachers_files(notebooks)
        with TemporaryDirectory() as work:
            move_site(_build(teachers, title, pyodide, Path(work).resolve()), folder)
    except OSError as error:
        raise AlpineError(f"The site could not be built: {error}.") from None
    return list(teachers)


def _build(teachers: Mapping[str, bytes], title: str, pyodide: str | None, work: Path) -> Path:
    distribution, files = runtime.fetch_runtime(pyodide, work)
    lock, packaged = json.loads(files[runtime.LOCK]), packaged_notebooks()
    python = lock["info"]["python"].rpartition(".")[0]
    wheels = packages.download_wheels(lock, work / "wheels")
    extensions = wheels["anywidget"], wheels["jupyterlab-widgets"]
    site = build_pages({**packaged, **teachers}, extensions, python, work)

    folder = site / runtime.FOLDER
    runtime.write_runtime(files, folder)
    served = packages.packages_to_serve(wheels | packages.wheels_in(site / KERNELS_WHEELS))
    # They are written once so that Node can load them, and again with their bytecode.
    packages.write_packages(served, lock, distribution, folder)

    bytecode = bytecode_at_start(folder / runtime.LOADER, packages.AT_START, work)
    served = [p._replace(members=with_bytecode(p.members, bytecode, python)) for p in served]
    packages.write_packages(served, lock, distribution, folder)
    library = folder / runtime.LIBRARY
    write_zip(library, with_bytecode(read_zip(library), bytecode, python))

    (site / "index.html").write_text(front_page(title, packaged, teachers), encoding="utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages would drop some files.
    return site
