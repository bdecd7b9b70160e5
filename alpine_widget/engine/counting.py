"""Count the routes in a hand, and pick one by number, without listing them.

A hand can hold 119,337,704 routes but only a few hundred groups of them. A group is the routes
with one size, kind and anchor; inside it they are numbered in rising order of their card sets.

For example, this hand has three Descends of three cards that end on the 2♥, one for each choice of
two of the three higher hearts:

>>> from alpine_widget import Card, Cards
>>> from alpine_widget.engine.routes import DESCEND
>>> from alpine_widget.model.cards import bits_of, cards_from
>>> from alpine_widget.model.routes import route_from
>>> hand, anchor = bits_of(Cards("AH 2C 2H 5H 9H KH")), Card("2H")._number
>>> cards_from(companions(hand, DESCEND, anchor))
Cards('5H 9H KH')
>>> group_size(hand, 3, DESCEND, anchor)
3
>>> [route_from(group_member(hand, 3, DESCEND, anchor, index)) for index in range(3)]
[Route('9H 5H 2H'), Route('KH 5H 2H'), Route('KH 9H 2H')]
"""

from .cardsets import ALL_CLUBS, ALL_SUITS, nth_lowest, of_value, value_of
from .routes import ASCEND, TRAVERSE, pack


def group_size(hand: int, size: int, kind: int, anchor: int) -> int:
    """How many routes of this size and kind end on `anchor`, a card of the hand."""
    if size == 1:
        return 1 if kind == TRAVERSE else 0
    if kind != ASCEND:
        return _choose(companions(hand, kind, anchor).bit_count(), size - 1)
    top = value_of(anchor)
    if size > top:
        return 0
    ways = 1
    for value in range(top - size + 1, top):
        ways *= of_value(hand, value).bit_count()
    return ways


def group_member(hand: int, size: int, kind: int, anchor: int, index: int) -> int:
    """Route number `index` of that group."""
    cards = 1 << anchor
    if kind == ASCEND:
        # The index is a number with a digit for each value, which says which card to take.
        top = value_of(anchor)
        for value in range(top - size + 1, top):
            choices = of_value(hand, value)
            cards |= 1 << nth_lowest(choices, index % choices.bit_count())
            index //= choices.bit_count()
    else:
        # The combinatorial number system: find the highest companion first.
        pool = companions(hand, kind, anchor)
        for wanted in range(size - 1, 0, -1):
            place = wanted - 1
            while _choose(place + 1, wanted) <= index:
                place += 1
            cards |= 1 << nth_lowest(pool, place)
            index -= _choose(place, wanted)
    return pack(cards, kind, anchor)


def companions(hand: int, kind: int, anchor: int) -> int:
    """The cards that may join `anchor` in a Traverse or a Descend."""
    if kind == TRAVERSE:
        same_value = ALL_SUITS << (anchor & ~3)  # Without its suit's bits, a card is the club.
        return (hand & same_value) ^ (1 << anchor)
    same_suit = ALL_CLUBS << (anchor & 3)
    next_higher = anchor + 4
    return ((hand >> next_higher) << next_higher) & same_suit


def _choose(pool: int, wanted: int) -> int:
    # numba has no math.comb.
    if wanted > pool:
        return 0
    ways = 1
    for taken in range(wanted):
        ways = ways * (pool - taken) // (taken + 1)
    return ways
