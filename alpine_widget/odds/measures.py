"""The built-in statistics and events. Each can be measured on one hand, or counted over all."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

from ..engine import routes as engine
from ..engine.cardsets import ACE, ALL_CARDS, KING, of_suit, of_value, values_held
from ..errors import AlpineError, InvalidCardError, InvalidRouteError
from ..model import bridge, notation
from ..model.cards import Cards, CardsLike
from ..model.routes import REST, Route, read_move
from ..support.checks import quoted, whole_number
from .counting.readers import Among, HigherByValues, Longest, SuitLength, combined
from .counting.tallies import suit_lengths
from .expressions import Event, Statistic, question_from
from .forms import Form
from .functions import makes_question


def _run(hand: int) -> int:
    length, starts = 0, values_held(hand)
    while starts:
        length, starts = length + 1, starts & (starts >> 4)
    return length


def _suit(hand: int) -> int:
    return max(suit_lengths(hand))


def _set(hand: int) -> int:
    size = 0
    while hand:
        # Take the lowest card of every value at once.
        size, hand = size + 1, hand & (hand - values_held(hand))
    return size


def _statistic(
    name: str, word: str, measure: Callable[[int], int], reader: Any, doc: str
) -> Statistic:
    statistic = question_from(Statistic, Form(name, measure, reader, word))
    statistic.__doc__ = doc
    return statistic


longest_run = _statistic(
    "longest_run",
    "run",
    _run,
    Longest(runs=True, sets=False),
    """The most consecutive values in a hand, in any suits.

    >>> longest_run("3C 4D 5H 9S")
    3
    """,
)
longest_suit = _statistic(
    "longest_suit",
    "suit",
    _suit,
    SuitLength(),
    """The most cards of one suit in a hand.

    >>> longest_suit("3C 9C 5H")
    2
    """,
)
largest_set = _statistic(
    "largest_set",
    "set",
    _set,
    Longest(runs=False, sets=True),
    """The most cards of one value in a hand.

    >>> largest_set("9C 9H 5H")
    2
    """,
)
longest_route = _statistic(
    "longest_route",
    "route",
    lambda hand: max(_run(hand), _suit(hand), _set(hand)),
    combined(max, Longest(runs=True, sets=True), SuitLength()),
    """The most cards that a hand can play at once: its longest run or suit, or its largest set.

    >>> longest_route("2C 5C 9C 9H")
    3
    """,
)

# doctest does not look inside instances.
__test__ = {
    repr(each): each.__doc__ for each in (longest_run, longest_suit, largest_set, longest_route)
}


@makes_question
def count_of(
    cards: CardsLike | None = None,
    *,
    suit: str | None = None,
    value: SupportsIndex | str | None = None,
) -> Statistic:
    """How many cards of a list, of a suit or of a value a hand holds, kept cards included.

    >>> hand = "5C 5H 9H"
    >>> count_of(suit="H")(hand), count_of(value=5)(hand), count_of("9H 9S")(hand)
    (2, 2, 1)
    """
    if sum(given is not None for given in (cards, suit, value)) != 1:
        raise AlpineError(
            "Give count_of one thing to count: count_of(suit='H'), count_of(value=5) or"
            " count_of('5C 9H')."
        )
    if suit is not None:
        index = notation.read_suit(suit)
        letter = notation.SUITS[index]
        bits, text, spelling = of_suit(ALL_CARDS, index), f"suit={letter!r}", f"of-suit({letter})"
    elif value is not None:
        named = notation.read_value(value) if isinstance(value, str) else value
        number = whole_number(named, "A card's value", ACE, KING)
        bits, text, spelling = of_value(ALL_CARDS, number), f"value={number}", f"of-value({number})"
    else:
        bits = _listed(cards)
        names = str(bridge.cards_from(bits))
        text, spelling = repr(names), f"of-cards({names})"
    reader = Among(bits) if suit is None else SuitLength(index)
    form = Form(f"count_of({text})", lambda hand: (hand & bits).bit_count(), reader, spelling)
    return question_from(Statistic, form._replace(counts=bits))


def _listed(cards: Any) -> int:
    try:
        return bridge.bits_of(Cards(cards))
    except InvalidCardError as error:
        raise InvalidCardError(
            f"{error} For a suit or a value, write count_of(suit='H') or count_of(value=5)."
        ) from None


@makes_question
def can_beat(route: CardsLike) -> Event:
    """The event that a hand holds a route higher than this one.

    >>> can_beat("AS 2D 3H")("2C 3C 4D"), can_beat("AS 2D 3H")("KC KD KH")
    (True, False)
    """
    move = REST if route is None else read_move(route)
    if not isinstance(move, Route):
        raise InvalidRouteError(
            f"can_beat needs a route, like '3C 4D 5H', not {quoted(route)}. With no route to beat,"
            " any card may be played: ask about longest_route instead."
        )
    to_beat = engine.height_of(bridge.code_of(move))

    def descend_from(lowest: int) -> Any:
        sizes = range(2, KING + 2)
        enough = next(
            size for size in sizes if engine.height(size, engine.DESCEND, lowest) > to_beat
        )
        return combined(operator.ge, SuitLength(lowest=lowest), enough)

    ways = [HigherByValues(to_beat), descend_from(ACE)]
    if move.kind == "descend":  # One of the same length will do, if its lowest card is higher.
        ways.append(descend_from(move.anchor.value + 1))
    form = Form(
        f"can_beat({str(move)!r})",
        lambda hand: engine.greatest_height(hand) > to_beat,
        combined(operator.or_, *ways),
        f"beat({move})",
    )
    return question_from(Event, form)
