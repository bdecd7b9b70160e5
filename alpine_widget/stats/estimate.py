"""`Estimate`: a simulated share, with its Wilson interval."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from math import sqrt
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, SupportsFloat

from ..support.checks import whole_number
from .numbers import percent, share_of_one, without_rounding


class ValueWithInterval:
    """A `value` with an interval. `in` asks about the interval; the rest treat it as the value.

    Its subclasses are dataclasses with eq=False. Two of them are equal if all their fields are.
    """

    if TYPE_CHECKING:

        @property
        def value(self) -> float: ...
        @property
        def low(self) -> float: ...
        @property
        def high(self) -> float: ...

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            return self._compared(operator.eq, other)
        return _facts(self) == _facts(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __lt__(self, other: SupportsFloat) -> bool:
        return self._compared(operator.lt, other)

    def __le__(self, other: SupportsFloat) -> bool:
        return self._compared(operator.le, other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return self._compared(operator.gt, other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return self._compared(operator.ge, other)

    def _compared(self, comparison: Callable[[Any, Any], Any], other: SupportsFloat) -> bool:
        return bool(without_rounding(comparison)(self.value, float(other)))

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)


def _facts(value: Any) -> list[Any]:
    return [getattr(value, field.name) for field in fields(value) if field.compare]


@dataclass(frozen=True, repr=False, eq=False)
class Estimate(ValueWithInterval):
    """`successes` out of `trials`, with a Wilson interval from `low` to `high` at a `level`.

    >>> estimate = Estimate(81, 263)
    >>> estimate
    30.80% (95% interval 25.53% to 36.62%; 81 of 263 trials)
    >>> 0.25 in estimate, 0.25 in estimate.at_level(0.99)
    (False, True)
    """

    successes: int
    trials: int
    level: float = 0.95

    def __post_init__(self) -> None:
        trials = whole_number(self.trials, "trials", 1, 10**18)
        object.__setattr__(self, "trials", trials)
        object.__setattr__(self, "successes", whole_number(self.successes, "successes", 0, trials))
        object.__setattr__(self, "level", checked_level(self.level))

    @property
    def value(self) -> float:
        """The share of the trials that succeeded."""
        return self.successes / self.trials

    @property
    def low(self) -> float:
        """The lower end of the interval."""
        return self._bound(-1) if self.successes else 0.0

    @property
    def high(self) -> float:
        """The upper end of the interval."""
        return self._bound(+1) if self.successes < self.trials else 1.0

    def at_level(self, level: float) -> Estimate:
        """The same trials, with an interval at another level."""
        return replace(self, level=level)

    def _bound(self, side: int) -> float:
        z = z_score(self.level)
        spread = z * sqrt(self.successes * (1 - self.value) + z * z / 4)
        return (self.successes + z * z / 2 + side * spread) / (self.trials + z * z)

    def __repr__(self) -> str:
        return (
            f"{percent(self.value)} ({interval_name(self.level)} {interval_text(self)};"
            f" {self.successes:,} of {self.trials:,} trials)"
        )


def checked_level(level: object) -> float:
    return share_of_one(level, "level", "0.95", ends=False)


def z_score(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def interval_name(level: float) -> str:
    return f"{100 * level:.7g}% interval"


def interval_text(estimate: Estimate) -> str:
    return f"{percent(estimate.low)} to {percent(estimate.high)}"
