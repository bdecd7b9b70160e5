"""Compiling with numba: announced, kept on disk, and never in the way when it goes wrong."""

import os
import shutil

import pytest

from alpine_widget import (
    simulate,
    strategies,
)

from ..helpers.tools import python

pytestmark = pytest.mark.slow

SIMULATE = "print(simulate(strategies.planner, 50, 1, compiled=True).win_rate)\n"
COACH = "print(strategies.coach(Game(1).position), Game(1).solve().moves)\n"
FULL_DISK = """
import errno, numba.core.caching
def refuse(*_): raise OSError(errno.ENOSPC, "No space left on device")
numba.core.caching.IndexDataCacheFile._open_for_write = refuse
"""
BROKEN_NUMBA = """
import numba
def refuse(*_, **__): raise SystemError("LLVM is broken")
numba.njit = refuse
"""


def run(code, cache):
    """These tests are about the cache, so they do not wait for the optimiser, as all others do."""
    return python(code, env=os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_OPT": "0"})


def in_plain_python(code):
    return python("sys.modules['numba'] = None\n" + code.replace("=True", "=False")).stdout


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return cache, run(SIMULATE * 2 + COACH, cache)


@pytest.fixture
def cache(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "cache")


def cut_short(cache, pattern, share):
    paths = list(cache.rglob(pattern))
    assert paths
    for path in paths:
        path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])


def test_compiling_is_announced_and_happens_once(first_run, cache):
    said = first_run[1].stderr.splitlines()
    assert [line.split()[0] for line in said] == ["Compiling"] * 3
    assert run(SIMULATE + COACH, cache).stderr == ""


def test_a_damaged_cache_is_mended_and_that_is_said_once(cache):
    cut_short(cache, "*play_games*.nbi", 0)
    cut_short(cache, "*play_out*.nbc", 0.5)
    cut_short(cache, "*solve*.nbi", 0.5)
    code = (SIMULATE + COACH) * 2
    done = run(code, cache)
    assert done.stdout == in_plain_python(code)
    assert done.stderr.count("was damaged") == 1
    assert run(code, cache).stderr == ""


@pytest.mark.parametrize("damaged", [False, True], ids=["no cache", "damaged cache"])
def test_a_full_disk_is_said_once_and_the_work_goes_on(cache, damaged):
    if damaged:
        cut_short(cache, "*.nb?", 0)
    else:
        shutil.rmtree(cache)
    done = run(FULL_DISK + SIMULATE * 2, cache)
    assert done.stdout == in_plain_python(SIMULATE * 2)
    assert done.stderr.count("could not be saved") == 1


def test_a_broken_numba_gives_way_to_plain_python(tmp_path):
    insisting = f"try: {SIMULATE}except AlpineError as error: print(error, error.__cause__)"
    done = run(BROKEN_NUMBA + COACH * 2 + insisting, tmp_path)
    assert done.stdout.startswith(in_plain_python(COACH * 2))
    assert done.stdout.endswith("to go on in plain Python. LLVM is broken\n")
    assert done.stderr.count("goes on in plain Python") == 1


def test_an_interrupt_never_lands_inside_the_compiler(tmp_path):
    code = """
import signal, threading, traceback
from alpine_widget.simulation import acceleration
compiling = acceleration.compiled_loop.compiling
threading.Thread(target=lambda: compiling.wait() and signal.raise_signal(2)).start()
try: simulate(strategies.cautious, 10**8, compiled=True)
except KeyboardInterrupt: print("numba/" in traceback.format_exc())
print(simulate(strategies.cautious, 50, 1, compiled=True).win_rate)
"""
    done = run(code, tmp_path)
    assert done.stdout.splitlines() == [
        "False",
        repr(simulate(strategies.cautious, 50, 1, compiled=False).win_rate),
    ]
