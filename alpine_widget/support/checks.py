"""Checks of the numbers that users give, and how an error shows a value that it refuses."""

import operator
import reprlib
from collections.abc import Callable
from contextvars import ContextVar
from random import SystemRandom
from typing import SupportsIndex, cast

from ..errors import AlpineError, is_ours

MAX_SEED = 2**63 - 1


def quoted(value: object) -> str:
    """A user's value as an error message shows it: never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    if callable(value) and hasattr(value, "__name__"):
        return f"{value.__name__} (without its brackets)"
    if is_ours(type(value).__module__) and len(repr(value)) > 30:
        name = type(value).__name__
        return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
    return reprlib.repr(value)


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value` as an int, if it is one (NumPy's count) from `low` to `high`."""
    if not isinstance(value, bool):
        try:
            number = operator.index(cast(SupportsIndex, value))
        except TypeError:
            pass
        else:
            if low <= number <= high:
                return number
    raise AlpineError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")


# Inside a strategy, they follow from the simulation's seed.
fresh_seeds: ContextVar[Callable[[int, int], int]] = ContextVar(
    "fresh_seeds", default=lambda low, high: SystemRandom().randrange(low, high)
)


def checked_seed(seed: SupportsIndex | None) -> int:
    """For None, six fresh digits: short enough to read aloud, and rarely shared within a class."""
    if seed is None:
        return fresh_seeds.get()(100_000, 1_000_000)
    return whole_number(seed, "A seed", 0, MAX_SEED)
