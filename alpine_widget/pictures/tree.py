"""A tree of decisions and draws. One sort of `Branch` serves a probability tree and best play.

It has one text, for a terminal. A notebook gets a diagram if its branches are short labels, and a
list that folds without a script if they are sentences.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, TypeAlias

from ..support.wording import shortened
from .cards import GOLD, INK, PAPER, Picture, ink_for, lettered, width_of
from .sheets import framed

BranchKind: TypeAlias = Literal["decision", "draw", "group"]

_GREY, _PALE, _WASH = "#8a96a3", "#e1eefb", "#ffe9ad"
_COLOURS = {"decision": "#d9660b", "draw": "#3b8cd2", "group": _GREY}
_RED_CARD = re.compile(r"(?:10|[2-9AJQK])[♦♥]")

# Of the diagram, in pixels.
_ROW, _BOX_HEIGHT, _LINE, _MARGIN = 32, 24, 104, 6
_MAX_LABEL = 28  # Characters.


@dataclass
class Branch:
    """A branch, and all that grows from it."""

    kind: BranchKind
    label: str
    figure: str = ""  # The chance of winning from here, or that of the path which ends here.
    share: float = 0  # From 0 to 1: that chance of winning, or how much of the path is marked.
    note: str = ""
    children: list[Branch] = field(default_factory=list)
    is_open: bool = False
    chance: str = ""  # In a probability tree: of taking this branch, given the path up to it.
    is_ruled_out: bool = False  # By what is given.

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "kind" not in state:  # Up to 0.2, a probability tree had branches of its own.
            share, part = float(state["is_marked"]), state["part"]
            note = "✓" if share else f"({part} ✓)" if part else ""
            fields = state["label"], state["result"], share, note, state["children"]
            state = vars(Branch("draw", *fields, is_open=True, chance=state["chance"]))
        vars(self).update(state)

    @property
    def line(self) -> str:
        figure = f": {self.figure}" if self.figure else ""
        if self.chance:
            note = "(ruled out)" if self.is_ruled_out and not self.children else self.note
            return f"{self.chance} {self.label}{figure} {note}".rstrip()
        return f"{self.label}{figure}. {self.note}".rstrip()


def every_branch(branches: list[Branch]) -> Iterator[Branch]:
    for branch in branches:
        yield branch
        yield from every_branch(branch.children)


def tree_text(branches: list[Branch], indent: str = "") -> str:
    lines = []
    for branch in branches:
        joint, stem = ("└─ ", "   ") if branch is branches[-1] else ("├─ ", "│  ")
        folded = " [+]" if branch.children and not branch.is_open else ""
        lines.append(f"{indent}{joint}{branch.line}{folded}")
        if branch.children and branch.is_open:
            lines.append(tree_text(branch.children, indent + stem))
    return "\n".join(lines)


def folding_html(title: str, introduction: str, branches: list[Branch], notes: list[str]) -> str:
    body = f'<div style="margin-bottom:.5em">{_marked(introduction)}</div>'
    body += "".join(map(_branch_html, branches))
    return framed(title, body, notes, "max-width:58em;line-height:1.35", _marked)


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


def diagram(branches: list[Branch]) -> Picture:
    drawn = _Diagram(branches)
    return Picture(drawn.drawing, drawn.width, drawn.height, tree_text(branches))


def _width_of(text: str) -> float:
    return width_of(text) + 14


class _Diagram:
    def __init__(self, branches: list[Branch]) -> None:
        every = list(every_branch(branches))
        self._box = max(_width_of(shortened(branch.label, _MAX_LABEL)) for branch in every)
        self._chance = max(_width_of(branch.chance) for branch in every) - 6
        self._lines: list[str] = []
        self._patches: list[str] = []
        self._rows, self.width = 0, 0.0
        y = self._grow(branches, _MARGIN, [])
        self.height = self._rows * _ROW + _MARGIN
        root = f'<circle cx="{_MARGIN}" cy="{y:g}" r="4.5" fill="{_GREY}"/>'
        self.drawing = "".join([*self._lines, root, *self._patches])

    def _grow(self, branches: list[Branch], x: float, chances: list[str]) -> float:
        """Draws the branches that start at `x`, and returns the height at which they do."""
        bend = x + _LINE - 50
        left = bend + self._chance + 14
        ends = [self._end(branch, left, [*chances, branch.chance]) for branch in branches]
        start = (ends[0] + ends[-1]) / 2
        for branch, y in zip(branches, ends, strict=True):
            counts = any(each.share for each in every_branch([branch]))
            pen = f'stroke="{GOLD}" stroke-width="3"' if counts else f'stroke="{_GREY}"'
            pen += ' stroke-dasharray="4 4"' if branch.is_ruled_out else ""
            path = f"M{x:g} {start:g}L{bend - 6:g} {y:g}H{left:g}"
            line = f'<path d="{path}" fill="none" {pen} stroke-linejoin="round"/>'
            self._lines.insert(len(self._lines) if counts else 0, line)
            self._patch(branch, branch.chance, (bend, y, self._chance), f'fill="{_PALE}" rx="12"')
        return start

    def _end(self, branch: Branch, x: float, chances: list[str]) -> float:
        right = x + self._box
        if branch.children:
            y = self._grow(branch.children, right, chances)
        else:
            y, self._rows = _MARGIN / 2 + (self._rows + 0.5) * _ROW, self._rows + 1
            product = f"{' × '.join(chances)} = " if 1 < len(chances) <= 3 else ""
            text = f"{product}{branch.figure} {branch.note}".rstrip()
            paint = f'fill="{_WASH if branch.share == 1 else "#eef2f6"}" rx="5"'
            paint += f' stroke="{GOLD}"' if branch.share else ""
            self._patch(branch, text, (right + 14, y, _width_of(text)), paint)
            self.width = max(self.width, right + 14 + _width_of(text) + _MARGIN)
        paint = f'fill="{PAPER}" stroke="{_GREY}" rx="5"'
        label = shortened(branch.label, _MAX_LABEL)
        self._patch(branch, label, (x, y, self._box), paint, ink_for(branch.label), weight=600)
        return y

    def _patch(
        self,
        branch: Branch,
        text: str,
        place: tuple[float, float, float],
        paint: str,
        ink: str = INK,
        weight: int = 400,
    ) -> None:
        x, y, width = place
        if branch.is_ruled_out:
            paint, ink, weight = 'fill="#f1f3f5" rx="5"', "#6b7580", 400
        self._patches.append(
            f'<rect x="{x:g}" y="{y - _BOX_HEIGHT / 2:g}" width="{width:g}" height="{_BOX_HEIGHT}"'
            f" {paint}/>{lettered(text, x + width / 2, y + 4.5, 'middle', 13, ink, weight)}"
        )
