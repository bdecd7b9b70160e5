"""The coach's search: every line of moves that draw nothing, up to the first move that does.

No chance enters such a line, so the evaluator is asked only about its last move. The worth of a
position is that of its best line.

A search is *whole* if it tries every line. On a huge hand it is cut short by counts of work, since
a clock would not give the same answer twice.
"""

from typing import Any

from .cardsets import DECK_SIZE, SPADES, suit_of
from .endgames import UNKNOWN, nothing_known, orders_of, wins_after
from .evaluation import (
    CERTAIN,
    chance_in,
    estimate,
    estimated,
    is_doomed,
    spare_in,
    worth,
    worth_of_move,
)
from .finding import draws_vary, first_route, group_size, legal_groups, lightest_route, next_route
from .routes import NO_ROUTE, beats, cards_of, draw_count, height_of
from .turns import REST, Settings, State, before_draw, milestone_bar, spare_cards

ROUTES_PER_ENDING = 10  # So many more routes may be looked at.
MAX_MEMBERS = 256  # Of one group.
LARGE_HAND = 14  # From this size on, the route that draws fewest stands for a group that must draw.
HUGE_HAND = 24  # Only a run of rests leads to this size, and a hint may judge dozens of them.
MAX_STEPS, STEPS_PER_EVALUATION = 18_000, 3  # Of counting an endgame.
# How a worth was found. One that is COUNTED is right for its line, but another line may be better.
ESTIMATED, COUNTED, PROVED = range(3)
_PRICES = 128  # No ending has a higher price.

Ending = tuple[int, int, int]  # A rough price by which to choose among too many, a hand and a move.


def endings_for(hand: int) -> int:
    """How many the coach evaluates. A large hand has too many to try for a whole search."""
    size = hand.bit_count()
    return 3_000 if size < LARGE_HAND else 1_000 if size < HUGE_HAND else 250


def best_line(
    state: State, unseen: int, settings: Settings, network: Any, most: int, steps: int
) -> tuple[int, list[int], int, int]:
    """The worth of a game in play, its best line, how that worth was found, and the work.

    At `most` so many endings are evaluated. In an endgame they are then counted, for up to so many
    `steps`. Work is measured in evaluations.
    """
    arrivals, endings, whole, routes = _explore(state, settings, most)
    if len(endings) > most:
        endings, whole = _cheapest(endings, most), False
    moves = [(_holding(state, hand, arrivals[hand]), move) for _, hand, move in endings]
    worths = [worth_of_move(here, move, unseen, settings, network) for here, move in moves]
    value, work = max(worths), len(endings) + routes // ROUTES_PER_ENDING
    best, basis = worths.index(value), PROVED if chance_in(value) in (0, CERTAIN) else ESTIMATED
    if basis == ESTIMATED:
        after, owed = before_draw(moves[best][0], moves[best][1], settings)
        value = worth(estimate(after, owed, unseen, settings, network)[2], spare_in(value))
        if steps and orders_of(state, unseen):
            place, counted, basis, taken = _by_counting(moves, worths, unseen, settings, steps)
            work += taken // STEPS_PER_EVALUATION
            if basis != ESTIMATED or place != best:
                best, value = place, counted
    if not whole and chance_in(value) < CERTAIN and not is_doomed(state, unseen, settings):
        basis = min(basis, COUNTED)  # Only a whole search proves that no line is better.
    if basis != PROVED:
        value = estimated(chance_in(value), spare_in(value))
    return value, _line_to(state, arrivals, moves[best][0].hand, moves[best][1]), basis, work


def counted_worth(
    state: State, move: int, unseen: int, settings: Settings, network: Any, steps: int
) -> tuple[int, int, int]:
    """As `worth_of_move`, but counted if so many steps will do, with its basis and the work."""
    value = worth_of_move(state, move, unseen, settings, network)
    if chance_in(value) in (0, CERTAIN):
        return value, PROVED, 1
    if not (steps and orders_of(state, unseen)):
        return value, ESTIMATED, 1
    _, value, basis, taken = _by_counting([(state, move)], [value], unseen, settings, steps)
    return value, basis, taken // STEPS_PER_EVALUATION


