"""`Outlook`: the odds of one move, as the table's panel and `odds_table` give them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..engine.routes import height_of
from ..errors import AlpineError
from ..model.cards import Cards
from ..model.legal_routes import MAX_ROUTES
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import Move, Route, typed
from ..pictures.sheets import Cell, Sheet, TabularRows
from ..stats.numbers import Probability, percent
from ..support.checks import quoted
from ..support.extras import require
from ..support.progress import watched
from ..support.wording import listed
from .experiments.distribution import Distribution
from .experiments.draw import Draw
from .questions.expressions import Event
from .questions.measures import can_beat, longest_route


@dataclass(frozen=True)
class Outlook:
    """What the next hand may hold after a move that does not end the game.

    can_beat: the chance of a higher route next turn; None after a rest or a fresh hand.
    longest_route: the distribution of the next hand's longest route.
    outs: the unseen cards that would each give a higher route. Where there is none to beat, or the
        cards kept beat it already, those that would each lengthen the longest route.
    """

    preview: Preview
    draw: Draw
    can_beat: Probability | None
    longest_route: Distribution
    outs: Cards
    outs_beat: bool  # Whether the outs give a higher route, and not just a longer one.

    @property
    def move(self) -> Move:
        """The move."""
        return self.preview.move


@lru_cache(maxsize=64)  # The panel shows the odds of resting again at every click.
def outlook(position: Position, move: Move) -> Outlook:
    preview, draw = position.preview(move), position.odds(move)
    beats = beat_event(preview)
    helps = beats if beats is not None and not beats(draw.keep) else _lengthens(draw)
    return Outlook(
        preview,
        draw,
        can_beat=None if beats is None else draw.probability(beats),
        longest_route=draw.distribution(longest_route),
        outs=draw.outs(helps) if draw.keep else Cards(),
        outs_beat=helps is beats,
    )


def beat_event(preview: Preview) -> Event | None:
    """That the next hand can beat this move, if it leaves a route to beat."""
    move = preview.move
    return can_beat(move) if isinstance(move, Route) and not preview.clears else None


def _lengthens(draw: Draw) -> Event:
    longest: int = longest_route(draw.keep)
    return longest_route >= longest + 1


@dataclass(frozen=True)
class MoveOdds:
    """A row of an `OddsTable`. A figure that does not apply to the move is None.

    draws, cards_after: the cards that the move draws, and the size of the hand after it.
    can_beat: the chance that the next hand holds a higher route.
    mean_longest_route: the expected length of the next hand's longest route.
    outs: how many single cards would give a higher route or, where none is needed, a longer one.
    note: 'wins', 'loses', 'fresh hand', or nothing.

    >>> from alpine_widget import Game
    >>> row = Game(48213).odds_table()[0]
    >>> row.move, row.draws, row.cards_after
    (Route('AC'), 0, 9)
    """

    move: Move
    draws: int
    cards_after: int | None = None
    can_beat: Probability | None = None
    mean_longest_route: Fraction | None = None
    outs: int | None = None
    note: str = ""


# For each column of figures, its heading and how to show a value.
_COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "draws": ("draws", str),
    "cards_after": ("cards after", str),
    "can_beat": ("can beat it", percent),
    "mean_longest_route": ("mean longest route", "{:.2f}".format),
    "outs": ("outs", str),
}


class OddsTable(TabularRows[MoveOdds]):
    """A row for each sensible move. In a notebook, click a heading to sort by it.

    >>> from alpine_widget import Game
    >>> best = Game(48213).odds_table().sort_by("mean_longest_route")[0]
    >>> best.move, best.draws, best.can_beat
    (Route('KC 5C'), 2, 861/861 = 100%)
    """

    def __init__(self, rows: Iterable[MoveOdds], title: str) -> None:
        self._rows = tuple(rows)
        self._title = title

    def sort_by(self, column: str, *, descending: bool = True) -> OddsTable:
        """The same rows in the order of one column. Rows without that figure come last."""
        if not isinstance(column, str) or column not in _COLUMNS:
            raise AlpineError(
                f"There is no column {quoted(column)}. The columns are"
                f" {listed([repr(name) for name in _COLUMNS])}."
            )
        blank = [row for row in self if getattr(row, column) is None]
        filled = [row for row in self if getattr(row, column) is not None]
        filled.sort(key=lambda row: getattr(row, column), reverse=descending)
        return OddsTable(filled + blank, self._title)

    def to_frame(self) -> Any:
        """A pandas table, with the moves as text and the fractions as floats."""
        rows = [vars(row) | {"move": str(row.move)} for row in self]
        frame = require("pandas").DataFrame(rows, columns=["move", *_COLUMNS, "note"])
        types = {"cards_after": "Int64", "outs": "Int64"}
        return frame.astype(types | {"can_beat": float, "mean_longest_route": float})

    def _sheet(self) -> Sheet:
        def cell(value: Any, show: Callable[[Any], str]) -> Cell:
            return Cell("–", order=-1) if value is None else Cell(show(value), order=float(value))

        rows = [
            [
                Cell(
                    typed(row.move) + (f" ({row.note})" if row.note else ""),
                    order=_height(row.move),
                ),
                *(cell(getattr(row, name), show) for name, (_, show) in _COLUMNS.items()),
            ]
            for row in self
        ]
        header = ["move", *(heading for heading, _ in _COLUMNS.values())]
        note = (
            "Outs are the single cards that would give a higher route or, where none is needed,"
            " a longer one."
        )
        return Sheet(self._title, header, rows, [note], sortable=True)


def odds_table(position: Position) -> OddsTable:
    position._require_playing()
    moves, rows = position.candidate_moves, []
    for move in watched(moves, len(moves), "move"):
        preview = position.preview(move)
        over = preview.wins or preview.loses
        rows.append(_ending(preview) if over else _row(outlook(position, move)))
    legal = len(position.legal_routes)
    chosen = f", for a selection from {legal:,} routes" if legal > MAX_ROUTES else ""
    return OddsTable(rows, f"Exact odds for the next hand{chosen}")


def _ending(preview: Preview) -> MoveOdds:
    return MoveOdds(preview.move, preview.draws, note="wins" if preview.wins else "loses")


def _row(odds: Outlook) -> MoveOdds:
    return MoveOdds(
        odds.move,
        odds.preview.draws,
        cards_after=len(odds.draw.keep) + odds.draw.count,
        can_beat=odds.can_beat,
        mean_longest_route=odds.longest_route.mean,
        outs=len(odds.outs),
        note="fresh hand" if odds.preview.clears else "",
    )


def _height(move: Move) -> int:
    return height_of(move._code) if isinstance(move, Route) else 0
