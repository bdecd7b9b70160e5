"""`Analysis`: the sensible moves, ranked by their chances of winning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from ..engine.playouts import LOSS
from ..model import bridge
from ..model.explanations import typed
from ..model.position import Position
from ..model.routes import Move, Suggestion
from ..pictures.sheets import Cell, Sheet, Tabular
from ..support.extras import require
from ..support.wording import counted
from .chances import SCOUT, Chance, basis_of, chance_of, figure_of, interval_of
from .coach import Coach, Trial


@dataclass(frozen=True)
class MoveChance(Suggestion):
    """A row of an `Analysis`. `game.play` takes it for its move.

    chance: of winning after the move, with `.value`, `.low` and `.high`.
    certain: the move wins whatever the unseen cards are.
    cards_to_spare: the mean of the cards left unseen in the simulated wins. It breaks ties.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> game.play(game.analyse(effort=20)[0]).wins
    True
    """

    move: Move
    chance: Chance
    certain: bool
    cards_to_spare: float | None

    @classmethod
    def _of(cls, position: Position, trial: Trial) -> MoveChance:
        spare = [cards for cards in trial.outcomes if cards != LOSS]
        mean = sum(spare) / len(spare) if spare else None
        return cls(bridge.move_from(position, trial.move), chance_of(trial), trial.is_certain, mean)


class Analysis(Tabular, Sequence[MoveChance]):
    """What `game.analyse()` gives: a row for each move, best first.

    assumes: whose play, after the move, the simulated chances are for.
    effort, seed: these give the same answer again, with or without numba.
    untried: how many sensible moves the effort did not stretch to.

    >>> from alpine_widget import Game, Rules
    >>> best = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1)).analyse(effort=20)[0]
    >>> best.move, best.chance, best.certain
    (Route('3C 4D 5H'), 100% (exact), True)
    """

    assumes = SCOUT

    def __init__(self, rows: Iterable[MoveChance], effort: int, seed: int, untried: int) -> None:
        self._rows = tuple(rows)
        self.effort, self.seed, self.untried = effort, seed, untried

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> MoveChance: ...
    @overload
    def __getitem__(self, index: slice) -> Analysis: ...
    def __getitem__(self, index: int | slice) -> MoveChance | Analysis:
        if isinstance(index, slice):
            return Analysis(self._rows[index], self.effort, self.seed, self.untried)
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and vars(self) == vars(other)

    def to_frame(self) -> Any:
        """A pandas table, with the moves as text."""
        rows = [
            [str(r.move), r.chance.value, r.chance.low, r.chance.high, basis_of(r.chance)]
            for r in self
        ]
        frame = require("pandas").DataFrame(
            rows, columns=["move", "chance", "low", "high", "basis"]
        )
        return frame.assign(cards_to_spare=[r.cards_to_spare for r in self]).astype(
            {"cards_to_spare": float}
        )

    def _sheet(self) -> Sheet:
        rows = [
            [
                Cell(typed(row.move)),
                Cell("certain" if row.certain else figure_of(row.chance), bar=row.chance.value),
                Cell(interval_of(row.chance)),
                Cell("–" if row.cards_to_spare is None else f"{row.cards_to_spare:.1f}"),
            ]
            for row in self
        ]
        header = ["move", "chance of winning", "95% interval", "cards to spare"]
        return Sheet("The coach's ranking, without seeing the deck", header, rows, self._notes())

    def _notes(self) -> list[str]:
        games = max((getattr(row.chance, "trials", 0) for row in self), default=0)
        notes = [
            f"Simulated: after each move, {self.assumes} plays on over the same {games:,} shuffles"
            f" of the unseen cards (effort={self.effort}, seed={self.seed}).",
            "Where intervals overlap, the order may be luck, which flatters the top row. More"
            " effort narrows them.",
        ]
        untried = f"It left out {counted(self.untried, 'less promising move')}: raise effort."
        return (notes if games else []) + ([untried] if self.untried else [])


def analyse(position: Position, coach: Coach) -> Analysis:
    trials, candidates = coach.rank(position)
    rows = [MoveChance._of(position, trial) for trial in trials]
    return Analysis(rows, coach.effort, coach.seed, candidates - len(rows))
