"""The two functions in which the coach and the solver spend their time, plain or compiled."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine import playouts, search
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import REST, Settings, State
from ..model import bridge
from ..model.rules import Rules
from ..support.compiled_code import Compile, CompiledCode


class Kernels(NamedTuple):
    play_out: Callable[..., tuple[list[int], int]]
    solve: Callable[[State, bytes, Settings, int, int], tuple[int, list[int], int]]


PLAIN = Kernels(playouts.play_out, search.solve)


def _prepare(compiled: Compile) -> Kernels:
    state, settings = State(1, DECK_SIZE, 0, 0, 0, 0, 0), bridge.settings_of(Rules(goal=1))
    return Kernels(
        compiled(playouts.play_out, (state, REST, 0, settings, 0, 0, 0, 0)),
        compiled(search.solve, (state, bytes(DECK_SIZE), settings, 1, 0)),
    )


compiled_kernels = CompiledCode("the coach and the solver", _prepare)


def kernels_for(compiled: bool | None) -> Kernels:
    return compiled_kernels.as_asked(compiled) or PLAIN
