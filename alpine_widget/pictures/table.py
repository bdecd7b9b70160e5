"""The whole table as text, for terminals, and as a picture, for saved notebooks."""

from collections.abc import Sequence
from textwrap import fill
from typing import NamedTuple

from ..support.wording import counted
from .cards import ASPECT, RED, Picture, art, fan, lettered, placed

_WIDTH = 640
_MARGIN = 16
_HAND_ROW = 18
_FACE_UP_ROW = 26


class TableContents(NamedTuple):
    title: str
    status: str
    fatigue: int
    deck: int
    face_down: int
    progress: str
    rows: Sequence[tuple[str, Sequence[str], Sequence[str]]]  # Kind, route to beat, milestone.
    hand: Sequence[str]
    face_up: tuple[str, Sequence[str]]  # A label, and the cards that are set aside or unseen.
    cards_to_spare: int | None


def table_text(table: TableContents) -> str:
    def written(cards: Sequence[str]) -> str:
        return " ".join(cards) or "-"

    def row(label: str, cards: Sequence[str]) -> str:
        return fill(written(cards), 78, initial_indent=label.ljust(10), subsequent_indent=" " * 10)

    header = [f"fatigue {table.fatigue}", f"deck {table.deck}", table.title, table.progress]
    if table.face_down:
        header.insert(2, f"face down {table.face_down}")
    rows = [("", "to beat", "milestone")]
    rows += [(kind, written(route), written(milestone)) for kind, route, milestone in table.rows]
    width = max(len(route) for _, route, _ in rows)
    lines = [
        " | ".join(filter(None, header)),
        *(f"{kind:10}{route:{width}}   {milestone}" for kind, route, milestone in rows),
        row("hand", table.hand),
    ]
    if table.face_up[1]:
        lines.append(row(*table.face_up))
    if table.cards_to_spare is not None:
        lines.append(row("to spare", [counted(table.cards_to_spare, "card")]))
    if table.status != "playing":
        lines.append(f"You have {table.status}.")
    return "\n".join(lines)


def table_picture(table: TableContents) -> Picture:
    right = _WIDTH - _MARGIN
    parts = [
        _pile("fatigue", table.fatigue, _MARGIN),
        _pile("deck", table.deck, 130),
        _pile("face down", table.face_down, 230) if table.face_down else "",
        lettered(table.title, right - 108, 38, "end", size=13),
        lettered(table.progress, right - 108, 60, "end"),
        placed(art()["mountain"], right - 96, 14, 0.48),
    ]
    y = 88.0
    for kind, route, milestone in table.rows:
        parts += [_box(route, _MARGIN, y, 260), _box(milestone, right - 240, y, 240)]
        parts.append(lettered(kind, 330, y + 39, "middle"))
        y += 74
    if table.status != "playing":
        colour = RED if table.status == "lost" else "#17663f"
        verdict = f"You have {table.status}"
        if table.cards_to_spare is not None:
            verdict += f", with {counted(table.cards_to_spare, 'card')} to spare"
        parts.append(lettered(verdict, _WIDTH / 2, y + 26, "middle", 24, colour))
        y += 40
    for start in range(0, len(table.hand), _HAND_ROW):
        row = table.hand[start : start + _HAND_ROW]
        parts.append(fan(row, _MARGIN, y + 6, 57, right - _MARGIN))
        y += 57 * ASPECT + 6
    label, cards = table.face_up
    for start in range(0, len(cards), _FACE_UP_ROW):
        parts.append(lettered("" if start else label, _MARGIN, y + 36, "start", size=13))
        parts.append(fan(cards[start : start + _FACE_UP_ROW], 90, y + 8, 34, right - 90))
        y += 34 * ASPECT + 6
    height = y + _MARGIN
    ground = f'<rect width="{_WIDTH}" height="{height:g}" rx="14" fill="#dcebf5"/>'
    return Picture(ground + "".join(parts), _WIDTH, height, table_text(table))


def _pile(name: str, size: int, x: float) -> str:
    empty = '<rect width="100" height="140" rx="9" fill="#fff" opacity=".5"/>'
    return (
        placed(art()["back"] if size else empty, x, 14, 0.44)
        + lettered(name, x + 52, 38, "start", size=13)
        + lettered(str(size), x + 52, 62, "start", size=22)
    )


def _box(route: Sequence[str], x: float, y: float, width: float) -> str:
    frame = f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="68" rx="10" fill="#f3f8fc"/>'
    return frame + fan(route, x + 6, y + 5, 41, width - 12, anchored=True)
