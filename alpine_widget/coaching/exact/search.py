"""Backward induction: the best move at each decision, and the average over each draw.

A chance is kept as a whole number: of the n! orders of the n unseen cards, those in which best play
wins. To average over one card is then to add.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import factorial
from typing import Any, Generic, TypeVar
from weakref import proxy

from typing_extensions import Self

from ...engine import turns
from ...engine.cardsets import members
from ...engine.routes import NO_ROUTE, height_of
from ...engine.turns import Settings, State
from ...model.drawing import every_draw

MAX_WORK = 14_000_000  # The hardest last hand of 10 cards with 6 unseen takes three quarters of it.
NOTHING_TO_BEAT = height_of(NO_ROUTE)

AnyStage = TypeVar("AnyStage", bound="Stage")


class OutOfWorkError(Exception):
    """The position is too large."""


class Stage:
    """All of a position but its hand and its route to beat: unseen cards, piles and milestones."""

    def __init__(self, search: Search[Any], state: State, unseen: int) -> None:
        self._search, self._unseen = search, unseen
        self._state = state._replace(hand=0, previous=NO_ROUTE)
        self._spare = turns.spare_cards(state, search.settings)
        self._after_draws: dict[int, Self] = {}

    def _after_draw(self, draws: int) -> Self:
        """With piles that are shorter by so many cards."""
        if not draws:
            return self
        if draws not in self._after_draws:
            state = turns.with_blanks_drawn(self._state, draws)
            self._after_draws[draws] = self._search.stage(state, self._unseen)
        return self._after_draws[draws]


class Search(ABC, Generic[AnyStage]):
    """For one position and all that can follow it.

    It counts its `work`, since a clock would not refuse repeatably.
    """

    def __init__(self, kind: type[AnyStage], settings: Settings, limit: int) -> None:
        self._kind, self.settings, self.limit, self.work = kind, settings, limit, 0
        self._stages: dict[tuple[int, ...], AnyStage] = {}

    @abstractmethod
    def _wins_in_play(self, state: State, unseen: int) -> int:
        """`wins`, where the game is neither won nor hopeless."""

    def wins(self, state: State, unseen: int) -> int:
        """The orders of the unseen cards in which best play wins."""
        if state.status == turns.WON:
            return factorial(unseen.bit_count())
        return 0 if self.is_hopeless(state) else self._wins_in_play(state, unseen)

    def wins_after(self, state: State, move: int, unseen: int, floor: int = 0) -> int:
        """The same, if this move is made first. Up to the `floor`, it may be an upper bound."""
        kept, count = turns.before_draw(state, move, self.settings)
        return 0 if self.is_hopeless(kept) else self._wins_drawing(kept, count, unseen, floor)

    def wins_by_card(self, state: State, move: int, unseen: int) -> dict[int, int]:
        """For each unseen card, the orders that win after this move if that card comes first."""
        kept, count = turns.before_draw(state, move, self.settings)
        cards = members(unseen)
        if not count or self.is_hopeless(kept):
            return dict.fromkeys(cards, self.wins_after(state, move, unseen) // max(len(cards), 1))
        return {
            card: self._wins_drawing(
                turns.holding(kept, 1 << card), count - 1, unseen ^ (1 << card)
            )
            for card in cards
        }

    def _wins_drawing(self, kept: State, count: int, unseen: int, floor: int = 0) -> int:
        draws = every_draw(count, unseen)
        total = sum(self.wins(turns.holding(kept, cards), unseen ^ cards) for cards in draws)
        return total * factorial(count)

    def is_hopeless(self, state: State) -> bool:
        return state.status == turns.LOST or turns.spare_cards(state, self.settings) < 0

    def stage(self, state: State, unseen: int) -> AnyStage:
        bar = turns.milestone_bar(state, self.settings)
        key = unseen, state.dealt, state.fatigue.bit_count(), state.milestones, bar
        if key not in self._stages:
            # With no cycle, the search is freed at once.
            self._stages[key] = self._kind(proxy(self), state, unseen)
        return self._stages[key]

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.limit:
            raise OutOfWorkError
