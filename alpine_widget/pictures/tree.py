"""Trees of choices and chances, as text for a terminal and as HTML that folds without a script."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Literal, TypeAlias

from ..support.wording import shortened
from .cards import GOLD, INK, image, ink_for

BranchKind: TypeAlias = Literal["decision", "draw", "group"]

_COLOURS = {"decision": "#d9660b", "draw": "#3b8cd2", "group": "#8a96a3"}
_RED_CARD = re.compile(r"(?:10|[2-9AJQK])[♦♥]")


@dataclass
class Branch:
    kind: BranchKind
    label: str
    figure: str = ""
    share: float = 0  # From 0 to 1: the bar beside the figure.
    note: str = ""
    children: list[Branch] = field(default_factory=list)
    is_open: bool = False


def every_branch(branches: list[Branch]) -> Iterator[Branch]:
    for branch in branches:
        yield branch
        yield from every_branch(branch.children)


def tree_text(branches: list[Branch], indent: str = "") -> str:
    lines = []
    for branch in branches:
        joint, line = ("└─ ", "   ") if branch is branches[-1] else ("├─ ", "│  ")
        heading = ": ".join(filter(None, [branch.label, branch.figure]))
        folded = " [+]" if branch.children and not branch.is_open else ""
        lines.append(f"{indent}{joint}{heading}. {branch.note}".rstrip() + folded)
        if branch.children and branch.is_open:
            lines.append(tree_text(branch.children, indent + line))
    return "\n".join(lines)


def tree_html(title: str, introduction: str, branches: list[Branch], notes: list[str]) -> str:
    # The classes keep MathJax away from the text.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:58em;line-height:1.35">'
        f'<div style="font-weight:600;margin:.3em 0">{_marked(title)}</div>'
        f'<div style="margin-bottom:.5em">{_marked(introduction)}</div>'
        + "".join(map(_branch_html, branches))
        + "".join(f'<div style="margin-top:.5em;font-size:.92em">{_marked(n)}</div>' for n in notes)
        + "</div>"
    )


def _branch_html(branch: Branch) -> str:
    colour = _COLOURS[branch.kind]
    corner = "1em" if branch.kind == "draw" else ".2em"
    heading = (
        f'<span style="padding:.05em .6em;border:1.5px solid {colour};border-radius:{corner};'
        f'background:{colour}22">{_marked(branch.label)}</span>'
    )
    if branch.figure:
        heading += (
            '<span style="float:right;white-space:nowrap;margin-left:1em">'
            f'<b>{escape(branch.figure)}</b><span style="display:inline-block;width:6em;'
            'margin-left:.6em;background:#8a96a333;line-height:0">'
            f'<span style="display:inline-block;width:{100 * branch.share:.1f}%;height:.7em;'
            'background:#2f9e63"></span></span></span>'
        )
    for sentence in re.split(r"(?<=\.) ", branch.note):  # So that a sum stays on one line.
        heading += f' <span style="display:inline-block;font-size:.92em">{_marked(sentence)}</span>'
    if not branch.children:
        return f'<div style="padding:.22em 0 .22em 1.1em;clear:both">{heading}</div>'
    return (
        f'<details{" open" if branch.is_open else ""} style="clear:both">'
        f'<summary style="padding:.22em 0;cursor:pointer;display:list-item">{heading}</summary>'
        f'<div style="margin-left:.35em;padding-left:1em;border-left:2px solid {colour}66">'
        f"{''.join(map(_branch_html, branch.children))}</div></details>"
    )


def _marked(text: str) -> str:
    return _RED_CARD.sub(r'<span style="color:#dc3f45">\g<0></span>', escape(text))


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
