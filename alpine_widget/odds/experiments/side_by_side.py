"""`SideBySide`: an exact distribution beside a simulated one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ...pictures import charts
from ...pictures.sheets import Cell, Sheet, Tabular
from ...stats.distribution_views import bar_axes, value_label
from ...stats.estimate import Estimate, interval_name, interval_text
from ...stats.numbers import percent
from ...support.extras import require
from .distribution import Distribution


@dataclass(frozen=True, repr=False)
class SideBySide(Tabular):
    """The `exact` and `simulated` distributions of one statistic, as one table or one plot.

    >>> from alpine_widget import longest_run, opening_hand
    >>> both = opening_hand().side_by_side(longest_run >= 5, trials=1_000, seed=1)
    >>> both.exact[True] in both.estimates[True]
    True
    """

    exact: Distribution
    simulated: Distribution
    level: float = 0.95

    @property
    def estimates(self) -> dict[Any, Estimate]:
        """For each possible value, its simulated share and interval."""
        shares = {value: self.simulated[value] for value in self.exact}
        return {value: Estimate(s.favourable, s.total, self.level) for value, s in shares.items()}

    def to_frame(self) -> Any:
        """A pandas table with the columns exact, simulated, low and high."""
        rows = [(float(self.exact[v]), e.value, e.low, e.high) for v, e in self.estimates.items()]
        columns = ["exact", "simulated", "low", "high"]
        return require("pandas").DataFrame(rows, self.exact.to_frame().index, columns)

    def plot(self, ax: Any = None, *, title: str | None = None) -> Any:
        """Bars for the exact chances, and points with intervals for the simulated shares."""
        title = self.simulated._caption if title is None else str(title)
        ax, places, width = bar_axes(list(self.exact), self.exact._label, ax, title)
        chances = [float(chance) for chance in self.exact.values()]
        ax.bar(places, chances, width, color=charts.PALE_BLUE, label="exact")
        label = f"simulated, {interval_name(self.level)}"
        charts.estimates(ax, places, list(self.estimates.values()), label)
        charts.legend(ax)
        return ax

    def _sheet(self) -> Sheet:
        rows: list[list[Cell | str]] = [
            [
                value_label(value),
                percent(self.exact[value]),
                percent(estimate.value),
                interval_text(estimate),
                "yes" if float(self.exact[value]) in estimate else Cell("no", bold=True),
            ]
            for value, estimate in self.estimates.items()
        ]
        header = [
            self.exact._name,
            "exact",
            "simulated",
            interval_name(self.level),
            "covers exact",
        ]
        notes = [f"exact: {line}" for line in self.exact._summary_lines()]
        notes += [f"simulated: {line}" for line in self.simulated._summary_lines()]
        return Sheet(self.simulated._source, header, rows, notes)
