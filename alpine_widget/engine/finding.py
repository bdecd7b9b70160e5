"""Walk through the routes of a hand, count them or pick one by number, without listing them.

A hand can hold 119,337,704 routes but only a few hundred groups of them. A group is the routes
with one size, kind and anchor; inside it they are numbered in rising order of their card sets.
`cardsets` explains the idioms on bits.

For example, take the hand 3♣ 4♦ 4♥ 5♥ 9♥ and routes of two cards. A Descend can end on any card
with a higher one in its suit, a Traverse on any card whose value is held twice, and an Ascend on
any card whose next lower value is held:

>>> from alpine_widget import Card, Cards, Route
>>> from alpine_widget.model.cards import bits_of, cards_from
>>> from alpine_widget.model.routes import route_from
>>> hand = bits_of(Cards("3C 4D 4H 5H 9H"))
>>> [cards_from(anchors) for anchors in legal_anchors(hand, NO_ROUTE, 2)]
[Cards('4H 5H'), Cards('4D 4H'), Cards('4D 4H 5H')]

After a pair of sevens, only the Ascends are high enough:

>>> sevens = Route("7C 7D")._code
>>> [cards_from(anchors) for anchors in legal_anchors(hand, sevens, 2)]
[Cards(''), Cards(''), Cards('4D 4H 5H')]

The group that ends on the 5♥ has two routes:

>>> first = first_route(hand, 2, ASCEND, Card("5H")._number)
>>> second = next_route(hand, first)
>>> route_from(first), route_from(second), next_route(hand, second) == NO_ROUTE
(Route('4D 5H'), Route('4H 5H'), True)
>>> group = 2, ASCEND, Card("5H")._number
>>> group_size(hand, *group), route_from(group_member(hand, *group, 1))
(2, Route('4H 5H'))
"""

from collections.abc import Iterator

from .cardsets import (
    ALL_CARDS,
    ALL_CLUBS,
    ALL_SUITS,
    DIAMONDS,
    KING,
    SPADES,
    above,
    lowest,
    nth_lowest,
    of_value,
    suit_of,
    value_of,
    values_held,
)
from .routes import (
    ASCEND,
    DESCEND,
    NO_ROUTE,
    TRAVERSE,
    anchor_of,
    beats,
    draw_count,
    fits,
    kind_of,
    make_route,
    pack,
    size_of,
)


def legal_anchors(hand: int, previous: int, size: int) -> tuple[int, int, int]:
    """For each kind, lowest first, the anchors of the routes of this size that beat `previous`."""
    if size == 1:
        descend, traverse, ascend = 0, hand, 0
    else:
        # Begin with routes of one card, and make them one card longer in each pass.
        descend = spare = hand
        run_tops = set_values = values_held(hand)
        for _ in range(size - 1):
            lower_in_suit = (descend >> 4) | (descend >> 8)  # One or two values below an anchor.
            lower_in_suit |= lower_in_suit >> 8  # Up to four values below.
            lower_in_suit |= lower_in_suit >> 16  # Up to eight.
            descend = hand & (lower_in_suit | (lower_in_suit >> 32))
            spare &= spare - set_values  # Takes away the lowest card of each value.
            set_values = values_held(spare)
            run_tops &= run_tops << 4  # The value below must top a run as long.
        traverse, ascend = hand & (set_values * ALL_SUITS), hand & (run_tops * ALL_SUITS)
    if size > (previous & ALL_CARDS).bit_count():
        return descend, traverse, ascend
    kind, higher = kind_of(previous), above(hand, value_of(anchor_of(previous)))
    if kind == DESCEND:
        return descend & higher, traverse, ascend
    if kind == TRAVERSE:
        return 0, traverse & higher, ascend
    return 0, 0, ascend & higher


def legal_groups(hand: int, previous: int) -> list[tuple[int, int, int]]:
    """The size, kind and anchor of every group that beats `previous`, lowest first.

    `policies.cautious`, `scout.free_step` and `search._next_move` repeat this walk, because they
    stop early. One shared walk slows a simulation by more than 10%, whether it is a generator or a
    function that steps from group to group. Change all four together.
    """
    groups = []
    least = size_of(previous)
    for size in range(least or 1, KING + 1):
        kinds = legal_anchors(hand, previous, size)
        if size > least and kinds == (0, 0, 0):  # A longer route would contain one of this size.
            break
        for kind, anchors in enumerate(kinds, 1):
            while anchors:
                anchor = anchors & -anchors
                groups.append((size, kind, anchor.bit_length() - 1))
                anchors ^= anchor
    return groups


