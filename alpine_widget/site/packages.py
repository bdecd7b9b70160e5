"""The Python packages that the site serves itself, and the lock file that tells Pyodide of them."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from .. import __version__
from .archives import read_zip, write_tar_bz2
from .programs import run
from .runtime import LOCK
from .trimming import trimmed

Lock: TypeAlias = dict[str, Any]

# These come from PyPI, at the versions that Pyodide's lock file names.
_IN_THE_LOCK = (
    *("asttokens", "decorator", "executing", "ipython", "lazy-loader", "matplotlib-inline"),
    *("micropip", "platformdirs", "pure-eval", "pygments", "six", "stack-data", "tqdm"),
    *("traitlets", "typing-extensions"),
)
# Pyodide does not have the rest. Their versions are those that the site is tested with.
_WIDGETS = {"anywidget": "0.11.0", "comm": "0.2.3", "ipywidgets": "8.1.9", "psygnal": "0.17.0"}
_ON_FIRST_USE = {"chardet": "7.8.0", "et-xmlfile": "2.0.0", "openpyxl": "3.1.5"}
_FRONT_END = {"jupyterlab-widgets": "3.0.17"}
_DEPENDS = {"openpyxl": ["et-xmlfile"]}

_FROM_WHEELS = (*_IN_THE_LOCK, *_WIDGETS, "ipykernel", "piplite", "pyodide-kernel")
AT_START = (*_FROM_WHEELS, "jedi", "alpine-widget")


class Package(NamedTuple):
    name: str
    version: str
    members: dict[str, bytes]

    @property
    def file_name(self) -> str:
        return f"{_stem(self.name, self.version)}.tar.bz2"


def download_wheels(lock: Lock, folder: Path) -> dict[str, Path]:
    versions = {name: lock["packages"][name]["version"] for name in _IN_THE_LOCK}
    versions |= _WIDGETS | _ON_FIRST_USE | _FRONT_END
    folder.mkdir()
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pure = ["--platform=any", f"--python-version={lock['info']['python']}"]
    wanted = [f"{name}=={version}" for name, version in versions.items()]
    run("Fetching packages with pip", [*pip, *pure, *wanted], folder)
    return wheels_in(folder)


def wheels_in(folder: Path) -> dict[str, Path]:
    return {path.name.split("-")[0].replace("_", "-"): path for path in folder.glob("*.whl")}


def packages_to_serve(wheels: Mapping[str, Path]) -> list[Package]:
    downloaded = [
        Package(name, wheels[name].name.split("-")[1], trimmed(read_zip(wheels[name])))
        for name in (*_FROM_WHEELS, *_ON_FIRST_USE)
    ]
    # The kernel insists on jedi, which is large. Without it, IPython completes names by itself.
    no_jedi = _new_package("jedi", "0", {})
    return [*downloaded, no_jedi, _new_package("alpine-widget", __version__, _own_files())]


def _own_files() -> dict[str, bytes]:
    """From where the package is installed, so that the site runs this very version."""
    package = Path(str(files("alpine_widget")))
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*")}
    shown = [name for name, path in paths.items() if path.is_file() and "/." not in name]
    return trimmed({name: paths[name].read_bytes() for name in shown})


def _new_package(name: str, version: str, members: Mapping[str, bytes]) -> Package:
    description = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    return Package(
        name, version, {**members, f"{_stem(name, version)}.dist-info/METADATA": description}
    )


def _stem(name: str, version: str) -> str:
    return f"{name.replace('-', '_')}-{version}"


def write_packages(served: Iterable[Package], lock: Lock, distribution: str, folder: Path) -> None:
    """With a lock file that leaves every other package to the distribution."""
    entries = {
        name: entry | {"file_name": f"{distribution}/{entry['file_name']}"}
        for name, entry in lock["packages"].items()
    }
    for package in served:
        write_tar_bz2(folder / package.file_name, package.members)
        tops = {name.partition("/")[0].partition(".py")[0] for name in package.members}
        entries[package.name] = {
            "name": package.name,
            "version": package.version,
            "file_name": package.file_name,
            "sha256": sha256((folder / package.file_name).read_bytes()).hexdigest(),
            "imports": sorted(filter(str.isidentifier, tops)),
            "depends": _DEPENDS.get(package.name, []),
            "install_dir": "site",
            "package_type": "package",
        }
    (folder / LOCK).write_text(json.dumps(lock | {"packages": entries}), encoding="utf-8")
