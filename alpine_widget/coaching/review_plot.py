"""The plots of a review."""

from collections.abc import Sequence
from typing import Any

from ..model.explanations import typed
from ..pictures import charts
from .chances import spare_of
from .decisions import ReviewedMove
from .review_words import chances_through, common_basis

_MAX_LABELS = 4
_RED = "#dc3f45"


def plot_both(rows: Sequence[ReviewedMove], ax: Any) -> None:
    """One above the other, in place of these axes."""
    figure = ax.figure
    ax.remove()
    top, bottom = figure.subplots(2, sharex=True)
    plot_review(rows, top, cards=False).set_xlabel("")
    top.get_legend().remove()
    plot_review(rows, bottom, cards=True)


def plot_review(rows: Sequence[ReviewedMove], ax: Any, cards: bool) -> Any:
    """Move n runs from n - 1/2 to n + 1/2: first its decision, then its draw."""
    values = [spare_of(chance) if cards else chance.value for chance in chances_through(rows)]
    title = f"Chance of winning with good play ({common_basis(rows)})"
    if cards:
        title = "Expected cards to spare, with a loss counted as 0"
    ax = charts.chart(ax, title, "move", "cards" if cards else "chance", size=(7.6, 4))
    places = [(step + 1) / 2 for step in range(len(values))]
    ax.plot(places, values, color=charts.GREY, lw=1, clip_on=False)
    for first, (label, colour) in enumerate([("choice", charts.ORANGE), ("luck", charts.BLUE)]):
        for step in range(first, len(values) - 1, 2):
            if values[step] != values[step + 1]:
                style = {"color": colour, "lw": 2.6, "solid_capstyle": "round", "clip_on": False}
                ax.plot(places[step : step + 2], values[step : step + 2], **style)
        ax.plot([], [], color=colour, lw=2.6, label=label)
    _mark_mistakes(ax, [row for row in rows if row.mistake], values)

    ax.set_xlim(0.4, len(rows) + 0.6)
    charts.whole_ticks(ax.xaxis)
    if cards:
        ax.set_ylim(0, 1.05 * max(*values, 1))
    else:
        floor = max(min(min(values) - 0.03, 0.8), 0)
        ax.set_ylim(floor, 1 + (1 - floor) / 50)
        charts.in_percent(ax.yaxis)
    charts.legend(ax, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.24), fontsize=9)
    return ax


def _mark_mistakes(ax: Any, mistakes: list[ReviewedMove], values: list[float]) -> None:
    """The worst are named in the legend, where their words cannot run into the line."""
    worst = sorted(mistakes, key=lambda row: row.decision)[:_MAX_LABELS]
    for row in mistakes:
        place, label = (row.turn + 1, values[2 * row.turn + 1]), None
        if row.better and row in worst:
            label = f"move {row.turn + 1}: {typed(row.better)} was better"
        ax.plot(*place, "X", color=_RED, ms=9, mec="white", zorder=3, clip_on=False, label=label)
