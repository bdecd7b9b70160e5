"""The short routes of the whole deck, made once, so that a hand's routes can be looked up.

A user's strategy spends most of its time in a loop over `legal_routes`, and nearly all of those are
short. The engine lists every short route of the deck, lowest first, and a *selection* is an integer
with one bit for each. A hand holds the routes that need no card which it lacks, so its selection is
the intersection of a few that are kept ready. What is kept has a fixed size, and knows of no game.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from ..engine.cardsets import ALL_CARDS, DECK_SIZE, KING
from ..engine.finding import group_routes, legal_groups
from ..engine.routes import (
    NO_ROUTE,
    TRAVERSE,
    anchor_of,
    draw_terms,
    height,
    height_of,
    pack,
    size_of,
)
from ..engine.turns import PLAYING, State
from .routes import Route, route_from

# One catalogue has the 8,188 routes of up to so many cards. Another, which fewer hands need, has
# the 14,364 of one card more.
_SHORT = 4
_HUGE_HAND = 26  # Past this, few of the routes are short, and none is made until it is asked for.
_BYTES = 7  # In a set of cards.


def every_route(state: State) -> Iterable[Route]:
    """The legal routes, lowest first. The long ones are made only as they are asked for."""
    hand, _, _, previous, _, _, status = state
    if status != PLAYING:
        return []
    held = hand.bit_count()
    if held > _HUGE_HAND:
        return _one_by_one(hand, previous)
    routes = _catalogue(1, _SHORT).beating(previous, hand)
    last = routes[-1]._code if routes else previous
    size = size_of(last)
    if size == held <= _SHORT:  # A catalogue's routes are for a hand that keeps a card.
        return [route_from(route._code, hand) for route in routes]
    # A longer route would contain one of each smaller size.
    return routes if size < _SHORT else chain(routes, _longer(hand, last))


def _longer(hand: int, last: int) -> Iterator[Route]:
    size = _SHORT + 1
    if hand.bit_count() > size:  # Or else a route of this size would empty the hand.
        routes = _catalogue(size, size).beating(last, hand)
        yield from routes
        last = routes[-1]._code if routes else last
        if size_of(last) < size:
            return
    yield from _one_by_one(hand, last)


def _one_by_one(hand: int, previous: int) -> Iterator[Route]:
    for group in legal_groups(hand, previous):
        for code in group_routes(hand, *group):
            yield route_from(code, hand)


class _Catalogue:
    def __init__(self, shortest: int, longest: int) -> None:
        groups = [g for g in legal_groups(ALL_CARDS, NO_ROUTE) if shortest <= g[0] <= longest]
        self._codes = [code for group in groups for code in group_routes(ALL_CARDS, *group)]
        heights = list(map(height_of, self._codes))
        self._first_above = [bisect_right(heights, each) for each in range(height(KING + 1, 0, 0))]
        self._possible = _possible_by_byte(self._codes)
        # A route's draw depends on the hand only through how many cards its anchor counts there.
        by_anchor = [draw_terms(pack(1 << card, TRAVERSE, card))[1] for card in range(DECK_SIZE)]
        self._counted = [by_anchor[anchor_of(code)] for code in self._codes]
        self._by_count: list[tuple[Route, ...]] = [()] * len(self._codes)

    def beating(self, previous: int, hand: int) -> list[Route]:
        """Those of these routes that are in the hand and beat `previous`, lowest first."""
        # The bytes are written out, since this is the hottest function in a simulation.
        a, b, c, d, e, f, g = hand.to_bytes(_BYTES, "little")
        if_a, if_b, if_c, if_d, if_e, if_f, if_g = self._possible
        selection = if_g[g] & if_f[f] & if_e[e] & if_d[d] & if_c[c] & if_b[b] & if_a[a]
        lowest = self._first_above[height_of(previous)]
        found, counted, by_count = [], self._counted, self._by_count
        while (place := selection.bit_length() - 1) >= lowest:
            selection ^= 1 << place
            routes = by_count[place] or self._make(place)
            found.append(routes[(hand & counted[place]).bit_count()])
        found.reverse()
        return found

    def _make(self, place: int) -> tuple[Route, ...]:
        """The route as it is for each count of the cards that its anchor counts."""
        code = self._codes[place]
        fixed, counted, most = draw_terms(code)
        own, others = (counted & code).bit_count(), (counted & ~code).bit_count()
        routes = [route_from(code, 0, n) for n in range(fixed, min(fixed + others, most) + 1)]
        # Its own cards are in the count, though they add nothing; and past `most` no card does.
        made = (routes[0],) * own + tuple(routes) + (routes[-1],) * (others + 1 - len(routes))
        self._by_count[place] = made
        return made


_catalogue = cache(_Catalogue)


def _possible_by_byte(codes: list[int]) -> list[list[int]]:
    """For each byte of a hand and each value of it, the routes that need no card that it lacks."""
    # With the routes' cards written in binary, one below another, a column is a card's selection.
    digits = "".join([f"{code & ALL_CARDS:052b}" for code in reversed(codes)])
    needing = [int(digits[DECK_SIZE - 1 - card :: DECK_SIZE], 2) for card in range(DECK_SIZE)]
    tables = []
    for first in range(0, DECK_SIZE, 8):
        table = [(1 << len(codes)) - 1]
        for routes in needing[first : first + 8]:  # Each card doubles it: without, and then with.
            others = ~routes
            table = [selection & others for selection in table] + table
        tables.append(table)
    return tables
