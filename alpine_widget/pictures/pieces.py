"""Dice, coins, balls and other values as SVG: in a row, in an urn, and along a walk."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from zlib import crc32

from ..support.wording import shortened
from .cards import BLUE, GOLD, INK, MUTED, PAPER, RED, Picture, face, lettered, placed, width_of

MOST_PIECES = 52  # In one picture.

_SIDE, _GAP, _EDGE = 44, 7, "#7d8894"  # Of a piece, in pixels.
_COLOURS = {
    "red": "#d2353b", "blue": "#2672c4", "green": "#23854f", "black": "#22272e",
    "purple": "#7b4bb7", "brown": "#85552f", "white": "#ffffff", "yellow": "#f6d13c",
    "orange": "#f5982e", "pink": "#f7a8c4", "grey": "#b6bdc5", "gray": "#b6bdc5",
    "gold": "#edbf45", "silver": "#cfd6dd",
}  # fmt: skip
_DARK = ("red", "blue", "green", "black", "purple", "brown")
_TINTS = ("#cfe5fa", "#ffe2b8", "#d3f0d8", "#f3d6f0", "#fbd5d0", "#dcdcf9", "#f1efb9", "#c8efec")
# The pips of a die, among nine places that are read like a page.
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}


class Token(NamedTuple):
    sort: str  # 'die', 'coin', 'ball' or 'card'. Any other is a plain label.
    label: str  # '?' for one that has not been drawn yet.
    name: str = ""  # What to write under it.


def row_of(
    pieces: Sequence[Token], marked: Collection[int] = (), room: float = 700, scale: float = 1
) -> Picture:
    """They go on in a new row when the room is used up."""
    shown, more = list(pieces[:MOST_PIECES]), len(pieces) - MOST_PIECES
    shown += [Token("", f"and {more:,} more")] if more > 0 else []
    line = _SIDE + _GAP + (16 if any(piece.name for piece in shown) else 0)
    drawing, x, y, widest = [], 4.0, 4.0, 8.0
    for place, piece in enumerate(shown):
        art, width = _drawn(piece, place in marked)
        name = shortened(piece.name, 14)
        space = max(width, width_of(name, 11) + 6 if name else 0)
        if x + space > room and place:
            x, y = 4, y + line
        drawing.append(placed(art, x + (space - width) / 2, y, 1))
        if name:
            paper = f'x="{x:g}" y="{y + 46:g}" width="{space:g}" height="15" rx="4" fill="{PAPER}"'
            drawing += (
                f"<rect {paper}/>",
                lettered(name, x + space / 2, y + 57, "middle", 11, MUTED),
            )
        x += space + _GAP
        widest = max(widest, x - _GAP + 4)
    description = ", ".join(piece.label for piece in shown)
    size = widest * scale, (y + line - _GAP + 4) * scale
    return Picture(placed("".join(drawing), 0, 0, scale), *size, description)


def urn_of(balls: Sequence[Token], description: str) -> Picture:
    per_row = min(max(round((2 * len(balls)) ** 0.5), 3), 10)
    rows = -(-len(balls) // per_row)
    width, height = 34 * per_row + 40, 33 * rows + 34
    glass = (
        f'<path d="M3 4q10 0 10 12V{height - 24}q0 21 21 21H{width - 34}q21 0 21-21V16q0-12 10-12"'
        f' fill="#8fb8dd" fill-opacity=".25" stroke="{_EDGE}" stroke-width="3"'
        ' stroke-linecap="round"/>'
    )
    drawing = [
        placed(_drawn(ball)[0], 21 + 34 * (at % per_row), height - 42 - 33 * (at // per_row), 0.73)
        for at, ball in enumerate(balls)
    ]
    return Picture(glass + "".join(drawing), width, height, description)


def walk_of(heights: Sequence[float], labels: Sequence[str]) -> Picture:
    """A line through the states of a chain. The labels are those of the first and the last."""
    width, height, low = 560, 84, min(heights)
    span, left = max(heights) - low or 1, width_of(labels[0]) + 18
    step = min((width - left - width_of(labels[1]) - 18) / max(len(heights) - 1, 1), 40)
    every = len(heights) // 1000 + 1
    points = [
        (left + step * at, height - 12 - (height - 24) * (heights[at] - low) / span)
        for at in [*range(0, len(heights) - 1, every), len(heights) - 1]
    ]
    (_, first), (end, last) = points[0], points[-1]
    width = round(end + width_of(labels[1]) + 18)
    drawing = [
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in points)}" fill="none"'
        f' stroke="{BLUE}" stroke-width="2" stroke-linejoin="round"/>',
        f'<circle cx="{left:g}" cy="{first:g}" r="3.5" fill="{BLUE}"/>',
        f'<circle cx="{end:g}" cy="{last:g}" r="5" fill="{GOLD}"/>',
        lettered(labels[0], left - 8, first + 4.5, "end", 13),
        lettered(labels[1], end + 9, last + 4.5, "start", 13),
    ]
    return Picture("".join(drawing), width, height, f"A walk from {labels[0]} to {labels[1]}")


def _drawn(piece: Token, is_marked: bool = False) -> tuple[str, float]:
    """Its drawing and its width."""
    sort, label, _ = piece
    fill, ink, corner, width = PAPER, INK, 9, float(_SIDE)
    if sort == "card":
        inside, width, corner = placed(face(label), 0, 0, _SIDE / 140), _SIDE / 1.4, 3
    elif sort == "die" and label in _PIPS:
        inside = "".join(
            f'<circle cx="{11.5 + 10.5 * (pip % 3)}" cy="{11.5 + 10.5 * (pip // 3)}" r="4"'
            f' fill="{RED if label == "1" else INK}"/>'
            for pip in map(int, _PIPS[label])
        )
    elif sort == "coin":
        fill, corner = {"heads": "#f3cb5a", "tails": "#d5dce3"}.get(label, PAPER), 22
        inside = f'<circle cx="22" cy="22" r="17" fill="none" stroke="{INK}" opacity=".3"/>'
        inside += _inscribed(label[0].upper(), width, ink)
    else:
        label = shortened(label, 7 if sort in ("ball", "die") else 24)
        if label.lower() in _COLOURS:
            fill, ink = _COLOURS[label.lower()], "#fff" if label.lower() in _DARK else INK
        elif sort == "ball" and label[:1].isalpha():
            fill = _TINTS[crc32(label.encode(errors="replace")) % len(_TINTS)]
        if sort == "ball":
            corner = 22
        elif sort != "die":
            width = max(width, width_of(label, 16) + 18)
        inside = _inscribed(label, width, ink)
    shape = f'<rect width="{width:g}" height="{_SIDE}" rx="{corner}"'
    ring = f'{shape} fill="none" stroke="#f0a500" stroke-width="7"/>' if is_marked else ""
    return f'{ring}{shape} fill="{fill}" stroke="{_EDGE}"/>{inside}', width


def _inscribed(text: str, width: float, ink: str) -> str:
    size = int(min(20, (width - 13) / width_of(text or " ", 1)))
    return lettered(text, width / 2, _SIDE / 2 + 0.35 * size, "middle", size, ink, 650)
