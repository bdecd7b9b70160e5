"""`JointDistribution`: two or more statistics at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import copysign, sqrt
from typing import Any

from ...errors import AlpineError
from ...pictures import charts
from ...pictures.sheets import Cell, Sheet
from ...stats.distribution_views import value_label
from ...stats.numbers import are_same, as_summary, as_written, short_percent
from ...stats.unsettled import tidied
from ...support.checks import quoted, whole_number
from ...support.extras import require
from ...support.wording import listed
from ..questions.expressions import Statistic
from .distribution import Distribution


class JointDistribution(Distribution):
    """A `Distribution` over tuples. For two statistics it shows a two-way table with margins.

    >>> from alpine_widget import Draw, largest_set, longest_suit
    >>> both = Draw(count=2).distribution(longest_suit, largest_set)
    >>> both[2, 1], both.margin(1)[2]
    (312/1326 ≈ 23.53%, 78/1326 ≈ 5.88%)
    """

    _part_words: list[str] | None = None

    def __init__(
        self, counts: Mapping[Any, Any], names: Sequence[str], source: str = "", unit: str = "hands"
    ) -> None:
        super().__init__(counts, ", ".join(names), source, unit)
        self._names = list(names)

    @property
    def _labels(self) -> list[str]:
        return self._part_words or self._names

    @property
    def _parts(self) -> dict[str, int | None]:
        return {name: place for place, name in enumerate(self._names)}

    def _label_of(self, place: int | None) -> str:
        return self._labels[place or 0]

    def margin(self, which: Any) -> Distribution:
        """The distribution of one statistic alone. Give the statistic, or 0 for the first."""
        place = self._place_of(which)
        counts: Counter[Any] = Counter()
        for values, chance in self.items():
            counts[values[place]] += chance.favourable
        names, labels = [self._names[place]], [self._labels[place]]
        return distribution_of(counts, names, labels, (self._source, self._caption), self._unit)

    def given(self, which: Any, value: Any = None) -> Distribution:  # type: ignore[override]
        """The conditional distribution of the other statistics, when one has this value.

        With a function of all the values in place of those two, it keeps to where that is true.
        """
        is_a_part = getattr(which, "__name__", str(which)) in self._names
        if value is None and callable(which) and not (is_a_part or isinstance(which, Statistic)):
            return super().given(which)
        if value is None:
            raise AlpineError(
                "Give a statistic and its value, as in joint.given(longest_run, 3). For any other"
                " condition, write draw.distribution(statistic, given=event)."
            )
        place = self._place_of(which)
        counts: Counter[Any] = Counter()
        for values, chance in self.items():
            if are_same(values[place], value):
                others = values[:place] + values[place + 1 :]
                counts[others if len(others) > 1 else others[0]] += chance.favourable
        condition = f"{self._names[place]} == {value_label(value)}"
        if not counts.total():
            raise AlpineError(
                f"{condition} never happens here, so there is no distribution given it. The values"
                f" that it takes are in margin({place})."
            )
        names = self._names[:place] + self._names[place + 1 :]
        source = f"{self._source}, given {condition}".removeprefix(", ")
        labels = self._labels[:place] + self._labels[place + 1 :]
        caption = f"{self._caption}, given {self._labels[place]} is {value_label(value)}"
        return distribution_of(counts, names, labels, (source, caption.lstrip(", ")), self._unit)

    def mean_given(self, which: Any) -> dict[Any, Fraction]:
        """The conditional expectation: for each value of one statistic, the mean of the other."""
        self._both_margins()
        return {value: self.given(which, value).mean for value in self.margin(which)}

    @property
    def covariance(self) -> Fraction:
        """The covariance of two statistics."""
        rows, columns = self._both_margins()
        product_of_means = rows.mean * columns.mean
        products = sum(as_written(x) * as_written(y) * chance for (x, y), chance in self.items())
        return as_summary(products - product_of_means)

    @property
    def correlation(self) -> float:
        """The covariance of two statistics, divided by both standard deviations."""
        margins, covariance = self._both_margins(), self.covariance
        for margin in margins:
            if not margin.variance:
                raise AlpineError(f"{margin._name} never varies here, so it has no correlation.")
        squared = covariance**2 / (margins[0].variance * margins[1].variance)
        return as_summary(copysign(sqrt(squared), covariance))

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

    def plot(
        self,
        ax: Any = None,
        *,
        normal: bool | None = None,
        against: Any = None,
        title: str | None = None,
    ) -> Any:
        """The two-way table as a heat map. It has no normal curve, and no law to set it against."""
        if normal or against is not None:
            raise AlpineError("A normal curve is for one statistic: margin(0).plot(normal=True).")
        rows, columns = self._both_margins()
        caption = self._caption if title is None else str(title)
        ax = charts.chart(ax, caption, self._labels[1], self._labels[0], size=(6.4, 4.6))
        grid = [list(map(float, row[:-1])) for row in self._with_margins()[:-1]]
        ax.imshow(grid, cmap=charts.shades(), aspect="auto", vmin=1e-300)
        ax.grid(visible=False)
        ax.set_xticks(range(len(columns)), map(value_label, columns), parse_math=False)
        ax.set_yticks(range(len(rows)), map(value_label, rows), parse_math=False)
        for y, row in enumerate(grid if max(len(rows), len(columns)) <= 14 else []):
            for x, chance in enumerate(row):
                label = short_percent(chance, 1) if chance else ""
                ax.text(x, y, label, ha="center", va="center", fontsize=8, color="black")
        return ax

    def _place_of(self, which: Any) -> int:
        if hasattr(which, "__index__"):
            return whole_number(which, "The place of a statistic", 0, len(self._names) - 1)
        name = getattr(which, "__name__", str(which))
        if self._names.count(name) != 1:
            raise AlpineError(
                f"Give one of the statistics {self._name}, or its place from 0, not"
                f" {quoted(which)}."
            )
        return self._names.index(name)

    def _both_margins(self) -> tuple[Distribution, Distribution]:
        if len(self._names) != 2:
            raise AlpineError(f"That takes two statistics, and this has {len(self._names)}.")
        return self.margin(0), self.margin(1)

    def _with_margins(self) -> list[list[Fraction]]:
        rows, columns = self._both_margins()
        chances: dict[Any, Fraction] = dict(self)
        inner = [
            [*(chances.get(tidied((r, c)), Fraction()) for c in columns), rows[r]] for r in rows
        ]
        return [*inner, [*columns.values(), Fraction(1)]]

    def _sheet(self) -> Sheet:
        return self._sheet_of(self._names, self._source)

    def _sheet_in_words(self) -> Sheet:
        return self._sheet_of(self._labels, self._caption)

    def _sheet_of(self, names: list[str], title: str) -> Sheet:
        if len(names) > 2:
            return super()._sheet_of([", ".join(names)], title)
        rows, columns = self._both_margins()
        most = max(self.values())

        def cell(chance: Fraction, in_margin: bool) -> Cell:
            shade = 0 if in_margin else float(chance / most)
            return Cell(short_percent(chance, 2), shade=shade, bold=in_margin)

        body = [
            [Cell(value_label(name), bold=True)]
            + [cell(chance, y == len(rows) or x == len(columns)) for x, chance in enumerate(row)]
            for y, (name, row) in enumerate(
                zip([*rows, "total"], self._with_margins(), strict=True)
            )
        ]
        header = [f"{names[1]} →\n{names[0]} ↓", *map(value_label, columns), "total"]
        return Sheet(title, header, body)


def distribution_of(
    counts: Mapping[Any, int],
    names: list[str],
    labels: list[str],
    sources: tuple[str, str],
    unit: str,
) -> Distribution:
    """Of one statistic or several. The names and the first source are code, and the rest words."""
    if len(names) == 1:
        return Distribution(counts, names[0], sources[0], unit)._worded(labels[0], sources[1])
    joint = JointDistribution(counts, names, sources[0], unit)
    joint._part_words = labels
    return joint._worded(listed(labels), sources[1])
