"""Hands plain functions to numba. Only this module imports it."""

import inspect
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from types import ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic, overload_method, register_jitable

from .. import scouting
from ..engine import cardsets, counting, finding, routes, shuffle, turns

_SHARED = cardsets, counting, finding, routes, shuffle, turns, scouting


def jit(function: Callable[..., Any], *modules: ModuleType) -> Callable[..., Any]:
    """The function, compiled at its first call. It may call the engine, the scout and `modules`."""
    # numba's disk cache misses a change in a called function, but not one in a closure's value.
    digest = sha256(b"".join(map(_register, (*_SHARED, *modules)))).digest()
    version = int.from_bytes(digest[:7], "big")

    def kernel(*arguments: Any) -> tuple[Any, int]:
        return function(*arguments), version

    # Each name has a cache file of its own.
    kernel.__name__ = kernel.__qualname__ = function.__name__
    try:
        compiled = numba.njit(nogil=True, cache=True)(kernel)
    except RuntimeError:  # There is nowhere to write the cache.
        compiled = numba.njit(nogil=True)(kernel)
    return lambda *arguments: compiled(*arguments)[0]


def listening(on_compile: Callable[[], None]) -> Any:
    """A context in which a compile is reported. A load from the disk cache is not."""
    return event.install_listener("numba:compile", _Listener(on_compile))


class _Listener(event.Listener):
    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._on_compile = on_compile

    def on_start(self, event: Any) -> None:
        self._on_compile()

    def on_end(self, event: Any) -> None:
        pass


@cache
def _register(module: Any) -> bytes:
    """Let compiled code call the module's functions, and return its source."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            # Inlined, the functions that are passed the deck need not count references to it.
            register_jitable(no_cfunc_wrapper=True, forceinline=module is turns)(function)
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
