"""`round_tally()`: the rounds that you won, beside the wins that your lines should have brought."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..model.rules import checked_round
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet, TabularRows
from ..stats.numbers import Exact
from ..support.extras import require
from ..support.wording import numbered
from .progress import PracticeLog, Practised
from .store import Store

METHOD = "Only your first try at a deal counts, and only if you had no hint before its first draw."


@dataclass(frozen=True)
class TalliedRound:
    """A row of a `RoundTally`.

    chance: your line's chance at its last draw. On 'last card', that is your outs over 42.
    best: best play's chance on that deal. On 'last two', it is with the same first card as yours.
    won: whether you won. A round that you left after a draw is not won.
    missed: the last card was an out, but you did not find the finish.

    >>> from alpine_widget import round_tally
    >>> to_try_again = [row.seed for row in round_tally() if row.chance < row.best]
    """

    seed: int
    chance: Exact
    best: Exact
    won: bool
    missed: bool


class RoundTally(TabularRows[TalliedRound]):
    """What `round_tally()` gives: a row for each round, oldest first.

    problems: each file that could not be read.

    >>> from alpine_widget import round_tally
    >>> tally = round_tally("last card")
    >>> luck = tally.won - tally.expected
    """

    def __init__(self, level: str, rows: Iterable[TalliedRound], problems: Iterable[str]) -> None:
        self._rows = tuple(rows)
        self.level, self.problems = level, tuple(problems)

    @property
    def won(self) -> int:
        """The rounds that you won."""
        return sum(row.won for row in self)

    @property
    def expected(self) -> Exact:
        """The wins that your lines should have brought: the sum of their chances."""
        return Exact(sum(row.chance for row in self))

    @property
    def best(self) -> Exact:
        """The same for best play, on the same deals."""
        return Exact(sum(row.best for row in self))

    def to_frame(self) -> Any:
        """A pandas table with a row for each round, and the fractions as floats."""
        columns = list(TalliedRound.__dataclass_fields__)
        frame = require("pandas").DataFrame(map(vars, self), columns=columns)
        return frame.astype({"chance": float, "best": float})

    def plot(self, ax: Any = None) -> Any:
        """The three figures as shares of the rounds so far. The first approaches the second."""
        ax = charts.chart(
            ax, f"Your rounds of {self.level}", "rounds", "share of the rounds so far"
        )
        colours = charts.BLUE, charts.ORANGE, charts.GREY
        for (label, shares), colour in zip(self._running().items(), colours, strict=True):
            dashes = "--" if colour == charts.GREY else "-"
            ax.plot(
                range(1, len(self) + 1), shares, dashes, color=colour, label=label, clip_on=False
            )
        ax.set_ylim(0, 1)
        charts.in_percent(ax.yaxis)
        charts.whole_ticks(ax.xaxis)
        charts.legend(ax, loc="lower right")
        return ax

    def _running(self) -> dict[str, list[float]]:
        series = {
            "you won": [float(row.won) for row in self],
            "your lines should win": [float(row.chance) for row in self],
            "best play should win": [float(row.best) for row in self],
        }
        return {
            label: [total / count for count, total in enumerate(accumulate(values), 1)]
            for label, values in series.items()
        }

    @property
    def _title(self) -> str:
        return f"{numbered(len(self), 'round')} of {self.level}"

    @property
    def _totals(self) -> list[str]:
        return [str(self.won), f"{self.expected:.1f}", f"{self.best:.1f}"]

    @property
    def _notes(self) -> list[str]:
        missed = sum(row.missed for row in self)
        slips = [f"In {numbered(missed, 'round')} you drew an out but missed the finish."]
        return [*(slips if missed else []), *self.problems[:3]]

    def _sheet(self) -> Sheet:
        if not self:
            title = f"No rounds of {self.level} yet: play one by clicking, on AlpineGame.round()."
            return Sheet(title, [], [], self._notes)
        rows: list[list[Cell | str]] = [
            [label, Cell(total, bar=shares[-1])]
            for (label, shares), total in zip(self._running().items(), self._totals, strict=True)
        ]
        return Sheet(self._title, [], rows, [METHOD, *self._notes])


def round_tally(level: str = "last card") -> RoundTally:
    """Your first tries at the rounds of 'last card' or 'last two' that you played on a table.

    >>> from alpine_widget import round_tally
    >>> round_tally("last two").level
    'last two'
    """
    return tally_of(checked_round(level), PracticeLog(Store()).read(must_be_whole=True))


def tally_of(level: str, entries: Practised) -> RoundTally:
    rows = [
        TalliedRound(
            each.seed,
            Exact(each.chance),
            Exact(each.best),
            each.result == "won",
            each.result == "missed",
        )
        for each in entries.tries.values()
        if each.level == level and each.unaided
    ]
    return RoundTally(level, rows, entries.problems)
