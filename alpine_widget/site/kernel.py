"""What the site's kernel does besides running cells: it fetches packages when they are first used.

Pyodide fetches what a cell imports. A call such as `plot()` imports later, when it is too late to
wait for a download, so the calls in a cell are read beforehand too.
"""

from __future__ import annotations

import re
from html import escape
from importlib import import_module, invalidate_caches
from typing import Any

_CALLS = {
    "matplotlib": r"new_figure|plot\w*|review",
    "pandas": r"to_frame|gradebook|totals",
    "numpy": r"to_numpy",
    "scipy": r"to_scipy",
    "dateutil": r"load_class",
    "ftfy": r"load_class",
    "openpyxl": r"load_class",
    "python_calamine": r"load_class",
}


def set_up() -> None:
    shell = import_module("IPython").get_ipython()
    shell.Completer.use_jedi = False
    shell.kernel.lite_transform_manager.line_transforms.append(_fetch_what_is_called)
    shell.set_custom_exc((ImportError,), _explain)


def _packages_called_in(code: str) -> list[str]:
    code = re.sub(r"(?m)^\s*#.*", "", code)
    return [name for name, calls in _CALLS.items() if re.search(rf"\b(?:{calls})\s*\(", code)]


async def _fetch_what_is_called(lines: list[str]) -> list[str]:
    if missing := [name for name in _packages_called_in("".join(lines)) if not _can_import(name)]:
        print("Fetching what this cell needs. The first time can take a minute.")
        imports = f"import {', '.join(missing)}"
        await import_module("pyodide_js").loadPackagesFromImports(imports)
        invalidate_caches()
        import_module("IPython.display").clear_output()
    return lines


def _explain(shell: Any, kind: type, error: ImportError, trace: Any, tb_offset: Any = None) -> None:
    """A package that did not come is no error of the student's, and should not stop Run All."""
    package = (error.name or "").partition(".")[0]
    if package not in _CALLS or _can_import(package):
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    words = (
        f"This cell needs {package}, which could not be fetched. Check your internet connection,"
        " and run the cell again. You can go on with the other cells meanwhile."
    )
    look = "max-width:48em;padding:.5em .9em;border-left:4px solid #8a96a3;background:#8a96a322"
    notice = {"text/plain": words, "text/html": f'<div style="{look}">{escape(words)}</div>'}
    import_module("IPython.display").display(notice, raw=True)


def _can_import(package: str) -> bool:
    """It may have come without a package that it needs."""
    try:
        import_module(package)
    except ImportError:
        return False
    return True
