"""The plot of a review. Move n runs from n - 1/2 to n + 1/2: first its choice, then its draw."""

from collections.abc import Sequence
from typing import Any

from ..model.routes import typed
from ..pictures import charts
from ..stats.series_chart import Chart, chart
from .chance import Chance
from .reviewed_move import ReviewedMove

_MAX_LABELS = 4  # Of mistakes.
_VISIBLE = 0.01  # Of the plot's height. A smaller change would look like a dash in a level line.
_RED, _GOLD, _PALE_GREY = "#dc3f45", "#f5c54259", "#7d889424"
_CAUSES = ("what your choice did", charts.ORANGE), ("what luck did", charts.BLUE)


def chances_in(rows: Sequence[ReviewedMove]) -> list[Chance]:
    """At the start, and then after each decision and each draw."""
    return [rows[0].before, *(chance for row in rows for chance in (row.decided, row.after))]


def plain(rows: Sequence[ReviewedMove], title: str, *, cards: bool) -> Chart:
    """The same plot, for where there is no matplotlib."""
    values = [chance.expected_spare if cards else 100 * chance.value for chance in chances_in(rows)]
    points = [((step + 1) / 2, value) for step, value in enumerate(values)]
    # A narrower range of chances would make a trifle look like a fall.
    low, high = (0, max(*values, 1)) if cards else (min(min(values) // 20 * 20, 80), 100)
    least = _VISIBLE * (high - low)
    choices: list[tuple[float, float | None]] = []
    for before, decided in zip(points[::2], points[1::2], strict=False):
        if abs(before[1] - decided[1]) > least:
            choices += [before, decided, (decided[0], None)]
    mistakes = [points[2 * row.turn + 1] for row in rows if row.mistake]
    series = {"luck, or no change": points, "your choice": choices, "a mistake": mistakes}
    return chart(
        {name: each for name, each in series.items() if each},
        x="move",
        y="cards" if cards else "chance, in %",
        title=title,
        style={"a mistake": "dots"} if mistakes else "line",
        y_range=None if cards else (low, high),
    )


def draw(ax: Any, rows: Sequence[ReviewedMove], key: ReviewedMove, *, cards: bool) -> None:
    values = [chance.expected_spare if cards else chance.value for chance in chances_in(rows)]
    if cards:
        low, high = 0.0, 1.05 * max(*values, 1)
    else:
        low = max(min(min(values) - 0.03, 0.8), 0)
        high = 1 + (1 - low) / 50
        charts.in_percent(ax.yaxis)
    ax.set(xlim=(0.4, len(rows) + 0.6), ylim=(low, high))
    charts.whole_ticks(ax.xaxis)

    _draw_changes(ax, values, _VISIBLE * (high - low))
    _shade_the_lost_moves(ax, rows)
    label = f"move {key.turn + 1} mattered most"
    ax.axvspan(key.turn + 0.5, key.turn + 1.5, color=_GOLD, lw=0, label=label)
    _mark_mistakes(ax, [row for row in rows if row.mistake], values)
    charts.legend(ax, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.24), fontsize=9)


def _draw_changes(ax: Any, values: list[float], least: float) -> None:
    places = [(step + 1) / 2 for step in range(len(values))]
    ax.plot(places, values, color=charts.GREY, lw=1.4, clip_on=False)
    style = {"lw": 2.6, "solid_capstyle": "round", "clip_on": False}
    for first, (label, colour) in enumerate(_CAUSES):
        for step in range(first, len(values) - 1, 2):
            if abs(values[step] - values[step + 1]) >= least:
                ax.plot(places[step : step + 2], values[step : step + 2], color=colour, **style)
        ax.plot([], [], color=colour, lw=2.6, label=label)


def _shade_the_lost_moves(ax: Any, rows: Sequence[ReviewedMove]) -> None:
    if lost := [row.turn for row in rows if row.before._is_sure_loss]:
        ax.axvspan(lost[0] + 0.5, len(rows) + 0.6, color=_PALE_GREY, lw=0, label="already lost")


def _mark_mistakes(ax: Any, mistakes: Sequence[ReviewedMove], values: list[float]) -> None:
    """The worst are named in the legend, where their words cannot run into the line."""
    worst = sorted(mistakes, key=lambda row: row.decision)[:_MAX_LABELS]
    for row in mistakes:
        place, label = (row.turn + 1, values[2 * row.turn + 1]), None
        if row.better and row in worst:
            label = f"move {row.turn + 1}: {typed(row.better)} was better"
        ax.plot(*place, "X", color=_RED, ms=9, mec="white", zorder=3, clip_on=False, label=label)
