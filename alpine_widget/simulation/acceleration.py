"""Whether to run the built-in strategies through numba."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib.util import find_spec
from typing import Any

from ..errors import AlpineError, quoted
from ..extras import how_to_install, require
from ..progress import remark

WORTH_LOADING = 1.5  # Seconds of plain Python, against about one to load compiled code.
WORTH_INSTALLING = 5.0
_TRIAL = 5  # Games.


_compiling = threading.Event()


def numba_loop() -> Callable[..., None] | None:
    """The compiled loop, once it is ready. None without a working numba."""
    if find_spec("numba") is None:
        return None
    while not wait([_loading()], timeout=0.05).done:
        if _compiling.is_set():
            _announce_compiling()
    return _loading().result()


@cache
def _loading() -> Future[Callable[..., None] | None]:
    def load() -> Callable[..., None] | None:
        try:
            from .compiled import prepare
        except ImportError:
            return None
        return prepare(_compiling.set)

    # On a thread of its own, because an interrupt that lands inside LLVM's callbacks is lost.
    return ThreadPoolExecutor(1).submit(load)


def should_compile(asked: object, games: int, play_plainly: Callable[[int], Any]) -> bool:
    """`asked` is the user's `compiled`. For None, a few games in plain Python decide."""
    if asked not in (None, True, False):
        raise AlpineError(f"compiled must be True, False or None, not {quoted(asked)}.")
    if asked is not None:
        return bool(asked and (numba_loop() or require("numba")))
    if games <= 4 * _TRIAL:
        return False
    if _loading.cache_info().currsize and _loading().done() and numba_loop():
        return True
    started = time.perf_counter()
    play_plainly(_TRIAL)
    seconds = (time.perf_counter() - started) * games / _TRIAL
    if seconds > WORTH_LOADING and numba_loop():
        return True
    if seconds > WORTH_INSTALLING:
        _suggest_numba()
    return False


@cache  # Each of these is said once.
def _announce_compiling() -> None:
    remark("Compiling the built-in strategies with numba. This takes a few seconds, once.")


@cache
def _suggest_numba() -> None:
    remark(f"The built-in strategies are over 100 times faster with {how_to_install('numba')}")
