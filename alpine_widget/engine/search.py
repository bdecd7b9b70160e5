"""The search for a winning line through a known deck.

A step is a position reached, a group of routes looked at, or as much of the scout's work. So steps
bound the time on any hand.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .cardsets import ALL_CARDS, KING, lowest
from .finding import first_route, legal_anchors, legal_groups, lightest_route, next_route
from .routes import NO_ROUTE, anchor_of, draw_count, height_of, kind_of, size_of
from .scout import scout, work_of_a_move
from .turns import (
    LOST,
    REST,
    WON,
    Settings,
    State,
    advance,
    advance_checked,
    cards_to_draw,
    may_rest,
    milestone_bar,
    spare_cards,
)

FOUND, NONE_EXISTS, GAVE_UP, PAUSED = range(4)
MAX_REMEMBERED = 500_000  # Positions. Forgetting them costs time, and never an answer.
MAX_PROBES = 64
_UNTRIED, _NO_MORE = -1, -2
_NEVER = 1 << 62
_STEPS, _PROBES = range(2)  # Places in `SearchSoFar.counts`.


class SearchSoFar(NamedTuple):
    """How far a search has come, so that it can pause. Its parts are changed in place."""

    scouts_line: list[int]
    counts: list[int]  # The steps, and the moves tried at the end of that line, or _NO_MORE.
    path: list[State]
    line: list[int]
    visited: set[tuple[int, int, int]]


def new_search(state: State, settings: Settings) -> SearchSoFar:
    return SearchSoFar([0][:0], [0, 0], [state], [_UNTRIED], {_identity(state, settings)})


def solve(
    state: State, deck: Sequence[int], settings: Settings, limit: int
) -> tuple[int, list[int], int]:
    """The verdict, the line and the steps taken."""
    return go_on(new_search(state, settings), deck, settings, limit, _NEVER)


def go_on(
    search: SearchSoFar, deck: Sequence[int], settings: Settings, limit: int, pause: int
) -> tuple[int, list[int], int]:
    """The same, or PAUSED once it has taken `pause` steps in all.

    The scout wins most games, so it tries first: on its own, and then after one other move at each
    point of its line. Only the exhaustive search that follows can say no.
    """
    if search.counts[_PROBES] != _NO_MORE:
        verdict, line = _probe(search, deck, settings, limit // 2, pause)
        if verdict != GAVE_UP:
            return verdict, line, search.counts[_STEPS]
        search.counts[_PROBES] = _NO_MORE
    return _go_deeper(search, deck, settings, limit, pause, 0)


def exhaust(
    state: State, deck: Sequence[int], settings: Settings, limit: int, untouched: int
) -> tuple[int, list[int], int]:
    """As `solve`, but depth first through every line that leaves `untouched` cards unseen."""
    return _go_deeper(new_search(state, settings), deck, settings, limit, _NEVER, untouched)


def _probe(
    search: SearchSoFar, deck: Sequence[int], settings: Settings, limit: int, pause: int
) -> tuple[int, list[int]]:
    line, counts, here = search.scouts_line, search.counts, search.path[0]
    for move in line:
        here = advance(here, move, deck, settings)
    while counts[_PROBES] or (_alive(here, settings, 0) and counts[_STEPS] < limit):
        moves = [scout(here, settings)]
        for size, kind, anchor in legal_groups(here.hand, here.previous)[:MAX_PROBES]:
            moves.append(lightest_route(here.hand, size, kind, anchor))
        if not counts[_PROBES]:
            counts[_STEPS] += work_of_a_move(here, settings)
        for move in moves[counts[_PROBES] + min(len(line), 1) :]:
            attempt, after = line.copy(), advance_checked(here, move, deck, settings)
            attempt.append(move)
            while after.status != WON and _alive(after, settings, 0) and counts[_STEPS] < limit:
                counts[_STEPS] += work_of_a_move(after, settings)
                attempt.append(scout(after, settings))
                after = advance_checked(after, attempt[-1], deck, settings)
            counts[_PROBES] += 1
            if after.status == WON or counts[_STEPS] >= pause:
                return FOUND if after.status == WON else PAUSED, attempt
        line.append(moves[0])
        here, counts[_PROBES] = advance_checked(here, moves[0], deck, settings), 0
    return GAVE_UP, line[:0]


def _go_deeper(
    search: SearchSoFar,
    deck: Sequence[int],
    settings: Settings,
    limit: int,
    pause: int,
    untouched: int,
) -> tuple[int, list[int], int]:
    path, line, visited, steps = search.path, search.line, search.visited, search.counts[_STEPS]
    while path and _alive(path[0], settings, untouched):
        if steps >= pause:
            search.counts[_STEPS] = steps
            return PAUSED, line[:0], steps
        here = path[-1]
        affordable = min(spare_cards(here, settings), cards_to_draw(here) - untouched)
        move, looked_at = _next_move(here, line[-1], affordable, settings)
        steps += looked_at
        if move == _NO_MORE:
            path.pop()
            line.pop()
            continue
        if steps >= limit:
            return GAVE_UP, line[:0], steps
        steps += 1
        line[-1] = move
        after = advance(here, move, deck, settings)
        if after.status == WON:
            return FOUND, line, steps
        # No position comes twice in one line, so one that was visited has failed.
        if _alive(after, settings, untouched) and _identity(after, settings) not in visited:
            if len(visited) == MAX_REMEMBERED:
                visited.clear()
            visited.add(_identity(after, settings))
            path.append(after)
            line.append(_UNTRIED)
    return NONE_EXISTS, line[:0], steps


def _alive(state: State, settings: Settings, untouched: int) -> bool:
    enough = spare_cards(state, settings) >= 0 and cards_to_draw(state) >= untouched
    return state.status != LOST and enough


def _identity(state: State, settings: Settings) -> tuple[int, int, int]:
    """Of the routes played, only their heights bear on the rest of the game."""
    heights = (height_of(state.previous) << 10) | milestone_bar(state, settings)
    return state.hand, state.fatigue, (((heights << 6) | state.dealt) << 4) | state.milestones


def _next_move(state: State, move: int, affordable: int, settings: Settings) -> tuple[int, int]:
    """The move after this one, with resting last, and the groups that it took to find it."""
    if move == REST:
        return _NO_MORE, 0
    # The walk of `legal_groups`, repeated for speed: it goes on from the group of the last move.
    hand, looked_at = state.hand, 0
    size, kind, anchors_after = max(size_of(state.previous), 1), 1, ALL_CARDS
    if move != _UNTRIED:
        route = next_route(hand, move)
        if route != NO_ROUTE:
            return route, 0
        size, kind, anchors_after = size_of(move), kind_of(move), -2 << anchor_of(move)
    while size <= min(hand.bit_count(), KING):
        kinds = legal_anchors(hand, state.previous, size)
        if size > size_of(state.previous) and kinds == (0, 0, 0):
            break
        while kind <= len(kinds):
            anchors = kinds[kind - 1] & anchors_after
            while anchors:
                looked_at += 1
                anchor = lowest(anchors)
                if draw_count(hand, lightest_route(hand, size, kind, anchor)) <= affordable:
                    return first_route(hand, size, kind, anchor), looked_at
                anchors &= anchors - 1
            kind, anchors_after = kind + 1, ALL_CARDS
        size, kind = size + 1, 1
    return REST if may_rest(state, settings) else _NO_MORE, looked_at
