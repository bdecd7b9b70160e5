"""`Hands`: a few hands of a draw, shown as cards."""

from __future__ import annotations

from collections.abc import Iterable

from ..cards import Cards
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

    @classmethod
    def _of(cls, hands: Iterable[int], keep: int) -> Hands:
        self = cls(map(Cards._from_bits, hands))
        self._keep = keep
        return self

    def _more(self) -> list[str]:
        return [f"and {len(self) - _SHOWN:,} more"] * (len(self) > _SHOWN)

    def __repr__(self) -> str:
        return "\n".join([*map(str, self[:_SHOWN]), *self._more()])

    def _repr_html_(self) -> str:
        rows = [
            hand_html([card._number for card in hand], str(hand), self._keep)
            for hand in self[:_SHOWN]
        ]
        key = ["The raised cards were drawn."] * bool(self._keep)
        return "".join(f"<div>{row}</div>" for row in rows + self._more() + key)
