"""`LastCards`: best play where few cards are left to draw, however many lie face down.

It visits one hand at a time, and leaves a line once it has lost too often to be the best. The last
card is never tried card by card: its outs are counted.
"""

from __future__ import annotations

from collections import defaultdict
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
_MEMORY = 4  # The draws over which the harm of a card fades.


class LastCards(Search["VisitedStage"]):
    def __init__(self, settings: Settings, limit: int) -> None:
        super().__init__(VisitedStage, settings, limit)
        self.harm = defaultdict[int, float](float)  # By card: the chance that it has lately lost.

    def _wins_in_play(self, state: State, unseen: int) -> int:
        return self._wins_drawing(state, 0, unseen)

    def _wins_drawing(self, kept: State, count: int, unseen: int, floor: int = 0) -> int:
        if kept.status == turns.WON:
            return self.wins(kept, unseen)
        to_come = turns.cards_to_draw(kept) + count
        if to_come > MAX_DRAWS or kept.hand.bit_count() + to_come > MAX_HAND:
            raise OutOfWorkError
        return self.stage(kept, unseen).average(kept.hand, height_of(kept.previous), count, floor)


class VisitedStage(Stage):
    """With the wins of the hands met there."""

    _search: LastCards

    def __init__(self, search: LastCards, state: State, unseen: int) -> None:
        super().__init__(search, state, unseen)
        self._is_last = turns.cards_to_draw(state) == 0
        self._finishes = finishes_in(state, search.settings)
        self._rests_freely = bool(search.settings.free_rest) and not state.fatigue
        self._all = factorial(unseen.bit_count())
        self._known: dict[tuple[int, int, int], tuple[int, bool]] = {}
        self._met: set[int] = set()

    def average(self, hand: int, to_beat: int, draws: int, floor: int) -> int:
        """The wins of a hand that has yet to draw so many, from piles that have already shrunk.

        Wins that are no more than the `floor` are only an upper bound.
        """
        key = hand, NOTHING_TO_BEAT if self._rests_freely else to_beat, draws
        wins, is_exact = self._known.get(key, (self._all, False))
        if is_exact or wins <= floor:
            return wins
        if self._is_last and draws <= 1:
            wins, floor = self._finishing(*key), 0
        else:
            wins = self._over_cards(*key, floor) if draws else self._best(*key[:2], floor)
        self._known[key] = wins, wins > floor or not wins
        return wins

    def _finishing(self, hand: int, to_beat: int, draws: int) -> int:
        self._search.spend(1 if hand in self._met else _WORK_OF_OUTS * len(pieces_of(hand)))
        self._met.add(hand)
        if not draws:
            return self._all * self._finishes.exists(hand, to_beat)
        outs = self._finishes.outs(hand, to_beat) & self._unseen
        return self._all // self._unseen.bit_count() * outs.bit_count()

    def _over_cards(self, hand: int, to_beat: int, draws: int, floor: int) -> int:
        """The cards that have done most harm so far are the soonest to show that a line is poor."""
        wins, harm = self._all, self._search.harm
        self._search.spend(len(self._one_card_on))
        for card, stage in sorted(self._one_card_on, key=lambda each: -harm[each[0]]):
            least = stage._all - (wins - floor)
            lost = stage._all - stage.average(hand | card, to_beat, draws - 1, least)
            wins, harm[card] = wins - lost, harm[card] + (lost / stage._all - harm[card]) / _MEMORY
            if wins <= floor:
                break
        return wins

    @cached_property
    def _one_card_on(self) -> list[tuple[int, VisitedStage]]:
        cards = [1 << card for card in members(self._unseen)]
        return [(card, self._search.stage(self._state, self._unseen ^ card)) for card in cards]

    def _best(self, hand: int, to_beat: int, floor: int) -> int:
        best, pieces = 0, pieces_of(hand)
        self._search.spend(_WORK_OF_MOVES * len(pieces))
        options = []
        for piece in pieces:
            left = hand ^ piece.cards
            for height, route in piece.routes:
                if height <= to_beat:
                    continue
                if not left:
                    state = turns.holding(self._state, hand)
                    best = max(best, self._search.wins_after(state, route, self._unseen))
                elif (draws := draw_count(hand, route)) <= self._spare:
                    options.append((draws, height, left))
        # Low routes that draw little are the likeliest to win, and so to cut the others short.
        for draws, height, left in sorted(options):
            if best == self._all:
                return best
            stage = self._after_draw(draws)
            best = max(best, stage.average(left, height, draws, max(best, floor)))
        if self._resting and best < self._all:
            stage, draws = self._resting
            best = max(best, stage.average(hand, NOTHING_TO_BEAT, draws, max(best, floor)))
        return best

    @cached_property
    def _resting(self) -> tuple[VisitedStage, int] | None:
        """Where a rest leads and the cards that it takes, unless it loses or takes none."""
        rested, count = turns.before_draw(self._state, turns.REST, self._search.settings)
        is_of_use = count and not self._search.is_hopeless(rested)
        return (self._search.stage(rested, self._unseen), count) if is_of_use else None
