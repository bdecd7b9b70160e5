"""A distribution as a table and as a bar chart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, gcd, inf, isfinite, lcm
from numbers import Real
from statistics import NormalDist
from typing import Any

from ..errors import AlpineError
from ..pictures import charts
from ..pictures.sheets import MAX_ROWS, Cell, Sheet
from ..support.checks import quoted
from .numbers import Probability, is_readable, percent, short_percent

Counts = Mapping[Any, int]

_TAIL = 1e-5
_LABELLED_BARS = 12
_SEPARATE_BARS = 90  # More than this would be thinner than the gaps between them.


def in_order(values: Iterable[Any]) -> list[Any]:
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=repr)


def are_numbers(values: Iterable[Any]) -> bool:
    return all(isinstance(value, Real) for value in values)


def lie_on_a_line(values: Sequence[Any]) -> bool:
    """Whether an axis can show them to scale."""
    return bool(values) and are_numbers(values) and not isinstance(values[0], bool)


def value_label(value: Any) -> str:
    if isinstance(value, tuple) and len(value) > 1 and str(value).startswith("("):
        return f"({', '.join(map(value_label, value))})"
    if isinstance(value, float):
        return "never" if value == inf else str(float(f"{value:.12g}"))
    return str(value)


def likely_values(counts: Counts, room: int) -> Counts:
    """All of them if there is room, and otherwise those outside the far tails."""
    if len(counts) <= room or not are_numbers(counts):
        return counts
    total = sum(counts.values())
    # In floats, since reducing thousands of long fractions takes a minute.
    shares = [ways / total for ways in counts.values()]
    return {
        value: counts[value]
        for value, share, reached in zip(counts, shares, accumulate(shares), strict=True)
        if reached > _TAIL and reached - share < 1 - _TAIL
    }


def _chances_to_show(counts: Counts, room: int) -> dict[Any, Probability]:
    total = sum(counts.values())
    return {value: Probability(ways, total) for value, ways in likely_values(counts, room).items()}


def sheet_of_chances(counts: Counts, name: str, title: str, unit: str, notes: list[str]) -> Sheet:
    shown = _chances_to_show(counts, MAX_ROWS)
    if len(shown) < len(counts):
        notes = [f"{len(counts) - len(shown):,} very rare values are in to_frame().", *notes]
    most = max(shown.values())
    has_counts = bool(unit) and is_readable(most.total)
    rows: list[list[Cell | str]] = [
        [
            value_label(value),
            *([f"{chance.favourable:,}"] if has_counts else []),
            Cell(percent(chance), bar=chance.favourable / most.favourable),
        ]
        for value, chance in shown.items()
    ]
    header = [name, *([f"{unit} of {most.total:,}"] if has_counts else []), "probability"]
    return Sheet(title, header, rows, notes)


def bar_axes(
    values: Sequence[Any], name: str, ax: Any, title: str
) -> tuple[Any, list[float], float]:
    """Labelled axes, the place of each value on them, and the width of a bar."""
    ax = charts.chart(ax, title, name, "probability")
    charts.in_percent(ax.yaxis)
    ax.margins(y=0.1)
    if not lie_on_a_line(values) or values[0] == inf:
        labels = list(map(value_label, values))
        tilt = {"rotation": 45, "ha": "right"} if len("".join(labels)) > 60 else {}
        ax.set_xticks(range(len(values)), labels, parse_math=False, **tilt)
        return ax, list(range(len(values))), 0.8
    places = [float(value) for value in values if value != inf]
    if all(place.is_integer() for place in places):
        charts.whole_ticks(ax.xaxis)
    gap = min(map(float.__sub__, places[1:], places), default=1.0)
    if values[-1] == inf:  # It stands apart, after the last number.
        ticks = ax.xaxis.get_major_locator().tick_values(places[0], places[-1] + gap / 2)
        ticks = [tick for tick in ticks if places[0] <= tick <= places[-1]]
        places.append(places[-1] + max(1.5 * gap, (places[-1] - places[0]) / 9))
        ax.set_xticks([*ticks, places[-1]], [*(f"{tick:g}" for tick in ticks), "never"])
    return ax, places, gap * (0.8 if len(places) <= _SEPARATE_BARS else 1)


def bar_chart(counts: Counts, name: str, ax: Any, title: str, *, labelled: bool) -> Any:
    shown = _chances_to_show(counts, _SEPARATE_BARS)
    ax, places, width = bar_axes(list(shown), name, ax, title)
    heights = [float(chance) for chance in shown.values()]
    bars = ax.bar(places, heights, width, color=charts.BLUE)
    if labelled and len(shown) <= _LABELLED_BARS:
        labels = [short_percent(chance, 1) for chance in shown.values()]
        ax.bar_label(bars, labels, padding=2, fontsize=8, color=charts.ink_of(ax))
    return ax


def normal_curve(ax: Any, values: Sequence[Fraction], mean: float, std: float) -> None:
    places = [mean + std * step / 25 for step in range(-100, 101)]
    _curve(ax, values, places, NormalDist(mean, std).pdf, "normal curve", charts.ORANGE)
    if len(values) > _LABELLED_BARS:
        ax.set_xlim(places[0] - std / 2, places[-1] + std / 2)


def law_over_bars(ax: Any, values: Sequence[Fraction], law: Any) -> None:
    """Points for one of SciPy's discrete laws, or a curve for a continuous one."""
    try:
        if not hasattr(law, "xk"):  # SciPy cannot work with a mean that is an exact fraction.
            law = law.dist(*map(float, law.args), **{k: float(v) for k, v in law.kwds.items()})
        low, high = (float(law.ppf(share)) for share in (0.001, 0.999))
    except (AttributeError, TypeError):
        low = high = inf
    if hasattr(law, "dist") and not isfinite(high - low):
        raise AlpineError(f"SciPy has no law {_name_of(law)}. Check its numbers, and their order.")
    if not isfinite(high - low):
        raise AlpineError(
            "against takes one of SciPy's laws with its numbers, like scipy.stats.poisson(2) or"
            f" scipy.stats.norm(50, 5), not {quoted(law)}."
        )
    left, right = ax.get_xlim()
    left, right = min(left, low), max(right, high)
    label, colour = _name_of(law), charts.GREEN if ax.lines else charts.ORANGE
    if hasattr(law, "pmf"):
        whole = range(ceil(left), floor(right) + 1)
        points = list(getattr(law, "xk", whole[:: len(whole) // 300 + 1]))
        points = [point for point in points if law.pmf(point)]
        size = 5 if len(points) < 40 else 2.5
        ax.plot(points, law.pmf(points), "o", markersize=size, color=colour, label=label)
        charts.legend(ax, loc="upper right")
    else:
        places = [left + (right - left) * step / 200 for step in range(201)]
        _curve(ax, values, places, law.pdf, label, colour)
    for figure in list(ax.texts):  # They would lie on the law.
        figure.remove()


def _name_of(law: Any) -> str:
    if not hasattr(law, "dist"):
        return "the other distribution"
    named = [f"{name}={number:.4g}" for name, number in law.kwds.items()]
    return f"{law.dist.name}({', '.join([*(f'{n:.4g}' for n in law.args), *named])})"


def _curve(
    ax: Any,
    values: Sequence[Fraction],
    places: list[float],
    density: Callable[[float], float],
    label: str,
    colour: str,
) -> None:
    """Its height is the density times the spacing of the values, to match the bars."""
    steps = [value - values[0] for value in values]
    spacing = gcd(*(s.numerator for s in steps)) / lcm(*(s.denominator for s in steps)) or 1
    ax.plot(places, [spacing * density(place) for place in places], color=colour, label=label)
    charts.legend(ax, loc="upper right")
