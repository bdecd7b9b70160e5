"""The built-in strategies over the engine's integers.

Each returns a route, or NO_ROUTE, which is also REST, when none is legal. They see no deck.
"""

from .cardsets import DECK_SIZE, KING, lowest
from .finding import (
    clearing_route,
    group_member,
    group_size,
    legal_anchors,
    legal_groups,
    lightest_route,
)
from .routes import NO_ROUTE, draw_count, size_of
from .scout import scout
from .shuffle import Generator, next_below
from .turns import Settings, State, cards_to_draw

RANDOM, GREEDY, CAUTIOUS, PLANNER, SCOUT = range(5)
MAX_OPENINGS = 64  # Seldom reached in play. It keeps the planner quick on a huge hand.


def choose(
    policy: int, state: State, settings: Settings, generator: Generator
) -> tuple[int, Generator]:
    if policy == CAUTIOUS:
        return cautious(state.hand, state.previous), generator
    if policy == GREEDY:
        return greedy(state.hand, state.previous), generator
    if policy == PLANNER:
        return planner(state), generator
    if policy == SCOUT:
        return scout(state, settings), generator
    return at_random(state.hand, state.previous, generator)


def at_random(hand: int, previous: int, generator: Generator) -> tuple[int, Generator]:
    groups = legal_groups(hand, previous)
    total = 0
    for size, kind, anchor in groups:
        total += group_size(hand, size, kind, anchor)
    if total:
        index, generator = next_below(generator, total)
        for size, kind, anchor in groups:
            count = group_size(hand, size, kind, anchor)
            if index < count:
                return group_member(hand, size, kind, anchor, index), generator
            index -= count
    return NO_ROUTE, generator


def greedy(hand: int, previous: int) -> int:
    best, most = NO_ROUTE, -1
    for size, kind, anchor in legal_groups(hand, previous):
        route = lightest_route(hand, size, kind, anchor)
        shed = size - draw_count(hand, route)
        if shed > most:
            best, most = route, shed
    return best


def cautious(hand: int, previous: int) -> int:
    best, fewest = clearing_route(hand, previous), KING + 1
    if best != NO_ROUTE:
        return best
    # The walk of `legal_groups`, repeated for speed: a route that draws nothing ends it early.
    least = size_of(previous)
    for size in range(least or 1, KING + 1):
        kinds = legal_anchors(hand, previous, size)
        if size > least and kinds == (0, 0, 0):
            break
        for kind, anchors in enumerate(kinds, 1):
            while anchors:
                route = lightest_route(hand, size, kind, lowest(anchors))
                draws = draw_count(hand, route)
                if draws == 0:
                    return route
                if draws < fewest:
                    best, fewest = route, draws
                anchors &= anchors - 1
    return best


def planner(state: State) -> int:
    hand, left_to_draw = state.hand, cards_to_draw(state)
    best, smallest = cautious(hand, state.previous), DECK_SIZE
    for size, kind, anchor in legal_groups(hand, state.previous)[:MAX_OPENINGS]:
        route = lightest_route(hand, size, kind, anchor)
        draws = draw_count(hand, route)
        if draws < smallest and draws <= left_to_draw:
            left = draws + left_after_climb(hand, route).bit_count()
            if left < smallest:
                best, smallest = route, left
    return best


def left_after_climb(hand: int, route: int) -> int:
    """The cards still held after this route, and after cautious ones while they draw nothing."""
    while True:
        hand &= ~route
        route = cautious(hand, route) if hand else NO_ROUTE
        if route == NO_ROUTE or draw_count(hand, route):
            return hand
