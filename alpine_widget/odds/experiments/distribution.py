"""`Distribution`: each value of a statistic with its chance."""

from __future__ import annotations

import inspect
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, inf, lcm, sqrt
from numbers import Real
from typing import Any, NoReturn, SupportsIndex

from typing_extensions import Self

from ...errors import AlpineError, EventError
from ...pictures.cards import Picture
from ...pictures.plain_charts import chart_picture
from ...pictures.sheets import Sheet, Tabular
from ...stats.chart_layout import histogram
from ...stats.distribution_views import (
    are_numbers,
    bar_chart,
    in_order,
    law_over_bars,
    lie_on_a_line,
    likely_values,
    normal_curve,
    sheet_of_chances,
)
from ...stats.numbers import Exact, Probability, are_same, as_summary, as_written, share_of_one
from ...stats.trials import Trials, array_of
from ...stats.unsettled import Unsettled, tidied
from ...stats.weights import checked_weights, most_sums, steps_for_each_sum, sum_of_copies
from ...support.checks import quoted, whole_number
from ...support.extras import require
from ...support.wording import capitalised
from ..counting.stock import Below
from ..questions.expressions import OutcomeFunction
from ..questions.forms import UNNAMED, Asked, Form, Outcome, rebuilt
from ..questions.functions import function_form
from ..questions.of_values import leaf_of_values, require_no_near_miss
from ..questions.words import given_in_words
from .experiment import Experiment, weighted_place

MAX_COPIES = 10_000
_MAX_STEPS = 2_000_000
_NUMPY_SUMMARIES = {
    "mean": "mean",
    "average": "mean",
    "var": "variance",
    "std": "std",
    "median": "median",
    "quantile": "quantile(0.9)",
    "percentile": "quantile(0.9)",
}


