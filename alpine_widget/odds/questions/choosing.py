"""The cards that `count_of`, `draws_until` and `card_is` ask about."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from ...engine.cardsets import ACE, ALL_CARDS, DECK_SIZE, KING, of_suit, of_value
from ...errors import AlpineError, InvalidCardError
from ...model import notation
from ...model.cards import Cards, CardsLike, bits_of, cards_from
from ...support.checks import quoted, whole_number
from ...support.wording import listed

Suits: TypeAlias = str | Iterable[str]
Values: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex | str]

_ALL_SUITS, _ALL_VALUES = list(range(4)), list(range(ACE, KING + 1))
_SUITS_OF_COLOUR = {
    colour: [suit for suit in _ALL_SUITS if notation.COLOURS[suit] == colour]
    for colour in notation.COLOURS
}


class Chosen(NamedTuple):
    cards: int
    text: str  # The arguments, as they are typed.
    spelling: str  # Of the count of these cards.


def chosen(
    call: str, cards: CardsLike | None, suit: Suits | None, value: Values | None, colour: str | None
) -> Chosen:
    """`call` is how the function's call begins, like 'card_is(2, '."""
    if (cards is None) == (suit is None and value is None and colour is None):
        raise AlpineError(
            f"Say which cards in one way: {call}suit='H'), {call}value=5), {call}colour='red') or"
            f" {call}'5C 9H')."
        )
    if cards is not None:
        bits = _listed(call, cards)
        names = str(cards_from(bits))
        return Chosen(bits, repr(names), f"of-cards({names})")
    suits = _ALL_SUITS if suit is None else _each(suit, notation.read_suit, "suit")
    values = _ALL_VALUES if value is None else _each(value, _read_value, "value")
    if colour is not None:
        suits = [each for each in suits if each in _suits_of(colour)]
        if not suits:
            raise AlpineError(f"No card has suit {quoted(suit)} and colour {quoted(colour)}.")
    return _of_kind(suits, values)


def one_colour(colour: str | None, color: str | None) -> str | None:
    if colour is not None and color is not None:
        raise AlpineError("colour and color are the same argument, so give only one.")
    return color if colour is None else colour


def read_kind(suits: str, ranks: str) -> dict[str, Any]:
    """The arguments that the two parts of 'of-kind' stand for."""
    return {"suit": list(suits), "value": re.findall("10|.", ranks)}


def nouns_for(cards: int) -> tuple[str, str]:
    """Like 'heart' and 'hearts', or 'red king' and 'red kings'."""
    suits = [suit for suit in _ALL_SUITS if of_suit(cards, suit)]
    values = [value for value in _ALL_VALUES if of_value(cards, value)]
    if cards.bit_count() == 1:
        symbol = cards_from(cards).symbols
        return symbol, f"cards that are {symbol}"
    colour = next((name for name, pair in _SUITS_OF_COLOUR.items() if pair == suits), "")
    names = [notation.RANK_NAMES[value - 1] for value in values]
    if _bits(suits, values) != cards or not cards:
        names = ["listed card"]
    elif values == _ALL_VALUES and not colour and suits != _ALL_SUITS:
        names = [notation.SUIT_NAMES[suit][:-1] for suit in suits]
    elif not colour and suits != _ALL_SUITS:
        names = ["listed card"]
    else:
        if len(values) > 3 or values == _ALL_VALUES[-3:]:
            whole = {13: "card", 3: "face card"}.get(len(values), "card of a listed value")
            names = [whole]
        names[0] = f"{colour} {names[0]}".strip()
    plurals = [re.sub(r"(?<=card) of", "s of", n) if " of " in n else f"{n}s" for n in names]
    return " or ".join(names), listed(plurals)


def _of_kind(suits: list[int], values: list[int]) -> Chosen:
    letters = [notation.SUITS[suit] for suit in suits]
    colour = next((name for name, pair in _SUITS_OF_COLOUR.items() if pair == suits), None)
    arguments = []
    if suits != _ALL_SUITS:
        named = letters[0] if len(letters) == 1 else letters
        arguments.append(f"colour={colour!r}" if colour else f"suit={named!r}")
    if values != _ALL_VALUES or not arguments:
        arguments.append(f"value={values[0] if len(values) == 1 else values}")
    ranks = "".join(notation.RANKS[value - 1] for value in values)
    spelling = f"of-kind({''.join(letters)})({ranks})"
    if len(suits) == 1 and values == _ALL_VALUES:
        spelling = f"of-suit({letters[0]})"
    elif len(values) == 1 and suits == _ALL_SUITS:
        spelling = f"of-value({values[0]})"
    return Chosen(_bits(suits, values), ", ".join(arguments), spelling)


def _bits(suits: list[int], values: list[int]) -> int:
    of_suits = sum(of_suit(ALL_CARDS, suit) for suit in suits)
    return sum(of_value(of_suits, value) for value in values)


def _each(given: Any, read: Callable[[Any], int], name: str) -> list[int]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    items = list(islice(given, DECK_SIZE + 1)) if is_list else [given]
    if not 0 < len(items) <= DECK_SIZE:
        raise AlpineError(f"The list for {name} must hold from 1 to {DECK_SIZE} entries.")
    return sorted(set(map(read, items)))


def _read_value(value: Any) -> int:
    named = notation.read_value(value) if isinstance(value, str) else value
    return whole_number(named, "A card's value", ACE, KING)


def _suits_of(colour: object) -> list[int]:
    suits = _SUITS_OF_COLOUR.get(colour.strip().lower()) if isinstance(colour, str) else None
    if suits is None:
        raise InvalidCardError(f"A colour is 'red' or 'black', not {quoted(colour)}.")
    return suits


def _listed(call: str, cards: Any) -> int:
    try:
        return bits_of(Cards(cards))
    except InvalidCardError as error:
        sort, _ = notation.meaning_of(cards) if isinstance(cards, str) else ("", 0)
        if sort:
            raise InvalidCardError(
                f"{quoted(cards)} is a {sort}, and not a card. Write {call}{sort}={cards!r})."
            ) from None
        raise InvalidCardError(
            f"{error} For a suit, a value or a colour, write {call}suit='H'), {call}value=5) or"
            f" {call}colour='red')."
        ) from None
