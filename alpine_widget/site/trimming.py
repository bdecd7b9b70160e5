"""What makes the site smaller and quicker to start.

A browser keeps no bytecode, so each start would compile some 500 modules. That takes most of the
time to the first table.
"""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from ..support.progress import remark
from .programs import run

_UNUSED = re.compile(
    r"\.data/|\.map$|/tests?/|__pycache__|/(lab|nb)extension/"
    r"|^pygments/lexers/(?!__init__|_mapping|python\.|special\.)"
)
# It alone needs prompt_toolkit, and a browser has no terminal.
_TERMINAL = b"from .terminal.embed import embed\n"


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
    members: Mapping[str, bytes], bytecode: Mapping[str, bytes], python: str
) -> dict[str, bytes]:
    """It replaces the source, except for ours, which students may read with `??`."""
    result = dict(members)
    for name in members.keys() & bytecode.keys():
        source = PurePosixPath(name)
        if source.parts[0] == "alpine_widget":
            cached = f"__pycache__/{source.stem}.cpython-{python.replace('.', '')}.pyc"
            result[str(source.parent / cached)] = bytecode[name]
        else:
            del result[name]
            result[f"{name}c"] = bytecode[name]
    return result
