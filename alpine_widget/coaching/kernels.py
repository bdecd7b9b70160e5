"""The two functions in which the coach and the solver spend their time, plain or compiled."""

from collections.abc import Callable
from typing import NamedTuple

from ..compiling.loader import Loader
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import REST, Settings, State
from . import playouts, search


class Kernels(NamedTuple):
    play_out: Callable[..., tuple[list[int], int]]
    solve: Callable[[State, bytes, Settings, int, int], tuple[int, list[int], int]]


PLAIN = Kernels(playouts.play_out, search.solve)


def _prepare() -> Kernels:
    from ..compiling.jit import jit

    kernels = Kernels(*(jit(function, playouts, search) for function in PLAIN))
    state, settings = State(1, DECK_SIZE, 0, 0, 0, 0, 0), Settings(0, 0, 1, 1)
    kernels.play_out(state, REST, 0, settings, 0, 0, 0, 0)
    kernels.solve(state, bytes(DECK_SIZE), settings, 1, 0)
    return kernels


compiled_kernels = Loader("the coach and the solver", _prepare)


def kernels_for(compiled: bool | None) -> Kernels:
    return compiled_kernels.as_asked(compiled) or PLAIN
