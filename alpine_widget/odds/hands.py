"""`Hands`: a few hands of a draw, shown as cards."""

from __future__ import annotations

from collections.abc import Iterable

from ..model import bridge
from ..model.cards import Cards
from ..pictures.cards import hand_html

_SHOWN = 12


class Hands(tuple[Cards, ...]):
    """A tuple of sorted hands. In a notebook the cards that were drawn stand above those kept.

    >>> from alpine_widget import Draw
    >>> Draw(keep="3C 4D", count=1).sample(2, seed=1)
    3C 4D 8S
    3C 4D 6H
    """

    _keep = 0

    def _more(self) -> list[str]:
        return [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []

    def __repr__(self) -> str:
        return "\n".join([*map(str, self[:_SHOWN]), *self._more()])

    def _repr_html_(self) -> str:
        kept = [str(card) for card in bridge.cards_from(self._keep)]
        rows = [hand_html([str(card) for card in hand], str(hand), kept) for hand in self[:_SHOWN]]
        key = ["The raised cards were drawn."] if kept else []
        return "".join(f"<div>{row}</div>" for row in rows + self._more() + key)


def hands_from(card_sets: Iterable[int], keep: int) -> Hands:
    hands = Hands(map(bridge.cards_from, card_sets))
    hands._keep = keep
    return hands
