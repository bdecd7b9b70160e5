"""Intervals and a test for the difference between two win rates."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, exp, hypot, isfinite, lgamma, log, log10, sqrt

from .estimate import ValueWithInterval, interval_name, z_score


@dataclass(frozen=True, repr=False, eq=False)
class Interval(ValueWithInterval):
    """An estimated `value`, and its interval from `low` to `high` at a `level`.

    >>> from alpine_widget import simulate, strategies
    >>> turns = simulate(strategies.cautious, games=100, seed=7).mean("turns")
    >>> turns.low < turns.value < turns.high, 20 in turns
    (True, False)
    """

    value: float
    low: float
    high: float
    level: float

    def _places(self, scale: float) -> int:
        """Enough decimals to tell the ends apart."""
        width = scale * (self.high - self.low)
        return max(2, ceil(-log10(width)) + 1) if width > 0 and isfinite(width) else 2

    def _show(self, number: float) -> str:
        return f"{number:.{self._places(1)}f}"

    def __repr__(self) -> str:
        return f"{self._show(self.value)} ({interval_name(self.level)} {self._ends_text()})"

    def _value_text(self) -> str:
        return self._show(self.value)

    def _ends_text(self) -> str:
        return f"{self._show(self.low)} to {self._show(self.high)}"


class Difference(Interval):
    """One win rate less another. The numbers are shares; it shows them as percentage points.

    >>> from alpine_widget import compare, strategies
    >>> difference = compare(strategies.cautious, strategies.greedy, games=200, seed=1).difference
    >>> difference.value, 0 in difference
    (0.3, False)
    """

    def _show(self, number: float) -> str:
        return f"{100 * number:+.{self._places(100)}f}"

    def __repr__(self) -> str:
        return f"{self._show(self.value)} points ({interval_name(self.level)} {self._ends_text()})"


def paired_difference(only_first: int, only_second: int, games: int, level: float) -> Difference:
    """Tango's score interval: like Wilson's, it keeps its width when the counts are small."""
    value, z = (only_first - only_second) / games, z_score(level)

    def plausible(difference: float) -> bool:
        # The likeliest chance that only the second wins, if this is the true difference.
        b = (2 * games - only_first + only_second) * difference - only_first - only_second
        root = sqrt(max(b * b + 8 * games * only_second * difference * (1 - difference), 0))
        variance = (root - b) / (2 * games) + difference * (1 - difference)
        return games * (value - difference) ** 2 <= z * z * variance

    def edge(outside: float) -> float:
        inside = value
        for _ in range(60):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if plausible(middle) else (inside, middle)
        return inside

    return Difference(value, edge(-1), edge(1), level)


def unpaired_difference(
    first: ValueWithInterval, second: ValueWithInterval, level: float
) -> Difference:
    """Newcombe's interval, which joins two intervals that are at this level."""
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Difference(value, value - below, value + above, level)


def holm(p_values: list[float]) -> list[float]:
    """Corrected so that one test or more errs no oftener than a single test would."""
    corrected, highest = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min((len(p_values) - rank) * p_values[place], 1.0))
        corrected[place] = highest
    return corrected


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value: the chance of a split this uneven in tosses of a fair coin."""
    tosses, fewer = only_first + only_second, min(only_first, only_second)
    if tosses - 2 * fewer <= 1:
        return 1.0
    ways = lgamma(tosses + 1) - lgamma(fewer + 1) - lgamma(tosses - fewer + 1)
    term, tail = exp(ways - tosses * log(2)), 0.0
    for heads in range(fewer, -1, -1):
        if tail + term == tail:  # The terms only shrink from here.
            break
        tail += term
        term *= heads / (tosses - heads + 1)
    return min(2 * tail, 1.0)
