"""The checkout, and the tools that only some tests need."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import alpine_widget

ROOT = Path(__file__).parents[2]
PUBLIC = dir(alpine_widget)

needs_jupyterlite = pytest.mark.skipif(
    sys.version_info < (3, 11), reason="no JupyterLite: it needs Python 3.11 or later"
)


def npm_package(name):
    path = ROOT / "node_modules" / name
    if not path.exists():
        pytest.skip(f"no {name}: install Node.js and run `npm ci`")
    return path


def program(name):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH")


def python(code, **options):
    """Run code in a new interpreter, with the public names imported."""
    prelude = "import sys; from alpine_widget import *\n"
    command = [sys.executable, "-c", prelude + code]
    return subprocess.run(command, text=True, capture_output=True, check=True, **options)
