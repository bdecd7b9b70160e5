"""The built-in questions about chosen cards: how many come, when they come, and what comes when.

Each takes a list of cards, or any of a suit, a value and a colour. A card must match all that are
given, and a list of suits or of values allows each of them. `color` is `colour` too.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice
from math import inf
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from ...engine.cardsets import ACE, ALL_CARDS, DECK_SIZE, KING, of_suit, of_value
from ...errors import AlpineError, EventError, InvalidCardError
from ...model import notation
from ...model.cards import Cards, CardsLike, bits_of, cards_from
from ...stats.unsettled import Unsettled
from ...support.checks import quoted, whole_number
from ...support.wording import listed
from ..counting.pool import MAX_DRAWN, Hand, cards_in
from ..counting.readers import Among, CardAt, SuitLength, Until
from .expressions import Event, Statistic
from .forms import Form
from .functions import makes_question

Suits: TypeAlias = str | Iterable[str]
Values: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex | str]

_SUITS = [of_suit(ALL_CARDS, suit) for suit in range(4)]
_ALL_SUITS, _ALL_VALUES = list(range(4)), list(range(ACE, KING + 1))
_SUITS_OF_COLOUR = {
    colour: [suit for suit in _ALL_SUITS if notation.COLOURS[suit] == colour]
    for colour in notation.COLOURS
}


class Chosen(NamedTuple):
    """The cards that a question asks about."""

    cards: int
    text: str  # The arguments, as they are typed.
    spelling: str  # Of the count of these cards.


@makes_question("suit='H'")
def count_of(
    cards: CardsLike | None = None,
    *,
    suit: Suits | None = None,
    value: Values | None = None,
    colour: str | None = None,
    color: str | None = None,
) -> Statistic:
    """How many cards of some sort a hand holds, kept cards included.

    Give a list of cards, or any of a suit, a value and a colour, all of which a card must match.
    `suit` and `value` may be lists, and `color` is the same as `colour`.

    >>> hand = "5C 5H KH"
    >>> count_of(suit="H")(hand), count_of(value=5)(hand), count_of("KH KS")(hand)
    (2, 2, 1)
    >>> count_of(colour="red", value=[11, 12, 13])(hand)
    1
    """
    bits, text, spelling = _chosen("count_of(", cards, suit, value, colour, color)

    def marks(hand: Hand) -> list[int]:
        return [place for place, card in enumerate(cards_in(hand)) if bits >> card & 1]

    def measure(hand: Hand) -> int:
        return (hand & bits).bit_count() if isinstance(hand, int) else len(marks(hand))

    reader = SuitLength(_SUITS.index(bits)) if bits in _SUITS and suit else Among(bits)
    form = Form(f"count_of({text})", measure, reader, spelling, counts=bits, marks=marks)
    return Statistic._of(form)


@makes_question("value=1")
def draws_until(
    cards: CardsLike | None = None,
    *,
    suit: Suits | None = None,
    value: Values | None = None,
    colour: str | None = None,
    color: str | None = None,
    nth: SupportsIndex = 1,
) -> Statistic:
    """The place, from 1, of the first such card among those drawn. It takes what `count_of` takes.

    With `nth=2` it waits for the second. If the card does not come, its value is `math.inf`, which
    shows as 'never'. A question whose answer depends on how much later it comes is an error.

    >>> draws_until(value=1)("9S AH AC"), draws_until(value=1, nth=2)("9S AH AC")
    (2, 3)
    >>> draws_until(value=1)("9S")
    inf
    """
    which = _chosen("draws_until(", cards, suit, value, colour, color)
    return waiting_for(which, whole_number(nth, "nth", 1, MAX_DRAWN))


@makes_question("1, suit='H'")
def card_is(
    place: SupportsIndex,
    cards: CardsLike | None = None,
    *,
    suit: Suits | None = None,
    value: Values | None = None,
    colour: str | None = None,
    color: str | None = None,
) -> Event:
    """The event that the card drawn at a place, from 1, is of some sort, as for `count_of`.

    >>> card_is(2, value=1)("9S AH"), card_is(1, colour="red")("9S AH")
    (True, False)
    """
    number = whole_number(place, "The place of a card, where the first is 1,", 1, MAX_DRAWN)
    which = _chosen(f"card_is({number}, ", cards, suit, value, colour, color)
    return card_at(which, number)


def waiting_for(which: Chosen, nth: int) -> Statistic:
    def measure(hand: Any) -> float:
        places = (place for place, card in enumerate(hand.drawn, 1) if which.cards >> card & 1)
        place = next(islice(places, nth - 1, None), None)
        return place or Unsettled(len(hand.drawn) + 1, inf, (which.cards, nth))

    def marks(hand: Any) -> list[int]:
        places = enumerate(hand.drawn, hand.kept.bit_count())
        return [place for place, card in places if which.cards >> card & 1][:nth]

    text = f"draws_until({which.text}{f', nth={nth}' if nth > 1 else ''})"
    reader, spelling = Until(which.cards, nth), f"until({nth})({which.spelling})"
    form = Form(text, measure, reader, spelling, last_place=1, marks=marks, may_be_unsettled=True)
    return Statistic._of(form)


def card_at(which: Chosen, place: int) -> Event:
    text = f"card_is({place}, {which.text})"

    def measure(hand: Any) -> bool:
        if place > len(hand.drawn):
            raise EventError(f"{text} needs {place} cards, and this hand has {len(hand.drawn)}.")
        return bool(which.cards >> hand.drawn[place - 1] & 1)

    def marks(hand: Any) -> list[int]:
        return [hand.kept.bit_count() + place - 1]

    reader, spelling = CardAt(which.cards, place), f"card({place})({which.spelling})"
    return Event._of(Form(text, measure, reader, spelling, last_place=place, marks=marks))


def _chosen(
    call: str,
    cards: CardsLike | None,
    suit: Suits | None,
    value: Values | None,
    colour: str | None,
    color: str | None,
) -> Chosen:
    """`call` is how the function's call begins, like 'card_is(2, '."""
    if colour is not None and color is not None:
        raise AlpineError("colour and color are the same argument, so give only one.")
    colour = color if colour is None else colour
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


def nouns_for(cards: int) -> tuple[str, str]:
    """Like 'heart' and 'hearts', or 'red king' and 'red kings'."""
    suits = [suit for suit in _ALL_SUITS if of_suit(cards, suit)]
    values = [value for value in _ALL_VALUES if of_value(cards, value)]
    if cards.bit_count() == 1:
        symbol = cards_from(cards).symbols
        return symbol, f"cards that are {symbol}"
    colour = _colour_of(suits)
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


def spelt_out(cards: int) -> str:
    """Like 'A/2/3/7' for all the cards of some values, or else like '5♣/9♥'."""
    values = [value for value in _ALL_VALUES if of_value(cards, value)]
    if _bits(_ALL_SUITS, values) == cards:
        return "/".join(notation.RANKS[value - 1] for value in values)
    return "/".join(card.symbol for card in cards_from(cards))


def _of_kind(suits: list[int], values: list[int]) -> Chosen:
    letters = [notation.SUITS[suit] for suit in suits]
    colour = _colour_of(suits)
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


def _colour_of(suits: list[int]) -> str:
    return next((name for name, pair in _SUITS_OF_COLOUR.items() if pair == suits), "")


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
