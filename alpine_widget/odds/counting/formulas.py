"""The counts that need no sweep: by sums over the cards, and by the highest and the lowest value.

A sum is how many cards are of some sort, or the total of their values. Cards that add the same to
every sum are one class, and only the number drawn from each class matters. That is the
multivariate hypergeometric law or, with replacement, the multinomial law. All the sums of a hand
are the digits of one integer, in a base that none of them reaches.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import comb, prod
from typing import Any

from ...engine.cardsets import ACE, ALL_CARDS, members, of_suit, value_of
from ...stats.weights import steps_for_each_sum, sum_of_copies
from .pool import Effort, Pool
from .readers import Among, Extreme, SuitLength, Total, answer_from, different_leaves

_VALUES = -1  # In place of a set of cards to count: add up the values.
_FEW_CLASSES = 5


class Sums:
    def __init__(self, asked: list[Any], pool: Pool) -> None:
        self.pool = pool
        self._sums = list(dict.fromkeys(each for leaf in asked for each in _sums_for(leaf)))
        self._digits = {leaf: [self._sums.index(s) for s in _sums_for(leaf)] for leaf in asked}
        cards = members(pool.keep | pool.unseen) if _VALUES in self._sums else []
        points = [pool.points_of(card) for card in cards] or [1]
        self._span = max(points) - min(points)
        self._base = max(*points, 1) * (pool.size + pool.keep.bit_count()) + 1
        self.kept = sum(map(self._weight, members(pool.keep)))
        self.classes, numbers = Counter[int](), pool.numbers
        for card in members(pool.unseen):
            self.classes[self._weight(card)] += numbers[value_of(card) - 1] if pool.stock else 1

    @classmethod
    def behind(cls, asked: list[Any], pool: Pool) -> Sums | None:
        """None unless sums answer every leaf, and the sweep would be slower."""
        if not (pool.size and all(map(_sums_for, asked))):
            return None
        sums = cls(asked, pool)
        is_simple = len(sums._sums) == 1 or len(sums.classes) <= _FEW_CLASSES
        return sums if pool.replace or is_simple else None

    @property
    def steps(self) -> float:
        """A bound on the work."""
        size, classes = self.pool.size, self.classes
        in_range = prod((self._span if each == _VALUES else 1) * size + 1 for each in self._sums)
        results = min(in_range, comb(size + len(classes) - 1, size), 10**9)
        if not self.pool.replace:
            results = min(results, prod(cards + 1 for cards in classes.values()))
        each = steps_for_each_sum(classes, size) if self.pool.replace else len(classes)
        if self.pool.stock and not self.pool.replace:  # A deck's numbers are never this large.
            each += (len(classes) - 2) * min(size, classes.total() - size) / 12 + size / 30
        return results * (each + 3 * len(self._digits))

    def count(self, reader: Any) -> Counter[Any]:
        draw = sum_of_copies if self.pool.replace else _sums_without_replacement
        by_leaves: dict[tuple[int, ...], int] = defaultdict(int)
        for packed, ways in draw(self.classes, self.pool.size).items():
            by_leaves[self._answers_of_leaves(packed + self.kept)] += ways
        answers: Counter[Any] = Counter()
        for values, ways in by_leaves.items():
            answers[answer_from(reader, dict(zip(self._digits, values, strict=True)))] += ways
        return answers

    def _answers_of_leaves(self, packed: int) -> tuple[int, ...]:
        sums = []
        for _ in self._sums:
            packed, digit = divmod(packed, self._base)
            sums.append(digit)
        return tuple([max([sums[place] for place in places]) for places in self._digits.values()])

    def _weight(self, card: int) -> int:
        weight = 0
        for each in reversed(self._sums):
            adds = self.pool.points_of(card) if each == _VALUES else each >> card & 1
            weight = weight * self._base + adds
        return weight


def _sums_for(leaf: Any) -> list[int]:
    """The sums of which the leaf's answer is the greatest, if there are such."""
    if isinstance(leaf, Among):
        return [leaf.cards]
    if isinstance(leaf, Total):
        return [_VALUES]
    if isinstance(leaf, SuitLength) and leaf.lowest == ACE:
        return [of_suit(ALL_CARDS, suit) for suit in range(4) if leaf.suit in (None, suit)]
    return []


def _sums_without_replacement(classes: Counter[int], size: int) -> dict[int, int]:
    by_drawn: dict[int, dict[int, int]] = {0: {0: 1}}
    left = classes.total()
    for weight, cards in classes.items():
        left -= cards
        following: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for drawn, sums in by_drawn.items():
            for more in range(max(size - drawn - left, 0), min(size - drawn, cards) + 1):
                target, added, choices = following[drawn + more], more * weight, comb(cards, more)
                for packed, ways in sums.items():
                    target[packed + added] += ways * choices
        by_drawn = following
    return by_drawn[size]


def count_by_extremes(reader: Any, pool: Pool, effort: Effort) -> Counter[Any]:
    """From the ways to draw within each span of values."""
    asked, values, top = different_leaves(reader), pool.values, pool.values[-1]
    effort.spend(top ** len(asked) * (2 + (pool.total.bit_length() / 300) ** 1.6))
    up_to, ways_from = list(accumulate(pool.numbers, initial=0)), cache(pool.ways_from)

    def within(low: int, high: int) -> int:
        return ways_from(max(up_to[high] - up_to[low - 1], 0))

    drawn: dict[tuple[int, ...], int]  # The ways to get each highest value, lowest value, or both.
    if not pool.size:
        drawn = {(): 1}
    elif asked == [Extreme(highest=True)]:
        drawn = {(high,): within(ACE, high) - within(ACE, high - 1) for high in values}
    elif asked == [Extreme(highest=False)]:
        drawn = {(low,): within(low, top) - within(low + 1, top) for low in values}
    else:
        drawn = {
            (low, high): (within(low, high) - within(low + 1, high))
            - (within(low, high - 1) - within(low + 1, high - 1))
            for low, high in combinations_with_replacement(values, 2)
        }
    kept = [value_of(card) for card in members(pool.keep)]
    answers: Counter[Any] = Counter()
    for ends, ways in drawn.items():
        if ways:
            held = [*ends, *kept] or [0]
            known = {leaf: max(held) if leaf.highest else min(held) for leaf in asked}
            answers[answer_from(reader, known)] += ways
    return answers
