import itertools

import pytest

_numbers = itertools.count()


@pytest.fixture(autouse=True)
def alpine_home(tmp_path_factory, monkeypatch):
    """No test, and no example in the manual, sees or changes the games of whoever runs it."""
    folder = tmp_path_factory.getbasetemp() / "alpine-homes" / str(next(_numbers))
    monkeypatch.setenv("ALPINE_HOME", str(folder))
    return folder
