"""Chooses the hands on which a user's function is checked for slips of order and of spelling.

Checking every hand would take far longer than the count, so the effort goes where a slip is
likeliest to show: the first hands, the rare answers, and a function that seems to have one answer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from time import perf_counter
from typing import Any

from .drawn_cards import DrawnCards
from .order_watch import AnyHand, OrderWatch
from .spelling_watch import SpellingWatch, check_sides

_SOME_ORDERS, _MANY_ORDERS = 5, 23  # All the other orders of three cards, and of four.
_MOST_ANSWERS = 50
_PATIENCE = 1.0  # Seconds. A slow function then gets only the cheapest checks.

# Numbers of hands.
_OF_EACH_ANSWER = 4  # These get `_MANY_ORDERS`.
_SMALL_DRAW = 300  # These get `_SOME_ORDERS`.
_FIRST = 1_500  # These get one other order, which covers every pair of cards.
FIRST_SPELT = 60
STRIDE, _SPELLING_STRIDE = 13, 13 * 11


class Checker:
    """For one function, and hands of one size that all have an order or all have none."""

    def __init__(self, answer_for: Callable[[Any], Any], name: str, hand: AnyHand) -> None:
        self._answer_for, self._name, self._size = answer_for, name, len(hand)
        self._is_sorted = len(hand) > 1 and not hand._is_ordered
        self._start()

    def _start(self) -> None:
        self._hands, self._spent = 0, 0.0
        self._answers: Counter[Any] = Counter()
        self._common: set[Any] = set()  # The answers that have had their share of checks.
        self._is_sparse = False
        self._spelling = SpellingWatch(self._answer_for, self._name)
        self._order = OrderWatch(self._answer_for, self._name, self._size)

    def check(self, hand: AnyHand, answer: Any) -> None:
        self._hands += 1
        if self._is_sparse and self._hands % STRIDE and answer in self._common:
            return
        started = perf_counter()
        try:
            is_early = self._hands <= FIRST_SPELT and self._spent < _PATIENCE
            if is_early or self._hands % _SPELLING_STRIDE == 0:
                if isinstance(hand, DrawnCards):
                    self._spelling.check(hand, answer)
                elif hand._noun == "coin":
                    check_sides(self._answer_for, self._name, hand, answer)
            if (orders := self._orders_to_try(answer)) and self._is_sorted:
                self._order.check(hand, answer, orders)
        except BaseException:  # So that the same question fails again in the same way.
            self._start()
            raise
        if orders > 1 or is_early:  # The rest is a fixed share of any count.
            self._spent += perf_counter() - started

    def _orders_to_try(self, answer: Any) -> int:
        hands, answers = self._hands, self._answers
        if self._spent < _PATIENCE:
            if answer not in self._common and (answer in answers or len(answers) < _MOST_ANSWERS):
                answers[answer] += 1
                if answers[answer] == _OF_EACH_ANSWER:
                    self._common.add(answer)
                return _MANY_ORDERS
            if hands <= _SMALL_DRAW:
                return _SOME_ORDERS
            if hands <= _FIRST and len(answers) > 1:
                return 1
        # A function that looks for an order which is never the sorted one has a single answer.
        if self._is_sorted and not self._is_sparse and len(answers) == 1 and answer in answers:
            is_cheap = self._size <= 3 and self._spent < _PATIENCE
            return _SOME_ORDERS if is_cheap else 1
        self._is_sparse = True
        return int(hands % STRIDE == 0)
