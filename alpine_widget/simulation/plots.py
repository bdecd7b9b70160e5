"""The plots of a simulation. `won` has a byte for each game: 1 or 0."""

from collections import Counter
from typing import Any, SupportsIndex

from ..pictures import charts
from ..stats.estimate import Estimate, ValueWithInterval, interval_name
from ..stats.numbers import percent, share_of_one
from ..support.checks import whole_number
from ..support.extras import require
from ..support.wording import numbered

_POINTS = 400
_MAX_BATCHES = 1_000


def running_win_rate(
    ax: Any, won: bytearray, level: float, reference: float | None, title: str
) -> Any:
    reference = None if reference is None else _checked(reference)
    ends = sorted({round(len(won) ** (step / _POINTS)) for step in range(_POINTS + 1)})
    wins, rates = 0, []
    for start, end in zip([0, *ends], ends, strict=False):
        wins += won.count(1, start, end)
        rates.append(Estimate(wins, end, level))
    ax = charts.chart(ax, title, "games played", "win rate")
    band = [rate.low for rate in rates], [rate.high for rate in rates]
    ax.fill_between(ends, *band, color=charts.PALE_BLUE, lw=0, label=interval_name(level))
    values = [rate.value for rate in rates]
    ax.plot(ends, values, color=charts.BLUE, label=f"so far, ending at {percent(values[-1])}")
    if reference is not None:
        _reference_line(ax, reference, "reference")
    ax.set_xscale("log")
    # Seven digits would run into the label before them.
    ax.xaxis.set_major_formatter(lambda x, _: f"{x:,.0f}".replace(",000,000", "M"))
    ax.xaxis.set_minor_formatter("")
    ax.set_xlim(1, max(len(won), 10))
    # For rare wins or rare losses, the first games' wide band would flatten all the rest.
    low = min(max(min(band[0]), 1 - 5 * (1 - rates[-1].low)), 1 if reference is None else reference)
    high = max(min(max(band[1]), 5 * rates[-1].high), reference or 0)
    ax.set_ylim(low - 0.03 * (high - low), high + 0.03 * (high - low))
    charts.in_percent(ax.yaxis)
    charts.legend(ax, loc="upper right" if values[-1] < 0.6 else "lower right")
    return ax


def repeated_intervals(
    ax: Any, won: bytearray, level: float, reference: float | None, batches: SupportsIndex | None
) -> Any:
    usual = min(max(len(won) // 20, 1), 100)
    most = min(len(won), _MAX_BATCHES)
    count = usual if batches is None else whole_number(batches, "batches", 1, most)
    target = won.count(1) / len(won) if reference is None else _checked(reference)
    size = len(won) // count
    rates = {
        batch: Estimate(won.count(1, (batch - 1) * size, batch * size), size, level)
        for batch in range(1, count + 1)
    }
    misses = sum(target not in rate for rate in rates.values())
    title = f"{misses} of {count} intervals miss, at {100 * level:.7g}%"
    ax = charts.chart(ax, title, f"batch of {numbered(size, 'game')}", "win rate")
    for covers, colour, label in (True, charts.BLUE, "covers"), (False, charts.ORANGE, "misses"):
        chosen = {batch: rate for batch, rate in rates.items() if (target in rate) == covers}
        lows, highs = [r.low for r in chosen.values()], [r.high for r in chosen.values()]
        ax.vlines(list(chosen), lows, highs, colour, lw=1 if covers else 1.8, label=label)
        ax.plot(list(chosen), [r.value for r in chosen.values()], ".", color=colour, markersize=4)
    _reference_line(ax, target, "all games" if reference is None else "reference")
    charts.in_percent(ax.yaxis)
    charts.whole_ticks(ax.xaxis)
    _leave_room_for_legend(ax, *ax.get_ylim())
    charts.legend(ax, ncols=3, loc="upper center", fontsize=9, borderaxespad=0)
    return ax


def by_outcome(ax: Any, won: bytearray, values: bytearray, name: str) -> Any:
    ax = charts.chart(ax, f"{name.capitalize()} in a game", name, "share of games")
    numpy = require("numpy")
    wins, numbers = numpy.frombuffer(won, bool), numpy.frombuffer(values, numpy.uint8)
    below: Counter[int] = Counter()
    for games, label, colour in (~wins, "lost", charts.PALE_BLUE), (wins, "won", charts.BLUE):
        found, counts = numpy.unique(numbers[games], return_counts=True)
        shares = dict(zip(found.tolist(), counts / len(won), strict=True))
        if shares:
            bottoms = [below[value] for value in shares]
            ax.bar(list(shares), shares.values(), 0.8, bottoms, color=colour, label=label)
        below.update(shares)
    charts.in_percent(ax.yaxis)
    charts.whole_ticks(ax.xaxis)
    ax.set_xlim(min(below) - 1 if name == "turns" else -0.6, max(below) + 0.6)
    _leave_room_for_legend(ax, 0, max(below.values()))
    charts.legend(ax, ncols=2, loc="upper right", borderaxespad=0)
    return ax


def _leave_room_for_legend(ax: Any, low: float, high: float) -> None:
    top = high + 0.15 * (high - low)
    ax.set_ylim(low, top)
    ax.set_yticks([tick for tick in ax.get_yticks() if max(low, 0) <= tick <= min(top, 1.001)])


def _checked(reference: Any) -> float:
    value = reference.value if isinstance(reference, ValueWithInterval) else reference
    return share_of_one(value, "reference", "0.29")


def _reference_line(ax: Any, value: float, name: str) -> None:
    ax.axhline(value, color=charts.ink_of(ax), ls="--", lw=1, label=f"{name}: {percent(value)}")
