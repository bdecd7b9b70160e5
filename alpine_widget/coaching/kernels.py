"""The functions in which the coach spends its time, plain or compiled, and its weights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ..engine import evaluation, glimpses, lines, network, playouts
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import REST, Settings, State
from ..support.compiled_code import Compile, CompiledCode
from ..support.extras import require

# A game that is lost at once, for numba to see the types.
EXAMPLE_STATE, EXAMPLE_SETTINGS = State(1, DECK_SIZE, 0, 0, 0, 0, 0), Settings(0, 0, 1, 1, 0)


@dataclass(frozen=True, eq=False)
class Kernels:
    network: Any  # In the form that these functions take.
    best_line: Callable[..., tuple[int, list[int], int]]
    worth_of_move: Callable[..., int]
    checked_worth: Callable[..., int]
    play_out: Callable[..., list[int]]


def weights_file() -> bytes:
    return (files("alpine_widget") / "static" / "evaluator.bin").read_bytes()


@cache
def plain_kernels() -> Kernels:
    return Kernels(
        network.packed(weights_file()),
        lines.best_line,
        evaluation.worth_of_move,
        glimpses.checked_worth,
        playouts.play_out,
    )


def _prepare(compiled: Compile) -> Kernels:
    array = require("numpy").frombuffer(weights_file(), "<i2")
    state, settings = EXAMPLE_STATE, EXAMPLE_SETTINGS
    return Kernels(
        array,
        compiled(lines.best_line, (state, 0, settings, array, 1)),
        compiled(evaluation.worth_of_move, (state, REST, 0, settings, array)),
        compiled(glimpses.checked_worth, (state, REST, 0, settings, array, 1)),
        compiled(playouts.play_out, (state, REST, 0, settings, array, 0, 0, 0)),
    )


compiled_coach = CompiledCode("the coach", _prepare)


def kernels_for(compiled: bool | None, *, is_long: bool) -> Kernels:
    """Unless the work `is_long`, plain Python is done before numba would be ready."""
    if compiled is None and not (is_long or (compiled_coach.started and compiled_coach.ready())):
        return plain_kernels()
    return compiled_coach.as_asked(compiled) or plain_kernels()
