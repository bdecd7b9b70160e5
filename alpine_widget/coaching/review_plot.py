"""The plot of a review."""

from collections.abc import Sequence
from typing import Any

from ..model.explanations import typed
from ..pictures import charts
from .chances import Certainty
from .decisions import ReviewedMove

_MAX_LABELS = 4
_RED = "#b3202a"


def plot_review(rows: Sequence[ReviewedMove], ax: Any) -> Any:
    """Move n runs from n - 1/2 to n + 1/2: first its decision, then its draw."""
    chances = [rows[0].before, *(chance for row in rows for chance in (row.decided, row.after))]
    title = "Chance of winning, if strategies.scout plays on (simulated)"
    if all(isinstance(chance, Certainty) for chance in chances):
        title = "Chance of winning with best play (exact)"
    ax = charts.chart(ax, title, "move", "chance of winning", size=(7.6, 4))
    places = [(step + 1) / 2 for step in range(len(chances))]
    lows, highs = [chance.low for chance in chances], [chance.high for chance in chances]
    ax.fill_between(places, lows, highs, color=charts.GREY, alpha=0.15, lw=0, label="95% interval")
    ax.plot(places, [chance.value for chance in chances], color=charts.GREY, lw=1, clip_on=False)
    for first, (label, colour) in enumerate([("decision", charts.ORANGE), ("draw", charts.BLUE)]):
        for step in range(first, len(chances) - 1, 2):
            ends = [chance.value for chance in chances[step : step + 2]]
            if ends[0] != ends[1]:
                style = {"color": colour, "lw": 2.6, "solid_capstyle": "round", "clip_on": False}
                ax.plot(places[step : step + 2], ends, **style)
        ax.plot([], [], color=colour, lw=2.6, label=label)
    _mark_mistakes(ax, [row for row in rows if row.mistake])

    floor = max(min(min(lows) - 0.03, 0.8), 0)
    ax.set(xlim=(0.4, len(rows) + 0.6), ylim=(floor, 1 + (1 - floor) / 50))
    charts.in_percent(ax.yaxis)
    charts.whole_ticks(ax.xaxis)
    ax.legend(frameon=False, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.16), fontsize=9)
    return ax


def _mark_mistakes(ax: Any, mistakes: list[ReviewedMove]) -> None:
    """The worst are named in the legend, where their words cannot run into the line."""
    worst = sorted(mistakes, key=lambda row: -float(row.loss or 0))[:_MAX_LABELS]
    for row in mistakes:
        place = row.turn + 1, row.decided.value
        named = row in worst and row.better is not None
        label = (
            f"move {row.turn + 1}: {typed(row.better or row.move)} was better" if named else None
        )
        ax.plot(*place, "X", color=_RED, ms=9, mec="white", zorder=3, clip_on=False, label=label)