class Distribution(Tabular, Mapping[Any, Probability], Experiment[tuple[Any, ...]]):
    """A mapping from each possible value, in order, to its `Probability`. Any other gives 0.

    To make one of your own, give each value its probability, or a whole number as its count. It
    is also an experiment, whose outcome is one of its values.

    >>> from alpine_widget import Draw, count_of
    >>> hearts = Draw(count=2).distribution(count_of(suit="H"))
    >>> hearts[2], hearts.cdf(1), hearts.mean
    (78/1326 ≈ 5.88%, 1248/1326 ≈ 94.12%, 1/2 = 0.5)
    >>> Distribution({0: 0.5, 1: 0.5}).sum_of(10)[5]
    252/1024 ≈ 24.61%
    >>> hearts.probability(lambda number: number == 2, given=lambda number: number >= 1)
    78/585 ≈ 13.33%
    """

    _kind, _noun, _verb = "distribution", "draw", "draw"
    _words: tuple[str, str] | None = None  # Its name and its source, for a picture.
    _trials: Trials | None = None
    _is_of_copies = False

    def __init__(
        self, counts: Mapping[Any, Any], name: str = "value", source: str = "", unit: str = "hands"
    ) -> None:
        weights, are_counts = checked_weights(counts)
        self._counts = {value: weights[value] for value in in_order(weights)}
        self._total = sum(weights.values())
        self._name = name
        self._source = source  # Which hands were counted, and how.
        self._unit = unit if are_counts else ""  # Empty where the weights count nothing.

    def __getitem__(self, value: Any) -> Probability:
        if isinstance(value, slice):
            raise AlpineError(
                "For a range, write d.probability(lambda x: 2 <= x <= 5), or use cdf."
            )
        key = self._key(value)
        if isinstance(value, str):
            require_no_near_miss([value], self._counts)
        if key not in self._counts and _sort_of(value) not in map(_sort_of, self):
            raise KeyError(
                f"{quoted(value)} is no sort of value for {self._name}, which has values like"
                f" {quoted(next(iter(self)))}. For an event, use draw.probability(event)."
            )
        return Probability(self._counts.get(key, 0), self._total)

    def __contains__(self, value: object) -> bool:
        return self._key(value) in self._counts

    def get(self, value: Any, default: Any = None) -> Any:
        return self[value] if self._key(value) in self._counts else default

    def __iter__(self) -> Iterator[Any]:
        # Unlike NumPy, the statistics module has no hook, so it is known by who is asking.
        caller = sys._getframe(1)
        if caller.f_globals.get("__name__") == "statistics" and not caller.f_locals.get("weights"):
            raise AlpineError(
                "The statistics module would ignore the probabilities. Write d.mean, d.variance,"
                " d.std or d.median, or give it the single results of a simulation, d.trials."
            )
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __add__(self, other: object) -> NoReturn:
        raise TypeError(
            "For the sum of two independent copies, write d.sum_of(2), and for a function of the"
            " value, d.map(function). To combine statistics of one hand, write"
            " draw.distribution(a + b)."
        )

    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __add__

    def __array_function__(self, function: Any, _: object, arguments: Any, options: Any) -> Any:
        """NumPy would see only the values, and take them all as equally likely."""
        name = function.__name__.removeprefix("nan")
        is_first = bool(arguments) and arguments[0] is self
        if is_first and name in _NUMPY_SUMMARIES and "weights" not in options:
            ours = _NUMPY_SUMMARIES[name]
            if len(arguments) > 1 or options:
                raise TypeError(
                    f"np.{function.__name__} would ignore the probabilities. Write d.{ours}, or"
                    " use the single results of a simulation, d.trials.to_numpy()."
                )
            return getattr(self, ours)
        # NumPy's wrapper would call this method again.
        return inspect.unwrap(function)(*arguments, **options)

    @property
    def mean(self) -> Fraction:
        """The expected value."""
        return as_summary(self._moment(1))

    @property
    def variance(self) -> Fraction:
        """The expected squared distance from the mean."""
        return as_summary(self._moment(2) - self._moment(1) ** 2)

    @property
    def std(self) -> float:
        """The standard deviation."""
        return as_summary(sqrt(self.variance))

    @property
    def median(self) -> Any:
        """The smallest value whose `cdf` reaches one half."""
        return as_summary(self.quantile(0.5))

    @property
    def trials(self) -> Trials:
        """For a simulation, the result of each trial."""
        if self._trials is None:
            raise AlpineError(
                "This distribution holds no single trials. draw.simulate(statistic) gives one that"
                " does."
            )
        return self._trials

    def cdf(self, value: float) -> Probability:
        """The chance of `value` or less."""
        self._require_numbers()
        if not isinstance(value, Real):
            raise AlpineError(f"cdf takes a number, not {quoted(value)}.")
        limit = self._key(value)
        return Probability(sum(n for x, n in self._counts.items() if x <= limit), self._total)

    def quantile(self, share: float) -> Any:
        """The smallest value whose `cdf` reaches `share`."""
        self._require_numbers()
        share_of_one(share, "The share of a quantile", "0.9")
        reached = list(accumulate(self._counts.values()))
        place = bisect_left(
            reached, True, key=lambda ways: ways > 0 and Exact(ways, self._total) >= share
        )
        value = list(self)[place]
        if isinstance(value, Unsettled):
            value.refuse()
        return value

    def map(self, function: Callable[[Any], Any]) -> Distribution:
        """The distribution of a function of the value, such as what a bet on it pays."""
        if not callable(function):
            raise AlpineError(f"map takes a function of a value, not {quoted(function)}.")

        def result_for(value: Any) -> Any:
            result = function(value)
            if result is None or not isinstance(result, Hashable):
                raise AlpineError(
                    "The function must return a number, a text or a tuple for every value, but for"
                    f" {quoted(value)} it returned {quoted(result)}."
                )
            return result

        counts: Counter[Any] = Counter()
        measure = function_form(result_for, UNNAMED, lambda result, _: tidied(result)).measure
        for value, ways in self._counts.items():
            counts[measure(Outcome(value, (value,)))] += ways
        name = getattr(function, "__name__", "f").replace("<lambda>", "f")
        mapped = Distribution(counts, f"{name}({self._name})", self._source, self._unit)
        return mapped._worded(f"{name}({self._label})", self._caption)

    def given(self, event: OutcomeFunction) -> Self:
        """The conditional distribution, among the values for which a function is true."""
        condition = self._required_event(event)
        counts = self._exact_counts(self._itself, condition)
        given = object.__new__(type(self))
        vars(given).update(vars(self), _counts=dict(counts), _total=counts.total())
        vars(given).pop("_running_totals", None)
        given._trials, given._is_of_copies = None, False
        given._source = f"{self._source}, given {condition.text}".removeprefix(", ")
        caption = f"{self._caption}, {given_in_words(condition)}".removeprefix(", ")
        given._words = self._label, capitalised(caption)
        return given

    def sum_of(self, n: SupportsIndex) -> Distribution:
        """The sum of `n` independent copies. Its plot shows the normal curve too."""
        return self._of_copies(n, "sum")

    def mean_of(self, n: SupportsIndex) -> Distribution:
        """The mean of `n` independent copies. Its plot shows the normal curve too."""
        return self._of_copies(n, "mean")

    def to_frame(self) -> Any:
        """A pandas table: for each value, its number of hands and its probability as a float."""
        pandas = require("pandas")
        ways = list(self._counts.values())
        columns = {self._unit: array_of(ways, len(ways))} if self._unit else {}
        columns["probability"] = [each / self._total for each in ways]
        index = pandas.Index(list(self), name=self._name, tupleize_cols=False)
        return pandas.DataFrame(columns, index=index)

    def to_scipy(self) -> Any:
        """The same distribution as a `scipy.stats.rv_discrete`, in floats."""
        self._require_finite_numbers()
        values = [int(x) if x == int(x) else float(x) for x in self]
        chances = [ways / self._total for ways in self._counts.values()]
        return require("scipy.stats").rv_discrete(values=(values, chances))

    def plot(
        self,
        ax: Any = None,
        *,
        normal: bool | None = None,
        against: Any = None,
        title: str | None = None,
    ) -> Any:
        """A bar chart, on `ax` or on new matplotlib axes, which it returns.

        normal: whether to add the normal curve with the same mean and standard deviation.
        against: a SciPy law to add, like `scipy.stats.poisson(2)`, or another distribution.
        """
        has_curve = self._is_of_copies and against is None if normal is None else normal
        mean, std = (float(self.mean), self.std) if has_curve else (0, 0)
        if against is not None:
            self._require_finite_numbers()
        caption = self._caption if title is None else str(title)
        ax = bar_chart(self._counts, self._label, ax, caption, labelled=not std)
        if std:
            normal_curve(ax, list(map(as_written, self)), mean, std)
        if against is not None:
            law = against.to_scipy() if isinstance(against, Distribution) else against
            law_over_bars(ax, list(map(as_written, self)), law)
        return ax

    # What it supplies as an experiment

    @property
    def _description(self) -> str:
        caption = self._caption.removeprefix("Exact: ") or "one value at random"
        return caption[0].lower() + caption[1:]

    @property
    def _size(self) -> int:
        return len(self)

    @property
    def _own_name(self) -> tuple[str, str]:
        return self._name, self._label

    @property
    def _counted_in(self) -> str:
        return self._unit

    @property
    def _parts(self) -> dict[str, int | None]:
        """The statistics that it is of, each with its place in a value, if that is a tuple."""
        return {self._name: None}

    def _asked(self, form: Form) -> Form:
        """A built-in question reads the value only if that is all that it could mean."""
        parts = self._parts

        def replacement(part: Form) -> Form | None:
            texts = {part.text, part.asked.typed if part.asked else ""}.intersection(parts)
            if texts and all(leaf.asked for leaf, _ in part.leaves()):
                place = parts[text := texts.pop()]
                return Form(
                    text,
                    lambda outcome: outcome.value if place is None else outcome.value[place],
                    asked=Asked("outcome", words=self._label_of(place)),
                    may_be_unsettled=part.may_be_unsettled,
                )
            if part.asked and self._source:
                raise EventError(
                    f"This distribution holds only {self._name}, so it cannot tell {part.text}. Ask"
                    " the experiment that it came from, or give a function of the value, like"
                    " lambda x: x >= 2."
                )
            return leaf_of_values(part, "value", _values_in) if part.asked else None

        return rebuilt(form, replacement)

    def _label_of(self, place: int | None) -> str:
        return self._label

    def _every_outcome(self) -> Iterator[tuple[Outcome, int]]:
        return ((Outcome(value, (value,)), ways) for value, ways in self._counts.items() if ways)

    def _random_outcome(self, below: Below) -> Outcome:
        values, reached = self._running_totals
        value = values[weighted_place(reached, below)]
        return Outcome(value, (value,))

    @cached_property
    def _running_totals(self) -> tuple[list[Any], list[int]]:
        return list(self._counts), list(accumulate(self._counts.values()))

    # Its words and its values

    def _worded(self, label: str, caption: str) -> Self:
        self._words = label, caption
        return self

    @property
    def _of_name(self) -> str:
        return "" if self._name == "value" else f" of {self._name}"

    @property
    def _label(self) -> str:
        return self._words[0] if self._words else self._name

    @property
    def _caption(self) -> str:
        return self._words[1] if self._words else self._source

    def _key(self, value: Any) -> Any:
        """The value as this distribution has it, if that is in another rounding or spelling."""
        value = tidied(value)
        if value in self._counts or not isinstance(value, Real | str | tuple):
            return value
        if _is_exact(value) and self._has_exact_values:
            return value
        return next((key for key in self._counts if are_same(key, value)), value)

    @cached_property
    def _has_exact_values(self) -> bool:
        return all(map(_is_exact, self))

    def _moment(self, power: int) -> Fraction:
        self._require_finite_numbers()
        terms = (
            (value if isinstance(value, int) else as_written(value)) ** power * ways
            for value, ways in self._counts.items()
        )
        return Fraction(sum(terms), self._total)

    def _of_copies(self, n: SupportsIndex, what: str) -> Distribution:
        copies = whole_number(n, "The number of copies", 1, MAX_COPIES)
        self._require_finite_numbers()
        exact = {as_written(value): ways for value, ways in self._counts.items() if ways}
        scale, shared = lcm(*(value.denominator for value in exact)), gcd(*exact.values())
        weights = {int(value * scale): ways // shared for value, ways in exact.items()}
        if most_sums(weights, copies) * (steps_for_each_sum(weights, copies) + 5) > _MAX_STEPS:
            raise AlpineError(
                f"The exact {what} of {copies:,} copies would take too long. Take fewer copies, or"
                " use the normal curve, which is close for so many."
            )
        scale *= copies if what == "mean" else 1
        sums = {
            total // scale if total % scale == 0 else Exact(total, scale): ways
            for total, ways in sum_of_copies(weights, copies).items()
        }
        source = f"The {what} of {copies:,} independent copies of {self._name}"
        result = Distribution(sums, what, source, unit="")
        result._is_of_copies = True
        return result._worded(what, source.removesuffix(self._name) + self._label)

    def _require_numbers(self) -> None:
        if not are_numbers(self):
            raise AlpineError(
                f"The values{self._of_name} are not all numbers, so it has no mean, variance or"
                " cdf. Ask for the distribution of one statistic that gives a number."
            )

    def _require_finite_numbers(self) -> None:
        self._require_numbers()
        if inf in self._counts or -inf in self._counts:
            raise AlpineError(
                f"Sometimes the card or value never comes, so {self._name} has no mean or variance."
                " Keep to the draws where it comes, with given= and a draws_until that is at most"
                " the draw's count. Without replacement, you can also draw the whole deck. For a"
                " wait with no limit, use Chain."
            )

    def _summary_lines(self) -> list[str]:
        try:
            mean, variance, std = self.mean, self.variance, self.std
        except AlpineError:
            return []
        return [f"mean {mean:.5g}, variance {variance:.5g}, standard deviation {std:.5g}"]

    def _sheet(self) -> Sheet:
        return self._sheet_of([self._name], self._source)

    def _sheet_of(self, names: list[str], title: str) -> Sheet:
        unit = self._unit if self._source or not self._unit else "ways"
        return sheet_of_chances(self._counts, names[0], title, unit, self._summary_lines())

    def _sheet_in_words(self) -> Sheet:
        return self._sheet_of([self._label], self._caption)

    def _as_picture(self) -> Picture:
        if not lie_on_a_line(list(self)):
            return self._sheet_in_words().picture()
        shares = {x: ways / self._total for x, ways in likely_values(self._counts, 20).items()}
        chart = chart_picture(histogram(shares, {}, self._label), 560, 230)
        return chart.on_paper(self._caption, self._summary_lines())

    def _repr_html_(self) -> str:
        table = self._sheet_in_words()
        if not lie_on_a_line(list(self)):
            return table.html()
        summary = '<summary style="cursor:pointer;display:list-item">Show the table</summary>'
        return f"{self._as_picture().html()}<details>{summary}{table.html()}</details>"


def _values_in(outcome: Outcome) -> Any:
    return outcome.value if isinstance(outcome.value, tuple) else outcome.stages


def _sort_of(value: object) -> object:
    return next((sort for sort in (tuple, Real, str) if isinstance(value, sort)), type(value))


def _is_exact(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_exact, value))
    return isinstance(value, int | Fraction) or (type(value) is float and value == inf)
