"""The built-in questions about routes and values. Each can be measured on a hand, or counted."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from ...engine import routes as engine
from ...engine.cardsets import ACE, KING, suit_of, value_of, values_held
from ...engine.routes import ASCEND, DESCEND, TRAVERSE, height
from ...errors import InvalidRouteError
from ...model.cards import CardsLike
from ...model.routes import REST, Route, read_move
from ...support.checks import quoted
from ..counting.pool import Hand, cards_in
from ..counting.readers import Extreme, HigherByValues, Longest, SuitLength, Total, combined
from ..counting.sweep import suit_lengths
from .expressions import Event, Statistic
from .forms import Asked, Form
from .functions import makes_question

Group = list[int]

_OF_CARDS_ALONE = {"suit": "the most cards of one suit", "route": "the length of the longest route"}


def best_run(cards: list[int]) -> Group:
    place_of = {value_of(card): place for place, card in enumerate(cards)}
    best: Group = []
    run: Group = []
    for value in sorted(place_of):
        run = [*run, place_of[value]] if value - 1 in place_of else [place_of[value]]
        best = run if len(run) >= len(best) else best
    return best


def best_set(cards: list[int]) -> Group:
    return _largest(cards, value_of)


def best_suit(cards: list[int]) -> Group:
    return _largest(cards, suit_of)


def highest_route(cards: list[int]) -> tuple[int, Group]:
    """Its height, and its cards."""
    if not cards:
        return 0, []
    found = []
    for kind, best, anchor in (
        (ASCEND, best_run, max),
        (TRAVERSE, best_set, max),
        (DESCEND, best_suit, min),
    ):
        group = best(cards)
        if len(group) > 1 or kind == TRAVERSE:
            value = anchor(value_of(cards[place]) for place in group)
            found.append((height(len(group), kind, value), group))
    return max(found)


def _largest(cards: list[int], key: Callable[[int], int]) -> Group:
    """Of two as large, the one whose lowest card is higher."""
    groups: dict[int, Group] = defaultdict(list)
    for place, card in enumerate(cards):
        groups[key(card)].append(place)
    return max(groups.values(), key=lambda g: (len(g), min(cards[p] for p in g)), default=[])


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


def _values(hand: Hand) -> list[int]:
    return [value_of(card) for card in cards_in(hand)]


def _of_value(hand: Hand, value: int) -> list[int]:
    return [place for place, each in enumerate(_values(hand)) if each == value]


def _statistic(
    name: str,
    word: str,
    measure: Callable[[Hand], int],
    marks: Callable[[Hand], Iterable[int]],
    reader: Any,
    doc: str,
) -> Statistic:
    asked = Asked("cards", words=_OF_CARDS_ALONE[word]) if word in _OF_CARDS_ALONE else Asked(word)
    statistic = Statistic._of(Form(name, measure, reader, word, marks=marks, asked=asked))
    statistic.__doc__ = doc
    return statistic


def _length(
    name: str,
    word: str,
    of_set: Callable[[int], int],
    best: Callable[[list[int]], Group],
    reader: Any,
    doc: str,
) -> Statistic:
    """The length of a hand's best group of some sort."""

    def measure(hand: Hand) -> int:
        return of_set(hand) if isinstance(hand, int) else len(best(hand.cards))

    return _statistic(name, word, measure, lambda hand: best(cards_in(hand)), reader, doc)


longest_run = _length(
    "longest_run",
    "run",
    _run,
    best_run,
    Longest(runs=True, sets=False),
    """The most consecutive values in a hand, in any suits.

    >>> longest_run("3C 4D 5H 9S")
    3
    """,
)
longest_suit = _length(
    "longest_suit",
    "suit",
    _suit,
    best_suit,
    SuitLength(),
    """The most cards of one suit in a hand.

    >>> longest_suit("3C 9C 5H")
    2
    """,
)
largest_set = _length(
    "largest_set",
    "set",
    _set,
    best_set,
    Longest(runs=False, sets=True),
    """The most cards, balls, dice or coins of one value.

    >>> largest_set("9C 9H 5H")
    2
    """,
)
longest_route = _length(
    "longest_route",
    "route",
    lambda hand: max(_run(hand), _suit(hand), _set(hand)),
    lambda cards: highest_route(cards)[1],
    combined(max, Longest(runs=True, sets=True), SuitLength()),
    """The most cards that a hand can play at once: its longest run or suit, or its largest set.

    >>> longest_route("2C 5C 9C 9H")
    3
    """,
)

total_value = _statistic(
    "total_value",
    "total",
    lambda hand: sum(_values(hand)),
    lambda hand: range(len(cards_in(hand))),
    Total(),
    """The sum of the values. Those of cards run from 1 for an ace to 13 for a king.

    >>> total_value("AC 9H KS")
    23
    """,
)
highest_value = _statistic(
    "highest_value",
    "highest",
    lambda hand: max(_values(hand), default=0),
    lambda hand: _of_value(hand, max(_values(hand), default=0)),
    Extreme(highest=True),
    """The highest value in a hand. An ace is 1, and a hand of no cards gives 0.

    >>> highest_value("AC 9H QS")
    12
    """,
)
lowest_value = _statistic(
    "lowest_value",
    "lowest",
    lambda hand: min(_values(hand), default=0),
    lambda hand: _of_value(hand, min(_values(hand), default=0)),
    Extreme(highest=False),
    """The lowest value in a hand. An ace is 1, and a hand of no cards gives 0.

    >>> lowest_value("AC 9H QS")
    1
    """,
)
NAMED_STATISTICS = (
    *(longest_run, longest_suit, largest_set, longest_route),
    *(total_value, highest_value, lowest_value),
)

# doctest does not look inside instances.
__test__ = {repr(each): each.__doc__ for each in NAMED_STATISTICS}


@makes_question("'3C 4D 5H'")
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
    to_beat = engine.height_of(move._code)

    def descend_from(lowest: int) -> Any:
        sizes = range(2, KING + 2)
        enough = next(
            size for size in sizes if engine.height(size, engine.DESCEND, lowest) > to_beat
        )
        return combined(operator.ge, SuitLength(lowest=lowest), enough)

    ways = [HigherByValues(to_beat), descend_from(ACE)]
    if move.kind == "descend":  # One of the same length will do, if its lowest card is higher.
        ways.append(descend_from(move.anchor.value + 1))

    def measure(hand: Hand) -> bool:
        if isinstance(hand, int):
            return engine.greatest_height(hand) > to_beat
        return highest_route(hand.cards)[0] > to_beat

    def marks(hand: Hand) -> list[int]:
        return highest_route(cards_in(hand))[1] if measure(hand) else []

    reader = combined(operator.or_, *ways)
    form = Form(f"can_beat({str(move)!r})", measure, reader, f"beat({move})", marks=marks)
    words = f"the hand can beat {move.cards.symbols}"
    return Event._of(form._replace(asked=Asked("cards", words=words)))
