"""Trees of choices and chances, as text for a terminal and as HTML that folds without a script."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Literal, TypeAlias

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
