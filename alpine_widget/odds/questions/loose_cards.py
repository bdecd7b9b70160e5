"""`LooseCardChecker`: the check of spellings, for cards that come outside a hand.

They may be picked one by one, lie in an urn, or be the values of a distribution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...model.cards import BY_NUMBER, Card
from .checking import FIRST_SPELT, STRIDE, Checker
from .drawn_cards import DrawnCards, ordered_cards

_FIELD_OF = {type(getattr(BY_NUMBER[0], field)): field for field in ("suit", "colour", "value")}


class LooseCardChecker:
    """For one function. It shows the checks an outcome's cards as if they were an ordered hand."""

    def __init__(self, answer_for: Callable[[Any], Any], name: str) -> None:
        self._outcome: Any = None
        self._outcomes = 0
        self._checker = Checker(
            lambda hand: answer_for(_with(self._outcome, iter(hand))), name, ordered_cards([])
        )

    def check(self, outcome: Any, answer: Any) -> None:
        if isinstance(outcome, DrawnCards):  # A hand has a `Checker` of its own.
            return
        seen, self._outcomes = self._outcomes, self._outcomes + 1
        if (seen < FIRST_SPELT or seen % STRIDE == 0) and (cards := loose_cards(outcome)):
            # It starts again after a refusal, so that the same question fails in the same way.
            self._outcome, self._outcomes = outcome, 0
            self._checker.check(ordered_cards(cards), answer)
            self._outcomes = seen + 1


def loose_cards(value: Any) -> list[Card]:
    """A suit, a colour or a value alone stands for a card that has it."""
    if field := _FIELD_OF.get(type(value)):
        return [next(card for card in BY_NUMBER if getattr(card, field) == value)]
    if isinstance(value, tuple):
        return [card for part in value for card in loose_cards(part)]
    return [value] if isinstance(value, Card) else []


def _with(value: Any, cards: Iterator[Card]) -> Any:
    """The same value, with these in place of its loose cards."""
    if field := _FIELD_OF.get(type(value)):
        return getattr(next(cards), field)
    if not isinstance(value, tuple):
        return next(cards) if isinstance(value, Card) else value
    rebuilt = tuple.__new__(type(value), [_with(part, cards) for part in value])
    getattr(rebuilt, "__dict__", {}).update(getattr(value, "__dict__", {}))
    return rebuilt
