import signal
from importlib import import_module

import pytest
from hypothesis import settings

collect_ignore = ["helpers/peers.py"]  # It needs icepool, which does not import on Python 3.10.

# A job that a shell starts in the background ignores SIGINT, as do its children. The tests that
# interrupt a long run would then wait for its end.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def peers():
    pytest.importorskip("icepool", reason="no icepool: it needs Python 3.11 or later")
    return import_module("tests.helpers.peers")


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.path.parts[-2:]:
            item.add_marker("slow")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that cannot run")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped. {report.longrepr[2]}"
    return report
