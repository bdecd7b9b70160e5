"""What workers need: a notebook's strategies sent whole, and an end when the kernel ends."""

from __future__ import annotations

import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..support.extras import require
from ..support.generators import shared_generators

_PR_SET_PDEATHSIG = 1
_POLL = 0.5  # Seconds.


def end_with_parent(with_its_thread: bool) -> None:
    """Called in a worker, since a kernel that is killed has no chance to end it.

    with_its_thread: whether the thread that started the worker lasts for as long as it is needed.
        Linux can then end it even in a call that keeps the GIL, where no thread of ours would run.
    """
    parent = multiprocessing.parent_process()
    if parent is None:
        return
    if with_its_thread and sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: Any) -> None:
    if parent.sentinel is None:  # loky gives one only on Windows. Elsewhere an orphan is adopted.
        while os.getppid() == parent.pid:
            time.sleep(_POLL)
    else:
        parent.join()
    os._exit(1)


def prepare_to_send() -> None:
    """Lets a strategy use `functools.cache`, and a function such as `from random import choice`."""
    register = require("joblib.externals.loky.backend.reduction").register
    register(type(lru_cache(len)), _reduce_cached)
    for generator in shared_generators():
        register(type(generator), _reduce_generator)


def _reduce_cached(cached: Any) -> object:
    """Such functions are sent by name, and a notebook's names mean nothing to a worker."""
    if cached.__module__ != "__main__" and "<locals>" not in cached.__qualname__:
        return cached.__qualname__
    return _with_empty_cache, (cached.__wrapped__, cached.cache_parameters())


def _with_empty_cache(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _reduce_generator(generator: random.Random) -> object:
    """A module's generator stands for the worker's own, and is not copied."""
    shared = shared_generators()
    return (_shared, (shared.index(generator),)) if generator in shared else generator.__reduce__()


def _shared(place: int) -> Any:
    return shared_generators()[place]
