"""Exact numbers: how they show as fractions and percentages, and how floats mix with them."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Number, Rational, Real
from typing import Any, TypeVar, cast

from ..errors import AlpineError
from ..support.checks import quoted

_MOST_PLACES = 14
# Several hundred times the rounding of one step, so it allows for a short calculation.
_TOLERANCE = 1e-13
_SHORT_DECIMAL = 14  # Characters.
_SIMPLE_DENOMINATOR = 100_000

AnyNumber = TypeVar("AnyNumber")


# Fractions that show their size


def _comparison(name: str) -> Any:
    exactly, when_same = getattr(Fraction, name), getattr(operator, name)(0, 0)

    def compare(self: Fraction, other: Any) -> Any:
        if isinstance(other, float) and differ_by_rounding(Fraction(self), other):
            return when_same
        return exactly(self, other)

    return compare


def _arithmetic(name: str) -> Any:
    plainly = getattr(Fraction, name)

    def calculate(*operands: Any) -> Any:
        result = plainly(*operands)
        return Exact(result) if type(result) is Fraction else result

    return calculate


def _in_floats(function: Callable[[float], float]) -> Any:
    return lambda self: function(self)


class Exact(Fraction):
    """A `Fraction` that shows its decimal too, and equals the float that it rounds to.

    Arithmetic gives another, and it takes a float's formats in every Python.

    >>> mean = Exact(13, 3)
    >>> mean, f"{mean:.1f}", mean / 10, mean == 13 / 3
    (13/3 ≈ 4.3333, '4.3', 13/30 ≈ 0.43333, True)
    """

    __slots__ = ()
    __hash__ = Fraction.__hash__

    __eq__ = _comparison("__eq__")
    __lt__, __le__ = _comparison("__lt__"), _comparison("__le__")
    __gt__, __ge__ = _comparison("__gt__"), _comparison("__ge__")
    __add__, __radd__ = _arithmetic("__add__"), _arithmetic("__radd__")
    __sub__, __rsub__ = _arithmetic("__sub__"), _arithmetic("__rsub__")
    __mul__, __rmul__ = _arithmetic("__mul__"), _arithmetic("__rmul__")
    __truediv__, __rtruediv__ = _arithmetic("__truediv__"), _arithmetic("__rtruediv__")
    __pow__, __neg__, __abs__ = (
        _arithmetic("__pow__"),
        _arithmetic("__neg__"),
        _arithmetic("__abs__"),
    )
    # np.sqrt(x) calls x.sqrt() for a number of a type that NumPy does not know.
    sqrt, exp, log = _in_floats(math.sqrt), _in_floats(math.exp), _in_floats(math.log)
    log2, log10 = _in_floats(math.log2), _in_floats(math.log10)

    def __repr__(self) -> str:
        if self.denominator == 1:
            return str(self.numerator)
        decimal = f"{float(self):.5g}"
        if not is_readable(self.denominator):
            return f"≈ {decimal}"
        return f"{Fraction(self)} {'=' if Fraction(decimal) == self else '≈'} {decimal}"

    def __str__(self) -> str:
        return str(Fraction(self)) if is_readable(self.denominator) else repr(self)

    def __format__(self, spec: str, /) -> str:
        only_pads = re.fullmatch(r"(.?[<>^])?\d*", spec)
        return format(str(self) if only_pads else float(self), spec)


class Probability(Exact):
    """A `Fraction` that remembers its `favourable` and `total` counts, and shows them.

    >>> chance = Probability(3044, 11480)
    >>> chance, chance == Fraction(761, 2870), f"{chance:.1%}"
    (3044/11480 ≈ 26.52%, True, '26.5%')
    """

    __slots__ = ("favourable", "total")
    favourable: int
    total: int

    def __new__(cls, favourable: Any = 0, total: int | None = None) -> Probability:
        self = super().__new__(cls, favourable, total)
        self.favourable, self.total = (favourable, total) if total else self.as_integer_ratio()
        return self

    def __reduce__(self) -> tuple[Callable[..., Probability], tuple[int, int]]:
        return Probability, (self.favourable, self.total)

    def __copy__(self) -> Probability:
        return self

    def __deepcopy__(self, memo: object) -> Probability:
        return self

    def __repr__(self) -> str:
        sign = "≈" if percent_is_rounded(self) else "="
        for top, bottom in (self.favourable, self.total), self.as_integer_ratio():
            if is_readable(bottom):
                return f"{top}/{bottom} {sign} {percent(self)}"
        return f"{sign} {percent(self)}"

    __str__ = __repr__


# Percentages that never round to certainty


def is_readable(number: int) -> bool:
    """The orders of a whole deck run to 68 digits, which tell a reader nothing."""
    return number < 10**20


def percent(share: float | Fraction, places: int = 2) -> str:
    """With more places near 0 and 1, so that '0%' means never and '100%' means always."""
    places = _places_for(share, places)
    if places < _MOST_PLACES:
        return f"{float(share):.{places}%}"
    if share > 0.5:
        return f">99.{'9' * (places - 2)}%"
    top, bottom = share.as_integer_ratio()
    return f"{Decimal(100 * top) / bottom:.1e}%"


def percent_is_rounded(share: Fraction, places: int = 2) -> bool:
    """Whether `percent` leaves out any digit."""
    scale: int = 100 * 10 ** _places_for(share, places)
    return (share * scale).denominator != 1


def trimmed_percent(share: float, places: int) -> str:
    """Like `percent`, without zeros at the end: '70%', '12.5%'."""
    digits = Decimal(f"{100 * share:.{_places_for(share, places)}f}")
    return f"{digits.normalize():f}%"


def _places_for(share: float | Fraction, places: int) -> int:
    if share in (0, 1):
        return 0
    margin = abs(min(Fraction(share), 1 - Fraction(share)))
    while places < _MOST_PLACES and margin * 10 ** (places + 1) < 1:
        places += 1
    return places


def short_percent(share: float | Fraction, places: int) -> str:
    """For a crowded grid: never more than `places`."""
    least = 10.0 ** -(places + 2)
    if share not in (0, 1) and min(float(share), float(1 - share)) < least / 2:
        return f"<{least:.{places}%}" if share < 0.5 else f">{1 - least:.{places}%}"
    return f"{float(share):.{0 if share in (0, 1) else places}%}"


def share_of_one(value: object, name: str, example: str, *, ends: bool = True) -> float:
    """`value` as a float, if it lies between 0 and 1."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: Any = value
        if 0 < number < 1 or (ends and number in (0, 1)):
            return float(number) + 0.0  # No negative zero.
    span = "from 0 to 1" if ends else "between 0 and 1"
    raise AlpineError(f"{name} must be a number {span}, like {example}, not {quoted(value)}.")


