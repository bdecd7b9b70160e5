"""`Trials`: the single results of a simulation."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from ..support.extras import require
from ..support.wording import numbered

_SHOWN = 20
_LARGEST_SUM = 2**40  # Of a column of 64-bit integers, which leaves room to multiply by a cube.


class Trials(Sequence[Any]):
    """The result of each trial of a simulation, in the order of the trials.

    >>> from alpine_widget import Draw, total_value
    >>> trials = Draw(count=2).simulate(total_value, trials=5, seed=1).trials
    >>> list(trials) == [total_value(hand) for hand in Draw(count=2).sample(5, seed=1)]
    True
    """

    def __init__(self, results: Iterable[Any], names: Sequence[str]) -> None:
        # Each trial is a place in a list of the different results, so that millions fit.
        places: dict[Any, int] = defaultdict(count().__next__)
        self._places = array("I", map(places.__getitem__, results))
        self._results, self._names = list(places), list(names)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Trials(map(self._results.__getitem__, self._places[index]), self._names)
        return self._results[self._places[index]]

    def __iter__(self) -> Iterator[Any]:
        return map(self._results.__getitem__, self._places)

    def to_numpy(self) -> Any:
        """A NumPy array. With several statistics, it has a column for each."""
        frame = [self._column(place) for place in range(len(self._names))]
        if len(frame) == 1:
            return frame[0]
        has_numbers_only = all(column.dtype.kind in "bif" for column in frame)
        columns = [column if has_numbers_only else column.astype(object) for column in frame]
        return require("numpy").column_stack(columns)

    def to_frame(self) -> Any:
        """A pandas table with a row for each trial, and a column for each statistic."""
        pandas = require("pandas")
        frame = pandas.DataFrame({place: self._column(place) for place in range(len(self._names))})
        return frame.set_axis(self._names, axis="columns").rename_axis("trial")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return require("numpy").asarray(self.to_numpy(), dtype)

    def _counts(self) -> dict[Any, int]:
        return {self._results[place]: times for place, times in Counter(self._places).items()}

    def _column(self, place: int) -> Any:
        numpy = require("numpy")
        values = self._results if len(self._names) == 1 else [row[place] for row in self._results]
        if all(isinstance(value, int | float | Fraction) for value in values):
            numbers = [float(v) if isinstance(v, Fraction) else v for v in values]
            different = array_of(numbers, len(self))
        else:
            different = numpy.fromiter(values, object)
        return different[numpy.asarray(self._places)]

    def __repr__(self) -> str:
        first = ", ".join([*map(str, self[:_SHOWN]), *(["…"] if len(self) > _SHOWN else [])])
        return f"{numbered(len(self), 'trial')} of {', '.join(self._names)}: {first}"


def array_of(numbers: list[Any], rows: int) -> Any:
    """Whole numbers take 64 bits everywhere, or stay Python's own if their sum could overflow."""
    numpy = require("numpy")
    if not all(isinstance(each, int) and not isinstance(each, bool) for each in numbers):
        return numpy.array(numbers)
    fits = rows * max(map(abs, numbers), default=0) < _LARGEST_SUM
    return numpy.array(numbers, "int64" if fits else object)
