"""JupyterLite's own build, which gives the notebook's pages and the files that they open."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from ..support.bundles import bundled
from .packages import AT_START
from .runtime import FOLDER, run, version_of

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
KERNELS_WHEELS = f"extensions/{_KERNEL}/static/pypi"
APPS = ("notebooks", "tree", "edit")
_SETTINGS = {
    # frontend/site/autosave.ts saves, and settles a clash between two tabs.
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False, "lastModifiedCheckMargin": 1e15},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def build_jupyterlite(
    contents: Mapping[str, bytes], extensions: Iterable[Path], python: str, work: Path
) -> Path:
    """It returns the folder that it built. `extensions` are wheels, and `python` is like '3.14'."""
    for place, data in contents.items():
        path = work / "files" / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    build = {
        "output_dir": "site",
        "apps": APPS,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,  # Or it would take every extension that is installed.
        "ignore_contents": [],
        "federated_extensions": [str(path) for path in (*extensions, _kernel_extension())],
    }
    configuration = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": _SETTINGS,
        "jupyter-lite.json": _page_settings(python),
    }
    for name, settings in configuration.items():
        (work / name).write_text(json.dumps(settings), encoding="utf-8")
    run("JupyterLite's build", [sys.executable, "-m", "jupyterlite_core", "build"], work)
    return work / "site"


def _kernel_extension() -> Path:
    installed = distribution("jupyterlite-pyodide-kernel").files or []
    found = next(file for file in installed if file.match(f"labextensions/{_KERNEL}/package.json"))
    return Path(found.locate()).parent.resolve()


def _page_settings(python: str) -> dict[str, Any]:
    start = f"/lib/python{python}/site-packages/alpine_widget/site/browser/kernel_start.py"
    kernel = {
        "pyodideUrl": f"./{FOLDER}/kernel.js?v={version_of(bundled('site/kernel.js').encode())}",
        "loadPyodideOptions": {"packages": AT_START, "env": {"PYTHONSTARTUP": start}},
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "Alpine",
            "exposeAppInBrowser": True,  # To frontend/site/notebook.ts.
            "disabledExtensions": [
                "@jupyterlite/notebook-application-extension:logo",
                # It asks for icons that JupyterLite does not have, each time that a cell runs.
                "@jupyter-notebook/notebook-extension:tab-icon",
            ],
            "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        },
    }
