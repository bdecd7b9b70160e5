"""The picture of `chart`. Every place is a share of the frame's width or height."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from ..support.wording import shortened
from .cards import BLUE, INK, MUTED, Picture, lettered, width_of
from .plain_charts import AxisTick, Frame

INKS = BLUE, "#d9660b", "#1a9c78", "#8e3b9c", "#8a6d00", "#d6569b", "#3aa6dd", INK

# Narrow, with large letters, so that a phone hardly has to shrink it.
_WIDTH, _HEIGHT, _SIZE, _LINE = 440, 190, 14, 18
_LETTERS = 52  # In one line across.
_MOST_DOTS = 45
_DASHED = f'stroke="{MUTED}" stroke-width="1.5" stroke-dasharray="6 4"'


class Series(NamedTuple):
    name: str
    style: str
    points: Sequence[tuple[float, ...]]
    """The place across, then no height for a gap, one, or one with the ends of its interval."""


def series_picture(
    series: Sequence[Series],
    levels: Sequence[AxisTick],
    across: list[AxisTick],
    up: list[AxisTick],
    *,
    x: str,
    y: str,
    bar: float,
    zero: float,
) -> Picture:
    """A bar is `bar` wide, and starts at the height `zero`."""
    parts, top = _legend(series, levels)
    if y:
        parts.append(lettered(shortened(y, _LETTERS), 0, top + 14, "start", _SIZE, MUTED, 400))
        top += _LINE + 4
    left = round(max(width_of(tick["label"]) for tick in up)) + 10
    frame = Frame(left, top + 10, _WIDTH - 14, top + 10 + _HEIGHT)
    labels, bottom = _labels(frame, across)
    parts += frame.ticks([], up, _SIZE) + labels
    is_sparse = all(len(each.points) <= _MOST_DOTS for each in series if each.style == "line")
    # Bars go first, so that they hide nothing.
    for each, ink in sorted(zip(series, INKS, strict=False), key=lambda s: s[0].style != "bars"):
        parts.append(_marks(each, frame, ink, zero, bar, is_sparse))
    parts += [frame.rule(level["at"], _DASHED) for level in levels if 0 <= level["at"] <= 1]
    for line in wrap(x, _LETTERS - 4):
        bottom += _LINE
        parts.append(lettered(line, frame.x(0.5), bottom + 2, "middle", _SIZE, MUTED, 400))
    return Picture("".join(parts), _WIDTH, bottom + 4, "")


def _legend(series: Sequence[Series], levels: Sequence[AxisTick]) -> tuple[list[str], float]:
    shapes = {
        "line": '<path d="M0 0h18" stroke="{}" stroke-width="3"/>',
        "bars": '<path d="M3 -6h12v12H3z" fill="{}"/>',
        "dots": '<circle cx="9" r="4.5" fill="{}"/>',
    }
    keys = [(s.name, shapes[s.style].format(ink)) for s, ink in zip(series, INKS, strict=False)]
    keys += [(level["label"], f'<path d="M0 0h18" {_DASHED}/>') for level in levels]
    parts, x, y = [], 0.0, 8
    for name, shape in keys:
        if name := shortened(name, _LETTERS - 2):
            if x and x + 24 + width_of(name) > _WIDTH:
                x, y = 0, y + _LINE + 2
            words = lettered(name, 24, 5, "start", _SIZE, INK, 400)
            parts.append(f'<g transform="translate({x:g} {y})">{shape}{words}</g>')
            x += 38 + width_of(name)
    return parts, y + 14 if parts else 0


def _labels(frame: Frame, ticks: list[AxisTick]) -> tuple[list[str], float]:
    """Those under the frame, and where they end. Words are wrapped, or else turned on end."""
    apart = min((b["at"] - a["at"] for a, b in pairwise(ticks)), default=1)
    room = max(int(apart * (frame.right - frame.left) / width_of("n", _SIZE)), 1)
    texts = [shortened(tick["label"], _LETTERS) for tick in ticks]
    wrapped = [wrap(text, room, break_long_words=False) for text in texts]
    fits = all(len(lines) <= 3 and all(len(line) <= room for line in lines) for lines in wrapped)
    parts, depth = [], 0.0
    for tick, text, lines in zip(ticks, texts, wrapped, strict=True):
        x, y = frame.x(tick["at"]), frame.bottom
        parts.append(f'<path d="M{x} {y}v4" stroke="{MUTED}"/>')
        if fits:
            for row, line in enumerate(lines, 1):
                parts.append(lettered(line, x, y + _LINE * row, "middle", _SIZE, INK, 400))
        else:
            words = lettered(text := shortened(text, 20), -8, 5, "end", _SIZE - 1, INK, 400)
            parts.append(f'<g transform="translate({x} {y}) rotate(-90)">{words}</g>')
        depth = max(depth, _LINE * len(lines) if fits else width_of(text, _SIZE) + 8)
    return parts, frame.bottom + depth


def _marks(series: Series, frame: Frame, ink: str, zero: float, bar: float, sparse: bool) -> str:
    def y(share: float) -> float:
        return frame.y(max(share, 0))

    points, path, dots = [point for point in series.points if point[1:]], "", ""
    if series.style == "bars":
        half = max(bar / 2, 0.001)
        path = "".join(
            f"M{frame.x(at - half)} {y(zero)}V{y(height)}H{frame.x(at + half)}V{y(zero)}z"
            for at, height, *_ in points
        )
        path = f'<path d="{path}" fill="{ink}" opacity=".8"/>'
    elif series.style == "line":
        path = "".join(f"{pen}{frame.x(at)} {y(h)}" for pen, at, h in _strokes(series.points))
        path = f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="2"/>'
    if ends := "".join(f"M{frame.x(p[0])} {y(p[2])}V{y(p[3])}" for p in points if p[2:]):
        pen = f'stroke="{INK if series.style == "bars" else ink}"'
        path += f'<path d="{ends}" {pen} stroke-width="{2.5 if len(points) < 20 else 1.5}"/>'
    if series.style == "dots" or (series.style == "line" and (sparse or len(points) == 1)):
        radius = 4 if series.style == "dots" and len(points) <= _MOST_DOTS else 2.5
        dots = "".join(
            f'<circle cx="{frame.x(at)}" cy="{y(height)}" r="{radius}"/>'
            for at, height, *_ in points
            if 0 <= height <= 1
        )
    return f'<g fill="{ink}" stroke-linejoin="round">{path}{dots}</g>'


def _strokes(points: Sequence[tuple[float, ...]]) -> Iterator[tuple[str, float, float]]:
    """The line is cut at the frame here, since office programs read no clipping paths."""
    pen_at = None
    for start, end in pairwise(points):
        if start[1:] and end[1:] and max(start[1], end[1]) >= 0 and min(start[1], end[1]) <= 1:
            first, last = _within(start, end), _within(end, start)
            if first != pen_at:
                yield "M", *first
            yield "L", *last
            pen_at = last


def _within(point: tuple[float, ...], other: tuple[float, ...]) -> tuple[float, float]:
    height = min(max(point[1], 0), 1)
    share = (height - point[1]) / (other[1] - point[1]) if height != point[1] else 0
    return point[0] + share * (other[0] - point[0]), height