def has_legal_route(hand: int, previous: int) -> bool:
    size = size_of(previous)
    longer = legal_anchors(hand, previous, size + 1)
    return longer != (0, 0, 0) or (size > 0 and legal_anchors(hand, previous, size) != (0, 0, 0))


def clearing_route(hand: int, previous: int) -> int:
    """The lowest legal route that empties the hand, or NO_ROUTE."""
    if hand.bit_count() >= size_of(previous):
        for kind in (DESCEND, TRAVERSE, ASCEND):
            if fits(hand, kind):
                route = make_route(hand, kind, lowest(hand))
                if beats(route, previous):
                    return route
    return NO_ROUTE


def first_route(hand: int, size: int, kind: int, anchor: int) -> int:
    """The lowest route of a group."""
    if kind == ASCEND:
        return _lowest_ascend(hand, size, anchor, hand)
    cards, pool = 1 << anchor, companions(hand, kind, anchor)
    for _ in range(size - 1):
        cards |= pool & -pool
        pool &= pool - 1
    return pack(cards, kind, anchor)


def next_route(hand: int, route: int) -> int:
    """The next route of the same group, or NO_ROUTE."""
    anchor, kind = anchor_of(route), kind_of(route)
    others = (route & ALL_CARDS) ^ (1 << anchor)
    if kind == ASCEND:
        # As an odometer turns: the lowest value takes its next card, or starts again and carries.
        while others:
            card = others & -others
            same_value = hand & (ALL_SUITS << ((card.bit_length() - 1) & ~3))
            later = same_value & -(card << 1)  # Negated, a bit becomes itself and all above it.
            if later:
                return (route ^ card) | (later & -later)
            route = (route ^ card) | (same_value & -same_value)
            others ^= card
        return NO_ROUTE
    # Add one at the lowest card. Cards outside the pool count as ones, so the carry passes them.
    pool = companions(hand, kind, anchor)
    carried = ((others | ~pool) + (others & -others)) & pool
    if carried == 0:
        return NO_ROUTE
    # The carry may have merged several cards into one. The lowest of the pool make up the number.
    for _ in range(others.bit_count() - carried.bit_count()):
        carried |= pool & -pool
        pool &= pool - 1
    return (route ^ others) | carried


def group_routes(hand: int, size: int, kind: int, anchor: int) -> Iterator[int]:
    """The routes of a group, lowest first. Compiled code calls the two functions itself."""
    route = first_route(hand, size, kind, anchor)
    while route:
        yield route
        route = next_route(hand, route)


def draws_vary(kind: int, anchor: int) -> bool:
    """Within a group. Only an Ascend can choose to shed diamonds, or to use few suits."""
    return kind == ASCEND and (suit_of(anchor) == DIAMONDS or suit_of(anchor) == SPADES)


def lightest_route(hand: int, size: int, kind: int, anchor: int) -> int:
    """The lowest of the routes in a group that draw the fewest cards."""
    best = first_route(hand, size, kind, anchor)
    if draws_vary(kind, anchor):
        suit, fewest = suit_of(anchor), draw_count(hand, best)
        # Three bits stand for clubs, diamonds and hearts, so 8 is every choice among them.
        for other_suits in range(8 if suit == SPADES and fewest > 1 else 1):
            preferred = ALL_CLUBS * (other_suits | (1 << suit))
            route = _lowest_ascend(hand, size, anchor, preferred)
            draws = draw_count(hand, route)
            if draws < fewest or (draws == fewest and route < best):
                best, fewest = route, draws
    return best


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


def _lowest_ascend(hand: int, size: int, anchor: int, preferred: int) -> int:
    """With the lowest preferred card of each value, or the lowest card where it has none."""
    span = hand & _run_below(size, anchor)
    values_with_preferred = values_held(span & preferred) * ALL_SUITS
    pool = span & (preferred | ~values_with_preferred)
    lowest_of_each_value = pool & ~(pool - values_held(pool))
    return pack(lowest_of_each_value | (1 << anchor), ASCEND, anchor)


def _run_below(size: int, anchor: int) -> int:
    """Every card of the values that lead up to the anchor in an Ascend of this size."""
    anchors_club = 1 << (anchor & ~3)
    lowest_club = anchors_club >> (4 * (size - 1))
    return anchors_club - lowest_club  # The difference of two bits is every bit between them.


def _choose(pool: int, wanted: int) -> int:
    # numba has no math.comb.
    if wanted > pool:
        return 0
    ways = 1
    for taken in range(wanted):
        ways = ways * (pool - taken) // (taken + 1)
    return ways
