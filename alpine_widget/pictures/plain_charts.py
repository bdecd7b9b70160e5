"""Charts that need no matplotlib. The live dealer's browser draws the same layout."""

from typing import NamedTuple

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


class Frame(NamedTuple):
    """The edges of the part of a chart that holds the data, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    def x(self, share: float) -> float:
        return round(self.left + share * (self.right - self.left), 1)

    def y(self, share: float) -> float:
        return round(self.bottom - min(share, 1) * (self.bottom - self.top), 1)

    def rule(self, share: float, pen: str) -> str:
        return f'<path d="M{self.left} {self.y(share)}H{self.right}" {pen}/>'

    def ticks(self, across: list[AxisTick], up: list[AxisTick], size: int) -> list[str]:
        parts, beside, below = [], self.left - 6, self.bottom + size + 4
        for tick in up:
            y = self.y(tick["at"]) + 4
            parts.append(self.rule(tick["at"], 'stroke="#d3dee8"'))
            parts.append(lettered(tick["label"], beside, y, "end", size - 1, MUTED, 400))
        for tick in across:
            parts.append(
                lettered(tick["label"], self.x(tick["at"]), below, "middle", size, INK, 400)
            )
        return parts


def chart_picture(chart: LiveChart, width: float, height: float) -> Picture:
    frame = Frame(_LEFT, _TOP, width - 18, height - _BELOW)
    x, y, bottom, bars = frame.x, frame.y, frame.bottom, chart["bars"]
    parts = [lettered(shortened(chart["axis"], 64), x(0.5), height - 5, "middle", 12, MUTED, 400)]
    parts += frame.ticks(chart["across"], chart["up"], 12)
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
        parts.append(frame.rule(chart["exact"], exact))
    spoken = "; ".join(f"{bar['label']}: {bar['figure']}" for bar in bars if bar["figure"])
    return Picture("".join(parts), width, height, spoken or chart["key"])
