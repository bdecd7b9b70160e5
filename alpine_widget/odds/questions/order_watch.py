"""Notices a user's function that goes by the order of a sorted hand."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

from ...model.cards import Card
from ...stats.floats import are_same
from ..dealt import DrawnCards, is_ordered, was_read_by_place
from .slips import has_no_effects, numbers_its_cards

_EXTRA_CALLS = 2_000
_FEW_CARDS = 3  # A hand of no more is tried in every order.


class OrderWatch:
    """It tries the first hands in other orders, if extra calls of the function cannot be noticed.

    Where that does not settle it, picking a card by its place counts as going by the order.
    """

    def __init__(self, function: object, answer_for: Callable[[DrawnCards], Any]) -> None:
        self._answer_for = answer_for
        self._numbers_its_cards = numbers_its_cards(function)
        self._calls_left = _EXTRA_CALLS if has_no_effects(function) else 0
        self._has_mattered = False

    def first_matters(self, cards: DrawnCards, answer: Any) -> bool:
        """True once at most."""
        by_place = self._numbers_its_cards or was_read_by_place(cards)
        if self._has_mattered or not (by_place or self._calls_left > 0):
            return False
        if len(cards) < 2 or is_ordered(cards):
            return False
        tried = self._order_changes(cards, answer) if self._calls_left > 0 else None
        self._has_mattered = by_place if tried is None else tried
        return self._has_mattered

    def _order_changes(self, cards: DrawnCards, answer: Any) -> bool | None:
        """None if the orders that were tried do not tell."""
        hand, is_small = list(cards), len(cards) <= _FEW_CARDS
        orders: list[list[Card]] = [hand[::-1], hand[1:] + hand[:1]]
        if is_small:
            orders = list(map(list, permutations(hand)))[1:]
        self._calls_left -= len(orders)
        if isinstance(answer, tuple | str):  # It may be the hand itself, rightly sorted.
            return None
        try:
            if not all(are_same(self._answer_for(DrawnCards(each)), answer) for each in orders):
                return True
        except Exception:  # It may fail on a hand that the draw never gives it.
            return None
        return False if is_small else None
