"""The checkout, and the tools that only some tests need."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def npm_package(name):
    path = ROOT / "node_modules" / name
    if not path.exists():
        pytest.skip(f"no {name}: install Node.js and run `npm ci`")
    return path


def program(name):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH")
