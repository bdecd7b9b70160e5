import itertools
import math
import sys

import pytest

from alpine_widget.support import progress
from alpine_widget.teaching.exercises.checked_answers import LATEST

# tests/project/test_docs.py runs the examples of the public names, each in its own module.
collect_ignore = ["alpine_widget/__init__.py"]

_numbers = itertools.count()


@pytest.fixture(autouse=True)
def alpine_home(tmp_path_factory, monkeypatch):
    """No test, and no example in the manual, sees or changes the games of whoever runs it."""
    folder = tmp_path_factory.getbasetemp() / "alpine-homes" / str(next(_numbers))
    monkeypatch.setenv("ALPINE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def examples_write_elsewhere(request, monkeypatch):
    """An example may save a file under a bare name, which must not land in the repository."""
    if isinstance(request.node, pytest.DoctestItem) or request.path.name == "test_docs.py":
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(autouse=True)
def steady_output(monkeypatch):
    """What is printed depends neither on the machine's speed nor on what earlier tests imported."""
    monkeypatch.setattr(progress, "PATIENCE", math.inf)
    monkeypatch.setattr(progress, "_stream", lambda: sys.stderr)


@pytest.fixture(autouse=True)
def fresh_kernel():
    """No hand-in holds the answers of an earlier test."""
    LATEST.clear()
