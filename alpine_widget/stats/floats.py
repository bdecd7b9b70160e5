"""Floats among exact numbers. A float stands for the number that it was rounded from."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import isclose
from numbers import Rational
from typing import Any

# Several hundred times the rounding of one step, so it allows for a short calculation.
_TOLERANCE = 1e-13
_SHORT_DECIMAL = 14  # Characters.
_SIMPLE_DENOMINATOR = 100_000


def as_written(number: Any) -> Fraction:
    """The fraction that was meant: 0.1 is a tenth, and 1/3 is a third."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    text = str(float(number))
    if len(text) > _SHORT_DECIMAL:
        simple = Fraction(text).limit_denominator(_SIMPLE_DENOMINATOR)
        if isclose(simple, number, rel_tol=_TOLERANCE / 10):
            return simple
    return Fraction(text)


def differ_by_rounding(first: Any, second: Any) -> bool:
    """Whether they are numbers that only a float's rounding can have set apart.

    A whole float is taken at its word, so a chance that is all but certain is still below 1.0.
    """
    if not (_may_be_rounded(first) or _may_be_rounded(second)):
        return False
    try:
        return isclose(first, second, rel_tol=_TOLERANCE)
    except (TypeError, OverflowError):  # The other is no number, or is beyond any float.
        return False


def are_same(first: Any, second: Any) -> bool:
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) == len(second) and all(map(are_same, first, second))
    return differ_by_rounding(first, second) or bool(first == second)


def without_rounding(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A comparison or a subtraction that takes two roundings of one number as equal."""

    def tolerant(first: Any, second: Any) -> Any:
        return function(first, first if differ_by_rounding(first, second) else second)

    return tolerant


def plainest_roundings(values: Iterable[Any]) -> dict[float, float]:
    """For each float that is among the values in several roundings, the shortest of them."""
    groups: list[list[float]] = []
    for value in sorted({value for value in values if isinstance(value, float)}):
        if groups and differ_by_rounding(groups[-1][0], value):
            groups[-1].append(value)
        else:
            groups.append([value])
    return {
        value: min(group, key=lambda each: len(str(each)))
        for group in groups
        if len(group) > 1
        for value in group
    }


def _may_be_rounded(value: object) -> bool:
    return isinstance(value, float) and not value.is_integer()
