"""Chooses how to count the outcomes of a draw by a reader's answer."""

from collections import Counter
from math import factorial
from typing import Any

from ...errors import TooManyHandsError
from .by_kinds import count_by_kinds
from .formulas import Sums, count_by_extremes
from .in_order import asks_order, count_in_order
from .pool import Effort, Pool
from .readers import Extreme, Total, different_leaves, size_of
from .sweep import Sweep, SweepWithRepeats

_QUICK_LISTING = 1_000_000  # Hands, times the parts of the question.
# A question of more parts than this is quicker to try on every hand, if they are not too many.
_MANY_PARTS, _MANY_PARTS_LISTING = 200, 100_000_000


def count_if_quicker(reader: Any, pool: Pool) -> Counter[Any] | None:
    """None where it is better to try the question on every hand."""
    hands, parts = pool.different_hands, size_of(reader)
    if parts > _MANY_PARTS and hands <= _MANY_PARTS_LISTING / parts:
        return None
    try:
        return count_hands(reader, pool)
    except TooManyHandsError:
        if hands > _QUICK_LISTING / max(parts, pool.size):
            raise
        return None


def count_hands(reader: Any, pool: Pool) -> Counter[Any]:
    """For each answer, the number of the pool's equally likely outcomes that give it."""
    effort = Effort()
    if asks_order(reader):
        return count_in_order(reader, pool, effort, lambda rest: _without_order(rest, pool, effort))
    return _without_order(reader, pool, effort)


def _without_order(reader: Any, pool: Pool, effort: Effort) -> Counter[Any]:
    if pool.has_order and not pool.replace:
        orders = factorial(pool.size)
        hands = _of_cards(reader, pool.plain, effort, is_limited=pool.order_is_asked)
        return Counter({answer: ways * orders for answer, ways in hands.items()})
    return _of_cards(reader, pool, effort, is_limited=pool.replace)


def _of_cards(reader: Any, pool: Pool, effort: Effort, *, is_limited: bool) -> Counter[Any]:
    asked = different_leaves(reader)
    if all(isinstance(leaf, Extreme) for leaf in asked):
        return count_by_extremes(reader, pool, effort)
    sums = Sums.behind(asked, pool)
    if sums and effort.allows(sums.steps):
        effort.spend(sums.steps)
        return sums.count(reader)
    if pool.stock:
        return count_by_kinds(reader, pool, effort)
    if pool.replace:
        return SweepWithRepeats(reader, pool, effort).run()
    # Questions on routes and counts alone take as long as they need: programs rely on that.
    is_limited = is_limited or any(isinstance(leaf, Total | Extreme) for leaf in asked)
    return Sweep(reader, pool, effort if is_limited else None).run()
