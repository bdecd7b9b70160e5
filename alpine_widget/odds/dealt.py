"""One outcome of a draw, where a set of cards cannot tell it: with an order, or with repeats."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from ..engine.cardsets import members
from ..errors import EventError, InvalidCardError
from ..model import notation
from ..model.cards import BY_NUMBER, Card, Cards, bits_of, cards_from


class Dealt(NamedTuple):
    kept: int  # One of the engine's card sets.
    drawn: tuple[int, ...]  # In the order drawn.
    is_ordered: bool  # Whether users see that order.

    @property
    def cards(self) -> list[int]:
        return members(self.kept) + list(self.drawn)


# A plain draw's hands are card sets, which are several times faster to measure.
Hand: TypeAlias = int | Dealt


class DrawnCards(Cards):
    """A hand as users get it from a draw. It may hold a card twice."""

    _kept = 0  # In an ordered hand, the kept cards come first.
    _is_ordered = False
    _was_read_by_place = False

    def __new__(cls, cards: Iterable[Card] = ()) -> DrawnCards:
        return tuple.__new__(cls, cards)

    def __getitem__(self, index: Any) -> Any:
        self._was_read_by_place = True
        found = tuple.__getitem__(self, index)
        if not isinstance(found, tuple):
            return found
        part = DrawnCards(found)
        part._is_ordered = self._is_ordered
        return part

    def index(self, *arguments: Any) -> int:
        self._was_read_by_place = True
        return super().index(*arguments)

    def __eq__(self, other: object) -> bool:
        """It also equals its text, or a list, in any order unless it has one."""
        if not isinstance(other, str | list):
            return super().__eq__(other)
        try:
            cards = read_with_repeats(other)
        except InvalidCardError:
            return False
        return list(self) == (cards if self._is_ordered else sorted(cards))

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, str | list) else super().__ne__(other)

    __hash__ = Cards.__hash__


def read_with_repeats(cards: str | Iterable[Any]) -> list[Card]:
    if isinstance(cards, str):
        return [BY_NUMBER[number] for number in notation.read_numbers(cards)]
    return list(map(Card, cards))


def as_cards(hand: Hand, *, in_order: bool = False) -> DrawnCards:
    """Sorted, unless the draw is ordered or its order is wanted."""
    if isinstance(hand, int):
        return tuple.__new__(DrawnCards, cards_from(hand))
    in_order = in_order or hand.is_ordered
    numbers = hand.cards if in_order else sorted(hand.cards)
    cards = tuple.__new__(DrawnCards, [BY_NUMBER[number] for number in numbers])
    if in_order:
        cards._kept, cards._is_ordered = hand.kept, True
    return cards


def as_hand(given: Any, *, asks_order: bool) -> Hand:
    """What a user called a statistic on."""
    cards = given if isinstance(given, DrawnCards) else Cards(given)
    if isinstance(cards, DrawnCards):
        if asks_order and not cards._is_ordered and len(cards) > 1:
            raise EventError(
                "This hand is sorted, so it cannot tell which card came when. Write"
                " Draw(..., ordered=True), or give the draw the question itself, as in"
                " draw.probability(card_is(1, value=1))."
            )
        if cards._is_ordered:
            drawn = tuple(card._number for card in cards)[cards._kept.bit_count() :]
            return Dealt(cards._kept, drawn, is_ordered=True)
    bits = bits_of(cards)
    if asks_order or bits.bit_count() < len(cards):  # A card that is there twice makes a carry.
        return Dealt(0, tuple(card._number for card in cards), is_ordered=False)
    return bits


def cards_in(hand: Hand) -> list[int]:
    return members(hand) if isinstance(hand, int) else hand.cards


def was_read_by_place(cards: DrawnCards) -> bool:
    return cards._was_read_by_place


def is_ordered(cards: Cards) -> bool:
    return isinstance(cards, DrawnCards) and cards._is_ordered
