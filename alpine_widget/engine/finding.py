"""Walk through the routes of a hand in order, a group at a time.

A group is the routes with one size, kind and anchor, as in `counting`.
"""

from .cardsets import ALL_CARDS, ALL_CLUBS, DIAMONDS, KING, SPADES, above, lowest, values_held
from .counting import companions
from .routes import (
    ASCEND,
    DESCEND,
    NO_ROUTE,
    TRAVERSE,
    anchor_of,
    beats,
    cards_of,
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
        descend = sets = hand
        runs = held = values_held(hand)
        for _ in range(size - 1):
            lower = descend >> 4 | descend >> 8
            lower |= lower >> 8
            lower |= lower >> 16
            descend = hand & (lower | lower >> 32)
            sets &= sets - held
            held = values_held(sets)
            runs &= runs << 4
        traverse, ascend = hand & held * 15, hand & runs * 15
    if size > (previous & ALL_CARDS).bit_count():
        return descend, traverse, ascend
    kind, higher = kind_of(previous), above(hand, (anchor_of(previous) >> 2) + 1)
    if kind == DESCEND:
        return descend & higher, traverse, ascend
    if kind == TRAVERSE:
        return 0, traverse & higher, ascend
    return 0, 0, ascend & higher


def legal_groups(hand: int, previous: int) -> list[tuple[int, int, int]]:
    """The size, kind and anchor of every group that beats `previous`, lowest first."""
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


def clearing_route(hand: int, previous: int) -> int:
    """The lowest legal route that empties the hand, or NO_ROUTE."""
    if hand.bit_count() >= size_of(previous):
        for kind in (DESCEND, TRAVERSE, ASCEND):
            if fits(hand, kind):
                route = make_route(hand, kind, lowest(hand))
                if beats(route, previous):
                    return route
    return NO_ROUTE


def reach(size: int, kind: int, anchor: int) -> int:
    """The cards of the whole deck that routes of this group can hold."""
    if kind == ASCEND:
        return _run_below(size, anchor) | 1 << anchor
    return (companions(ALL_CARDS, kind, anchor) if size > 1 else 0) | 1 << anchor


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
    anchor = anchor_of(route)
    others = cards_of(route) ^ 1 << anchor
    if kind_of(route) == ASCEND:
        while others:  # An odometer, with a wheel for each value.
            card = others & -others
            alike = hand & values_held(card) * 15
            later = alike & -2 * card
            if later:
                return route ^ card | later & -later
            route = route ^ card | alike & -alike
            others ^= card
        return NO_ROUTE
    # Add one to the lowest card, carrying past those outside the pool; then refill from below.
    pool = companions(hand, kind_of(route), anchor)
    carried = ((others | ~pool) + (others & -others)) & pool
    if carried == 0:
        return NO_ROUTE
    for _ in range(others.bit_count() - carried.bit_count()):
        carried |= pool & -pool
        pool &= pool - 1
    return route ^ others | carried


def lightest_route(hand: int, size: int, kind: int, anchor: int) -> int:
    """The lowest of the routes in a group that draw the fewest cards."""
    best = first_route(hand, size, kind, anchor)
    suit = anchor & 3
    # Only an Ascend has a choice that matters: to shed diamonds, or to use few suits.
    if kind == ASCEND and (suit == DIAMONDS or suit == SPADES):  # noqa: SIM109
        fewest = draw_count(hand, best)
        for suits in range(8 if suit == SPADES and fewest > 1 else 1):
            route = _lowest_ascend(hand, size, anchor, ALL_CLUBS * (suits | 1 << suit))
            draws = draw_count(hand, route)
            if draws < fewest or (draws == fewest and route < best):
                best, fewest = route, draws
    return best


def _lowest_ascend(hand: int, size: int, anchor: int, preferred: int) -> int:
    """With the lowest preferred card of each value, or the lowest card where it has none."""
    span = hand & _run_below(size, anchor)
    pool = span & (preferred | ~(values_held(span & preferred) * 15))
    return pack(pool & ~(pool - values_held(pool)) | 1 << anchor, ASCEND, anchor)


def _run_below(size: int, anchor: int) -> int:
    """Every card of the values that lead up to the anchor in an Ascend of this size."""
    top = 1 << (anchor & ~3)
    return top - (top >> 4 * (size - 1))
