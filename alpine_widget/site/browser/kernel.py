"""What the site's kernel does besides running cells: it fetches packages when they are first used.

Pyodide fetches what a cell imports. A call such as `plot()` imports later, when it is too late to
wait for a download, so the calls in a cell are read beforehand too.
"""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from functools import cache
from html import escape
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from .floods import FloodGate

CALLS = {
    "matplotlib": r"new_figure|plot\w*",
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
    shell.kernel.lite_transform_manager.line_transforms.append(_fetch_what_is_needed)
    shell.set_custom_exc((ImportError,), _explain)
    gate, kernel = FloodGate(), import_module("pyodide_kernel")
    shell.events.register("pre_run_cell", gate.cell_begins)
    shell.events.register("post_run_cell", gate.cell_ends)
    for stream in kernel.stdout_stream, kernel.stderr_stream:
        stream.write = gate.for_text(stream.write)
    shell.display_pub.publish = gate.for_pictures(shell.display_pub.publish)


def imports_of(code: str) -> set[str]:
    """The top of each name. It reads lines, since a cell with a magic cannot be parsed."""
    lists = re.findall(
        r"(?m)(?:^|[;:])\s*(?:from\s+(\w+)[\w.]*\s+import\b|import\s+([^#;\n]+))", code
    )
    return {name for each in lists for name in re.findall(r"(?:^|,)\s*(\w+)", "".join(each))}


def _modules_needed_by(code: str) -> set[str]:
    """With those of the files beside the notebook that it imports, which Pyodide does not read."""
    needed: set[str] = set()
    waiting = [code]
    while waiting:
        code = re.sub(r"(?m)^\s*#.*", "", waiting.pop())
        for module in imports_of(code) - needed - sys.modules.keys():
            needed.add(module)
            with suppress(OSError):
                waiting.append(Path(f"{module}.py").read_text("utf-8-sig", errors="replace"))
        needed |= {name for name, calls in CALLS.items() if re.search(rf"\b(?:{calls})\s*\(", code)}
    return needed


async def _fetch_what_is_needed(lines: list[str]) -> list[str]:
    pyodide, needed = import_module("pyodide_js"), _modules_needed_by("".join(lines))
    if missing := sorted(name for name in needed & _on_offer() if not _can_import(name)):
        print("Fetching what this cell needs. The first time can take a minute.")
        await pyodide.loadPackagesFromImports(f"import {', '.join(missing)}")
        invalidate_caches()
        import_module("IPython.display").clear_output()
    return lines


@cache
def _on_offer() -> set[str]:
    entries = import_module("pyodide_js").lockfile.packages.to_py().values()
    return {module for entry in entries for module in entry["imports"]}


def _explain(shell: Any, kind: type, error: ImportError, trace: Any, tb_offset: Any = None) -> None:
    """A package that did not come is no error of the student's, and should not stop Run All."""
    package = (error.name or "").partition(".")[0]
    if package not in _on_offer() or _can_import(package):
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
