"""`Deal`: everything that is settled before the first move."""

from __future__ import annotations

from typing import NamedTuple, SupportsIndex

from ..engine.cardsets import DECK_SIZE
from ..engine.shuffle import shuffle
from ..errors import AlpineError
from ..model import bridge
from ..model.cards import Cards, CardsLike
from ..model.rules import Rules, checked_rules
from ..support.checks import checked_seed, quoted


class Deal(NamedTuple):
    seed: int
    rules: Rules
    top: Cards  # Set on top of the shuffled deck.

    @classmethod
    def checked(
        cls, seed: SupportsIndex | None, rules: Rules | None, top: CardsLike | None
    ) -> Deal:
        if isinstance(seed, str):
            raise AlpineError(
                f"A seed must be a whole number, not the text {quoted(seed)}. Use int() on a"
                " number, from_record() on a record, or deck= for cards."
            )
        return cls(checked_seed(seed), checked_rules(rules), Cards(() if top is None else top))

    @property
    def name(self) -> str:
        return f"deal {self.seed}" + (", set deck" if self.top else "")

    def deck(self) -> tuple[int, ...]:
        """The engine's card numbers, top card first."""
        shuffled = list(range(DECK_SIZE))
        shuffle(shuffled, self.seed)
        top = [bridge.number_of(card) for card in self.top]
        return (*top, *(number for number in shuffled if number not in top))
