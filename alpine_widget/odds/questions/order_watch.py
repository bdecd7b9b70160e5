"""Notices a function that goes by the order of a sorted hand, by trying it on other orders."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import cycle, islice, permutations
from math import isclose, sqrt
from numbers import Real
from operator import itemgetter
from typing import Any, NoReturn, TypeAlias

from ...errors import AlpineError, EventError
from ...support.checks import quoted
from ...support.wording import plural, shortened
from .drawn_cards import DrawnCards
from .drawn_values import Drawn

AnyHand: TypeAlias = DrawnCards | Drawn

_PREPARED_ORDERS = 119
REPEATS = 12  # To tell a function that goes by order from one that goes by chance.
_STANDARD_ERRORS = 6  # Chance alone gets so far about once in 500 million.
FAILED = object()


class OrderWatch:
    """For one function and one size of hand. `checking.py` chooses the hands."""

    def __init__(self, answer_for: Callable[[Any], Any], name: str, size: int) -> None:
        self._answer_for, self._name = answer_for, name
        self._orders: Iterator[Any] = cycle(_other_orders(size))
        self._most_orders = len(_other_orders(size))
        self._is_random = False
        # Where two orders of a hand disagreed: the answers of the sorted one, and of the other.
        self._if_sorted: Counter[Any] = Counter()
        self._if_reordered: Counter[Any] = Counter()

    def check(self, hand: AnyHand, answer: Any, orders: int) -> None:
        for order in islice(self._orders, 1 if self._is_random else min(orders, self._most_orders)):
            other = hand._like(order(hand))
            found = attempted(self._answer_for, other)
            if found is not FAILED and not agree(answer, found):
                self._judge(hand, answer, other, found)
                break

    def _judge(self, hand: AnyHand, answer: Any, other: AnyHand, found: Any) -> None:
        if not self._is_random:
            repeats = [(hand, answer)] * REPEATS + [(other, found)] * REPEATS
            if all(agree(attempted(self._answer_for, cards), first) for cards, first in repeats):
                first, second = (shortened(str(each), 200) for each in (hand, other))
                self._refuse(
                    hand, f"it gives {quoted(answer)} for {first} but {quoted(found)} for {second}"
                )
            self._is_random = True
        # If chance is all that differs, each answer comes as often in one order as in the other.
        self._if_sorted[answer] += 1
        self._if_reordered[found] += 1
        one, two = self._if_sorted[answer], self._if_reordered[answer]
        if abs(one - two) > _STANDARD_ERRORS * sqrt(one + two):
            self._refuse(
                hand, f"it gives {quoted(answer)} more often for some orders than for others"
            )

    def _refuse(self, hand: AnyHand, evidence: str) -> NoReturn:
        things = plural(hand._noun, 2)
        maker = {"card": "Draw", "die": "Dice", "coin": "Coins"}.get(hand._noun, "Urn")
        whole = "hand" if maker == "Draw" else "outcome"
        raise EventError(
            f"The answer of {self._name} depends on the order of the {things}: {evidence}. This"
            f" draw's {whole}s have no order.\n"
            f"  For the order in which the {things} are drawn, write {maker}(..., ordered=True).\n"
            f"  For the {things} from lowest to highest, use sorted({whole}) in the function.\n"
            "  If it compares a sum of floats, their rounding can do this too. Write"
            " Statistic(the_sum) >= 1.5, which allows for it."
        )


def attempted(answer_for: Callable[[Any], Any], hand: AnyHand) -> Any:
    try:
        return answer_for(hand)
    except Exception:  # It may rightly fail on a hand that the draw never gives it.
        return FAILED


def agree(first: Any, second: Any) -> bool:
    """Floats that are added in another order round differently, even to either side of 0."""
    if first is second:
        return True
    if isinstance(first, float) or isinstance(second, float):
        are_numbers = isinstance(first, Real) and isinstance(second, Real)
        return are_numbers and isclose(first, second, rel_tol=1e-9, abs_tol=1e-10)
    if type(first) is type(second) is tuple:
        return len(first) == len(second) and all(map(agree, first, second))
    try:
        return bool(first == second)
    except AlpineError:  # A suit refuses to be compared with a value, for instance.
        return False


@lru_cache(maxsize=16)
def _other_orders(size: int) -> list[Callable[[Any], Any]]:
    """The same ones in every run. A hand of up to five cards gets them all."""
    shuffler, places = random.Random(size), range(size)
    if size <= 5:
        orders = [*islice(permutations(places), 1, None)]
        shuffler.shuffle(orders)
    else:
        orders = [tuple(shuffler.sample(places, size)) for _ in range(_PREPARED_ORDERS)]
    return [itemgetter(*order) for order in orders]
