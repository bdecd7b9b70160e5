"""The search of `expectimax`, in the terms of positions, moves and fractions."""

from functools import lru_cache
from math import factorial

from ...engine import scout, search, turns
from ...engine.cardsets import DECK_SIZE
from ...model.position import Position
from ...model.routes import REST, Move, route_from
from ...model.rules import settings_of
from ...stats.numbers import Exact
from .expectimax import Expectimax

_SURE_LINE_STEPS = 1_500  # It only makes the plainer of two certain wins come first.


class ExactChances:
    """For a position, and for those that can follow it."""

    def __init__(self, position: Position, limit: int) -> None:
        hand, unseen = position._state.hand, position._unseen
        self.search = Expectimax(hand, unseen, settings_of(position.rules), limit)

    def of(self, position: Position) -> Exact:
        unseen = position._unseen
        return _share(self.search.wins(position._state, unseen), unseen.bit_count())

    def of_moves(self, position: Position) -> dict[Move, Exact]:
        """Best first. Among equals, one that needs no more cards, or else that draws fewest."""
        state, unseen = position._state, position._unseen
        moves: list[Move] = [*position.legal_routes, *([REST] if position.can_rest else [])]
        wins = {move: self.search.wins_after(state, move._code, unseen) for move in moves}
        is_certain = factorial(unseen.bit_count()) in wins.values()
        plainest = sure_line(position)[:1] if is_certain else []

        def rank(move: Move) -> tuple[int, bool, int]:
            return -wins[move], move not in plainest, turns.cards_owed(state, move._code)

        return {move: _share(wins[move], unseen.bit_count()) for move in sorted(moves, key=rank)}


def sure_line(position: Position) -> list[Move]:
    """Moves that win without drawing a card, if a short search finds any."""
    state, settings = position._state, settings_of(position.rules)
    if state.milestones + 1 < settings.goal:
        return []
    blanks, untouched = bytes(DECK_SIZE), turns.unseen_count(state)
    line = search.exhaust(state, blanks, settings, _SURE_LINE_STEPS, untouched)[1]
    # That search tries low routes first, so it may pass a hand that could be played whole.
    for made, move in enumerate(line):
        if last := scout.milestone_route(
            state.hand, state.previous, turns.milestone_bar(state, settings)
        ):
            line = [*line[:made], last]
            break
        state = turns.advance(state, move, blanks, settings)
    return [route_from(move) if move else REST for move in line]


@lru_cache(maxsize=4096)
def _share(wins: int, unseen: int) -> Exact:
    return Exact(wins, factorial(unseen))
