"""`Review`: a game's chance of winning, move by move, split into decisions and draws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from importlib.util import find_spec
from typing import Any, overload

from ..game.timeline import Timeline
from ..model.explanations import typed
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet, Tabular
from ..support.extras import how_to_install, require
from ..support.progress import Progress
from .chances import COACH, SCOUT, Certainty, Chance, figure_of, spare_of
from .coach import Coach
from .decisions import ReviewedMove, reviewed_moves
from .review_words import advice_on, in_cards, in_points, method_of, summary_of

_FIGURES = ("before", "decision", "draw", "after")


class Review(Tabular, Sequence[ReviewedMove]):
    """What `game.review()` gives: a row for each move. In a notebook it shows its plot too.

    assumes: whose play the chances are for.
    effort, seed: these give the same review again, with or without numba.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> _ = game.play("3C 4D 5H")
    >>> review = game.review()
    >>> review[0].before, review.decisions, review.draws, review.mistakes
    (100% (exact), 0.0, 0.0, ())
    """

    assumes = SCOUT  # That of an older pickle, which does not hold it.

    def __init__(self, rows: Iterable[ReviewedMove], effort: int, seed: int) -> None:
        self._rows = tuple(rows)
        self.effort, self.seed, self.assumes = effort, seed, COACH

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
    def decisions_in_cards(self) -> float:
        """What all the choices did to the expected cards to spare."""
        return sum(row.decision_in_cards for row in self)

    @property
    def draws_in_cards(self) -> float:
        """What luck did to the expected cards to spare."""
        return sum(row.draw_in_cards for row in self)

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that the coach's beats by more than the figures could be wrong."""
        return tuple(row for row in self if row.mistake)

    def to_frame(self) -> Any:
        """A pandas table with a row for each move."""
        rows = [
            {"turn": row.turn, "move": str(row.move)}
            | {name: float(getattr(row, name)) for name in _FIGURES}
            | {"mistake": row.mistake, "better": str(row.better or "") or None}
            | {"loss": row.loss.value if row.loss else None}
            | {"hint": str(row.hint or "") or None}
            | {"decision_in_cards": row.decision_in_cards, "draw_in_cards": row.draw_in_cards}
            for row in self
        ]
        return require("pandas").DataFrame(rows).astype({"loss": float})

    def plot(self, ax: Any = None, *, cards: bool = False) -> Any:
        """The chance of winning through the game, with the mistakes marked.

        cards: plot the expected cards to spare instead.
        """
        from .review_plot import plot_review

        return plot_review(self._rows, ax, cards)

    def _sheet(self) -> Sheet:
        rows = [
            [
                Cell(f"{row.turn + 1}. {typed(row.move)}", bold=row.mistake),
                Cell(in_points(row.decision)),
                Cell(in_points(row.draw)),
                Cell(_marked_figure(row.after)),
                Cell(in_cards(row.decision_in_cards)),
                Cell(in_cards(row.draw_in_cards)),
                Cell(f"{spare_of(row.after):.1f}"),
                Cell(typed(advice) if (advice := advice_on(row)) else "", bold=row.mistake),
            ]
            for row in self
        ]
        header = ["move", "choice\n(points)", "luck\n(points)", "chance\nafter"]
        header += ["choice\n(cards)", "luck\n(cards)", "to spare\nafter", "the coach's move"]
        return Sheet(summary_of(self), header, rows, [method_of(self, self.assumes)])

    def _repr_html_(self) -> str:
        from .review_plot import plot_both

        sheet, summary = self._sheet()._replace(title="Move by move"), summary_of(self)
        if find_spec("matplotlib") is None:
            plots = f"<p>{escape('The plot needs ' + how_to_install('matplotlib'))}</p>"
        else:
            plots = charts.as_html(partial(plot_both, self), summary, size=(7.6, 5.6))
        return f'<p style="max-width:52em"><b>{escape(summary)}</b></p>{plots}{sheet.html()}'


def _marked_figure(chance: Chance) -> str:
    return f"{figure_of(chance)} (exact)" if isinstance(chance, Certainty) else figure_of(chance)


def review(timeline: Timeline, coach: Coach) -> Review:
    rows = []
    with Progress(timeline.turn, "moves") as progress:
        for row in reviewed_moves(timeline, coach):
            rows.append(row)
            progress.advance()
    return Review(rows, coach.effort, coach.seed)
