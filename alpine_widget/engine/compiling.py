"""Hands plain functions to numba."""

import inspect
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic, overload, overload_method, register_jitable

from . import network, network_compiled, turns

# Compiled code may call any function of the engine. For `network` it calls `network_compiled`.
_MODULES = [
    import_module(f".{each.name}", __package__)
    for each in iter_modules([str(Path(__file__).parent)])
    if each.name not in ("compiling", "network", "network_compiled")
]
_MENDED = "The compiled code that numba had saved was damaged, so it was compiled afresh."
_NOT_KEPT = (
    "The compiled code could not be saved, so it will be compiled again after a restart. The disk"
    " may be full or read-only: NUMBA_CACHE_DIR names another folder for it."
)


def jit(
    function: Callable[..., Any], example: tuple[Any, ...], report: Callable[[str], None]
) -> Callable[..., Any]:
    """One of the engine's functions, compiled for arguments like these or loaded from disk.

    Trouble with the cache on disk is worked round, and `report` is given a sentence about it.
    """
    # numba's disk cache misses a change in a called function, but not one in a closure's value.
    version = register_engine()

    def kernel(*arguments: Any) -> tuple[Any, int]:
        return function(*arguments), version

    # Each name has a cache file of its own.
    kernel.__name__ = kernel.__qualname__ = function.__name__
    compiled = _cached(kernel, example, report)
    if compiled is None:
        compiled = numba.njit(nogil=True)(kernel)
        compiled(*example)
        report(_NOT_KEPT)
    return lambda *arguments: compiled(*arguments)[0]


def _cached(
    kernel: Callable[..., Any], example: tuple[Any, ...], report: Callable[[str], None]
) -> Any:
    """The kernel through numba's cache, or None where that cache can be neither read nor mended."""
    try:
        compiled = numba.njit(nogil=True, cache=True)(kernel)
    except RuntimeError:  # No folder can be written to.
        return None
    try:
        try:
            compiled(*example)
        except Exception:  # A damaged file surfaces as nearly any error of pickle or LLVM.
            if compiled.signatures:
                raise
            compiled.recompile()  # With nothing compiled yet, this only empties the cache.
            compiled(*example)
            report(_MENDED)
    except OSError:
        if not compiled.signatures:
            return None
        report(_NOT_KEPT)  # It was compiled, and only saving it failed.
    return compiled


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
def register_engine() -> int:
    """Let compiled code call the engine's functions. Returns a hash of their source."""
    digest = sha256(b"".join(map(_source, (*_MODULES, network, network_compiled))))
    _compile_as(network.outputs, network_compiled.outputs)
    for module in _MODULES:
        for _, function in inspect.getmembers(module, callable):
            if function.__module__ != module.__name__:
                continue
            if hasattr(function, "cache_clear"):  # Only plain Python gains by remembering answers.
                _compile_as(function, inspect.unwrap(function))
            elif inspect.isfunction(function):
                # Inlined, the functions that are passed the deck need not count references to it.
                register_jitable(no_cfunc_wrapper=True, forceinline=module is turns)(function)
    return int.from_bytes(digest.digest()[:7], "big")


def _compile_as(called: Callable[..., Any], instead: Callable[..., Any]) -> None:
    overload(called, strict=False)(lambda *types: instead)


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
