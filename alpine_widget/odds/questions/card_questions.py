"""The built-in questions about chosen cards: how many come, when they come, and what comes when.

Each takes a list of cards, or any of a suit, a value and a colour. A card must match all that are
given, and a list of suits or of values allows each of them. `color` is `colour` too.

A value that no card has may be a ball's, so it is refused only when it is asked of cards.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from math import inf
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from ...engine.cardsets import ACE, ALL_CARDS, DECK_SIZE, KING, of_suit, of_value, value_of
from ...errors import AlpineError, EventError, InvalidCardError
from ...model import notation
from ...model.cards import Cards, CardsLike, bits_of, cards_from
from ...stats.unsettled import Unsettled
from ...support.checks import quoted, whole_number
from ..counting.pool import Hand, cards_in
from ..counting.readers import Among, CardAt, SuitLength, Until, ValueAt
from .expressions import Event, Statistic
from .forms import Asked, Form
from .functions import makes_question

Suits: TypeAlias = str | Iterable[str]
Values: TypeAlias = Hashable | Iterable[Hashable]

MAX_PLACE = MAX_VALUES = 10_000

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
    spelling: str | None  # Of the count of these cards.
    values: tuple[Any, ...] | None = None  # As they were typed, if it goes by value alone.
    typed: str = ""  # The argument that gave them.
    not_for_cards: AlpineError | None = None

    def asked(self, sort: str, number: int, call: str) -> Asked:
        """`call` has {} in place of the arguments."""
        typed = call.format(self.typed) if self.typed else ""
        return Asked(sort, number, self.cards, self.values, typed, not_for_cards=self.not_for_cards)


@makes_question("suit='H'")
def count_of(
    cards: CardsLike | None = None,
    *,
    suit: Suits | None = None,
    value: Values | None = None,
    colour: str | None = None,
    color: str | None = None,
) -> Statistic:
    """How many cards of some sort a hand holds, kept cards included, or how many of some value.

    Give a list of cards, or any of a suit, a value and a colour, all of which a card must match.
    `suit` and `value` may be lists, and `color` is the same as `colour`.

    >>> hand = "5C 5H KH"
    >>> count_of(suit="H")(hand), count_of(value=5)(hand), count_of("KH KS")(hand)
    (2, 2, 1)
    >>> count_of(colour="red", value=[11, 12, 13])(hand)
    1
    >>> count_of(value="heads")(("heads", "tails", "heads"))
    2
    """
    which = _chosen("count_of(", cards, suit, value, colour, color)
    bits, text, asked = (
        which.cards,
        f"count_of({which.text})",
        which.asked("count", 0, "count_of({})"),
    )

    def marks(hand: Hand) -> list[int]:
        return [place for place, card in enumerate(cards_in(hand)) if bits >> card & 1]

    def measure(hand: Hand) -> int:
        return (hand & bits).bit_count() if isinstance(hand, int) else len(marks(hand))

    reader = SuitLength(_SUITS.index(bits)) if bits in _SUITS and suit else Among(bits)
    form = Form(text, measure, reader, which.spelling, counts=bits, marks=marks, asked=asked)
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
    return waiting_for(which, whole_number(nth, "nth", 1, MAX_PLACE))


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
    number = whole_number(place, "The place of a card, where the first is 1,", 1, MAX_PLACE)
    which = _chosen(f"card_is({number}, ", cards, suit, value, colour, color)
    return card_at(which, number)


@makes_question("1")
def value_at(place: SupportsIndex) -> Statistic:
    """The value that is drawn at a place, from 1: of a card, a ball, a die, a coin or a step.

    >>> value_at(2)("9S QH"), value_at(1)(("red", "blue"))
    (12, 'red')
    """
    number = whole_number(place, "The place of a value, where the first is 1,", 1, MAX_PLACE)
    text = f"value_at({number})"
    form = _at_place(text, number, value_of, ValueAt(number), f"value-at({number})")
    return Statistic._of(form._replace(asked=Asked("at", number)))


def waiting_for(which: Chosen, nth: int) -> Statistic:
    def measure(hand: Any) -> float:
        places = (place for place, card in enumerate(hand.drawn, 1) if which.cards >> card & 1)
        place = next(islice(places, nth - 1, None), None)
        return place or Unsettled(len(hand.drawn) + 1, inf, (which.cards, nth))

    def marks(hand: Any) -> list[int]:
        places = enumerate(hand.drawn, hand.kept.bit_count())
        return [place for place, card in places if which.cards >> card & 1][:nth]

    call = f"draws_until({{}}, nth={nth})" if nth > 1 else "draws_until({})"
    spelling = which.spelling and f"until({nth})({which.spelling})"
    form = Form(call.format(which.text), measure, Until(which.cards, nth), spelling, last_place=1)
    asked = which.asked("until", nth, call)
    return Statistic._of(form._replace(marks=marks, may_be_unsettled=True, asked=asked))


def card_at(which: Chosen, place: int) -> Event:
    call, cards = f"card_is({place}, {{}})", which.cards
    text, spelling = call.format(which.text), which.spelling and f"card({place})({which.spelling})"
    form = _at_place(text, place, lambda c: bool(cards >> c & 1), CardAt(cards, place), spelling)
    return Event._of(form._replace(asked=which.asked("is", place, call)))


def _at_place(
    text: str, place: int, of_card: Callable[[int], Any], reader: Any, spelling: str | None
) -> Form:
    def measure(hand: Any) -> Any:
        if place > len(hand.drawn):
            raise EventError(f"{text} needs {place} cards, and this hand has {len(hand.drawn)}.")
        return of_card(hand.drawn[place - 1])

    def marks(hand: Any) -> list[int]:
        return [hand.kept.bit_count() + place - 1]

    return Form(text, measure, reader, spelling, last_place=place, marks=marks)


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
    if suit is not None or (value is not None and colour is not None):
        return _by_fields(suit, value, colour)
    name, given = ("value", value) if colour is None else ("colour", colour)
    values = _as_values(given, name)
    given = given if isinstance(given, Hashable) and given in values else list(values)
    typed = f"{name}={quoted(given) if len(values) > DECK_SIZE else repr(given)}"
    try:
        which = _by_fields(None, given, None) if colour is None else _by_fields(None, None, colour)
    except AlpineError as error:
        which = Chosen(0, typed, None, not_for_cards=error)
    return which._replace(values=values, typed=typed)


def _as_values(given: Any, name: str) -> tuple[Any, ...]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    values = tuple(islice(given, MAX_VALUES + 1)) if is_list else (given,)
    if not 0 < len(values) <= MAX_VALUES or not all(isinstance(v, Hashable) for v in values):
        raise AlpineError(
            f"The list for {name} must hold from 1 to {MAX_VALUES:,} numbers, texts or tuples."
        )
    return tuple(each.item() if type(each).__module__ == "numpy" else each for each in values)


def _by_fields(suit: Suits | None, value: Values | None, colour: str | None) -> Chosen:
    suits = _ALL_SUITS if suit is None else _each(suit, notation.read_suit, "suit")
    values = _ALL_VALUES if value is None else _each(value, _read_value, "value")
    if colour is not None:
        suits = [each for each in suits if each in _suits_of(colour)]
        if not suits:
            raise AlpineError(f"No card has suit {quoted(suit)} and colour {quoted(colour)}.")
    return _of_kind(suits, values)


def _of_kind(suits: list[int], values: list[int]) -> Chosen:
    letters = [notation.SUITS[suit] for suit in suits]
    colour = colour_of(suits)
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
    return Chosen(bits_for(suits, values), ", ".join(arguments), spelling)


def colour_of(suits: list[int]) -> str:
    return next((name for name, pair in _SUITS_OF_COLOUR.items() if pair == suits), "")


def bits_for(suits: list[int], values: list[int]) -> int:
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
