"""`Review`: a game's chance of winning, move by move, split into decisions and draws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import Any, overload

from ..game.timeline import Timeline
from ..model.explanations import typed
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet, Tabular
from ..support.extras import how_to_install, require
from ..support.progress import Progress
from ..support.wording import counted
from .chances import SCOUT, Certainty, Chance, figure_of
from .coach import Coach
from .decisions import ReviewedMove, reviewed_moves

EXACT_METHOD = "Every chance here is exact, for the best play that does not see the deck."
_FIGURES = ("before", "decision", "draw", "after")


class Review(Tabular, Sequence[ReviewedMove]):
    """What `game.review()` gives: a row for each move. In a notebook it shows its plot too.

    assumes: whose play the simulated chances are for.
    effort, seed: these give the same review again, with or without numba.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> _ = game.play("3C 4D 5H")
    >>> review = game.review(effort=20)
    >>> review[0].before, review.decisions, review.draws, review.mistakes
    (100% (exact), 0.0, 0.0, ())
    """

    assumes = SCOUT

    def __init__(self, rows: Iterable[ReviewedMove], effort: int, seed: int) -> None:
        self._rows = tuple(rows)
        self.effort, self.seed = effort, seed

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> ReviewedMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ReviewedMove, ...]: ...
    def __getitem__(self, index: int | slice) -> ReviewedMove | tuple[ReviewedMove, ...]:
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Review) and vars(self) == vars(other)

    @property
    def decisions(self) -> float:
        """What all the choices changed. With `draws`, it makes up the whole change."""
        return sum(row.decision for row in self)

    @property
    def draws(self) -> float:
        """What all the cards changed: the luck."""
        return sum(row.draw for row in self)

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that another beats by more than the sampling noise."""
        return tuple(row for row in self if row.mistake)

    def to_frame(self) -> Any:
        """A pandas table with a row for each move."""
        rows = [
            {"turn": row.turn, "move": str(row.move)}
            | {name: float(getattr(row, name)) for name in _FIGURES}
            | {"mistake": row.mistake, "better": str(row.better or "") or None}
            | {"loss": row.loss.value if row.loss else None}
            for row in self
        ]
        return require("pandas").DataFrame(rows).astype({"loss": float})

    def plot(self, ax: Any = None) -> Any:
        """The chance of winning through the game, with the mistakes marked."""
        from .review_plot import plot_review

        return plot_review(self._rows, ax)

    def _sheet(self) -> Sheet:
        rows = [
            [
                Cell(f"{row.turn + 1}. {typed(row.move)}", bold=row.mistake),
                Cell(points(row.decision)),
                Cell(points(row.draw)),
                Cell(_marked_figure(row.after)),
                Cell(f"{typed(row.better)} ({points(float(row.loss or 0))})" if row.better else ""),
            ]
            for row in self
        ]
        method = (
            f"Simulated unless marked exact: {self.assumes} plays on over {games_behind(self):,}"
            f" shuffles of the cards then unseen (effort={self.effort}, seed={self.seed}). A"
            " decision is measured against the scout's own move, and a mistake against the coach's."
        )
        if not games_behind(self):
            method = EXACT_METHOD
        header = ["move", "decision", "draw", "chance after", "better move"]
        return Sheet("Review, without seeing the deck", header, rows, [summary_of(self), method])

    def _repr_html_(self) -> str:
        if find_spec("matplotlib") is None:
            sheet = self._sheet()
            missing = f"The plot needs {how_to_install('matplotlib')}"
            return sheet._replace(notes=[*sheet.notes, missing]).html()
        return charts.as_html(self.plot, summary_of(self), size=(7.6, 4)) + self._sheet().html()


def _marked_figure(chance: Chance) -> str:
    return f"{figure_of(chance)} (exact)" if isinstance(chance, Certainty) else figure_of(chance)


def points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-", "−") if abs(change) >= 0.0005 else "0"


def review(timeline: Timeline, coach: Coach) -> Review:
    rows = []
    with Progress(timeline.turn, "moves") as progress:
        for row in reviewed_moves(timeline, coach):
            rows.append(row)
            progress.advance()
    return Review(rows, coach.effort, coach.seed)


def summary_of(review: Review) -> str:
    found = counted(len(review.mistakes), "clear mistake")
    return (
        f"From {figure_of(review[0].before)} to {figure_of(review[-1].after)}: decisions"
        f" {points(review.decisions)} points, draws {points(review.draws)}. It found {found}."
    )


def games_behind(review: Review) -> int:
    chances = (chance for row in review for chance in (row.before, row.decided, row.after))
    return max(getattr(chance, "trials", 0) for chance in chances)
