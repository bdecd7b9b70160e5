"""Compiling with numba: announced, kept on disk, and never in the way when it goes wrong."""

import os
import shutil

import pytest

from alpine_widget import Game, simulate, strategies

from ..helpers.tools import python

pytestmark = pytest.mark.slow

SIMULATE = "print(simulate(strategies.planner, 50, 1, compiled=True).win_rate)\n"
COACH = "print(strategies.coach(Game(1).position), Game(1).solve().moves)\n"
INTERRUPT = """
import signal, threading, traceback
from alpine_widget.simulation import job
compiling = job.compiled_loop.compiling
threading.Thread(target=lambda: compiling.wait() and signal.raise_signal(2)).start()
try: simulate(strategies.cautious, 10**8, compiled=True)
except KeyboardInterrupt: print("numba/" in traceback.format_exc())
"""
# Every function is kept on disk in the same way, and these compile in a moment.
SMALL = """
from alpine_widget.engine.cardsets import count_values, highest, lowest
from alpine_widget.support.compiled_code import CompiledCode
codes = [
    CompiledCode(each.__name__, lambda jit, each=each: jit(each, (1,)))
    for each in (lowest, highest, count_values)
]
for _ in range(2): print([code.as_asked(True)(0b1000_0110) for code in codes])
"""
SMALL_ANSWERS = "[1, 7, 2]\n" * 2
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


@pytest.fixture(scope="module")
def plain_answers():
    """What `SIMULATE` and `COACH` should print."""
    rate = simulate(strategies.planner, 50, 1, compiled=False).win_rate
    move = strategies.coach(Game(1).position, compiled=False)
    return f"{rate}\n", f"{move} {Game(1).solve(compiled=False).moves}\n"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    return cache, run(INTERRUPT + SIMULATE * 2 + COACH, cache)


@pytest.fixture(scope="module")
def small_cache(tmp_path_factory):
    cache = tmp_path_factory.mktemp("small")
    run(SMALL, cache)
    return cache


@pytest.fixture
def cache(small_cache, tmp_path):
    return shutil.copytree(small_cache, tmp_path / "cache")


def cut_short(cache, pattern, share):
    paths = list(cache.rglob(pattern))
    assert paths
    for path in paths:
        path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])


def test_compiling_is_announced_and_happens_once(first_run, plain_answers):
    cache, done = first_run
    assert [line.split()[0] for line in done.stderr.splitlines()] == ["Compiling"] * 3
    again = run(SIMULATE + COACH, cache)
    assert (again.stdout, again.stderr) == ("".join(plain_answers), "")


def test_an_interrupt_never_lands_inside_the_compiler(first_run, plain_answers):
    simulated, coached = plain_answers
    assert first_run[1].stdout == "False\n" + simulated * 2 + coached


def test_a_damaged_cache_is_mended_and_that_is_said_once(cache):
    cut_short(cache, "*lowest*.nbi", 0)
    cut_short(cache, "*highest*.nbc", 0.5)
    cut_short(cache, "*count_values*.nbi", 0.5)
    done = run(SMALL, cache)
    assert done.stdout == SMALL_ANSWERS
    assert done.stderr.count("was damaged") == 1
    assert run(SMALL, cache).stderr == ""


@pytest.mark.parametrize("damaged", [False, True], ids=["no cache", "damaged cache"])
def test_a_full_disk_is_said_once_and_the_work_goes_on(cache, damaged):
    if damaged:
        cut_short(cache, "*.nb?", 0)
    else:
        shutil.rmtree(cache)
    done = run(FULL_DISK + SMALL, cache)
    assert done.stdout == SMALL_ANSWERS
    assert done.stderr.count("could not be saved") == 1


def test_a_broken_numba_gives_way_to_plain_python(tmp_path, plain_answers):
    insisting = f"try: {SIMULATE}except AlpineError as error: print(error, error.__cause__)"
    done = run(BROKEN_NUMBA + COACH * 2 + insisting, tmp_path)
    assert done.stdout.startswith(plain_answers[1] * 2)
    assert done.stdout.endswith("to go on in plain Python. LLVM is broken\n")
    assert done.stderr.count("goes on in plain Python") == 1
