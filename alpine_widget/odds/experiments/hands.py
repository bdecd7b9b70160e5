"""`Hands`: a few hands of a draw, shown as cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...model.cards import Cards, cards_from
from ...pictures.cards import hand_html
from ...stats.trials import Trials
from ...support.extras import require
from ..dealt import Hand, as_cards
from ..questions.expressions import HandFunction, as_statistic

_SHOWN = 12
_CARDS_SHOWN = 52  # A draw with replacement can have a thousand.


class Hands(tuple[Cards, ...]):
    """A tuple of hands. In a notebook the cards that were drawn stand above those kept.

    Each is sorted, unless the draw is ordered. Then the kept cards come first.

    >>> from alpine_widget import Draw
    >>> Draw(keep="3C 4D", count=1).sample(2, seed=1)
    3C 4D 8S
    3C 4D 6H
    """

    _keep = 0

    def to_numpy(self) -> Any:
        """A NumPy array of the cards as text, with a row for each hand."""
        return require("numpy").array([[str(card) for card in hand] for hand in self], str)

    def to_frame(self, *statistics: HandFunction) -> Any:
        """A pandas table with a row for each hand: its cards, and then any statistics of it."""
        columns = [f"card {place}" for place in range(1, len(self[0]) + 1)]
        frame = require("pandas").DataFrame(self.to_numpy(), columns=columns)
        for statistic in map(as_statistic, statistics):
            values = Trials(map(statistic, self), [str(statistic)]).to_numpy()
            frame.insert(frame.shape[1], str(statistic), values, allow_duplicates=True)
        return frame.rename_axis("hand")

    def _more(self) -> list[str]:
        return [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []

    def __repr__(self) -> str:
        return "\n".join([*map(str, self[:_SHOWN]), *self._more()])

    def _repr_html_(self) -> str:
        kept = [str(card) for card in cards_from(self._keep)]
        hands = [[str(card) for card in hand][:_CARDS_SHOWN] for hand in self[:_SHOWN]]
        rows = [hand_html(hand, " ".join(hand), kept) for hand in hands]
        key = ["The raised cards were drawn."] if kept else []
        if any(len(hand) > _CARDS_SHOWN for hand in self[:1]):
            key.append(f"Only the first {_CARDS_SHOWN} cards of each hand are shown.")
        return "".join(f"<div>{row}</div>" for row in rows + self._more() + key)


def hands_from(dealt: Iterable[Hand], keep: int, *, in_order: bool = False) -> Hands:
    hands = Hands(as_cards(hand, in_order=in_order) for hand in dealt)
    hands._keep = keep
    return hands
