"""What a route is, which of two is higher, and what it draws.

A route is one integer: its cards in bits 0 to 51, its anchor in the next six, then its kind.
"""

from .cardsets import (
    ACE,
    ALL_CARDS,
    ALL_CLUBS,
    ALL_SUITS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KING,
    count_values,
    highest,
    lowest,
    of_suit,
    of_value,
    run_through,
    suit_of,
    value_of,
)

DESCEND, TRAVERSE, ASCEND = 1, 2, 3  # In rising order of rank.
NO_ROUTE = 0  # Lower than every route.


def pack(cards: int, kind: int, anchor: int) -> int:
    return cards | (anchor << 52) | (kind << 58)


def cards_of(route: int) -> int:
    return route & ALL_CARDS


def anchor_of(route: int) -> int:
    return (route >> 52) & 63


def kind_of(route: int) -> int:
    return route >> 58


def size_of(route: int) -> int:
    return (route & ALL_CARDS).bit_count()


def fits(cards: int, kind: int) -> bool:
    """Whether one or more cards make a route of this kind."""
    first = lowest(cards)
    if kind == TRAVERSE:
        return (cards >> (first & ~3)) <= ALL_SUITS
    if kind == DESCEND:
        return cards != (1 << first) and (cards & (ALL_CLUBS << (first & 3))) == cards
    size, span = cards.bit_count(), (highest(cards) >> 2) - (first >> 2) + 1
    return size >= 2 and span == size and count_values(cards) == size


def make_route(cards: int, kind: int, choice: int) -> int:
    """The route of cards that fit `kind`. Only a Traverse lets `choice` be the anchor."""
    if kind == ASCEND:
        return pack(cards, kind, highest(cards))
    if kind == DESCEND:
        return pack(cards, kind, lowest(cards))
    return pack(cards, kind, choice)


def height(size: int, kind: int, value: int) -> int:
    """A number that ranks routes: by size, then kind, then the anchor's value."""
    return (size << 6) | (kind << 4) | value


def height_of(route: int) -> int:
    # As `height` packs them, a route's top bits are its kind and its anchor's value less one.
    return ((route & ALL_CARDS).bit_count() << 6) | ((route >> 54) + 1)


def beats(route: int, other: int) -> bool:
    return height_of(route) > height_of(other)


def highest_route_with(hand: int, cards: int) -> int:
    """The highest route in the hand that includes these cards, or NO_ROUTE."""
    first = lowest(cards)
    run = run_through(hand, value_of(first))
    filled_run = cards
    for value in range(value_of(lowest(run)), value_of(highest(run)) + 1):
        if not of_value(cards, value):
            filled_run |= 1 << lowest(of_value(run, value))

    best = NO_ROUTE
    for kind, longest in (
        (DESCEND, cards | of_suit(hand, suit_of(first))),
        (TRAVERSE, cards | of_value(hand, value_of(first))),
        (ASCEND, filled_run),
    ):
        route = make_route(longest, kind, first)
        if fits(longest, kind) and beats(route, best):
            best = route
    return best


def greatest_height(hand: int) -> int:
    """The height of the highest route in the hand; 0 for an empty one."""
    best = run = 0
    for value in range(ACE, KING + 1):
        size = of_value(hand, value).bit_count()
        run = run + 1 if size else 0
        if size:
            best = max(best, height(size, TRAVERSE, value))
        if run >= 2:
            best = max(best, height(run, ASCEND, value))
    for suit in range(4):
        suited = of_suit(hand, suit)
        if suited.bit_count() >= 2:
            best = max(best, height(suited.bit_count(), DESCEND, value_of(lowest(suited))))
    return best


def counted_cards(hand: int, route: int) -> int:
    """The cards that the anchor's suit counts. For spades, one card stands for each suit."""
    # The hottest function in plain Python, so it does without the helpers' calls.
    left = hand & ~route
    if left == 0:
        return 0
    anchor = (route >> 52) & 63
    suit = anchor & 3
    if suit == CLUBS:
        return left & ((1 << anchor) - 1)  # A club is the first card of its value.
    if suit == DIAMONDS:
        return left & (ALL_CLUBS << DIAMONDS)
    if suit == HEARTS:
        return (left >> (anchor + 2)) << (anchor + 2)  # Past the spade of its value.
    clubs = route & ALL_CLUBS
    diamonds, hearts = route & (ALL_CLUBS << DIAMONDS), route & (ALL_CLUBS << HEARTS)
    return (clubs & -clubs) | (diamonds & -diamonds) | (hearts & -hearts)


def draw_terms(route: int) -> tuple[int, int, int]:
    """`draw_count` for any hand: a fixed draw, the cards that each add one to it, and its most."""
    anchor = anchor_of(route)
    fixed = (counted_cards(ALL_CARDS, route) & route).bit_count()
    return fixed, counted_cards(ALL_CARDS, pack(1 << anchor, TRAVERSE, anchor)), size_of(route)


def draw_count(hand: int, route: int) -> int:
    counted, size = counted_cards(hand, route).bit_count(), (route & ALL_CARDS).bit_count()
    return counted if counted < size else size