def _by_counting(
    moves: list[tuple[State, int]], worths: list[int], unseen: int, settings: Settings, limit: int
) -> tuple[int, int, int, int]:
    """The place of the best move, its worth, how that was found, and the steps taken.

    The moves are counted in the order of their `worths`, so of those that win equally often, this
    finds the one that the evaluator prefers.
    """
    orders, known, untried = orders_of(moves[0][0], unseen), nothing_known(), worths.copy()
    best, most, steps, basis = worths.index(max(worths)), 0, 0, PROVED
    while most < orders and max(untried):
        place = untried.index(max(untried))
        state, move = moves[place]
        wins, more = wins_after(state, move, unseen, settings, known, most, limit - steps)
        steps, untried[place] = steps + more, 0
        if wins == UNKNOWN:
            # The evaluator's figure stands, if it is for a move that might be the best.
            if most == 0:
                return place, worths[place], ESTIMATED, steps
            basis = COUNTED
            break
        if wins > most:
            best, most = place, wins
    return best, worth(most * CERTAIN // orders, spare_in(worths[best])), basis, steps


def _explore(
    state: State, settings: Settings, most: int
) -> tuple[dict[int, int], list[Ending], bool, int]:
    """Finds the hands that can be reached for nothing, largest first.

    Gives the lowest route that arrives at each, the moves that end a line, whether those are all of
    them, and how many routes were looked at. If a line wins, only such endings are given.
    """
    rests_freely = settings.free_rest != 0 and state.fatigue == 0
    can_win, bar = state.milestones + 1 == settings.goal, milestone_bar(state, settings)
    spare = spare_cards(state, settings)
    arrivals = {state.hand: state.previous}
    hands = [[0][:0] for _ in range(state.hand.bit_count())]  # By their sizes.
    hands.append([state.hand])
    endings = [(0, 0, 0)][:0]  # Empty, and of a type that numba can tell.
    wins, whole, work = endings[:], True, 0
    places = {0: 0}  # In `endings`, by the cards that are kept and the number that are drawn.
    for size in range(state.hand.bit_count(), 0, -1):
        # One hand of each size is always looked at, and smaller hands have work left to them.
        allowed = work + max(ROUTES_PER_ENDING * most - work, 0) // 3
        for hand in hands[size]:
            if work > allowed:
                whole = False
                break
            previous = NO_ROUTE if rests_freely else arrivals[hand]
            routes, looked_at, are_all = _routes(hand, previous, spare)
            whole, work = whole and are_all, work + looked_at
            for route in routes:
                left, draws = hand & ~route, draw_count(hand, route)
                if left == 0 and can_win and height_of(route) > bar:
                    wins.append((0, hand, route))
                elif left == 0:
                    endings.append((0, hand, route))
                elif draws > spare and endings:  # One move that loses is enough.
                    continue
                elif draws:
                    # Of the routes that keep the same cards and draw as many, the lowest is best.
                    ending = left.bit_count() + 2 * draws, hand, route
                    at = places.setdefault(left | (draws << DECK_SIZE), len(endings))
                    if at == len(endings):
                        endings.append(ending)
                    elif beats(endings[at][2], route):
                        endings[at] = ending
                elif left not in arrivals:
                    arrivals[left] = route
                    hands[left.bit_count()].append(left)
                elif (height_of(route), route) < (height_of(arrivals[left]), arrivals[left]):
                    arrivals[left] = route
            if not rests_freely and (0 < state.fatigue.bit_count() <= spare or not endings):
                endings.append((size + state.fatigue.bit_count(), hand, REST))
        if wins:
            return arrivals, wins, True, work
    return arrivals, endings, whole, work


def _routes(hand: int, previous: int, spare: int) -> tuple[list[int], int, bool]:
    """The routes to look at, the work of finding them, and whether no other could win."""
    routes, work, are_all = [REST][:0], 8, True
    is_large = hand.bit_count() >= LARGE_HAND
    for size, kind, anchor in legal_groups(hand, previous):
        if is_large or size > max(spare, 1):
            lightest = lightest_route(hand, size, kind, anchor)
            fewest, work = draw_count(hand, lightest), work + 2
            if fewest > spare and routes:
                continue
            if is_large:
                routes.append(lightest)
                are_all = are_all and spare < max(fewest, 1)
                if fewest:
                    continue
                if draws_vary(kind, anchor) and suit_of(anchor) == SPADES:
                    # Only the lightest is all spades. Its group is charged for as any other is.
                    members = group_size(hand, size, kind, anchor)
                    work += min(members, MAX_MEMBERS)
                    are_all = are_all and members <= MAX_MEMBERS
                    continue
        route, members = first_route(hand, size, kind, anchor), 0
        takes_all = not (is_large and draws_vary(kind, anchor))
        while route != NO_ROUTE and members < MAX_MEMBERS:
            if takes_all or draw_count(hand, route) == 0:
                routes.append(route)
            route, members = next_route(hand, route), members + 1
        work, are_all = work + members, are_all and route == NO_ROUTE
    return routes, work, are_all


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
