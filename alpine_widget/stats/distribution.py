"""`Distribution`: each value of a statistic, with its chance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import isfinite, sqrt
from numbers import Real
from typing import Any

from ..errors import AlpineError
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet, Tabular
from ..support.checks import quoted
from ..support.extras import require
from .numbers import Exact, Probability, as_written, percent, short_percent


class Distribution(Tabular, Mapping[Any, Probability]):
    """A mapping from each possible value, in order, to its `Probability`. Any other gives 0.

    >>> from alpine_widget import Draw, count_of
    >>> hearts = Draw(count=2).distribution(count_of(suit="H"))
    >>> hearts[2], hearts.cdf(1), hearts.mean
    (78/1326 ≈ 5.88%, 1248/1326 ≈ 94.12%, 1/2 = 0.5)
    """

    def __init__(
        self, counts: Mapping[Any, int], name: str = "value", source: str = "", unit: str = "hands"
    ) -> None:
        self._counts = {value: counts[value] for value in in_order(counts)}
        self._total = sum(counts.values())
        self._name = name
        self._source = source  # Which hands were counted, and how.
        self._unit = unit

    def __getitem__(self, value: Any) -> Probability:
        if value not in self._counts and isinstance(value, float) and isfinite(value):
            value = as_written(value)
        if value not in self._counts and _sort_of(value) not in map(_sort_of, self):
            raise KeyError(
                f"{quoted(value)} is no sort of value for {self._name}, which has values like"
                f" {quoted(next(iter(self)))}. For an event, use draw.probability(event)."
            )
        return Probability(self._counts.get(value, 0), self._total)

    def __contains__(self, value: object) -> bool:
        return value in self._counts

    def get(self, value: Any, default: Any = None) -> Any:
        return self[value] if value in self._counts else default

    def __iter__(self) -> Iterator[Any]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    @property
    def mean(self) -> Fraction:
        """The expected value."""
        return Exact(self._moment(1))

    @property
    def variance(self) -> Fraction:
        """The expected squared distance from the mean."""
        return Exact(self._moment(2) - self._moment(1) ** 2)

    @property
    def std(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    def cdf(self, value: float) -> Probability:
        """The chance of `value` or less."""
        self._require_numbers()
        if not isinstance(value, Real):
            raise AlpineError(f"cdf takes a number, not {quoted(value)}.")
        written = as_written(value) if isfinite(value) else value
        ways = (
            n for x, n in self._counts.items() if x <= (value if isinstance(x, float) else written)
        )
        return Probability(sum(ways), self._total)

    def to_frame(self) -> Any:
        """A pandas table: for each value, its number of hands and its probability as a float."""
        pandas = require("pandas")
        columns = {self._unit: self._counts.values(), "probability": map(float, self.values())}
        index = pandas.Index(list(self), name=self._name, tupleize_cols=False)
        return pandas.DataFrame({name: list(cells) for name, cells in columns.items()}, index=index)

    def plot(self, ax: Any = None) -> Any:
        """A bar chart, on `ax` or on new matplotlib axes, which it returns."""
        ax, places, width = bar_axes(self, ax, self._source)
        bars = ax.bar(places, [float(chance) for chance in self.values()], width, color=charts.BLUE)
        if len(self) <= 12:
            labels = [short_percent(chance, 1) for chance in self.values()]
            ax.bar_label(bars, labels, padding=2, fontsize=8)
        return ax

    def _moment(self, power: int) -> Fraction:
        self._require_numbers()
        terms = (Fraction(value) ** power * ways for value, ways in self._counts.items())
        return Fraction(sum(terms), self._total)

    def _require_numbers(self) -> None:
        if not _are_numbers(self):
            raise AlpineError(
                f"The values of {self._name} are not all numbers, so it has no mean, variance or"
                " cdf. Ask for the distribution of one statistic that gives a number."
            )

    def _sheet(self) -> Sheet:
        most = max(self._counts.values())
        rows: list[list[Cell | str]] = [
            [str(value), f"{ways:,}", Cell(percent(self[value]), bar=ways / most)]
            for value, ways in self._counts.items()
        ]
        header = [self._name, f"{self._unit} of {self._total:,}", "probability"]
        return Sheet(self._source, header, rows, summary_lines(self))


def name_of(distribution: Distribution) -> str:
    return distribution._name


def source_of(distribution: Distribution) -> str:
    """What was counted, and how."""
    return distribution._source


def in_order(values: Iterable[Any]) -> list[Any]:
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=repr)


def _sort_of(value: object) -> object:
    if isinstance(value, tuple):
        return tuple
    return Real if isinstance(value, Real) else type(value)


def _are_numbers(values: Iterable[Any]) -> bool:
    return all(isinstance(value, Real) for value in values)


def bar_axes(distribution: Distribution, ax: Any, title: str) -> tuple[Any, list[float], float]:
    """Labelled axes, the place of each value on them, and the width of a bar."""
    ax = charts.chart(ax, title, distribution._name, "probability")
    charts.in_percent(ax.yaxis)
    ax.margins(y=0.1)
    values = list(distribution)
    if not _are_numbers(values) or isinstance(values[0], bool):
        tilt = {"rotation": 45, "ha": "right"} if len("".join(map(str, values))) > 60 else {}
        ax.set_xticks(range(len(values)), map(str, values), parse_math=False, **tilt)
        return ax, list(range(len(values))), 0.8
    places = [float(value) for value in values]
    if all(place.is_integer() for place in places):
        charts.whole_ticks(ax.xaxis)
    return ax, places, 0.8 * min(map(float.__sub__, places[1:], places), default=1)


def summary_lines(distribution: Distribution) -> list[str]:
    if not _are_numbers(distribution):
        return []
    mean, variance, std = distribution.mean, distribution.variance, distribution.std
    return [f"mean {mean:.5g}, variance {variance:.5g}, standard deviation {std:.5g}"]
