"""`Stock`: what an urn holds, or the faces of a die or a coin, and every way to draw from it.

To be counted, a stock stands for a deck of one suit. Its lowest value is the ace, the next is the
two, and so on without end, and it has any number of copies of each card.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product
from math import comb, inf, lcm, perm, prod
from typing import Any, TypeAlias

from ...stats.numbers import as_written

Below: TypeAlias = Callable[[int], int]
"""Gives a random whole number from 0 up to, but without, its argument."""

_Part: TypeAlias = tuple[tuple[int, ...], int]  # The kinds drawn so far, and the ways to get them.
_MAX_STEPS = 300_000


@dataclass(frozen=True)
class Stock:
    values: tuple[Any, ...]  # In order. The place of one among them is its kind.
    copies: tuple[int, ...]
    noun: str  # 'ball', 'die' or 'coin'.

    @cached_property
    def kind_of(self) -> dict[Any, int]:
        return {value: kind for kind, value in enumerate(self.values)}

    def cards_for(self, values: Iterable[Any]) -> int:
        kinds = {self.kind_of[value] for value in values if value in self.kind_of}
        return sum(1 << 4 * kind for kind in kinds)

    def values_of(self, cards: int) -> list[Any]:
        return [self.values[kind] for kind in _kinds_in(cards)]

    def number_of(self, cards: int) -> int:
        if cards not in self._numbers:
            self._numbers[cards] = sum(self.copies[kind] for kind in _kinds_in(cards))
        return self._numbers[cards]

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {}

    @cached_property
    def scale(self) -> tuple[Fraction, int]:
        """A value is the first of these, plus its points divided by the second."""
        numbers = list(map(as_written, self.values))
        return min(numbers[0], Fraction()), lcm(*(number.denominator for number in numbers))

    @cached_property
    def points(self) -> list[int]:
        """The values as whole numbers, none of which is below 0."""
        start, parts = self.scale
        return [int((as_written(value) - start) * parts) for value in self.values]

    def every_draw(self, size: int, has_order: bool, replace: bool) -> Iterator[_Part]:
        """The kinds in each different draw, with the number of equally likely ways to get it."""
        copies, kinds = self.copies, [kind for kind, each in enumerate(self.copies) if each]
        if has_order and replace:
            draws = product(kinds, repeat=size)
            return ((drawn, prod(map(copies.__getitem__, drawn))) for drawn in draws)
        most = [size if replace and each else each for each in copies]
        later = list(accumulate(reversed(most), initial=0))[-2::-1]

        def one_more(drawn: tuple[int, ...], ways: int) -> Iterator[_Part]:
            for kind in kinds:
                if left := copies[kind] - drawn.count(kind):
                    yield (*drawn, kind), ways * left

        def another_kind(drawn: tuple[int, ...], ways: int) -> Iterator[_Part]:
            left = size - len(drawn)
            for kind in range(drawn[-1] + 1 if drawn else 0, len(copies)):
                if most[kind] + later[kind] < left:
                    return
                for more in range(min(most[kind], left), max(left - later[kind], 1) - 1, -1):
                    number = copies[kind]
                    choices = comb(left, more) * number**more if replace else comb(number, more)
                    yield drawn + (kind,) * more, ways * choices

        return _depth_first(size, one_more if has_order else another_kind)

    def random_draw(self, size: int, replace: bool, below: Below) -> list[int]:
        """The kinds, in the order drawn."""
        reached, total = self._reached, self._reached[-1]
        if replace:
            return [bisect_right(reached, below(total)) for _ in range(size)]
        kinds, moved = [], dict[int, int]()  # The last ball moves into the place of one that goes.
        for last in range(total - 1, total - size - 1, -1):
            place = below(last + 1)
            kinds.append(bisect_right(reached, moved.get(place, place)))
            moved[place] = moved.get(last, last)
        return kinds

    @cached_property
    def _reached(self) -> list[int]:
        return list(accumulate(self.copies))


def different_draws(numbers: Iterable[int], size: int, has_order: bool, replace: bool) -> float:
    """From so many of each kind. It is only a bound where to count them would take long."""
    copies = [size if replace else min(each, size) for each in numbers if each]
    if min(copies) == size > 0:
        return len(copies) ** size if has_order else comb(len(copies) + size - 1, size)
    if max(copies) <= 1:
        return (perm if has_order else comb)(len(copies), size)
    if sum(copies) * size > _MAX_STEPS:
        return inf if has_order else prod(each + 1 for each in sorted(copies)[:-1])
    by_size = [1] + [0] * size
    for most in copies:
        by_size = [
            sum(
                by_size[n - more] * (comb(n, more) if has_order else 1)
                for more in range(min(most, n) + 1)
            )
            for n in range(size + 1)
        ]
    return by_size[-1]


def _kinds_in(cards: int) -> list[int]:
    return [kind for kind, digit in enumerate(f"{cards:x}"[::-1]) if digit == "1"]


def _depth_first(
    size: int, longer: Callable[[tuple[int, ...], int], Iterator[_Part]]
) -> Iterator[_Part]:
    """With a stack of its own, since a draw may be longer than Python lets calls nest."""
    waiting: list[Iterator[_Part]] = [iter([((), 1)])]
    while waiting:
        part = next(waiting[-1], None)
        if part is None:
            waiting.pop()
        elif len(part[0]) == size:
            yield part
        else:
            waiting.append(longer(*part))
