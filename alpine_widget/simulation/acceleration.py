"""Whether to run the built-in strategies through numba."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

from ..errors import AlpineError, quoted
from ..extras import how_to_install, require
from ..progress import remark

WORTH_LOADING = 1.5  # Seconds of plain Python, against about one to load compiled code.
WORTH_INSTALLING = 5.0
_TRIAL = 5  # Games.


@cache
def numba_loop() -> Callable[..., None] | None:
    try:
        from .compiled import play_games
    except ImportError:
        return None
    return play_games


def should_compile(asked: object, games: int, play_plainly: Callable[[int], Any]) -> bool:
    """`asked` is the user's `compiled`. For None, a few games in plain Python decide."""
    if asked not in (None, True, False):
        raise AlpineError(f"compiled must be True, False or None, not {quoted(asked)}.")
    if asked is not None:
        return bool(asked and require("numba"))
    if games <= 4 * _TRIAL:
        return False
    if numba_loop.cache_info().currsize and numba_loop():
        return True
    started = time.perf_counter()
    play_plainly(_TRIAL)
    seconds = (time.perf_counter() - started) * games / _TRIAL
    if seconds > WORTH_LOADING and numba_loop():
        return True
    if seconds > WORTH_INSTALLING:
        _suggest_numba()
    return False


@cache  # Once is enough.
def _suggest_numba() -> None:
    remark(f"The built-in strategies are about 100 times faster with {how_to_install('numba')}")
