"""`LastCards`: best play where few cards are left to draw, however many lie face down.

It visits one hand at a time. The last card is never tried card by card: its outs are counted.
"""

from __future__ import annotations

from functools import cached_property
from math import factorial

from ...engine import turns
from ...engine.cardsets import members
from ...engine.routes import draw_count, height_of
from ...engine.turns import Settings, State
from ...model.finishing import finishes_in, pieces_of
from .search import NOTHING_TO_BEAT, OutOfWorkError, Search, Stage

MAX_DRAWS, MAX_HAND = 4, 20
# For each piece of a hand, in the units of the other search.
_WORK_OF_MOVES, _WORK_OF_OUTS = 2, 6


class LastCards(Search["VisitedStage"]):
    def __init__(self, settings: Settings, limit: int) -> None:
        super().__init__(VisitedStage, settings, limit)

    def _wins_in_play(self, state: State, unseen: int) -> int:
        return self._wins_drawing(state, 0, unseen)

    def _wins_drawing(self, kept: State, count: int, unseen: int) -> int:
        if kept.status == turns.WON:
            return self.wins(kept, unseen)
        to_come = turns.cards_to_draw(kept) + count
        if to_come > MAX_DRAWS or kept.hand.bit_count() + to_come > MAX_HAND:
            raise OutOfWorkError
        return self.stage(kept, unseen).average(kept.hand, height_of(kept.previous), count)


class VisitedStage(Stage):
    """With the wins of the hands met there."""

    _search: LastCards

    def __init__(self, search: LastCards, state: State, unseen: int) -> None:
        super().__init__(search, state, unseen)
        self._is_last = turns.cards_to_draw(state) == 0
        self._finishes = finishes_in(state, search.settings)
        self._rests_freely = bool(search.settings.free_rest) and not state.fatigue
        self._all = factorial(unseen.bit_count())
        self._known: dict[tuple[int, int, int], int] = {}
        self._met: set[int] = set()

    def average(self, hand: int, to_beat: int, draws: int) -> int:
        """The wins of a hand that has yet to draw so many, from piles that have already shrunk."""
        key = hand, NOTHING_TO_BEAT if self._rests_freely else to_beat, draws
        if key not in self._known:
            self._known[key] = self._new_average(*key)
        return self._known[key]

    def _new_average(self, hand: int, to_beat: int, draws: int) -> int:
        if self._is_last and draws <= 1:
            self._search.spend(1 if hand in self._met else _WORK_OF_OUTS * len(pieces_of(hand)))
            self._met.add(hand)
            if not draws:
                return self._all * self._finishes.exists(hand, to_beat)
            outs = self._finishes.outs(hand, to_beat) & self._unseen
            return self._all // self._unseen.bit_count() * outs.bit_count()
        if not draws:
            return self._best(hand, to_beat)
        self._search.spend(len(self._one_card_on))
        return sum(
            stage.average(hand | card, to_beat, draws - 1) for card, stage in self._one_card_on
        )

    @cached_property
    def _one_card_on(self) -> list[tuple[int, VisitedStage]]:
        cards = [1 << card for card in members(self._unseen)]
        return [(card, self._search.stage(self._state, self._unseen ^ card)) for card in cards]

    def _best(self, hand: int, to_beat: int) -> int:
        best, pieces = 0, pieces_of(hand)
        self._search.spend(_WORK_OF_MOVES * len(pieces))
        for piece in pieces:
            left = hand ^ piece.cards
            for height, route in piece.routes:
                if height <= to_beat:
                    continue
                if not left:
                    state = turns.holding(self._state, hand)
                    best = max(best, self._search.wins_after(state, route, self._unseen))
                elif (draws := draw_count(hand, route)) <= self._spare:
                    best = max(best, self._after_draw(draws).average(left, height, draws))
        if self._resting and best < self._all:
            stage, draws = self._resting
            best = max(best, stage.average(hand, NOTHING_TO_BEAT, draws))
        return best

    @cached_property
    def _resting(self) -> tuple[VisitedStage, int] | None:
        """Where a rest leads and the cards that it takes, unless it loses or takes none."""
        rested, count = turns.before_draw(self._state, turns.REST, self._search.settings)
        is_of_use = count and not self._search.is_hopeless(rested)
        return (self._search.stage(rested, self._unseen), count) if is_of_use else None
