"""Cards as SVG, from the artwork that the live table uses too."""

import json
import re
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

from ..support.bundles import bundled

FONT = "system-ui,-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
INK, RED, GOLD = "#1b2838", "#c1272d", "#d98a00"
BLUE, MUTED, PAPER = "#14609f", "#435a70", "#fffefb"
ASPECT = 1.4

_PER_ROW = 13
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def art() -> dict[str, Any]:
    return dict(json.loads(bundled("art.json")))


def placed(drawing: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{drawing}</g>'


def lettered(
    text: str, x: float, y: float, align: str, size: int = 15, ink: str = INK, weight: int = 600
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{align}" font-size="{size}" font-weight="{weight}"'
        f' fill="{ink}">{escape(_NOT_IN_XML.sub(" ", text))}</text>'
    )


def width_of(text: str, size: float = 13) -> float:
    """Generously, since the font is the reader's."""
    return 0.585 * size * len(text)


def face(card: str | None) -> str:
    """The face of a card like '10H', 100 wide. None is a card that lies face down."""
    if card is None:
        return str(art()["back"])
    rank, suit = card[:-1], card[-1]
    layout = art()["faces"][rank]
    drawing = art()["blank"] + layout["figure"] + f'<path d="{layout["rank"]}" {art()["rankPen"]}/>'
    for pips, paint in (layout["pips"], ""), (layout["whitePips"], ' fill="#fff"'):
        drawing += "".join(placed(f'<use href="#{suit}"{paint}/>', *pip) for pip in pips)
    return f'<g color="{RED if suit in "DH" else INK}" fill="currentColor">{drawing}</g>'


def fan(
    cards: Sequence[str | None],
    x: float,
    y: float,
    width: float,
    room: float,
    *,
    anchored: bool = False,
) -> str:
    """Cards of this width in a row, overlapping where the room is short."""
    step = min(width + 4, (room - width) / max(len(cards) - 1, 1))
    faces = [face(card) for card in cards]
    if anchored and faces:
        ring = f'fill="none" stroke="{GOLD}" stroke-width="5"'
        faces[-1] += f'<rect x="1" y="1" width="98" height="138" rx="9" {ring}/>'
    return "".join(placed(each, x + i * step, y, width / 100) for i, each in enumerate(faces))


class Picture(NamedTuple):
    drawing: str
    width: float
    height: float
    description: str

    def svg(self) -> str:
        suits = art()["suits"].items() if "<use " in self.drawing else ()
        shapes = "".join(f'<path id="{suit}" d="{path}"/>' for suit, path in suits)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}"'
            f' font-family="{FONT}"><defs>{shapes}</defs>{self.drawing}</svg>'
        )

    def address(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg().encode()).decode()}"

    def html(self) -> str:
        """An <img>, because notebooks strip inline SVG from files that they do not yet trust."""
        return (
            f'<img alt="{escape(self.description)}" width="{self.width:.0f}" style="max-width:100%"'
            f' src="{self.address()}">'
        )

    def on_paper(self, title: str, notes: Sequence[str] = (), widest: float = 560) -> "Picture":
        """With words above and below it, on a sheet that can be read on any background."""
        width = max(self.width, min(max(width_of(text, 14) for text in [title, *notes]), widest))
        above = wrap(title, int(width / width_of("n", 14)))
        below = [line for note in notes for line in wrap(note, int(width / width_of("n")))]
        top = 10 + 19 * len(above)
        bottom = top + self.height
        height = bottom + 18 * len(below) + 12
        drawing = [
            f'<rect width="{width + 24:g}" height="{height:g}" rx="8" fill="#fff"/>',
            *(lettered(text, 12, 22 + 19 * row, "start", 14) for row, text in enumerate(above)),
            placed(self.drawing, 12, top, 1),
            *(
                lettered(text, 12, bottom + 16 + 18 * row, "start", 13, INK, 400)
                for row, text in enumerate(below)
            ),
        ]
        return Picture("".join(drawing), width + 24, height, f"{title}. {self.description}")


def cards_picture(
    cards: Sequence[str | None], description: str, *, anchored: bool = False
) -> Picture:
    width, row_height = 56, 83
    rows = [cards[start : start + _PER_ROW] for start in range(0, len(cards), _PER_ROW)]
    room = max(min(len(cards), _PER_ROW), 1) * (width + 4)
    drawing = "".join(
        fan(row, 2, 2 + i * row_height, width, room, anchored=anchored)
        for i, row in enumerate(rows)
    )
    return Picture(drawing, room, max(len(rows), 1) * row_height, description)


def cards_html(
    cards: Sequence[str | None], description: str, *, caption: str = "", anchored: bool = False
) -> str:
    picture = cards_picture(cards, description, anchored=anchored).html()
    return f"<div>{escape(caption)}</div>{picture}" if caption else picture


def tiles_html(symbols: Sequence[str]) -> str:
    """Cards like 'Q♥' as small tiles of text, for where there are too many to draw."""
    look = (
        "display:inline-block;min-width:1.9em;margin-right:2px;padding:.45em .15em;"
        "border:1px solid #9aa7b5;border-radius:.3em;background:#fffefb;font-weight:600"
    )
    return "".join(
        f'<span style="{look};color:{ink_for(symbol)}">{symbol}&#xFE0E;</span>'
        for symbol in symbols
    )


def grid_html(shares: Mapping[str, float]) -> str:
    """The deck with a row for each suit. Each card that is named is as green as its share."""
    width, height, cells = 29, 25, []
    for row, (suit, symbol) in enumerate(zip("CDHS", "♣♦♥♠", strict=True)):
        for column, rank in enumerate(art()["faces"]):
            x, y, share = 1 + column * width, 1 + row * height, shares.get(rank + suit)
            box = f'<rect x="{x}" y="{y}" width="{width - 2}" height="{height - 2}" rx="3"'
            if share is None:
                cells.append(f'{box} fill="#8a96a3" opacity=".2"/>')
                continue
            edge = 'stroke="#12683f" stroke-width="2"' if share == 1 else 'stroke="#9aa7b5"'
            cells.append(
                f'{box} fill="#fffefb"/>{box} fill="#8fe0ae" fill-opacity="{share:.2f}" {edge}/>'
            )
            cells.append(
                lettered(f"{rank}{symbol}", x + 13.5, y + 16, "middle", 11, ink_for(symbol))
            )
    outs = " ".join(card for card, share in shares.items() if share == 1)
    description = f"These cards win: {outs or 'none'}"
    return Picture("".join(cells), 13 * width, 4 * height, description).html()


def ink_for(label: str) -> str:
    return RED if label.endswith(("♦", "♥")) or label == "red" else INK


def hand_html(cards: Sequence[str], description: str, kept: Collection[str]) -> str:
    """One row of small cards, in which any that are not among those `kept` are raised."""
    width, lift = 42, 9 if kept else 0
    step = width + 3 if len(cards) <= _PER_ROW else 17
    drawing = "".join(
        placed(face(card), 1 + i * step, 2 + (lift if card in kept else 0), width / 100)
        for i, card in enumerate(cards)
    )
    size = (len(cards) - 1) * step + width + 3, width * ASPECT + lift + 5
    return Picture(drawing, *size, description).html()
