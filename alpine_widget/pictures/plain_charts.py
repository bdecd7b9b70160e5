"""Charts that need no matplotlib. The live dealer's browser draws the same layout."""

from typing_extensions import TypedDict

from ..support.wording import shortened
from .cards import BLUE, INK, MUTED, Picture, lettered

EXACT_INK = "#b34f00"

_LEFT, _TOP, _BELOW = 46, 16, 42  # The margins, in pixels.
_MOST_FIGURES = 14


class AxisTick(TypedDict):
    at: float
    label: str


class LiveBar(TypedDict):
    label: str
    figure: str
    height: float
    exact: float | None
    exactFigure: str


class LiveChart(TypedDict):
    """A histogram has bars, and a running share has a line. Places are from 0 to 1."""

    across: list[AxisTick]
    up: list[AxisTick]
    axis: str
    key: str
    bars: list[LiveBar]
    line: list[tuple[float, float, float, float]]
    """The place across, and the heights of the share and of both ends of its interval."""
    exact: float | None


def chart_picture(chart: LiveChart, width: float, height: float) -> Picture:
    right, bottom, bars = width - 18, height - _BELOW, chart["bars"]

    def x(share: float) -> float:
        return round(_LEFT + share * (right - _LEFT), 1)

    def y(share: float) -> float:
        return round(bottom - min(share, 1) * (bottom - _TOP), 1)

    parts = [lettered(shortened(chart["axis"], 64), x(0.5), height - 5, "middle", 12, MUTED, 400)]
    for tick in chart["up"]:
        parts.append(f'<path d="M{_LEFT} {y(tick["at"])}H{right}" stroke="#d3dee8"/>')
        parts.append(lettered(tick["label"], _LEFT - 6, y(tick["at"]) + 4, "end", 11, MUTED, 400))
    for tick in chart["across"]:
        parts.append(lettered(tick["label"], x(tick["at"]), bottom + 16, "middle", 12, INK, 400))
    exact = f'fill="none" stroke="{EXACT_INK}" stroke-width="2"'
    for place, bar in enumerate(bars):
        start, middle, end = (x((place + edge) / len(bars)) for edge in (0.12, 0.5, 0.88))
        outline = f"M{start} {bottom}V{y(bar['height'])}H{end}V{bottom}"
        parts.append(f'<path d="{outline}" fill="{BLUE}" opacity=".85"/>')
        if bar["exact"] is not None:
            parts.append(f'<path d="M{start} {y(bar["exact"])}H{end}" {exact}/>')
        if bar["figure"] and len(bars) <= _MOST_FIGURES:
            top = y(max(bar["height"], bar["exact"] or 0))
            parts.append(lettered(bar["figure"], middle, top - 5, "middle", 11, INK, 400))
    if line := chart["line"]:
        share, low, high = ([f"{x(p[0])},{y(p[i])}" for p in line] for i in (1, 2, 3))
        parts.append(f'<polygon points="{" ".join(low + high[::-1])}" fill="{BLUE}" opacity=".2"/>')
        pen = f'fill="none" stroke="{BLUE}" stroke-width="2"'
        parts.append(f'<polyline points="{" ".join(share)}" {pen}/>')
    if chart["exact"] is not None:
        parts.append(f'<path d="M{_LEFT} {y(chart["exact"])}H{right}" {exact}/>')
    spoken = "; ".join(f"{bar['label']}: {bar['figure']}" for bar in bars if bar["figure"])
    return Picture("".join(parts), width, height, spoken or chart["key"])
