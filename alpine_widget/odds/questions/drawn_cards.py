"""`DrawnCards`: a draw's hand as users get it, and as they hand it back to a question."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import Any

from ...errors import EventError, InvalidCardError
from ...model import notation
from ...model.cards import BY_NUMBER, Card, Cards, bits_of, cards_from
from ..counting.pool import Dealt, Hand


class DrawnCards(Cards):
    """A hand as users get it from a draw. It may hold a card twice."""

    _kept = 0  # In an ordered hand, the kept cards come first.
    _noun, _is_ordered = "card", False

    def __new__(cls, cards: Iterable[Card] = ()) -> DrawnCards:
        return tuple.__new__(cls, cards)

    def _like(self, cards: Iterable[Card]) -> DrawnCards:
        return DrawnCards(cards)

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        if not isinstance(found, tuple):
            return found
        part = DrawnCards(found)
        part._is_ordered = self._is_ordered
        return part

    def __eq__(self, other: object) -> bool:
        """It equals the same cards, or their text, in any order unless it has one."""
        if not isinstance(other, str | list | tuple):
            return NotImplemented
        try:
            return self._read_alike(self) == self._read_alike(other)
        except InvalidCardError:
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Cards.__hash__

    def _read_alike(self, given: str | Iterable[Any]) -> list[Card]:
        """These cards, with any repeats, and sorted unless this hand has an order."""
        if isinstance(given, str):
            given = [BY_NUMBER[number] for number in notation.read_numbers(given)]
        cards = [each if isinstance(each, Card) else Card(each) for each in given]
        return cards if self._is_ordered else sorted(cards)


def ordered_cards(cards: Iterable[Card]) -> DrawnCards:
    hand = DrawnCards(cards)
    hand._is_ordered = True
    return hand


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
    if asks_order and isinstance(given, Set) and len(given) > 1:
        raise EventError("A set has no order, so it cannot tell which card came when. Give a list.")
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
