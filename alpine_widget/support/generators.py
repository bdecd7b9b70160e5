"""`Generators`: the random numbers that students reach for before they find `rng`.

Each game seeds them, and afterwards they are put back as they were. An experiment's function may
not use them at all.
"""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ..errors import is_ours
from .checks import fresh_seeds

# A strategy may hold a huge table, which is not worth searching.
_MAX_SEARCHED, _MAX_ITEMS = 10_000, 100

# Threads share the generators, so they take turns, as the GIL makes them do anyway.
_TURNS = threading.RLock()


class Generators:
    """Those of the modules `random` and `numpy.random`, and any that a strategy holds."""

    def __init__(self, strategy: object, *, with_numpy: bool) -> None:
        # Imported now, since a strategy that imports it in mid-game would find it unseeded.
        self._numpy: Any = _numpy_random() if with_numpy else None
        self._all = shared_generators(with_numpy=with_numpy)
        kinds = [random.Random]
        if self._numpy:
            kinds += [self._numpy.RandomState, self._numpy.Generator]
        for each in _reachable_from(strategy):
            if type(each) in kinds and each not in self._all:
                self._all.append(each)

    def seed(self, seed: int, turn: int) -> None:
        """No two get the same numbers."""
        random.seed((seed << 8) | turn)
        for place, each in enumerate(self._all[1:], 1):
            key = [*divmod(seed, 2**32), turn, place]
            if isinstance(each, random.Random):
                each.seed(str(key))
            elif isinstance(each, self._numpy.RandomState):
                each.seed(key)
            else:
                each.bit_generator.state = type(each.bit_generator)(key).state

    def states(self) -> list[Any]:
        return [self._state_of(each) for each in self._all]

    def _state_of(self, generator: Any) -> Any:
        if isinstance(generator, random.Random):
            return generator.getstate()
        if isinstance(generator, self._numpy.RandomState):
            return generator.get_state(legacy=False)
        return generator.bit_generator.state

    def restore(self, states: list[Any]) -> None:
        for each, state in zip(self._all, states, strict=True):
            if isinstance(each, random.Random):
                each.setstate(state)
            elif isinstance(each, self._numpy.RandomState):
                each.set_state(state)
            else:
                each.bit_generator.state = state

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        # A `default_rng()` with no seed asks this module's `randbits` for one.
        source = vars(self._numpy.bit_generator) if self._numpy else {}
        with _TURNS:
            states, randbits = self.states(), source.get("randbits")
            token = fresh_seeds.set(_seeded_anew)
            try:
                source["randbits"] = random.getrandbits
                yield
            finally:
                source["randbits"] = randbits
                fresh_seeds.reset(token)
                self.restore(states)


_seeded_anew = random.randrange


def are_borrowed() -> bool:
    """Whether a strategy is the caller. Workers of its own would wait for their turn for ever."""
    return fresh_seeds.get() is _seeded_anew


def shared_generators(*, with_numpy: bool = True) -> list[Any]:
    """The objects behind `random.random` and, with NumPy, `numpy.random.random`."""
    modules: list[Any] = [random, with_numpy and _numpy_random()]
    return [module.random.__self__ for module in modules if module]


def _numpy_random() -> Any:
    try:
        return import_module("numpy.random")
    except ImportError:
        return None


def _reachable_from(strategy: object) -> list[Any]:
    """Nearest first, and in the same order in every process."""
    found, seen = [strategy], {id(strategy)}
    for each in islice(found, _MAX_SEARCHED):
        for part in _parts_of(each):
            if id(part) not in seen:
                seen.add(id(part))
                found.append(part)
    return found


def _parts_of(value: Any) -> Iterable[Any]:
    kind = type(value)
    if kind in (list, tuple, dict):
        return list(islice(value.values() if kind is dict else value, _MAX_ITEMS))
    if kind is partial:
        return value.func, value.args, value.keywords
    if kind in (MethodType, BuiltinMethodType):
        return value.__self__, getattr(value, "__func__", None)
    if kind is FunctionType:
        return _used_by(value) if _is_users(value.__module__) else ()
    if issubclass(kind, type):
        return (*value.__bases__, *_by_name(value)) if _is_users(value.__module__) else ()
    return (kind, *_by_name(value)) if _is_users(kind.__module__) else ()


def _by_name(value: object) -> list[Any]:
    attributes = getattr(value, "__dict__", {})
    return [attributes[name] for name in sorted(attributes)]


def _used_by(function: FunctionType) -> Iterator[Any]:
    names = sorted(_names_in(function.__code__))
    named = [function.__globals__.get(name) for name in names]
    yield from named
    for module in named:
        if type(module) is ModuleType:
            yield from map(vars(module).get, names)
    yield from (function.__defaults__, function.__kwdefaults__)
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:  # It has no value yet.
            continue


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _is_users(module: object) -> bool:
    """Not this package's, Python's own or an installed library's."""
    package = str(module).partition(".")[0]
    if is_ours(package) or package in sys.stdlib_module_names:
        return False
    file = str(getattr(sys.modules.get(package), "__file__", ""))
    return package == "__main__" or "-packages" not in file  # A worker's main file is joblib's.
