"""No worker outlives a kernel that is killed."""

import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from alpine_widget import REST, simulate

pytestmark = pytest.mark.slow

KERNEL = """
import itertools, os, pathlib, threading, joblib
from alpine_widget import REST, simulate, tournament
kernel = os.getpid()
def stuck(position):
    if os.getpid() != kernel:
        pathlib.Path("stuck").touch()
        {loop}
    return REST
{call}
pathlib.Path("stuck").touch()
input()
"""
IN_PYTHON, IN_C = "while True: pass", "sum(itertools.repeat(0))"  # The second keeps the GIL.
TOURNAMENT = "tournament({'a': stuck, 'b': stuck}, time_limit=3600)"
SIMULATE = "simulate(stuck, 100, workers=2)"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends such a process")


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found += [process] * (process.is_running() and process.status() != "zombie")
    return found


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.parametrize(
    ("call", "loop"),
    [
        (TOURNAMENT, IN_PYTHON),
        pytest.param(TOURNAMENT, IN_C, marks=on_linux),
        pytest.param(SIMULATE, IN_C, marks=on_linux),
        (SIMULATE, "pass"),
        (f"t = threading.Thread(target=lambda: {SIMULATE}); t.start(); t.join()", IN_PYTHON),
        (f"with joblib.parallel_config('multiprocessing'): {SIMULATE}", IN_PYTHON),
    ],
    ids=["entry", "entry in C", "worker in C", "idle", "from a thread", "multiprocessing"],
)
def test_workers_end_with_their_kernel(call, loop, tmp_path):
    command = [sys.executable, "-c", KERNEL.format(call=call, loop=loop)]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as kernel:
        has_begun = wait_until((tmp_path / "stuck").exists, 120)
        workers = psutil.Process(kernel.pid).children(recursive=True)
        kernel.kill()
    try:
        assert has_begun
        assert workers
        assert wait_until(lambda: not alive(workers), 20)
    finally:
        for worker in alive(workers):
            worker.kill()


def test_workers_do_not_end_with_the_thread_that_started_them():
    def run():
        simulate(lambda position: REST, 100, workers=2)
        workers.extend(alive(psutil.Process().children()))

    workers, thread = [], threading.Thread(target=run)
    thread.start()
    thread.join()
    assert workers
    assert not wait_until(lambda: alive(workers) != workers, 1)
