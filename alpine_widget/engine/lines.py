"""The coach's search: every line of moves that draw nothing, up to the first move that does.

No chance enters such a line, so the evaluator is asked only about its last move. The worth of a
position is that of its best line.

A search is *whole* if it tries every line. On a huge hand it is cut short by counts of work, since
a clock would not give the same answer twice.
"""

from typing import Any

from .evaluation import DOUBT, is_hopeless, worth, worth_of_move
from .finding import first_route, legal_groups, lightest_route, next_route
from .routes import NO_ROUTE, beats, cards_of, draw_count, height_of
from .turns import REST, Settings, State, milestone_bar

ROUTES_PER_ENDING = 10  # So many more routes may be looked at.
MAX_MEMBERS = 256  # Of one group.
LARGE_HAND = 14  # From this size on, the route that draws fewest stands for a group that must draw.
_PRICES = 128  # No ending has a higher price.

Ending = tuple[int, int, int]  # A rough price by which to choose among too many, a hand and a move.


def endings_for(hand: int) -> int:
    """How many the coach evaluates. A large hand has too many to try for a whole search."""
    return 3_000 if hand.bit_count() < LARGE_HAND else 1_000


def best_line(
    state: State, unseen: int, settings: Settings, network: Any, most: int
) -> tuple[int, list[int], int]:
    """The worth of a game in play, its best line, and the work of finding it.

    At `most` so many endings are evaluated. Work is counted in evaluations.
    """
    arrivals, endings, whole, routes = _explore(state, settings, most)
    if len(endings) > most:
        endings, whole = _cheapest(endings, most), False
    best = -1, 0, REST
    for _, hand, move in endings:
        here = _holding(state, hand, arrivals[hand])
        found = worth_of_move(here, move, unseen, settings, network), hand, move
        if found > best:
            best = found
    value, hand, move = best
    if value == 0 and not whole and not is_hopeless(state, settings):
        value = worth(DOUBT, 0)  # Only a whole search proves a loss.
    return value, _line_to(state, arrivals, hand, move), len(endings) + routes // ROUTES_PER_ENDING


def _explore(
    state: State, settings: Settings, most: int
) -> tuple[dict[int, int], list[Ending], bool, int]:
    """Finds the hands that can be reached for nothing, largest first.

    Gives the lowest route that arrives at each, the moves that end a line, whether those are all of
    them, and how many routes were looked at. If a line wins, only such endings are given.
    """
    rests_freely = settings.free_rest != 0 and state.fatigue == 0
    can_win, bar = state.milestones + 1 == settings.goal, milestone_bar(state, settings)
    arrivals, hands = {state.hand: state.previous}, [state.hand]
    endings = [(0, 0, 0)][:0]  # Empty, and of a type that numba can tell.
    wins, whole, work = endings[:], True, 0
    for size in range(state.hand.bit_count(), 0, -1):
        # One hand of each size is always looked at, and smaller hands have work left to them.
        allowed = work + max(ROUTES_PER_ENDING * most - work, 0) // 3
        for place in range(len(hands)):
            hand = hands[place]
            if hand.bit_count() != size:
                continue
            if work > allowed:
                whole = False
                break
            routes, looked_at, all_free = _routes(
                hand, NO_ROUTE if rests_freely else arrivals[hand]
            )
            whole, work = whole and all_free, work + looked_at
            for route in routes:
                left, draws = hand & ~route, draw_count(hand, route)
                if left == 0 and can_win and height_of(route) > bar:
                    wins.append((0, hand, route))
                elif draws or left == 0:
                    endings.append((left.bit_count() + 2 * draws, hand, route))
                elif left not in arrivals:
                    arrivals[left] = route
                    hands.append(left)
                elif (height_of(route), route) < (height_of(arrivals[left]), arrivals[left]):
                    arrivals[left] = route
            if not rests_freely:
                endings.append((size + state.fatigue.bit_count(), hand, REST))
        if wins:
            return arrivals, wins, True, work
    return arrivals, endings, whole, work


def _routes(hand: int, previous: int) -> tuple[list[int], int, bool]:
    """The routes to look at, the work of finding them, and whether all free ones are among them."""
    routes, work, all_free = [], 8, True
    is_large = hand.bit_count() >= LARGE_HAND
    for size, kind, anchor in legal_groups(hand, previous):
        if is_large:
            lightest = lightest_route(hand, size, kind, anchor)
            routes.append(lightest)
            work += 3
            if draw_count(hand, lightest):
                continue
        route, members = first_route(hand, size, kind, anchor), 0
        while route != NO_ROUTE and members < MAX_MEMBERS:
            if not is_large or draw_count(hand, route) == 0:
                routes.append(route)
            route, members = next_route(hand, route), members + 1
        work, all_free = work + members, all_free and route == NO_ROUTE
    return routes, work, all_free


def _cheapest(endings: list[Ending], most: int) -> list[Ending]:
    counts = [0] * _PRICES
    for ending in endings:
        counts[ending[0]] += 1
    dearest, room = 0, most
    while counts[dearest] < room:
        dearest, room = dearest + 1, room - counts[dearest]
    kept = [ending for ending in endings if ending[0] < dearest]
    return kept + [ending for ending in endings if ending[0] == dearest][:room]


def _line_to(state: State, arrivals: dict[int, int], hand: int, last: int) -> list[int]:
    line = [last]
    while True:
        arrival = arrivals[hand]
        if line[-1] != REST and not beats(line[-1], arrival):  # Only a free rest allows that.
            line.append(REST)
        if hand == state.hand:
            return line[::-1]
        line.append(arrival)
        hand |= cards_of(arrival)


def _holding(state: State, hand: int, previous: int) -> State:
    _, dealt, fatigue, _, milestones, last, status = state
    return State(hand, dealt, fatigue, previous, milestones, last, status)
