"""The Python packages that the site serves itself, and the lock file that tells Pyodide of them.

Each is trimmed and compiled. A browser keeps no bytecode, so each start would otherwise compile
some 500 modules, which takes most of the time to the first table.

Archives are written with no dates, so that a new build leaves an unchanged file as it was.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from io import BytesIO
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .. import __version__
from ..support.progress import remark
from ..teaching.lessons.copying import PACKAGED, notebooks
from .runtime import LOCK, Lock, run

# These come from PyPI, at the versions that Pyodide's lock file names.
_IN_THE_LOCK = (
    *("asttokens", "decorator", "executing", "ipython", "lazy-loader", "matplotlib-inline"),
    *("micropip", "platformdirs", "pure-eval", "pygments", "six", "stack-data", "tqdm"),
    *("traitlets", "typing-extensions"),
)
# The versions of the rest are those that the site is tested with.
_WIDGETS = {"anywidget": "0.11.0", "comm": "0.2.3", "ipywidgets": "8.1.9", "psygnal": "0.17.0"}
_ON_FIRST_USE = {
    "et-xmlfile": "2.0.0",
    "ftfy": "6.3.1",
    "openpyxl": "3.1.5",
    "python-dateutil": "2.9.0.post0",
    "wcwidth": "0.6.0",
}
_FRONT_END = {"jupyterlab-widgets": "3.0.17"}
_DEPENDS = {"ftfy": ["wcwidth"], "openpyxl": ["et-xmlfile"], "python-dateutil": ["six"]}

_FROM_WHEELS = (*_IN_THE_LOCK, *_WIDGETS, "ipykernel", "piplite", "pyodide-kernel")
AT_START = (*_FROM_WHEELS, "jedi", "alpine-widget")

_FOR_PLAY = (*_WIDGETS, "alpine-widget", "lazy-loader", "tqdm", "traitlets", "typing-extensions")
_NOT_FOR_PLAY = re.compile(
    r"^alpine_widget/(teaching/|site/(?!browser/|__init__)|static/(live|quiz))"
)

_UNUSED = re.compile(
    r"\.data/|\.map$|/tests?/|__pycache__|/(lab|nb)extension/|/static/site/"
    r"|^pygments/lexers/(?!__init__|_mapping|python\.|special\.)"
)
# It alone needs prompt_toolkit, and a browser has no terminal.
_TERMINAL = b"from .terminal.embed import embed\n"


class Package(NamedTuple):
    name: str
    version: str
    members: dict[str, bytes]

    @property
    def file_name(self) -> str:
        return f"{_stem(self.name, self.version)}.tar.bz2"  # Pyodide's installer has no xz.

    @property
    def at_start(self) -> bool:
        return self.name in AT_START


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
    package = Path(__file__).parents[1]
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*")}
    shown = [name for name, path in paths.items() if path.is_file() and "/." not in name]
    # A clone keeps the notebooks outside the package, and a student may ask for them again.
    folder = PACKAGED.relative_to(package.parent).as_posix()
    lessons = {f"{folder}/{place}": data for place, data in notebooks().items()}
    return trimmed({name: paths[name].read_bytes() for name in shown}) | lessons


def _new_package(name: str, version: str, members: Mapping[str, bytes]) -> Package:
    description = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    return Package(
        name, version, {**members, f"{_stem(name, version)}.dist-info/METADATA": description}
    )


def _stem(name: str, version: str) -> str:
    return f"{name.replace('-', '_')}-{version}"


def play_members(served: Iterable[Package]) -> dict[str, bytes]:
    """What a table needs without a notebook round it."""
    members = (each.members.items() for each in served if each.name in _FOR_PLAY)
    return {name: data for name, data in chain(*members) if not _NOT_FOR_PLAY.match(name)}


def write_packages(served: Iterable[Package], lock: Lock, folder: Path) -> None:
    """With a lock file that has them in place of the distribution's own."""
    entries = dict(lock["packages"])
    for package in served:
        write_tar(folder / package.file_name, package.members)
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


def trimmed(members: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        name: data.replace(_TERMINAL, b"") if name == "IPython/__init__.py" else data
        for name, data in members.items()
        if not _UNUSED.search(name)
    }


def bytecode_at_start(loader: Path, packages: Iterable[str], work: Path) -> dict[str, bytes]:
    """By the name of each source file. Only Pyodide can compile for itself, so this needs Node."""
    script, output = Path(__file__).with_name("precompile.mjs"), work / "bytecode"
    if not _has_node():
        remark("The site would start sooner if it were built with Node.js 20 or later.")
        return {}
    run("Starting the site's Python", ["node", script, loader, output, *packages], work)
    return {
        path.relative_to(output).with_suffix(".py").as_posix(): path.read_bytes()
        for path in output.rglob("*.pyc")
    }


def _has_node() -> bool:
    node = shutil.which("node")
    version = subprocess.run([node, "--version"], capture_output=True).stdout if node else b""
    major = re.match(rb"v(\d+)", version)
    return major is not None and int(major[1]) >= 20


def with_bytecode(
    members: Mapping[str, bytes], bytecode: Mapping[str, bytes], python: str | None = None
) -> dict[str, bytes]:
    """It replaces the source. Given Python's version, ours stays, for students to read by `??`."""
    result = dict(members)
    for name in members.keys() & bytecode.keys():
        source = PurePosixPath(name)
        if python and source.parts[0] == "alpine_widget":
            cached = f"__pycache__/{source.stem}.cpython-{python.replace('.', '')}.pyc"
            result[str(source.parent / cached)] = bytecode[name]
        else:
            del result[name]
            result[f"{name}c"] = bytecode[name]
    return result


def read_zip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_zip(path: Path, members: Mapping[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name in sorted(members):
            archive.writestr(ZipInfo(name), members[name], ZIP_DEFLATED, 9)


def write_tar(path: Path, members: Mapping[str, bytes]) -> None:
    """It is compressed as a whole, which makes it about a third smaller than a wheel."""
    with tarfile.open(path, "w:xz" if path.suffix == ".xz" else "w:bz2") as archive:
        for name in sorted(members):
            member = tarfile.TarInfo(name)
            member.size = len(members[name])
            archive.addfile(member, BytesIO(members[name]))