# Floats, each of which stands for the number that it was rounded from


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
        are_alike = len(first) == len(second) and all(map(are_same, first, second))
        return are_alike or first == second  # A draw with no order equals any order of it.
    return differ_by_rounding(first, second) or bool(first == second)


def without_rounding(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A comparison or a subtraction that takes two roundings of one number as equal."""

    def tolerant(first: Any, second: Any) -> Any:
        return function(first, first if differ_by_rounding(first, second) else second)

    return tolerant


def plainest_roundings(values: Iterable[Any]) -> dict[float, float]:
    """For each float that is among the values in several roundings, the shortest of them."""
    groups: list[list[float]] = []
    for value in sorted(
        {value for value in values if isinstance(value, float) and value != math.inf}
    ):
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


# Summaries


class _GivesItself:
    """A mean is an attribute here and a method in pandas and SciPy, so `d.mean()` is `d.mean`."""

    __slots__ = ()

    def __call__(self, *given: object) -> Any:
        # pandas calls whatever can be called, with its table, so only a number is refused.
        if any(isinstance(each, Number) for each in given):
            raise TypeError("This is a number. To multiply it, write * before the bracket.")
        return self


class _ExactSummary(_GivesItself, Exact):
    __slots__ = ()


class _WholeSummary(_GivesItself, int):
    __slots__ = ()


class _FloatSummary(_GivesItself, float):
    __slots__ = ()


def as_summary(number: AnyNumber) -> AnyNumber:
    kinds = {int: _WholeSummary, float: _FloatSummary, Fraction: _ExactSummary}
    kind = next((summary for plain, summary in kinds.items() if isinstance(number, plain)), None)
    return cast(AnyNumber, kind(number)) if kind else number
