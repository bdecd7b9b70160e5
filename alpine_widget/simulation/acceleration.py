"""The loop over games through numba, and whether a simulation is worth it."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from ..engine import bulk_play
from ..engine.cardsets import DECK_SIZE
from ..model.rules import Rules, settings_of
from ..support.compiled_code import Compile, CompiledCode
from ..support.extras import IN_BROWSER, how_to_install, require
from ..support.progress import remark_once

WORTH_LOADING = 1.5  # Seconds of plain Python, against about one to load compiled code.
WORTH_INSTALLING = 5.0
_TRIAL = 5  # Games.


def _prepare(compiled: Compile) -> Callable[..., None]:
    numpy = require("numpy")

    def arguments(
        policy: int, seed: int, rows: bytearray, known: Sequence[int], *fixed: Any
    ) -> tuple[Any, ...]:
        deck = numpy.empty(DECK_SIZE, numpy.int64)
        table, places = numpy.frombuffer(rows, numpy.uint8), numpy.array(known, numpy.int64)
        return policy, seed, table, deck, places, *fixed

    no_games = arguments(0, 0, bytearray(), [], bulk_play.NEW_DEAL, settings_of(Rules()))
    kernel = compiled(bulk_play.play_games, no_games)
    return lambda *given: kernel(*arguments(*given))


compiled_loop = CompiledCode("the built-in strategies", _prepare)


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
    if seconds > WORTH_INSTALLING and not IN_BROWSER:
        remark_once(
            f"The built-in strategies are over 100 times faster with {how_to_install('numba')}"
        )
    return False
