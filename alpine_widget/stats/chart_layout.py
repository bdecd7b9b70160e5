"""A histogram and a running share, with every place as a share of the chart's width or height."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil, floor, inf, log10
from typing import Any

from ..pictures.plain_charts import AxisTick, LiveBar, LiveChart
from ..support.wording import shortened
from .distribution_views import in_order, lie_on_a_line, value_label
from .estimate import Estimate, interval_name
from .numbers import short_percent, trimmed_percent

_MOST_BARS = 60
_MOST_NAMED = 16  # Values that are not numbers, each of which needs its label.
_MOST_LABELS = 16
_AXIS_LETTERS = 90
_VISIBLE = 0.0005  # A value that has not come up gets a bar only if its chance is this or more.


def running_share(shares: list[Estimate], exact: float | None, axis: str) -> LiveChart:
    """The trials run along a logarithmic axis, so that the first wild swings stay in view."""
    last = shares[-1] if shares else None
    decades = max(ceil(log10(last.trials)), 2) if last else 2
    # For a rare event, the first trials' wide band would flatten all the rest.
    top, ticks = _upright_axis(min(max(3 * last.high if last else 1, 1.5 * (exact or 0)), 1))

    def height(share: float) -> float:
        return round(share / top, 4)

    return {
        "across": [
            {"at": power / decades, "label": f"{10**power:,}"} for power in range(decades + 1)
        ],
        "up": ticks,
        "axis": axis,
        "key": f"share so far, with its {interval_name(last.level)}" if last else "",
        "bars": [],
        "line": [
            (round(log10(e.trials) / decades, 4), height(e.value), height(e.low), height(e.high))
            for e in shares
        ],
        "exact": None if exact is None else height(exact),
    }


def histogram(
    shares: Mapping[Any, float], chances: Mapping[Any, float], axis: str, key: str = ""
) -> LiveChart:
    """The bars are the shares, and a line across each is its exact chance, if those are given."""
    values = in_order({*shares, *(v for v, chance in chances.items() if chance >= _VISIBLE)})
    columns = _columns(values, [*shares, *chances])
    seen, expected = _by_column(shares, columns), _by_column(chances, columns)
    labels = list(dict.fromkeys(columns.values()))
    top, ticks = _upright_axis(min(1.12 * max([*seen.values(), *expected.values()], default=1), 1))
    bars: list[LiveBar] = [
        {
            "label": label,
            "figure": short_percent(seen[label], 1) if seen[label] else "",
            "height": round(seen[label] / top, 4),
            "exact": round(expected[label] / top, 4) if chances else None,
            "exactFigure": short_percent(expected[label], 1) if chances else "",
        }
        for label in labels
    ]
    return {
        "across": _labels_under(labels),
        "up": ticks,
        "axis": axis,
        "key": key,
        "bars": bars,
        "line": [],
        "exact": None,
    }


def _columns(shown: list[Any], every: list[Any]) -> dict[Any, str]:
    """The label of each value's bar, from left to right. One bar may hold several values."""
    finite = [value for value in shown if value != inf]
    if not lie_on_a_line(finite):
        named = {value: value_label(value) for value in shown[:_MOST_NAMED]}
        others = [value for value in every if value not in named]
        return named | dict.fromkeys(others if len(shown) > _MOST_NAMED else (), "other")
    never = {inf: value_label(inf)} if inf in shown else {}
    low, high = finite[0], finite[-1]
    are_whole = all(value == int(value) for value in finite)
    if are_whole and high - low < _MOST_BARS:  # With the gaps.
        return {value: str(value) for value in range(int(low), int(high) + 1)} | never
    if len(finite) <= _MOST_LABELS:
        are_short = all(len(str(float(value))) < 7 for value in finite)
        return {v: f"{float(v):g}" if are_short else _short(v) for v in finite} | never
    width = _round_step(float(high - low) / _MOST_BARS * 1.5)
    starts = range(floor(low / width), floor(high / width) + 1)
    # The empty bars have stand-ins, which no value equals.
    columns: dict[Any, str] = {(start,): f"{start * width:.10g}" for start in starts}
    for value in every:
        if value != inf and (start := floor(value / width + 1e-9)) in starts:
            columns[value] = columns[start,]
    return columns | never


def _short(value: Any) -> str:
    return min(value_label(value), f"{float(value):.5g}", key=len)


def _by_column(weights: Mapping[Any, float], columns: Mapping[Any, str]) -> dict[str, float]:
    totals = dict.fromkeys(columns.values(), 0.0)
    for value, weight in weights.items():
        if value in columns:
            totals[columns[value]] += weight
    return totals


def _labels_under(labels: list[str]) -> list[AxisTick]:
    every = ceil(len(labels) / (_MOST_LABELS if max(map(len, labels), default=0) < 5 else 10))
    if not all(label[-1:].isdigit() for label in labels[:-1]):  # A name cannot be left out.
        every = 1
    places = list(range(len(labels)))
    if every > 1:  # Round numbers where there are such.
        every = int(_round_step(every))
        first = next((p % every for p in places if labels[p].endswith("0")), 0)
        places = places[first::every]
        if labels[-1] == value_label(inf):
            places = [p for p in places if p < len(labels) - every] + [len(labels) - 1]
    room = max(_AXIS_LETTERS // max(len(places), 1), 7)
    return [{"at": (p + 0.5) / len(labels), "label": shortened(labels[p], room)} for p in places]


def _upright_axis(highest: float) -> tuple[float, list[AxisTick]]:
    step = 0.25 if highest > 0.8 else _round_step(highest / 5)
    count = ceil(highest / step - 1e-9)
    return count * step, [
        {"at": line / count, "label": trimmed_percent(line * step, 4)} for line in range(count + 1)
    ]


def round_numbers(low: float, high: float, steps: int, least_step: float = 0) -> list[float]:
    """Evenly spaced, from `low` or just below it to `high` or just above it."""
    step = max(_round_step((high - low) / steps), least_step)
    return [n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def _round_step(least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least * (1 - 1e-9))
