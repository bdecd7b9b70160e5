"""Counts by the highest and the lowest value, from the ways to draw within a span of values."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

from ...engine.cardsets import ACE, KING, above, below, members, value_of
from ..experiments.listing import Pool
from .readers import Extreme, answer_from, different_leaves


def count_by_extremes(reader: Any, pool: Pool) -> Counter[Any]:
    @cache
    def within(low: int, high: int) -> int:
        cards = below(above(pool.unseen, low - 1), high + 1)
        return pool.ways_from(cards.bit_count())

    asked, values = different_leaves(reader), range(ACE, KING + 1)
    drawn: dict[tuple[int, ...], int]  # The ways to get each highest value, lowest value, or both.
    if not pool.size:
        drawn = {(): 1}
    elif asked == [Extreme(highest=True)]:
        drawn = {(high,): within(ACE, high) - within(ACE, high - 1) for high in values}
    elif asked == [Extreme(highest=False)]:
        drawn = {(low,): within(low, KING) - within(low + 1, KING) for low in values}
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
