"""`Comparison`: two strategies on the same deals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..pictures import charts
from ..pictures.sheets import Cell, Sheet
from ..stats.estimate import interval_name, interval_text
from ..stats.intervals import Difference, mcnemar, paired_difference, unpaired_difference
from ..stats.numbers import percent
from .results import Results


class Outcomes(NamedTuple):
    """The two-by-two table: on how many deals each strategy won.

    >>> from alpine_widget import compare, strategies
    >>> compare(strategies.cautious, strategies.greedy, games=200, seed=1).table.only_first
    60
    """

    both: int
    only_first: int
    only_second: int
    neither: int


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` returns. `first` and `second` are each strategy's `Results`.

    >>> from alpine_widget import compare, strategies
    >>> compare(strategies.cautious, strategies.greedy, games=200, seed=1).table
    Outcomes(both=0, only_first=60, only_second=0, neither=140)
    """

    first: Results
    second: Results

    @cached_property
    def table(self) -> Outcomes:
        """The deals won by `both`, `only_first`, `only_second` and `neither`."""
        first, second = (int.from_bytes(r._column("won"), "big") for r in (self.first, self.second))
        won = [deals.bit_count() for deals in (first & second, first & ~second, second & ~first)]
        return Outcomes(won[0], won[1], won[2], len(self.first) - sum(won))

    @property
    def difference(self) -> Difference:
        """The first win rate less the second, with an interval that uses the pairing."""
        table = self.table
        return paired_difference(table.only_first, table.only_second, sum(table), self.first.level)

    @property
    def unpaired(self) -> Difference:
        """The same difference, with the interval that separate deals would have given."""
        return unpaired_difference(
            self.first.win_rate, self.second.win_rate, self.first.win_rate.level
        )

    @property
    def p_value(self) -> float:
        """McNemar's exact two-sided test that the two win equally often."""
        return mcnemar(self.table.only_first, self.table.only_second)

    @property
    def interrupted(self) -> bool:
        """Whether it was stopped early."""
        return self.first.interrupted

    def to_frame(self) -> Any:
        """A pandas table with a row for each deal, and columns like won_first and won_second."""
        first, second = self.first.to_frame(), self.second.to_frame()
        return first.merge(second, on="seed", suffixes=("_first", "_second"))

    def plot(self, ax: Any = None) -> Any:
        """The paired and the unpaired interval, against no difference."""
        axis = "win rate of {} less {}, in percentage points".format(*self._names)
        title = f"{interval_name(self.first.level)}s: {self.first._games_text}"
        ax = charts.chart(ax, title, axis, "", size=(6.4, 2.4))
        for place, each in enumerate([self.unpaired, self.difference]):
            colour = charts.BLUE if place else charts.GREY
            ax.plot([100 * each.low, 100 * each.high], [place] * 2, "|-", color=colour, lw=2, ms=10)
            ax.plot(100 * each.value, place, "o", color=colour)
        ax.axvline(0, color=charts.ORANGE, linestyle="--", linewidth=1)
        ax.set_yticks([0, 1], ["unpaired", "paired"])
        ax.set_ylim(-0.6, 1.6)
        return ax

    @property
    def _names(self) -> tuple[str, str]:
        names = self.first.name, self.second.name
        return names if names[0] != names[1] else ("the first", "the second")

    def _verdict(self) -> str:
        p = self.p_value
        test = f"Exact McNemar test: {f'p = {p:.2g}' if p > 1e-300 else 'p < 1e-300'}."
        if p >= 1 - self.first.level:
            return f"{test} These deals do not show which is better."
        return f"{test} The evidence is that {self._names[self.difference.value < 0]} wins more."

    def _sheets(self) -> list[Sheet]:
        (first, second), (both, only_first, only_second, neither) = self._names, self.table
        rows = [
            [f"{name} wins", percent(rate.value), interval_text(rate)]
            for name, rate in ((first, self.first.win_rate), (second, self.second.win_rate))
        ]
        for name, each in ("paired", self.difference), ("unpaired", self.unpaired):
            rows.append([f"difference in points, {name}", each._value_text(), each._ends_text()])
        header = ["", "estimate", interval_name(self.first.level)]
        counts: list[list[Cell | str]] = [
            [f"{first} won", f"{both:,}", Cell(f"{only_first:,}", bold=True)],
            [f"{first} lost", Cell(f"{only_second:,}", bold=True), f"{neither:,}"],
        ]
        return [
            Sheet(f"{first} against {second}: {self.first._games_text}", header, rows),
            Sheet(
                "Deal by deal", ["", f"{second} won", f"{second} lost"], counts, [self._verdict()]
            ),
        ]

    def __repr__(self) -> str:
        return "\n".join(sheet.text() for sheet in self._sheets())

    def _repr_html_(self) -> str:
        return "<br>".join(sheet.html() for sheet in self._sheets())
