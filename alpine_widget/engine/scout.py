"""The scout: a planner that also weighs resting and the milestone rule.

It prices each move in cards: those that it draws, and those that the climb after it leaves in hand.
The solver tries its lines first, so it must be both strong and quick. It sees no deck.
"""

from .cardsets import lowest
from .finding import clearing_route, legal_anchors, legal_groups, lightest_route
from .routes import NO_ROUTE, draw_count, greatest_height, height_of, size_of
from .turns import ANY, REST, Settings, State, cards_owed, may_rest, milestone_bar, spare_cards

CARD = 64  # The unit of price. It is also what one more card adds to a route's height.
FATAL = 1_000 * CARD
ABOVE_ANY_PRICE = 10 * FATAL
MAX_OPENINGS = 48  # Seldom reached in play. It keeps the scout quick on a huge hand.


def scout(state: State, settings: Settings) -> int:
    hand, bar = state.hand, milestone_bar(state, settings)
    best = milestone_route(hand, state.previous, bar)
    if best != NO_ROUTE and state.milestones + 1 == settings.goal:
        return best
    if best != NO_ROUTE:
        least = price(state, best, settings)
    else:  # Should every route be hopeless, it rests, but only where resting is legal.
        least = 2 * FATAL if may_rest(state, settings) else ABOVE_ANY_PRICE
    for size, kind, anchor in legal_groups(hand, state.previous)[:MAX_OPENINGS]:
        route = lightest_route(hand, size, kind, anchor)
        if draw_count(hand, route) * CARD < least:
            cost = price(state, route, settings)
            if cost < least:
                best, least = route, cost
    if may_rest(state, settings) and price(state, REST, settings) < least:
        return REST
    return best


def price(state: State, move: int, settings: Settings) -> int:
    """What a move costs, judged by the cards that are held now. Lower is better."""
    bar, spare = milestone_bar(state, settings), spare_cards(state, settings)
    draws = cards_owed(state, move)
    cost = draws * CARD + (FATAL if draws > spare else 0)
    if move == REST:
        if state.fatigue == 0 and not settings.free_rest:
            return 2 * FATAL
        cost += CARD  # For the next rest, which is dearer.

    left, last = state.hand & ~move, move
    while left:
        route = free_step(left, last, bar)
        if route == NO_ROUTE:
            # What is left should hold a route that would count as a milestone.
            short = bar - greatest_height(left) if bar else -1
            return cost + left.bit_count() * CARD + (2 * CARD + short if short >= 0 else 0)
        left, last = left & ~route, route

    if draws:
        return cost
    if height_of(last) <= bar:
        return cost + settings.hand_size * CARD + (FATAL if spare < settings.hand_size else 0)
    if settings.milestones == ANY or state.milestones + 1 == settings.goal:
        return cost
    # The next milestone must top this one, so two cards suit the first, and three the second.
    return cost + 3 * max(height_of(last) - (state.milestones + 3) * CARD + CARD // 4, 0)


def free_step(hand: int, previous: int, bar: int) -> int:
    """A milestone, or else the lowest route that draws nothing and leaves one within reach."""
    route = milestone_route(hand, previous, bar)
    if route != NO_ROUTE:
        return route
    # The walk of `legal_groups`, repeated for speed: the first route that will do ends it early.
    least = size_of(previous)
    for size in range(least or 1, hand.bit_count()):
        kinds = legal_anchors(hand, previous, size)
        if size > least and kinds == (0, 0, 0):
            break
        for kind, anchors in enumerate(kinds, 1):
            while anchors:
                route = lightest_route(hand, size, kind, lowest(anchors))
                if draw_count(hand, route) == 0 and (
                    bar == 0 or greatest_height(hand & ~route) > bar
                ):
                    return route
                anchors &= anchors - 1
    return NO_ROUTE


def work_of_a_move(state: State, settings: Settings) -> int:
    """Roughly in proportion to the scout's time. A clock would not give the same answer twice."""
    size = state.hand.bit_count()
    return (size * size + 5) * (size + 5) // (15 if settings.milestones == ANY else 8)


def milestone_route(hand: int, previous: int, bar: int) -> int:
    """The lowest legal route that empties the hand and counts, or NO_ROUTE."""
    route = clearing_route(hand, previous)
    while route != NO_ROUTE and height_of(route) <= bar:
        route = clearing_route(hand, route)
    return route
