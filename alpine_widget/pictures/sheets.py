"""Tables of figures, as text for a terminal and as HTML for a notebook. All text is escaped."""

from collections.abc import Callable, Sequence
from copy import copy
from html import escape
from typing import NamedTuple, TypeVar, overload

from typing_extensions import Self

from ..support.bundles import bundled
from .cards import BLUE, INK, Picture, lettered, width_of

MAX_ROWS = 300
_LINE = 24  # Pixels.

AnyRow = TypeVar("AnyRow")

_CELL = "padding:.3em .7em;white-space:nowrap;font-variant-numeric:tabular-nums;text-align:"


class Cell(NamedTuple):
    text: str
    bar: float | None = None  # From 0 to 1: a bar beside the text.
    shade: float = 0  # From 0 to 1: the strength of the background.
    order: float | None = None  # Where a click on the heading puts it.
    bold: bool = False


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    notes: Sequence[str] = ()
    left: int = 1  # How many columns are words, set to the left.
    sortable: bool = False
    wraps: bool = False  # Whether the last column holds sentences.
    rest: str = "in to_frame()"  # Where the rows are that do not fit.

    def _shown(self) -> tuple[list[list[Cell]], list[str]]:
        rows = [[Cell(c) if isinstance(c, str) else c for c in row] for row in self.rows[:MAX_ROWS]]
        more = len(self.rows) - MAX_ROWS
        cut_short = [f"{more:,} more rows are {self.rest}."] if more > 0 else []
        return rows, [*cut_short, *self.notes]

    def text(self) -> str:
        rows, notes = self._shown()
        header = [text.replace("\n", "  ") for text in self.header]
        table = ([header] if header else []) + [[c.text for c in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(
                text.ljust(width) if place < self.left else text.rjust(width)
                for place, (text, width) in enumerate(zip(row, widths, strict=True))
            ).rstrip()
            for row in table
        ]
        return "\n".join([self.title, *lines, *notes])

    def html(self) -> str:
        rows, notes = self._shown()
        head = "".join(self._heading(text, place) for place, text in enumerate(self.header))
        body = "".join(
            f"<tr>{''.join(self._cell(cell, place) for place, cell in enumerate(row))}</tr>"
            for row in rows
        )
        scroll = "max-height:32em;" if len(rows) > 20 else ""
        table = (
            f'<div style="{scroll}overflow:auto"><table style="margin:0;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )
        return framed(self.title, table, notes, "width:fit-content;max-width:100%")

    def picture(self) -> Picture:
        rows, notes = self._shown()
        rows.insert(0, [Cell(text.replace("\n", "  "), bold=True) for text in self.header])
        drawing, left = [], 0.0
        for place, column in enumerate(zip(*filter(None, rows), strict=True)):
            width = max(width_of(cell.text) for cell in column) + 18
            bars = 120 if any(cell.bar is not None for cell in column) else 0
            x, side = (left + 9, "start") if place < self.left else (left + width - 9, "end")
            for row, cell in enumerate(column):
                y = _LINE * row
                if cell.shade:
                    drawing.append(_block(left, y, width, _LINE, 0.45 * cell.shade))
                if cell.bar:
                    drawing.append(_block(left + width, y + 6, bars * cell.bar, 12, 0.8))
                drawing.append(lettered(cell.text, x, y + 17, side, 13, INK, 400 + 200 * cell.bold))
            left += width + bars
        drawing.append(_block(0, _LINE, left, 1, 1) if self.header else "")
        table = Picture("".join(drawing), left, _LINE * len(rows), self.text())
        return table.on_paper(self.title, notes)

    def _side(self, place: int) -> str:
        return "left" if place < self.left else "right"

    def _heading(self, text: str, place: int) -> str:
        content = escape(text).replace("\n", "<br>")
        if self.sortable:
            look = "border:0;padding:0;background:none;color:inherit;font:inherit;cursor:pointer"
            script = escape(inline_script("sort-rows"))
            content = f'<button style="{look}" onclick="{script}">{content} ↕</button>'
        return f'<th style="{_CELL}{self._side(place)}">{content}</th>'

    def _cell(self, cell: Cell, place: int) -> str:
        style, content = _CELL + self._side(place), escape(cell.text)
        if self.wraps and place == len(self.rows[0]) - 1:
            style += ";white-space:normal;max-width:46em"
        if cell.shade:
            style += f";background:rgba(59,140,210,{0.55 * cell.shade:.2f})"
        if cell.bold:
            style += ";font-weight:600"
        if cell.bar is not None:
            content += (
                '<span style="display:inline-block;width:7em;margin-left:.6em;text-align:left">'
                f'<span style="display:inline-block;width:{100 * cell.bar:.1f}%;height:.75em;'
                'background:#3b8cd2"></span></span>'
            )
        order = "" if cell.order is None else f' data-order="{cell.order}"'
        return f'<td style="{style}"{order}>{content}</td>'


def _block(x: float, y: float, width: float, height: float, strength: float) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{BLUE}"'
        f' opacity="{strength:.2f}"/>'
    )


def framed(
    title: str, body: str, notes: Sequence[str], look: str, as_html: Callable[[str], str] = escape
) -> str:
    """Some HTML, with a title above it and notes below. Those two are text."""
    note_look = "margin-top:.3em;font-size:.92em;max-width:52em"
    # The classes keep MathJax away from dollar signs in users' text.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{look}">'
        f'<div style="font-weight:600;margin:.3em 0">{as_html(title)}</div>{body}'
        + "".join(f'<div style="{note_look}">{as_html(note)}</div>' for note in notes)
        + "</div>"
    )


def inline_script(name: str) -> str:
    """Built from frontend/. It runs only in output that the notebook trusts."""
    return bundled(f"{name}.js").strip()


class Tabular:
    """Shows itself as its sheet."""

    __slots__ = ()

    def _sheet(self) -> Sheet:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._sheet().text()

    def _repr_html_(self) -> str:
        return self._sheet().html()

    def _as_picture(self) -> Picture:
        return self._sheet().picture()


class TabularRows(Tabular, Sequence[AnyRow]):
    """A sequence of results. A slice of it keeps its other attributes."""

    _rows: tuple[AnyRow, ...]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> AnyRow: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> AnyRow | Self:
        if not isinstance(index, slice):
            return self._rows[index]
        part = copy(self)
        part._rows = self._rows[index]
        return part
