"""Chooses how to count the outcomes of a draw by a reader's answer."""

from collections import Counter
from math import factorial
from typing import Any

from ..experiments.listing import Pool
from .by_extremes import count_by_extremes
from .by_sums import Sums, count_by_sums
from .effort import Effort
from .in_order import asks_order, count_in_order
from .readers import Extreme, Total, different_leaves
from .repeats import SweepWithRepeats
from .sweep import Sweep


def count_hands(reader: Any, pool: Pool) -> Counter[Any]:
    """For each answer, the number of the pool's equally likely outcomes that give it."""
    effort = Effort()
    if asks_order(reader):
        return count_in_order(reader, pool, effort, lambda rest: _without_order(rest, pool, effort))
    return _without_order(reader, pool, effort)


def _without_order(reader: Any, pool: Pool, effort: Effort) -> Counter[Any]:
    if pool.has_order and not pool.replace:
        orders, plain = factorial(pool.size), Pool(pool.keep, pool.unseen, pool.size)
        hands = _of_cards(reader, plain, effort, is_limited=pool.order_is_asked)
        return Counter({answer: ways * orders for answer, ways in hands.items()})
    return _of_cards(reader, pool, effort, is_limited=pool.replace)


def _of_cards(reader: Any, pool: Pool, effort: Effort, *, is_limited: bool) -> Counter[Any]:
    asked = different_leaves(reader)
    if all(isinstance(leaf, Extreme) for leaf in asked):
        return count_by_extremes(reader, pool)
    sums = Sums.behind(asked, pool)
    if sums and effort.allows(sums.steps):
        effort.spend(sums.steps)
        return count_by_sums(reader, sums)
    if pool.replace:
        return SweepWithRepeats(reader, pool, effort).run()
    # Questions on routes and counts alone take as long as they need: programs rely on that.
    is_limited = is_limited or any(isinstance(leaf, Total | Extreme) for leaf in asked)
    return Sweep(reader, pool, effort if is_limited else None).run()
