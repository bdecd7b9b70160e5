"""Counts exactly how often best play wins after a move, where few cards are left to draw.

Most endgames can be won whatever comes, or not at all, and a depth-first search soon shows which.
The others can take far longer, so the search has a limit. `coaching.exact` has searches that are
slower on most endgames, but that finish those too.

A chance is a whole number: of the `orders` in which the cards to draw can come, those that win.
"""

from .cardsets import members
from .evaluation import is_doomed
from .finding import first_route, legal_groups, next_route
from .routes import NO_ROUTE, draw_count, height_of
from .turns import (
    REST,
    WON,
    Settings,
    State,
    before_draw,
    cards_to_draw,
    holding,
    may_rest,
    milestone_bar,
    spare_cards,
)

MAX_ORDERS = 40_320  # Those of eight cards.
MAX_HAND = 16  # A larger one may have too many routes to list.
UNKNOWN = -1

Key = tuple[int, int, int]
# The wins, whether they are exact or only an upper bound, and the height of the route to beat.
Known = dict[Key, tuple[int, bool, int]]


def orders_of(state: State, unseen: int) -> int:
    """The orders in which the cards to draw can come, or 0 if the game is too large to count."""
    orders, pool = 1, unseen.bit_count()
    for drawn in range(cards_to_draw(state)):
        orders *= pool - drawn
        if orders > MAX_ORDERS:
            return 0
    return orders if state.hand.bit_count() + cards_to_draw(state) <= MAX_HAND else 0


def nothing_known() -> Known:
    return {(0, 0, UNKNOWN): (0, True, 0)}  # No position has this key. It shows numba the types.


def wins_after(
    state: State, move: int, unseen: int, settings: Settings, known: Known, floor: int, limit: int
) -> tuple[int, int]:
    """The orders that win, and the steps taken. Past the `limit` of steps, the wins are UNKNOWN.

    Wins that are no more than the `floor` are only an upper bound. `known` can be shared by the
    moves of one position.
    """
    orders, steps = orders_of(state, unseen), 0
    state, owed = before_draw(state, move, settings)
    # numba cannot save a function that calls itself, so the open positions are kept in a list. The
    # moves or cards that they have yet to try are in another, each position's after its parent's.
    path, untried = [(state, unseen, owed, floor, 0, 0)][:0], [move][:0]
    while steps < limit:
        steps += 1
        if owed == unseen.bit_count():
            state, unseen, owed = holding(state, unseen), 0, 0
        wins = _settled(state, unseen, owed, settings, known, floor, orders)
        if wins == UNKNOWN:
            wins = orders if owed else 0  # A draw's wins only fall, and a choice's only rise.
            path.append((state, unseen, owed, floor, wins, len(untried)))
            options = members(unseen) if owed else _moves(state, settings)
            untried.extend(options)
            steps += 0 if owed else 2 + len(options) // 3

        while path:
            state, unseen, owed, floor, total, first = path.pop()
            total = total - (orders - wins) // unseen.bit_count() if owed else max(total, wins)
            if len(untried) > first and (total > floor if owed else total < orders):
                path.append((state, unseen, owed, floor, total, first))
                break
            del untried[first:]
            wins = total
            known[_key(state, unseen, owed, settings)] = (
                wins,
                wins > floor,
                height_of(state.previous),
            )
        else:
            return wins, steps

        if owed:
            floor = max(orders - (total - floor) * unseen.bit_count(), 0)
            card = 1 << untried.pop()
            state, unseen, owed = holding(state, card), unseen ^ card, owed - 1
        else:
            floor = max(floor, total)
            state, owed = before_draw(state, untried.pop(), settings)
    return UNKNOWN, steps


def _settled(
    state: State, unseen: int, owed: int, settings: Settings, known: Known, floor: int, orders: int
) -> int:
    """The wins, if they need no search."""
    if state.status == WON:
        return orders
    if is_doomed(state, unseen, settings):
        return 0
    wins, is_exact, then = known.get(_key(state, unseen, owed, settings), (UNKNOWN, True, 0))
    # A higher route to beat is never a help.
    height = height_of(state.previous)
    is_bounded = height >= then and wins <= floor
    is_same = is_exact and (height == then or (height < then and wins == orders))
    return wins if is_bounded or is_same else UNKNOWN


def _key(state: State, unseen: int, owed: int, settings: Settings) -> Key:
    piles = (((state.dealt << 6) | state.fatigue.bit_count()) << 6) | owed
    progress = (milestone_bar(state, settings) << 4) | state.milestones
    return state.hand, unseen, (progress << 18) | piles


def _moves(state: State, settings: Settings) -> list[int]:
    """The likeliest to win come last: a milestone, and before it low routes that draw little."""
    hand, routes = state.hand, [(0, 0)][:0]
    for size, kind, anchor in legal_groups(hand, state.previous):
        route = first_route(hand, size, kind, anchor)
        while route != NO_ROUTE:
            routes.append((draw_count(hand, route) if hand & ~route else -1, route))
            route = next_route(hand, route)
    routes.reverse()
    moves = [REST] if may_rest(state, settings) else [REST][:0]
    for count in range(spare_cards(state, settings), -2, -1):
        for draws, route in routes:
            if draws == count:
                moves.append(route)
    return moves
