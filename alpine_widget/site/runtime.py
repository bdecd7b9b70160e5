"""Fetches Pyodide, the Python that runs in the browser."""

from __future__ import annotations

import re
import shutil
import subprocess
import tarfile
from collections.abc import Sequence
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeAlias
from urllib.request import urlopen

from ..errors import AlpineError
from ..support.extras import require
from ..support.wording import shortened

Lock: TypeAlias = dict[str, Any]

FOLDER = "static/pyodide"
LOADER, LOCK, LIBRARY = "pyodide.js", "pyodide-lock.json", "python_stdlib.zip"
PLAY = "play.tar.xz"
UNREACHABLE = (OSError, ValueError, HTTPException)
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LIBRARY, LOCK)


def fetch_runtime(address: str | None, work: Path) -> tuple[str, dict[str, bytes]]:
    """The address of the distribution, and the files of the runtime."""
    constants = require("jupyterlite_pyodide_kernel.constants")
    distribution = (address or constants.PYODIDE_CDN_URL).rstrip("/")
    if not re.match(r"https?://", distribution):
        raise AlpineError(f"--pyodide takes an address that begins https://, not {address!r}.")
    if not address and (npm := shutil.which("npm")):
        return distribution, _unpack_from_npm(npm, constants.PYODIDE_VERSION, work)
    files, version = _download(distribution), constants.PYODIDE_VERSION
    if f'"{version}"'.encode() not in files["pyodide.mjs"]:
        raise AlpineError(
            f"What came from {distribution} is not Pyodide {version}. Check that nothing blocks"
            " that address, or give that of a copy of this version with --pyodide."
        )
    return distribution, files


def _unpack_from_npm(npm: str, version: str, work: Path) -> dict[str, bytes]:
    """Pyodide's own npm package holds the runtime, and the list of its distribution."""
    run("Fetching Pyodide with npm", [npm, "pack", f"pyodide@{version}"], work)
    with tarfile.open(work / f"pyodide-{version}.tgz") as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in _FILES}
        return {name: member.read() for name, member in members.items() if member}


def _download(distribution: str) -> dict[str, bytes]:
    try:
        return {name: read_address(f"{distribution}/{name}") for name in _FILES}
    except UNREACHABLE as error:
        raise AlpineError(
            f"Cannot fetch Pyodide from {distribution}: {error}. Check your connection, or give"
            " the web address of a copy of its distribution with --pyodide."
        ) from None


def read_address(url: str) -> bytes:
    with urlopen(url, timeout=60) as response:
        return bytes(response.read())


def write_runtime(files: dict[str, bytes], folder: Path) -> None:
    """As .js files, since some hosts do not know that .mjs is a script."""
    folder.mkdir(parents=True)
    (folder / "package.json").write_text('{"type": "module"}')  # Node must be told too.
    for name, data in files.items():
        if name == "pyodide.mjs":
            data = data.replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        (folder / name.replace(".mjs", ".js")).write_bytes(data)


def version_of(data: bytes) -> str:
    """For a file's address, so that no browser takes an earlier build's file for it."""
    return sha256(data).hexdigest()[:12]


def run(task: str, command: Sequence[str | Path], folder: Path) -> None:
    """Run a program that the build needs, and show what it said only if it fails."""
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        last_words = "\n".join(shortened(line, 200) for line in done.stdout.splitlines()[-12:])
        raise AlpineError(f"{task} failed. It ended with:\n{last_words}")
