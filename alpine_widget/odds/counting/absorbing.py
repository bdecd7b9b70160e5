"""Where a Markov chain ends, how long it takes and where it stays, as exact fractions.

The states are taken out one at a time. Whatever led to a state then leads on to wherever that one
led, and its own chance of being reached is passed on too. A state that leads only to itself stays.
It is an end, or else the last of a set of states that the chain never leaves. Going back through
the states then gives the mean number of visits to each.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from math import gcd

from .pool import Effort


class Absorption:
    """The states are numbered from 0, which is the start. Each row has the weights of a step."""

    def __init__(self, rows: Sequence[Mapping[int, int]], effort: Effort) -> None:
        self._rows, self._effort = [dict(row) for row in rows], effort
        self._first_rows = rows
        self._totals = [sum(row.values()) for row in rows]
        self._sources: list[set[int]] = [set() for _ in rows]
        for state, row in enumerate(rows):
            for target in row:
                self._sources[target].add(state)
        self._reached: dict[int, Fraction] = defaultdict(Fraction, {0: Fraction(1)})
        # For each state taken out: the chances of reaching it, of leaving it, and of steps to it.
        self._taken: list[tuple[int, Fraction, Fraction, list[tuple[int, int, int]]]] = []
        for state in range(len(rows)):
            if self._rows[state].keys() != {state}:
                self._take_out(state)

    @property
    def chances(self) -> Mapping[int, Fraction]:
        """Of each state that stays."""
        return self._reached

    def mean(self, counts: Callable[[int, int], bool], ends: Collection[int]) -> Fraction:
        """The mean number of the steps that count, given that the chain stops at one of these."""
        arrives: dict[int, Fraction] = defaultdict(Fraction, dict.fromkeys(ends, Fraction(1)))
        for state, *_ in reversed(self._taken):
            arrives[state] = _mean_over(self._rows[state], arrives)
        total = Fraction()
        for state, visits in self._visits({}, from_start=True).items():
            row = self._first_rows[state]
            total += visits * _mean_over(row, {to: arrives[to] * counts(state, to) for to in row})
        return total / arrives[0]

    def shares_of_time(self) -> dict[int, Fraction]:
        shares: dict[int, Fraction] = {}
        for last, chance in self._reached.items():
            visits = self._visits({last: Fraction(1)}, from_start=False)
            scale = chance / sum(visits.values())
            shares |= {state: times * scale for state, times in visits.items() if times}
        return shares

    def _take_out(self, state: int) -> None:
        row, sources = self._rows[state], self._sources[state] - {state}
        leaving = self._totals[state] - row.pop(state, 0)
        reached = self._reached.pop(state, Fraction())
        length = 1 + (reached.denominator.bit_length() / 1_000) ** 1.5
        self._effort.spend(len(row) * 4 * length)
        for target, weight in row.items():
            self._sources[target].discard(state)
            self._sources[target] |= sources
            self._reached[target] += reached * Fraction(weight, leaving)
        steps = [(source, self._rows[source][state], self._totals[source]) for source in sources]
        self._taken.append((state, reached, Fraction(leaving, self._totals[state]), steps))
        for source, through, total in steps:
            del self._rows[source][state]
            new = {target: weight * leaving for target, weight in self._rows[source].items()}
            for target, weight in row.items():
                new[target] = new.get(target, 0) + through * weight
            self._effort.spend(len(new) * (0.4 + (total.bit_length() / 700) ** 1.6))
            shared = gcd(*new.values())
            self._rows[source] = {target: weight // shared for target, weight in new.items()}
            self._totals[source] = total * leaving // shared

    def _visits(self, visits: dict[int, Fraction], *, from_start: bool) -> dict[int, Fraction]:
        for state, reached, leaving, steps in reversed(self._taken):
            arrivals = reached if from_start else Fraction()
            for source, weight, total in steps:
                if visits.get(source):
                    arrivals += visits[source] * Fraction(weight, total)
            visits[state] = arrivals / leaving
        return visits


def _mean_over(row: Mapping[int, int], values: Mapping[int, Fraction]) -> Fraction:
    return sum((values[to] * weight for to, weight in row.items()), Fraction()) / sum(row.values())
