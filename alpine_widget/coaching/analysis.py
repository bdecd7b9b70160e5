"""`Analysis`: the sensible moves, ranked by their chances of winning."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from ..model.legal_routes import effect_of
from ..model.position import Position
from ..model.routes import Move, Suggestion, typed
from ..pictures.sheets import Cell, Sheet, TabularRows
from ..stats.numbers import short_percent
from ..support.extras import require
from ..support.progress import watched
from ..support.wording import counted
from .chance import Chance, HoldsChances
from .coach import Coach

SIMULATED_ROWS = 5


@dataclass(frozen=True)
class MoveChance(Suggestion, HoldsChances):
    """A row of an `Analysis`. `game.play` takes it for its move.

    chance: of winning after the move, with `.value` and `.expected_spare`.
    certain: the move wins whatever the unseen cards are.
    cards_to_spare: the mean of the cards left unseen, in the games that are won.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> game.play(game.analyse()[0]).wins
    True
    """

    move: Move
    chance: Chance
    certain: bool
    cards_to_spare: float | None


class Analysis(TabularRows[MoveChance], HoldsChances):
    """What `game.analyse()` gives: a row for each move, best first.

    games, seed: these give the same answer again, with or without numba.
    untried: how many sensible moves were left out, in a hand too large to search whole.

    >>> from alpine_widget import Game, Rules
    >>> best = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1)).analyse()[0]
    >>> best.move, best.chance, best.certain
    (Route('3C 4D 5H'), 100% (exact), True)
    """

    def __init__(
        self, rows: Iterable[MoveChance], games: int | None, seed: int, untried: int
    ) -> None:
        self._rows = tuple(rows)
        self.games, self.seed, self.untried = games, seed, untried

    def __eq__(self, other: object) -> bool:
        facts = attrgetter("_rows", "games", "seed", "untried")
        return isinstance(other, Analysis) and facts(self) == facts(other)

    def to_frame(self) -> Any:
        """A pandas table, with the moves as text."""
        columns = ["move", "chance", "low", "high", "basis", "cards_to_spare", "expected_spare"]
        rows = []
        for row in self:
            figure = row.chance.value, row.chance.low, row.chance.high, row.chance.basis
            rows.append([str(row.move), *figure, row.cards_to_spare, row.chance.expected_spare])
        return require("pandas").DataFrame(rows, columns=columns).astype({"cards_to_spare": float})

    def _sheet(self) -> Sheet:
        rows = [
            [
                Cell(typed(row.move)),
                Cell("certain" if row.certain else row.chance._figure, bar=row.chance.value),
                Cell(f"{(row.cards_to_spare or 0) * row.chance.value:.1f}"),
                Cell(_source(row.chance)),
            ]
            for row in self
        ]
        header = ["move", "chance of winning", "expected cards to spare", "figure"]
        return Sheet("The coach's ranking, without seeing the deck", header, rows, self._notes())

    def _notes(self) -> list[str]:
        notes = []
        if games := max((row.chance.trials or 0 for row in self), default=0):
            notes.append(
                f"Simulated: after each move, strategies.coach plays on over the same {games:,}"
                f" shuffles of the unseen cards (seed={self.seed}). The"
                " ranges are 95% intervals."
            )
        if self.untried:
            notes.append(
                f"This hand is so large that {counted(self.untried, 'move')} went untried."
            )
        return notes


def _source(chance: Chance) -> str:
    if chance.basis != "simulated":
        return chance.basis
    return f"simulated, {short_percent(chance.low, 1)} to {short_percent(chance.high, 1)}"


def analyse(position: Position, coach: Coach) -> Analysis:
    best, judge = coach.plan(position), coach.judge(position)
    state, first = position._state, best.line[0]
    quick = coach._replace(games=None).judge(position)
    moves, untried = quick.moves_to_compare(state)
    chances = {}
    for move in watched(moves, len(moves), "move"):
        if effect_of(state.hand, move) != effect_of(state.hand, first):
            chances[move] = coach.chance_after(position, move, quick)
    if quick is not judge:
        for move in _ranked(chances)[: SIMULATED_ROWS - 1]:
            chances[move] = coach.chance_after(position, move)
    rows = [_row(position, move, chances[move]) for move in _ranked(chances)]
    return Analysis([_row(position, first, best.chance), *rows], coach.games, coach.seed, untried)


def _ranked(chances: dict[int, Chance]) -> list[int]:
    return sorted(chances, key=lambda move: chances[move]._merit, reverse=True)


def _row(position: Position, move: int, chance: Chance) -> MoveChance:
    in_wins = chance.expected_spare / chance.value if chance.value else None
    return MoveChance(position._move(move), chance, chance._is_sure_win, in_wins)
