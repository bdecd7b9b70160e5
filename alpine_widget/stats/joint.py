"""`JointDistribution`: two or more statistics at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..errors import AlpineError
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet
from ..support.checks import whole_number
from ..support.extras import require
from .distribution import Distribution, source_of
from .numbers import Exact, short_percent


class JointDistribution(Distribution):
    """A `Distribution` over tuples. For two statistics it shows a two-way table with margins.

    >>> from alpine_widget import Draw, largest_set, longest_suit
    >>> both = Draw(count=2).distribution(longest_suit, largest_set)
    >>> both[2, 1], both.margin(1)[2]
    (312/1326 ≈ 23.53%, 78/1326 ≈ 5.88%)
    """

    def __init__(self, counts: Mapping[Any, int], names: Sequence[str], source: str = "") -> None:
        super().__init__(counts, ", ".join(names), source)
        self._names = list(names)

    def margin(self, which: int) -> Distribution:
        """The distribution of one statistic alone: 0 is the first."""
        which = whole_number(which, "The margin", 0, len(self._names) - 1)
        counts: Counter[Any] = Counter()
        for values, chance in self.items():
            counts[values[which]] += chance.favourable
        return Distribution(counts, self._names[which], source_of(self))

    @property
    def covariance(self) -> Fraction:
        """The covariance of two statistics."""
        rows, columns = self._both_margins()
        product_of_means = rows.mean * columns.mean
        products = sum(Fraction(x) * Fraction(y) * chance for (x, y), chance in self.items())
        return Exact(products - product_of_means)

    def to_frame(self) -> Any:
        """For two statistics, the two-way table as floats; for more, a row for each tuple."""
        pandas = require("pandas")
        if len(self._names) > 2:
            index = pandas.MultiIndex.from_tuples(list(self), names=self._names)
            return super().to_frame().set_index(index)
        rows, columns = self._both_margins()
        return pandas.DataFrame(
            [[float(chance) for chance in row] for row in self._with_margins()],
            index=pandas.Index([*rows, "total"], name=self._names[0]),
            columns=pandas.Index([*columns, "total"], name=self._names[1]),
        )

    def plot(self, ax: Any = None) -> Any:
        """The two-way table as a heat map."""
        rows, columns = self._both_margins()
        ax = charts.chart(ax, source_of(self), self._names[1], self._names[0], size=(6.4, 4.6))
        grid = [[float(self[row, column]) for column in columns] for row in rows]
        most = max(map(max, grid))
        ax.imshow(grid, cmap="Blues", aspect="auto", vmin=0)
        ax.grid(visible=False)
        ax.set_xticks(range(len(columns)), map(str, columns), parse_math=False)
        ax.set_yticks(range(len(rows)), map(str, rows), parse_math=False)
        for y, row in enumerate(grid if max(len(rows), len(columns)) <= 14 else []):
            for x, chance in enumerate(row):
                label = short_percent(chance, 1) if chance else ""
                colour = "white" if chance > 0.6 * most else "black"
                ax.text(x, y, label, ha="center", va="center", fontsize=8, color=colour)
        return ax

    def _both_margins(self) -> tuple[Distribution, Distribution]:
        if len(self._names) != 2:
            raise AlpineError(f"That takes two statistics, and this has {len(self._names)}.")
        return self.margin(0), self.margin(1)

    def _with_margins(self) -> list[list[Fraction]]:
        rows, columns = self._both_margins()
        inner: list[list[Fraction]] = [[*(self[r, c] for c in columns), rows[r]] for r in rows]
        return [*inner, [*columns.values(), Fraction(1)]]

    def _sheet(self) -> Sheet:
        if len(self._names) > 2:
            return super()._sheet()
        rows, columns = self._both_margins()
        most = max(self.values())

        def cell(chance: Fraction, in_margin: bool) -> Cell:
            shade = 0 if in_margin else float(chance / most)
            return Cell(short_percent(chance, 2), shade=shade, bold=in_margin)

        body = [
            [Cell(str(name), bold=True)]
            + [cell(chance, y == len(rows) or x == len(columns)) for x, chance in enumerate(row)]
            for y, (name, row) in enumerate(
                zip([*rows, "total"], self._with_margins(), strict=True)
            )
        ]
        header = [f"{self._names[1]} →\n{self._names[0]} ↓", *map(str, columns), "total"]
        return Sheet(source_of(self), header, body)
