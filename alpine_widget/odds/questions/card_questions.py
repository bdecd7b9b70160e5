"""The built-in questions about chosen cards: how many come, when they come, and what comes when.

Each takes a list of cards, or any of a suit, a value and a colour. A card must match all that are
given, and a list of suits or of values allows each of them. `color` is `colour` too.
"""

from __future__ import annotations

from itertools import islice
from typing import Any, SupportsIndex

from ...engine.cardsets import ALL_CARDS, of_suit
from ...errors import EventError
from ...model.cards import CardsLike
from ...support.checks import whole_number
from ..counting.readers import NEVER, Among, CardAt, SuitLength, Until
from ..dealt import Hand, cards_in
from ..experiments.listing import MAX_DRAWN
from .choosing import Chosen, Suits, Values, chosen, one_colour
from .expressions import Event, Statistic, question_from
from .forms import Form
from .functions import makes_question

_SUITS = [of_suit(ALL_CARDS, suit) for suit in range(4)]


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
    bits, text, spelling = chosen("count_of(", cards, suit, value, one_colour(colour, color))

    def marks(hand: Hand) -> list[int]:
        return [place for place, card in enumerate(cards_in(hand)) if bits >> card & 1]

    def measure(hand: Hand) -> int:
        return (hand & bits).bit_count() if isinstance(hand, int) else len(marks(hand))

    reader = SuitLength(_SUITS.index(bits)) if bits in _SUITS and suit else Among(bits)
    form = Form(f"count_of({text})", measure, reader, spelling, counts=bits, marks=marks)
    return question_from(Statistic, form)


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
    shows as 'never'.

    >>> draws_until(value=1)("9S AH AC"), draws_until(value=1, nth=2)("9S AH AC")
    (2, 3)
    >>> draws_until(value=1)("9S")
    inf
    """
    which = chosen("draws_until(", cards, suit, value, one_colour(colour, color))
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
    which = chosen(f"card_is({number}, ", cards, suit, value, one_colour(colour, color))
    return card_at(which, number)


def waiting_for(which: Chosen, nth: int) -> Statistic:
    def measure(hand: Any) -> float:
        places = (place for place, card in enumerate(hand.drawn, 1) if which.cards >> card & 1)
        return next(islice(places, nth - 1, None), NEVER)

    def marks(hand: Any) -> list[int]:
        places = enumerate(hand.drawn, hand.kept.bit_count())
        return [place for place, card in places if which.cards >> card & 1][:nth]

    text = f"draws_until({which.text}{f', nth={nth}' if nth > 1 else ''})"
    reader, spelling = Until(which.cards, nth), f"until({nth})({which.spelling})"
    return question_from(
        Statistic, Form(text, measure, reader, spelling, last_place=1, marks=marks)
    )


def card_at(which: Chosen, place: int) -> Event:
    text = f"card_is({place}, {which.text})"

    def measure(hand: Any) -> bool:
        if place > len(hand.drawn):
            raise EventError(f"{text} needs {place} cards, and this hand has {len(hand.drawn)}.")
        return bool(which.cards >> hand.drawn[place - 1] & 1)

    def marks(hand: Any) -> list[int]:
        return [hand.kept.bit_count() + place - 1]

    reader, spelling = CardAt(which.cards, place), f"card({place})({which.spelling})"
    return question_from(
        Event, Form(text, measure, reader, spelling, last_place=place, marks=marks)
    )
