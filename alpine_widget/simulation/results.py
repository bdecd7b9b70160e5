"""`Results`: one row for each simulated game."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import compress
from math import inf, isfinite, sqrt
from typing import TYPE_CHECKING, Any, SupportsIndex

from ..engine.bulk_play import COLUMNS, WIDTH
from ..errors import AlpineError
from ..odds.experiments.distribution import Distribution
from ..odds.questions.expressions import OutcomeFunction, as_event, as_statistic
from ..odds.questions.forms import Form
from ..odds.questions.words import in_words
from ..pictures.charts import new_axes
from ..pictures.sheets import Sheet, Tabular
from ..stats.estimate import Estimate, interval_name, interval_text, z_score
from ..stats.intervals import Interval
from ..stats.numbers import percent
from ..support.checks import quoted, whole_number
from ..support.extras import require
from ..support.progress import watched
from ..support.wording import listed, numbered
from . import plots
from .player import Player
from .series import GameSeries
from .simulated_game import Row, SimulatedGame, of_games

if TYPE_CHECKING:
    from ..widget.table.alpine_game import AlpineGame

*_ROW_COLUMNS, _SPARE = COLUMNS
_ROW_WIDTH = len(_ROW_COLUMNS)


class Results(Tabular):
    """What `simulate` returns. It shows as a summary, and indexing or a loop gives its rows.

    level: of its intervals.
    interrupted: whether it was stopped early, and so has fewer games than were asked for.

    >>> from alpine_widget import simulate, strategies
    >>> results = simulate(strategies.cautious, games=100, seed=7)
    >>> len(results), results[3]
    (100, Row(seed=700000003, won=True, milestones=3, turns=27, rests=3, cards_left=0))
    """

    _unseen: bytearray | None = None  # At the end of each game. An older pickle lacks it.
    _numbers: list[int] | None = None  # Of its games in their series, if some are left out.
    _conditions: tuple[str, ...] = ()

    def __init__(
        self,
        player: Player,
        deals: GameSeries,
        table: bytearray,
        level: float,
        *,
        interrupted: bool,
    ) -> None:
        self._unseen = table[_ROW_WIDTH::WIDTH]
        del table[_ROW_WIDTH::WIDTH]  # Pickles hold the table without that column.
        self._player, self._deals, self._table = player, deals, table
        self._first_seed = deals.first_seed
        self.level = level
        self.interrupted = interrupted

    @property
    def seed(self) -> int:
        """The seed that gives these games again."""
        return self._deals.seed

    @property
    def name(self) -> str:
        """The strategy's name."""
        return self._player.name

    @property
    def win_rate(self) -> Estimate:
        """The share of the games that were won, with its Wilson interval."""
        return Estimate(self._column("won").count(1), len(self), self.level)

    def given(self, event: OutcomeFunction) -> Results:
        """Only the games in which an event holds, for a conditional win rate or any other figure.

        A built-in event is about the opening hand, and a function gets a `SimulatedGame`.
        """
        form = _event_of(event)
        kept = list(self._answers(form))
        if not any(kept):
            raise AlpineError(
                f"{form.text} holds in none of the {len(self):,} games. Simulate more games."
            )
        some = copy(self)
        some._numbers = list(compress(self._game_numbers, kept))
        some._table = bytearray(compress(self._table, (k for k in kept for _ in _ROW_COLUMNS)))
        some._unseen = self._unseen and bytearray(compress(self._unseen, kept))
        some._conditions = (*self._conditions, in_words(form, is_event=True))
        return some

    def estimate(self, event: OutcomeFunction, *, given: OutcomeFunction | None = None) -> Estimate:
        """The share of the games in which an event holds. It takes what `given` takes."""
        games = self if given is None else self.given(given)
        return Estimate(sum(games._answers(_event_of(event))), len(games), self.level)

    def distribution(
        self, column: str | OutcomeFunction, *, given: OutcomeFunction | None = None
    ) -> Distribution:
        """How often each value of 'milestones', 'turns', 'rests' or 'cards_left' came up.

        'cards_to_spare' gives the same for the games that were won. A built-in statistic is of the
        opening hand, and a function of your own gets a `SimulatedGame`.
        """
        if given is not None:
            return self.given(given).distribution(column)
        if callable(column):
            form = as_statistic(column)._form
            counts, name, words = Counter(self._answers(form)), form.text, in_words(form)
        else:
            values, name, words = self._column(column), column, column.replace("_", " ")
            counts = Counter({n: values.count(n) for n in range(256) if n in values})
        return Distribution(counts, name, self._title, unit="games")._worded(words, self._title)

    def mean(
        self, column: str | OutcomeFunction, *, given: OutcomeFunction | None = None
    ) -> Interval:
        """The mean of a column or a statistic, with an interval from the normal curve."""
        if isinstance(column, str) and column == "won":
            raise AlpineError("For the mean of 'won', use win_rate, whose interval is better.")
        values = self.distribution(column, given=given)
        games, least = values._total, 0 if isinstance(column, str) else -inf
        error = sqrt(values.variance / (games - 1)) if games > 1 else inf
        mean, margin = float(values.mean), z_score(self.level) * error
        return Interval(mean, max(mean - margin, least), mean + margin, self.level)

    def to_frame(self, *, cards_to_spare: bool = False) -> Any:
        """A pandas table with the columns seed, won, milestones, turns, rests and cards_left.

        cards_to_spare: whether to add that column, which is empty for a lost game.
        """
        pandas, numpy = require("pandas"), require("numpy")
        table = numpy.frombuffer(self._table, numpy.uint8).reshape(-1, _ROW_WIDTH)
        seeds = numpy.arange(len(self)) if self._numbers is None else numpy.array(self._numbers)
        seeds = seeds.astype(numpy.int64) + self._first_seed
        columns = {
            name: table[:, place].astype(bool if name == "won" else numpy.int64)
            for place, name in enumerate(_ROW_COLUMNS)
        }
        if cards_to_spare:
            unseen = numpy.frombuffer(self._unseen_at_ends(), numpy.uint8).astype(numpy.int64)
            columns[_SPARE] = pandas.arrays.IntegerArray(unseen, ~columns["won"])
        return pandas.DataFrame({"seed": seeds, **columns}, copy=False)

    def replay(self, index: SupportsIndex) -> AlpineGame:
        """The game of a row, played to its end on a table. Step through it in the move list."""
        from ..widget.table.alpine_game import AlpineGame

        row = self[whole_number(index, "The row", -len(self), len(self) - 1)]
        return AlpineGame.from_record(SimulatedGame(row, self._deals, self._player).game.record())

    def plot(self, reference: float | None = None) -> Any:
        """All four plots in one matplotlib figure. Returns their axes."""
        axes = new_axes((11, 7), 2, 2)
        self.plot_win_rate(axes[0, 0], reference=reference)
        self.plot_intervals(axes[0, 1], reference=reference)
        self.plot_milestones(axes[1, 0])
        self.plot_turns(axes[1, 1])
        return axes

    def plot_win_rate(self, ax: Any = None, *, reference: float | None = None) -> Any:
        """The win rate as the games add up, with its interval as a band."""
        return plots.running_win_rate(ax, self._column("won"), self.level, reference, self._title)

    def plot_intervals(
        self,
        ax: Any = None,
        *,
        reference: float | None = None,
        batches: SupportsIndex | None = None,
    ) -> Any:
        """The intervals of equal batches of games, against a value: by default, the whole rate."""
        return plots.repeated_intervals(ax, self._column("won"), self.level, reference, batches)

    def plot_milestones(self, ax: Any = None) -> Any:
        """How many milestones the games reached."""
        return plots.by_outcome(ax, self._column("won"), self._column("milestones"), "milestones")

    def plot_turns(self, ax: Any = None) -> Any:
        """How long the games were, won and lost."""
        return plots.by_outcome(ax, self._column("won"), self._column("turns"), "turns")

    @property
    def _game_numbers(self) -> Sequence[int]:
        return self._numbers or range(len(self))

    def _answers(self, form: Form) -> Iterator[Any]:
        games = (SimulatedGame(row, self._deals, self._player) for row in self)
        return map(of_games(form), watched(games, len(self), "game", 16))

    def _column(self, name: str) -> bytearray:
        if name not in COLUMNS:
            names = listed([repr(each) for each in COLUMNS])
            raise AlpineError(f"There is no column {quoted(name)} to sum up. There are {names}.")
        if name != _SPARE:
            return self._table[COLUMNS.index(name) :: _ROW_WIDTH]
        if spare := bytearray(compress(self._unseen_at_ends(), self._column("won"))):
            return spare
        raise AlpineError("No game was won, and only a won game has cards to spare.")

    def _unseen_at_ends(self) -> bytearray:
        if self._unseen is None:
            raise AlpineError(
                "These results were pickled without their cards to spare. Simulate again with"
                f" seed={self.seed}, which plays the same games."
            )
        return self._unseen

    def __len__(self) -> int:
        return len(self._table) // _ROW_WIDTH

    def __getitem__(self, index: SupportsIndex) -> Row:
        if isinstance(index, str | slice):
            raise AlpineError("Results give one row at a time. For more, use to_frame().")
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"There is no row {quoted(index)}: they are 0 to {len(self) - 1}.")
        game = range(len(self))[index]
        won, *counts = self._table[_ROW_WIDTH * game : _ROW_WIDTH * (game + 1)]
        return Row(self._first_seed + self._game_numbers[game], bool(won), *counts)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Results):
            return NotImplemented
        mine, theirs = ((each._deals, each._table, each._numbers) for each in (self, other))
        return mine == theirs

    @property
    def _games_text(self) -> str:
        """'500 games, seed 1'."""
        cut_short = " (interrupted)" if self.interrupted else ""
        which = f" in which {listed(self._conditions)}" if self._conditions else ""
        return f"{numbered(len(self), 'game')}{which}{cut_short}, {self._deals.description}"

    @property
    def _title(self) -> str:
        return f"{self.name}: {self._games_text}"

    def _sheet(self) -> Sheet:
        rate = self.win_rate
        rows = [[f"win rate ({rate.successes:,} won)", percent(rate.value), interval_text(rate)]]
        labels = {name: f"mean {name.replace('_', ' ')}" for name in _ROW_COLUMNS[1:]}
        if rate.successes and self._unseen is not None:
            labels[_SPARE] = "mean cards to spare, if won"
        for name, label in labels.items():
            mean = self.mean(name)
            rows.append(
                [label, mean._value_text(), mean._ends_text() if isfinite(mean.high) else "–"]
            )
        return Sheet(self._title, ["", "estimate", interval_name(self.level)], rows)


def _event_of(event: OutcomeFunction) -> Form:
    if isinstance(event, str):
        raise AlpineError("Give an event, like lambda each: each.won or longest_run >= 4.")
    return as_event(event)._form
