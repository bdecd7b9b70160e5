"""Set up a virtual environment in .venv, then play or test. It needs only Python 3.10 or later.

python run.py play [options for JupyterLab]
python run.py test [options for pytest]          the quick tests, with one game in a browser
python run.py test --all [options for pytest]    every test
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# tests/conftest.py makes the groups, and puts the longest first.
IN_PARALLEL = [
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadgroup",
    "--no-loadscope-reorder",
]


def set_up(name: str, source: str, command: list[str]) -> None:
    """Run an install command, unless it has succeeded here since `source` last changed."""
    stamp = VENV / f"alpine-{name}.stamp"
    digest = hashlib.sha256((ROOT / source).read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing the {name} packages. The first time takes a few minutes.", flush=True)
    if subprocess.call(command, cwd=ROOT):
        sys.exit("That install failed: see above. To start afresh, delete the .venv folder.")
    stamp.write_text(digest)


def install(extra: str) -> None:
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    set_up(extra, "pyproject.toml", [*pip, "--editable", f".[{extra}]"])


def hand_over(*arguments: str) -> int:
    """Run a module as if the environment were active."""
    os.chdir(ROOT)
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the child to answer.
    return subprocess.call(command)


def play(options: list[str]) -> int:
    install("lab")
    as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    landing = "--LabApp.default_url=/lab/tree/examples/play.ipynb"
    return hand_over("jupyterlab", landing, *as_root, *options)


def test(options: list[str]) -> int:
    install("dev")
    if npm := shutil.which("npm"):  # Without it, the axe-core and Pyodide tests are skipped.
        if not (ROOT / "node_modules").exists():
            (VENV / "alpine-npm.stamp").unlink(missing_ok=True)
        set_up("npm", "package-lock.json", [npm, "ci", "--no-audit", "--no-fund"])
    quick = [] if "--all" in options else ["-m", "not slow"]
    others = [each for each in options if each != "--all"]
    return hand_over("pytest", *IN_PARALLEL, *quick, *others)


if __name__ == "__main__":
    commands = {"play": play, "test": test}
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit(f"Alpine needs Python 3.10 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    sys.exit(commands[sys.argv[1]](sys.argv[2:]))
