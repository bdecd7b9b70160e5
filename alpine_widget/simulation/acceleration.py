"""The loop over games through numba, and whether a simulation is worth it."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .. import policies
from ..compiling.loader import Loader
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import Settings
from ..extras import how_to_install, require
from ..progress import remark
from . import loops

WORTH_LOADING = 1.5  # Seconds of plain Python, against about one to load compiled code.
WORTH_INSTALLING = 5.0
_TRIAL = 5  # Games.


def _prepare() -> Callable[..., None]:
    from ..compiling.jit import jit

    numpy, kernel = require("numpy"), jit(loops.play_games, policies, loops)

    def play(policy: int, seed: int, rows: bytearray, known: Sequence[int], *fixed: Any) -> None:
        deck = numpy.empty(DECK_SIZE, numpy.int64)
        table, places = numpy.frombuffer(rows, numpy.uint8), numpy.array(known, numpy.int64)
        kernel(policy, seed, table, deck, places, *fixed)

    play(0, 0, bytearray(), [], loops.NEW_DEAL, Settings(0, 0, 0, 0))
    return play


compiled_loop = Loader("the built-in strategies", _prepare)


def should_compile(asked: object, games: int, play_plainly: Callable[[int], Any]) -> bool:
    """`asked` is the user's `compiled`. For None, a few games in plain Python decide."""
    if asked is not None:
        return bool(compiled_loop.as_asked(asked))
    if games <= 4 * _TRIAL:
        return False
    if compiled_loop.started and compiled_loop.ready() and compiled_loop.get():
        return True
    started = time.perf_counter()
    play_plainly(_TRIAL)
    seconds = (time.perf_counter() - started) * games / _TRIAL
    if seconds > WORTH_LOADING and compiled_loop.get():
        return True
    if seconds > WORTH_INSTALLING:
        _suggest_numba()
    return False


@cache  # It is said once.
def _suggest_numba() -> None:
    remark(f"The built-in strategies are over 100 times faster with {how_to_install('numba')}")
