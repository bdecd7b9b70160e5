"""Fractions that show their size, and percentages that never round to certainty."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from ..errors import AlpineError
from ..support.checks import quoted


class Exact(Fraction):
    """A `Fraction` that shows its decimal too, and takes a float's formats in every Python.

    >>> mean = Exact(13, 3)
    >>> mean, f"{mean:.1f}"
    (13/3 ≈ 4.3333, '4.3')
    """

    __slots__ = ()

    def __repr__(self) -> str:
        if self.denominator == 1:
            return str(self.numerator)
        decimal = f"{float(self):.5g}"
        return f"{Fraction(self)} {'=' if Fraction(decimal) == self else '≈'} {decimal}"

    def __str__(self) -> str:
        return str(Fraction(self))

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
        return f"{self.favourable}/{self.total} {sign} {percent(self)}"

    __str__ = __repr__


def as_written(number: Any) -> Fraction:
    """A float as the decimal that it shows, so that 0.1 is a tenth."""
    return Fraction(number if isinstance(number, Fraction) else str(float(number)))


def percent(share: float | Fraction, places: int = 2) -> str:
    """With more places near 0 and 1, so that '0%' means never and '100%' means always."""
    return f"{float(share):.{_places_for(share, places)}%}"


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
    while places < 14 and margin * 10 ** (places + 1) < 1:
        places += 1
    return places


def short_percent(share: float | Fraction, places: int) -> str:
    """For a crowded grid: never more than `places`."""
    least = 10.0 ** -(places + 2)
    if 0 < min(float(share), float(1 - share)) < least / 2:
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
