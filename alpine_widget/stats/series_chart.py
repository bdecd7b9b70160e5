"""`chart`: reads series of values, and chooses their axes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from itertools import pairwise
from math import log10
from typing import Any, SupportsFloat

from ..errors import AlpineError
from ..pictures.cards import Picture
from ..pictures.plain_charts import AxisTick
from ..pictures.series import INKS, Series, series_picture
from ..support.checks import quoted
from .chart_layout import round_numbers
from .distribution_views import likely_values, value_label
from .estimate import Estimate, ValueWithInterval
from .intervals import Difference
from .numbers import Probability

_STYLES = "line", "bars", "dots"
_MOST_LABELS = 26
_MOST_SPOKEN = 12

_Points = list[tuple[Any, Any]]


class Chart:
    """What `chart` returns. A notebook shows its picture, and a terminal its description.

    >>> chart([3, 1], x="turn", y="cards")
    Chart of cards by turn. 3 at 1; 1 at 2.
    """

    def __init__(self, picture: Picture) -> None:
        self._picture = picture

    def __repr__(self) -> str:
        return self._picture.description

    def _as_picture(self) -> Picture:
        return self._picture

    def _repr_html_(self) -> str:
        return self._picture.html()


def chart(
    series: Mapping[Any, Any] | Iterable[Any],
    *,
    x: str = "",
    y: str = "",
    title: str = "",
    style: str | Mapping[Any, str] | None = None,
    level: SupportsFloat | Mapping[str, SupportsFloat] | None = None,
    log_x: bool = False,
    y_range: tuple[float, float] | None = None,
) -> Chart:
    """A picture of one series, or of a dictionary of named series. It needs no matplotlib.

    series: each is a distribution, a dictionary from x to y, a list of (x, y) pairs, or a list of
        values for x = 1, 2, 3 and so on. An x may be a word. A y may be an estimate, which is
        drawn with its interval, or None, which leaves a gap.
    x, y: the labels of the axes.
    style: "line", "bars" or "dots", or a dictionary that gives some series their own. Unless you
        say, estimates are dots and all else is a line.
    level: the height of a dashed line, or a dictionary from names to heights.
    log_x: whether each step across multiplies x by ten.
    y_range: the lowest and the highest y to show.

    >>> chart({"fair": {0: 0.5, 1: 0.5}, "bent": {0: 0.2, 1: 0.8}}, x="heads", y="chance")
    Chart of chance by heads. fair: 0.5 at 0; 0.5 at 1. bent: 0.2 at 0; 0.8 at 1.
    """
    given = _by_name(series)
    if len(given) > len(INKS):
        raise AlpineError(f"A chart has colours for {len(INKS)} series. Make several charts.")
    data = {name: _points(each, name) for name, each in given.items()}
    styles = _styles(style, data)
    levels = level if isinstance(level, Mapping) else {} if level is None else {"": level}
    marked = [(str(name), _number(height, "level")) for name, height in levels.items()]
    values = [value for points in data.values() for _, value in points if value is not None]
    heights = {name: [_heights(v, at) for at, v in points] for name, points in data.items()}

    show = _format_for(values)
    every = [h for each in heights.values() for point in each for h in point]
    bars = [name for name in data if styles[name] == "bars"]
    low, high = _ends([*every, *(height for _, height in marked), *[0] * len(bars)], y_range)
    places, across, gap, are_words = _across(data, bars, log_x)
    # Series that would hide one another stand side by side.
    abreast = bars or [name for name in data if are_words and styles[name] == "dots"]
    is_crowded = gap * 400 < 3 * len(abreast)
    width = gap * (1 if is_crowded else 0.8 if bars else 0.4) / max(len(abreast), 1)

    def share(height: float) -> float:
        return round((height - low) / (high - low), 9)

    drawn = []
    for name, points in data.items():
        shift = width * (abreast.index(name) - (len(abreast) - 1) / 2) if name in abreast else 0
        pairs = zip(points, heights[name], strict=True)
        shares = [(places[at] + shift, *map(share, each)) for (at, _), each in pairs]
        drawn.append(Series(value_label(name), styles[name], shares))
    up = _ticks((share(n), show(n, 12)) for n in round_numbers(low, high, 6) if 0 <= share(n) <= 1)
    lines = _ticks((share(height), name) for name, height in marked)
    picture = series_picture(drawn, lines, across, up, x=str(x), y=str(y), bar=width, zero=share(0))

    spoken = [str(title), f"Chart of {y or 'y'} by {x or 'x'}"]
    spoken += [_spoken(name, points, show) for name, points in data.items()]
    spoken += [f"Dashed line at {show(h, 4)}{name and ': '}{name}" for name, h in marked]
    description = ". ".join(filter(None, spoken)) + "."
    return Chart(picture.on_paper(str(title), widest=0)._replace(description=description))


def _is_series(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set)


def _counts_of(series: object) -> Mapping[Any, int] | None:
    """If it is a distribution, whose class lies in a layer above."""
    return getattr(series, "_counts", None) if isinstance(series, Mapping) else None


def _by_name(series: Any) -> Mapping[Any, Any]:
    values = series.values() if isinstance(series, Mapping) and not _counts_of(series) else ()
    for each in values:
        if isinstance(each, tuple) and len(each) == 2 and all(map(_is_number, each)):
            raise AlpineError(
                f"{quoted(each)} could be an interval or a series. For an interval, give an"
                " Estimate or an Interval(value, low, high, 0.95). For a series, give a list."
            )
    return series if any(map(_is_series, values)) else {"": series}


def _points(series: Any, name: object) -> _Points:
    what = "The series" if name == "" else f"The series {quoted(name)}"
    if not _is_series(series):
        raise AlpineError(
            f"{what} must be a distribution, a dictionary like {{1: 0.5, 2: 0.25}} or a list of"
            f" numbers, not {quoted(series)}."
        )
    if counts := _counts_of(series):
        total = sum(counts.values())
        points = [(at, _Share(ways / total)) for at, ways in likely_values(counts, 20).items()]
    else:
        items = list(series.items() if hasattr(series, "items") else series)
        are_pairs = all(isinstance(item, tuple | list) and len(item) == 2 for item in items)
        points = [(at, value) for at, value in (items if are_pairs else enumerate(items, 1))]
    if all(value is None for _, value in points):
        raise AlpineError(f"{what} is empty. Give it at least one value, or leave it out.")
    if not all(map(_is_number, (at for at, _ in points))):
        return [(value_label(at), value) for at, value in points]
    return sorted(points, key=lambda point: float(point[0]))


class _Share(float):
    """Shown as a percentage, like a `Probability`, which is slow to make from long counts."""


def _is_number(value: Any) -> bool:
    with suppress(TypeError, ValueError, OverflowError):
        return not isinstance(value, str | bytes | bool) and abs(float(value)) < 1e300
    return False


def _number(value: Any, what: str) -> float:
    if not (_is_number(value) or isinstance(value, bool)):
        raise AlpineError(f"{what} must be a finite number, like 0.5, not {quoted(value)}.")
    return float(value)


def _heights(value: Any, at: Any) -> tuple[float, ...]:
    numbers = [] if value is None else [value]
    if isinstance(value, ValueWithInterval):
        numbers = [value.value, value.low, value.high]
    if all(map(_is_number, numbers)):  # Naming every point would double the time.
        return tuple(map(float, numbers))
    return tuple(_number(each, f"The value at {quoted(at)}") for each in numbers)


def _styles(style: object, data: Mapping[Any, _Points]) -> dict[Any, str]:
    chosen = style if isinstance(style, Mapping) else dict.fromkeys(data if style else (), style)
    for name, each in chosen.items():
        if name not in data:
            raise AlpineError(f"style names {quoted(name)}, but the series are {quoted([*data])}.")
        if each not in _STYLES:
            raise AlpineError(f'style must be "line", "bars" or "dots", not {quoted(each)}.')
    return {
        name: "dots" if any(isinstance(v, ValueWithInterval) for _, v in points) else "line"
        for name, points in data.items()
    } | dict(chosen)


def _format_for(values: list[Any]) -> Callable[[float, int], str]:
    """As the values show themselves: chances in percent, and differences in points."""
    kinds = set(map(type, values))
    unit = "%" if kinds & {_Share, Probability, Estimate} else ""
    scale = 100 if unit or Difference in kinds else 1
    return lambda number, digits: _text(scale * number, digits) + unit


def _text(number: float, digits: int = 12) -> str:
    return f"{float(f'{number:.{digits}g}') + 0.0:,.12g}".replace("-", "−", number < 0)


def _ends(heights: list[float], y_range: Any) -> tuple[float, float]:
    if y_range is not None:
        ends = [_number(end, "An end of y_range") for end in y_range] if _is_series(y_range) else []
        if len(ends) != 2 or not _are_apart(*ends):
            raise AlpineError(f"y_range must rise, like (0, 1), but it is {quoted(y_range)}.")
        return ends[0], ends[1]
    low, high = min(heights), max(heights)
    if not _are_apart(low, high):
        low, high = (min(low, 0), max(high, 0)) if abs(low) > 1e-290 else (0, 1)
    ticks = round_numbers(0 if 0 < low < high / 3 else low, high, 6)
    return ticks[0], ticks[-1]


def _are_apart(low: float, high: float) -> bool:
    return high - low > max(1e-10 * abs(high), 1e-300)


def _across(
    data: Mapping[Any, _Points], bars: list[Any], log_x: bool
) -> tuple[dict[Any, float], list[AxisTick], float, bool]:
    """The place of each x, the ticks, the room for the bars at one x, and whether x is words."""
    every = list(dict.fromkeys(at for points in data.values() for at, _ in points))
    if log_x and (bad := [at for at in every if isinstance(at, str) or at <= 0]):
        raise AlpineError(f"With log_x, each x must be a number above 0, not {quoted(bad[0])}.")
    if any(isinstance(at, str) for at in every):
        labels = list(dict.fromkeys(map(value_label, every)))
        if len(labels) > _MOST_LABELS:
            raise AlpineError(
                f"There is room for {_MOST_LABELS} labels across, not {len(labels):,}. Show fewer,"
                " or make every x a finite number."
            )
        middles = {label: (n + 0.5) / len(labels) for n, label in enumerate(labels)}
        ticks = _ticks((place, label) for label, place in middles.items())
        return {at: middles[value_label(at)] for at in every}, ticks, 1 / len(labels), True
    numbers = {at: log10(at) if log_x else float(at) for at in every}
    low, high = min(numbers.values()), max(numbers.values())
    reach = high - low if _are_apart(low, high) else max(abs(low) / 5, 2)
    barred = sorted({numbers[at] for name in bars for at, _ in data[name]})
    gap = min((b - a for a, b in pairwise(barred) if _are_apart(a, b)), default=reach / 4)
    margin = max(0.6 * gap * bool(bars), reach / 40, (reach - (high - low)) / 2)
    low, span = low - margin, high - low + 2 * margin
    is_whole = log_x or all(number.is_integer() for number in numbers.values())
    for steps in 12, 8, 5, 3:  # As many as there is room for.
        rounds = [
            n for n in round_numbers(low, low + span, steps, is_whole) if 0 <= n - low <= span
        ]
        marks = [(n, _text(10**n if log_x else n)) for n in rounds if not log_x or n < 308]
        if log_x and len(marks) < 2:
            rounds = round_numbers(10**low, 10 ** (low + span), steps // 2)
            marks = [(log10(n), _text(n)) for n in rounds if n and 0 <= log10(n) - low <= span]
        if len(marks) * (max((len(label) for _, label in marks), default=0) + 2) <= 46:
            break
    ticks = _ticks(((n - low) / span, label) for n, label in marks)
    return {at: (n - low) / span for at, n in numbers.items()}, ticks, gap / span, False


def _ticks(pairs: Iterable[tuple[float, str]]) -> list[AxisTick]:
    return [{"at": at, "label": label} for at, label in pairs]


def _spoken(name: object, points: _Points, show: Callable[[float, int], str]) -> str:
    def said(point: tuple[Any, Any]) -> str:
        at, (value, *ends) = point[0], (show(h, 4) for h in _heights(point[1], point[0]))
        interval = f" ({' to '.join(ends)})" if ends else ""
        return f"{value}{interval} at {at if isinstance(at, str) else _text(float(at), 6)}"

    points = [point for point in points if point[1] is not None]
    opening = "" if name == "" else f"{value_label(name)}: "
    if len(points) <= _MOST_SPOKEN:
        return opening + "; ".join(map(said, points))
    least, most = (said(pick(points, key=lambda point: float(point[1]))) for pick in (min, max))
    ends = f"from {said(points[0])} to {said(points[-1])}"
    return f"{opening}{len(points):,} points {ends}; lowest {least}; highest {most}"
