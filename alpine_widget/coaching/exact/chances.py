"""`ExactChances`: the search for best play, in the terms of positions, moves and fractions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import factorial
from typing import Any, NamedTuple

from ...engine import scout, search, turns
from ...engine.cardsets import DECK_SIZE
from ...engine.turns import Settings, State
from ...model.cards import BY_NUMBER, Card, Cards, cards_from
from ...model.position import Position
from ...model.routes import REST, Move, route_from
from ...model.rules import settings_of
from ...stats.numbers import Exact
from .expectimax import MAX_CARDS, Expectimax
from .last_cards import LastCards
from .search import Search

_SURE_LINE_STEPS = 1_500  # It only makes the plainer of two certain wins come first.
_FEW_DRAWS = 2


def search_for(state: State, unseen: int, settings: Settings, limit: int) -> Search[Any]:
    """Whichever is the quicker here."""
    is_wide = (state.hand | unseen).bit_count() > MAX_CARDS
    if turns.face_down_count(settings) and (is_wide or turns.cards_to_draw(state) <= _FEW_DRAWS):
        return LastCards(settings, limit)
    return Expectimax(state.hand, unseen, settings, limit)


class ExactLine(NamedTuple):
    """Moves up to the first that draws or ends the game, and what best play makes of its cards."""

    start: Position
    moves: tuple[Move, ...]
    kept: Cards  # In hand after the last move, before it draws.
    draws: int
    owes_too_many: bool
    chance: Exact
    by_card: dict[Card, Exact]  # For each unseen card, the chance if it is the next to come.

    @property
    def outs(self) -> Cards:
        """The cards after which the win is certain."""
        return Cards(card for card, chance in self.by_card.items() if chance == 1)


class ExactChances:
    def __init__(self, search: Search[Any]) -> None:
        self.search = search

    @classmethod
    def up_to(cls, limit: int, position: Position) -> ExactChances:
        """For a position and all that can follow it, with a limit on the work."""
        return cls(
            search_for(position._state, position._unseen, settings_of(position.rules), limit)
        )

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

    def line(self, position: Position, moves: Sequence[Move] = ()) -> ExactLine:
        """It begins with these moves, and goes on with the best."""
        here, made = position, list[Move]()
        while True:
            move = moves[len(made)] if len(made) < len(moves) else next(iter(self.of_moves(here)))
            made.append(move)
            kept, draws = turns.before_draw(here._state, move._code, self.search.settings)
            if draws or kept.status != turns.PLAYING:
                break
            here = here.after(move)
        known, unseen = (here._state, move._code, here._unseen), len(here.unseen)
        by_card = self.search.wins_by_card(*known)
        return ExactLine(
            position,
            tuple(made),
            cards_from(kept.hand),
            draws,
            kept.status == turns.LOST,
            _share(self.search.wins_after(*known), unseen),
            {BY_NUMBER[card]: _share(wins, unseen - 1) for card, wins in by_card.items()},
        )


def sure_line(position: Position) -> list[Move]:
    """Moves that win without drawing a card, if a short search finds any."""
    state, settings = position._state, settings_of(position.rules)
    if state.milestones + 1 < settings.goal:
        return []
    blanks, untouched = bytes(DECK_SIZE), turns.cards_to_draw(state)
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
