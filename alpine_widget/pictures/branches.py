"""A probability tree, as text and as a picture that grows from left to right.

Every word in the picture stands on a patch of its own, so it can be read in any theme.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from ..support.wording import shortened
from .cards import GOLD, INK, image, ink_for

_ROW, _BOX_HEIGHT, _LINE, _MARGIN = 32, 24, 104, 6
_LETTER = 7.6  # The width of a character, generously.
_MAX_LABEL = 28
_GREY, _PALE, _PAPER, _WASH = "#8a96a3", "#e1eefb", "#fffefb", "#ffe9ad"


@dataclass
class Fork:
    """A branch, and all that grows from it."""

    label: str
    chance: str  # Given the path up to it.
    children: list[Fork] = field(default_factory=list)
    result: str = ""  # At the end of a path, its probability.
    is_marked: bool = False
    part: str = ""  # How much of a path is in the event, if not all or none.

    @property
    def mark(self) -> str:
        return " ✓" if self.is_marked else f" ({self.part} ✓)" if self.part else ""


def branches_text(forks: list[Fork], indent: str = "") -> str:
    lines = []
    for fork in forks:
        joint, line = ("└─ ", "   ") if fork is forks[-1] else ("├─ ", "│  ")
        end = f": {fork.result}{fork.mark}" if fork.result else ""
        lines.append(f"{indent}{joint}{fork.chance} {fork.label}{end}")
        if fork.children:
            lines.append(branches_text(fork.children, indent + line))
    return "\n".join(lines)


def branches_html(forks: list[Fork]) -> str:
    picture = _Picture(forks)
    return image(picture.drawing, picture.width, picture.height, branches_text(forks))


def _every_fork(forks: list[Fork]) -> Iterator[Fork]:
    for fork in forks:
        yield fork
        yield from _every_fork(fork.children)


def _width_of(text: str) -> float:
    return _LETTER * len(text) + 14


def _short(label: str) -> str:
    return shortened(label, _MAX_LABEL)


class _Picture:
    def __init__(self, forks: list[Fork]) -> None:
        every = list(_every_fork(forks))
        self._box = max(_width_of(_short(fork.label)) for fork in every)
        self._chance = max(_width_of(fork.chance) for fork in every) - 6
        self._lines: list[str] = []
        self._patches: list[str] = []
        self._rows, self.width = 0, 0.0
        y = self._grow(forks, _MARGIN, [])
        self.height = self._rows * _ROW + _MARGIN
        root = f'<circle cx="{_MARGIN}" cy="{y:g}" r="4.5" fill="{_GREY}"/>'
        self.drawing = "".join([*self._lines, root, *self._patches])

    def _grow(self, forks: list[Fork], x: float, chances: list[str]) -> float:
        """Draws the forks that start at `x`, and returns the height at which they do."""
        bend = x + _LINE - 50
        left = bend + self._chance + 14
        ends = [self._end(fork, left, [*chances, fork.chance]) for fork in forks]
        start = (ends[0] + ends[-1]) / 2
        for fork, y in zip(forks, ends, strict=True):
            counts = any(each.mark for each in _every_fork([fork]))
            pen = f'stroke="{GOLD}" stroke-width="3"' if counts else f'stroke="{_GREY}"'
            path = f"M{x:g} {start:g}L{bend - 6:g} {y:g}H{left:g}"
            line = f'<path d="{path}" fill="none" {pen} stroke-linejoin="round"/>'
            self._lines.insert(len(self._lines) if counts else 0, line)
            self._patch(fork.chance, bend, y, self._chance, f'fill="{_PALE}" rx="12"', INK)
        return start

    def _end(self, fork: Fork, x: float, chances: list[str]) -> float:
        right = x + self._box
        if fork.children:
            y = self._grow(fork.children, right, chances)
        else:
            y, self._rows = _MARGIN / 2 + (self._rows + 0.5) * _ROW, self._rows + 1
            product = f"{' × '.join(chances)} = " if 1 < len(chances) <= 3 else ""
            text = f"{product}{fork.result}{fork.mark}"
            paint = f'fill="{_WASH if fork.is_marked else "#eef2f6"}" rx="5"'
            paint += f' stroke="{GOLD}"' if fork.mark else ""
            self._patch(text, right + 14, y, _width_of(text), paint, INK)
            self.width = max(self.width, right + 14 + _width_of(text) + _MARGIN)
        paint = f'fill="{_PAPER}" stroke="{_GREY}" rx="5"'
        self._patch(_short(fork.label), x, y, self._box, paint, ink_for(fork.label), weight=600)
        return y

    def _patch(
        self, text: str, x: float, y: float, width: float, paint: str, ink: str, weight: int = 400
    ) -> None:
        self._patches.append(
            f'<rect x="{x:g}" y="{y - _BOX_HEIGHT / 2:g}" width="{width:g}" height="{_BOX_HEIGHT}"'
            f' {paint}/><text x="{x + width / 2:g}" y="{y + 4.5:g}" text-anchor="middle"'
            f' font-size="13" font-weight="{weight}" fill="{ink}">{escape(text)}</text>'
        )
