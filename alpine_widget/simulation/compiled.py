"""The same loop and the same engine, through numba. Only this module imports it."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import Any

import numba
import numpy
from numba.core import event
from numba.extending import intrinsic, overload_method, register_jitable

from .. import policies
from ..engine import cardsets, counting, finding, routes, shuffle, turns
from . import loops

_MODULES = cardsets, counting, finding, routes, shuffle, turns, policies, loops


def prepare(on_compile: Callable[[], None]) -> Callable[..., None]:
    """Compile the loop, or load it from disk, and return it."""
    with event.install_listener("numba:compile", _Listener(on_compile)):
        _play_games(0, 0, bytearray(), [], loops.NEW_DEAL, turns.Settings(0, 0, 0, 0))
    return _play_games


def _play_games(
    policy: int, first_seed: int, rows: bytearray, known: Sequence[int], *fixed: Any
) -> None:
    deck = numpy.empty(cardsets.DECK_SIZE, numpy.int64)
    table, places = numpy.frombuffer(rows, numpy.uint8), numpy.array(known, numpy.int64)
    _kernel()(policy, first_seed, table, deck, places, *fixed)


class _Listener(event.Listener):
    """numba reports a compile only when its disk cache has missed."""

    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._on_compile = on_compile

    def on_start(self, event: Any) -> None:
        self._on_compile()

    def on_end(self, event: Any) -> None:
        pass


@cache
def _kernel() -> Callable[..., Any]:
    # numba's disk cache misses a change in a called function, but not one in a closure's value.
    version = sha256(b"".join(map(_source, _MODULES))).hexdigest()

    def kernel(
        policy: int, seed: int, rows: Any, deck: Any, known: Any, start: Any, settings: Any
    ) -> str:
        loops.play_games(policy, seed, rows, deck, known, start, settings)
        return version

    try:
        return numba.njit(nogil=True, cache=True)(kernel)
    except RuntimeError:  # There is nowhere to write the cache.
        return numba.njit(nogil=True)(kernel)


def _source(module: Any) -> bytes:
    return bytes(module.__loader__.get_data(module.__file__))


def _count_ones(_context: Any, bits: Any) -> Any:
    return bits(bits), lambda _, builder, __, values: builder.ctpop(values[0])


def _count_leading_zeros(_context: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(numba.boolean, False))

    return bits(bits), build


_ones: Any = intrinsic(_count_ones)
_leading_zeros: Any = intrinsic(_count_leading_zeros)
overload_method(numba.types.Integer, "bit_count")(lambda bits: lambda bits: _ones(bits))
overload_method(numba.types.Integer, "bit_length")(
    lambda bits: lambda bits: 64 - _leading_zeros(numba.int64(bits))
)
for _module in _MODULES:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            # Inlined, the functions that are passed the deck need not count references to it.
            register_jitable(no_cfunc_wrapper=True, forceinline=_module is turns)(_function)
