"""Whether a hand can be played out with no draw, and which one card more would let it be.

Those cards are its *outs*. They are found for the whole deck at once, as a set of cards: the card
to come lies in one route of the finish, and no route before that one may count it.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ..engine.cardsets import ALL_CARDS, ALL_CLUBS, ALL_SUITS, highest, lowest, members, values_held
from ..engine.routes import (
    ASCEND,
    DESCEND,
    TRAVERSE,
    draw_count,
    draw_terms,
    fits,
    height_of,
    make_route,
)
from ..engine.turns import Settings, State, milestone_bar

_ABOVE_ALL = 1 << 10  # Any route's height is lower.
_KEPT = 1 << 15  # Answers in each cache.


class Piece:
    """Cards that are a route, or that one more card would make one.

    routes: each route of just these cards, with its height.
    free: of those, the ones that can draw nothing, as a height and the cards that they count.
    wider, free_wider: the same for one card more, with the cards that would serve.
    """

    __slots__ = ("cards", "free", "free_wider", "routes", "wider")

    def __init__(self, cards: int, joiners: int) -> None:
        self.cards = cards
        self.routes = [(height_of(route), route) for route in _routes_of(cards)]
        self.free = {(height, terms[1]) for height, terms in _free(self.routes)}
        wider, free_wider = defaultdict[int, int](int), defaultdict[tuple[int, int], int](int)
        for card in members(joiners):
            routes = [(height_of(route), route) for route in _routes_of(cards | (1 << card))]
            for height, _ in routes:
                wider[height] |= 1 << card
            for height, terms in _free(routes):
                free_wider[height, terms[1]] |= 1 << card
        self.wider = list(wider.items())
        self.free_wider = [(*key, joining) for key, joining in free_wider.items()]


def _free(routes: list[tuple[int, int]]) -> list[tuple[int, tuple[int, int, int]]]:
    return [(height, terms) for height, route in routes if not (terms := draw_terms(route))[0]]


def _routes_of(cards: int) -> list[int]:
    routes = []
    for kind in (DESCEND, TRAVERSE, ASCEND) if cards else ():
        if fits(cards, kind):
            anchors = members(cards) if kind == TRAVERSE else [0]
            routes += [make_route(cards, kind, anchor) for anchor in anchors]
    return routes


@lru_cache(maxsize=_KEPT)
def _piece(cards: int) -> Piece | None:
    """A quick look says which cards could join these, and the engine says what they make."""
    low, values, size = lowest(cards), values_held(cards), cards.bit_count()
    suit, value = ALL_CLUBS << (low & 3), ALL_SUITS << (low & ~3)
    near = (0 if cards & ~suit else suit) | (0 if cards & ~value else value)
    if values.bit_count() == size and (highest(cards) >> 2) - (low >> 2) <= size:
        near |= (((values << 4) | (values >> 4)) & ALL_CLUBS) * ALL_SUITS
    return Piece(cards, near & ~cards) if near else None


@lru_cache(maxsize=_KEPT)
def pieces_of(hand: int) -> tuple[Piece, ...]:
    """Every one in a hand. A piece without its highest card is a piece too."""
    if not hand:
        return (Piece(0, ALL_CARDS),)
    top = 1 << highest(hand)
    without = pieces_of(hand ^ top)
    return without + tuple(filter(None, [_piece(each.cards | top) for each in without]))


class Finishes:
    """For a last milestone that must be higher than `bar`, and perhaps with free rests."""

    def __init__(self, bar: int, rests_freely: bool) -> None:
        self._bar, self._rests_freely = bar, rests_freely
        self._start = lru_cache(maxsize=_KEPT)(self._highest_start)
        self._starts = lru_cache(maxsize=_KEPT)(self._starts_with_one_more)

    def exists(self, hand: int, to_beat: int) -> bool:
        """Whether the hand can be played out after a route of this height."""
        return self._start(hand) > to_beat

    def outs(self, hand: int, to_beat: int) -> int:
        """The other cards of the deck with each of which it can."""
        cards = 0
        for height, joining in self._starts(hand):
            if height > to_beat:
                cards |= joining
        return cards & ~hand

    def ways(self, hand: int, to_beat: int) -> Iterator[tuple[int, ...]]:
        """The routes of each finish, in order."""
        for piece in pieces_of(hand):
            left = hand ^ piece.cards
            for height, route in piece.routes:
                if height <= to_beat and not self._rests_freely:
                    continue
                if not left and height > self._bar:
                    yield (route,)
                elif left and not draw_count(hand, route) and self.exists(left, height):
                    yield from ((route, *rest) for rest in self.ways(left, height))

    def _as_start(self, height: int) -> int:
        return _ABOVE_ALL if self._rests_freely else height

    def _highest_start(self, hand: int) -> int:
        """The height of the highest route with which a finish begins, or 0 if none does."""
        best = 0
        for piece in pieces_of(hand):
            if left := hand ^ piece.cards:
                for height, counted in piece.free:
                    if height > best and not left & counted and self._start(left) > height:
                        best = self._as_start(height)
            else:
                heights = [self._as_start(h) for h, _ in piece.routes if h > self._bar]
                best = max([best, *heights])
        return best

    def _starts_with_one_more(self, hand: int) -> list[tuple[int, int]]:
        """Heights at which a finish can begin, each with the cards that allow it."""
        found = defaultdict[int, int](int)
        for piece in pieces_of(hand):
            left = hand ^ piece.cards
            for height, counted in piece.free:  # The new card is played later.
                if not left & counted:
                    found[height] |= self.outs(left, height) & ~counted
            if not left:  # It is in the last route.
                for height, joining in piece.wider:
                    found[height] |= joining if height > self._bar else 0
            elif start := self._start(left):  # It is in this one.
                for height, counted, joining in piece.free_wider:
                    if height < start and not left & counted:
                        found[height] |= joining
        return [(self._as_start(height), cards) for height, cards in found.items() if cards]


@lru_cache(maxsize=2)
def finishes(bar: int, rests_freely: bool) -> Finishes:
    return Finishes(bar, rests_freely)


def finishes_in(state: State, settings: Settings) -> Finishes:
    """For the last milestone of a game, once no card is left to draw."""
    return finishes(milestone_bar(state, settings), bool(settings.free_rest))
