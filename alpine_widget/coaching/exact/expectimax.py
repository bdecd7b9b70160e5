"""`Expectimax`: best play where few cards are unseen, however many draws they make.

Ten cards in hand and six unseen can lead to 300,000 positions, too many to visit one by one. So
each *stage* of the game, which is all of a position but its hand and its route to beat, is worked
out for every hand at once, in the tables of `tables`.
"""

from __future__ import annotations

from functools import cached_property
from math import factorial

from ...engine import turns
from ...engine.cardsets import members
from ...engine.routes import cards_of, height_of
from ...engine.turns import Settings, State
from . import tables
from .families import CardStep, Family, families_by_height
from .search import NOTHING_TO_BEAT, OutOfWorkError, Search, Stage
from .tables import Table

MAX_CARDS = 20  # In hand and unseen together.
MAX_BITS = 8 * 200_000_000  # Of the tables that are kept.


class Expectimax(Search["TabledStage"]):
    """For few unseen cards. Its work is operations on tables."""

    def __init__(self, hand: int, unseen: int, settings: Settings, limit: int) -> None:
        super().__init__(TabledStage, settings, limit)
        self.order = members(hand) + members(unseen)  # The last places are the cheapest to drop.
        self._cards, self._bits = hand | unseen, 0

    def _wins_in_play(self, state: State, unseen: int) -> int:
        stage = self.stage(state, unseen)
        self.spend(4 * stage.work_of_a_step)
        hand = sum(1 << stage.places[card] for card in members(state.hand))
        return tables.number_at(stage.table(height_of(state.previous)), hand)

    @cached_property
    def families(self) -> dict[int, list[Family]]:
        return families_by_height(self._cards)

    def kept(self, table: Table) -> Table:
        self._bits += sum(map(int.bit_length, table))
        if self._bits > MAX_BITS:
            raise OutOfWorkError
        return table


class TabledStage(Stage):
    """With the wins of every hand there."""

    _search: Expectimax

    def __init__(self, search: Expectimax, state: State, unseen: int) -> None:
        if len(search.order) > MAX_CARDS:
            raise OutOfWorkError
        super().__init__(search, state, unseen)
        seen = (card for card in search.order if not (unseen >> card) & 1)
        self.places = {card: place for place, card in enumerate(seen)}
        # The interpreter's own share, and then that of the digits and of the hands.
        digits = factorial(unseen.bit_count()).bit_length()
        self.work_of_a_step = 6 + digits * (2 + (1 << len(self.places)) // 4_000)
        self._averages: dict[tuple[int, int], Table] = {}
        self._counts: dict[int, tuple[int, list[int]]] = {}
        self._milestones: dict[int, Table] = {}
        search.spend(10 * self.work_of_a_step)

    def table(self, height: int) -> Table:
        """The wins of every hand, with a route of this height to beat."""
        if height not in self._tables:  # A route from before the first position has any height.
            height = max(each for each in self._tables if each < height)
        return self._tables[height]

    def average(self, draws: int, height: int) -> Table:
        """The same for a hand that has yet to draw, from piles that have already shrunk."""
        if not draws:
            return self._tables[height]
        total = self._averages.get((draws, height))
        if total is None:
            total, cards = [], len(self.places) + 1
            self._search.spend(3 * self.work_of_a_step * len(self._one_card_on))
            for stage, place in self._one_card_on:
                after = stage.average(draws - 1, height)
                total = tables.added(total, tables.before_drawing(after, place, cards))
            self._averages[draws, height] = self._search.kept(total)
        return total

    @cached_property
    def _one_card_on(self) -> list[tuple[TabledStage, int]]:
        """For each unseen card, the stage at which it has been seen, and its place there."""
        cards = members(self._unseen)
        stages = [self._search.stage(self._state, self._unseen ^ (1 << card)) for card in cards]
        return [(stage, stage.places[card]) for stage, card in zip(stages, cards, strict=True)]

    @cached_property
    def _tables(self) -> dict[int, Table]:
        search = self._search
        rested, count = turns.before_draw(self._state, turns.REST, search.settings)
        if search.is_hopeless(rested):
            return self._climb([])
        if count:
            return self._climb(search.stage(rested, self._unseen).average(count, NOTHING_TO_BEAT))
        # A free rest leads back to this stage. Each pass allows one more, until that adds nothing.
        resting: Table = []
        while (found := self._climb(resting))[NOTHING_TO_BEAT] != resting:
            resting = found[NOTHING_TO_BEAT]
        return found

    def _climb(self, resting: Table) -> dict[int, Table]:
        """A table for each height to beat. From the top down, each allows more routes."""
        found, best = {}, resting
        for height, families in self._search.families.items():
            found[height] = self._search.kept(best)
            for family in families:
                steps = family.steps_without(self._unseen)
                if steps and (left := self._after_playing(family, height, found[height])):
                    best = tables.larger(best, self._before_playing(steps, left))
        return found | {NOTHING_TO_BEAT: best}

    def _after_playing(self, family: Family, height: int, without_draw: Table) -> Table:
        """The wins of every hand that one of these routes could leave, before it draws."""
        fixed, counted, most = family.draw_terms
        available, at_least = self._holding(counted)
        left = self._after_clearing(family.example, height)
        last = min(most, self._spare, fixed + available - family.counted_in_route)
        for draws in range(fixed, last + 1):
            more = at_least[draws - fixed + 1] if draws < most else 0
            table = self._after_draw(draws).average(draws, height) if draws else without_draw
            left = tables.filled_in(left, at_least[draws - fixed] ^ more, table)
        self._search.spend((3 + last) * self.work_of_a_step)
        return left

    def _holding(self, counted: int) -> tuple[int, list[int]]:
        """How many of these cards a hand can hold, and the hands with at least each number."""
        if counted not in self._counts:
            places = [place for card, place in self.places.items() if (counted >> card) & 1]
            at_least = tables.holding_at_least(places, self._spare + 1, len(self.places))
            at_least[0] ^= 1  # An empty hand draws nothing: it is a milestone.
            self._counts[counted] = len(places), at_least
        return self._counts[counted]

    def _after_clearing(self, route: int, height: int) -> Table:
        settings = self._search.settings
        # The last milestone wins whatever its height, and one that does not count is discarded.
        bar = turns.milestone_bar(self._state, settings)
        if height <= bar or self._state.milestones + 1 == settings.goal:
            height = min(max(height, bar), bar + 1)
        if height not in self._milestones:
            state = turns.holding(self._state, cards_of(route))
            wins = self._search.wins_after(state, route, self._unseen)
            self._milestones[height] = tables.for_empty_hand(wins)
        return self._milestones[height]

    def _before_playing(self, steps: list[CardStep], left: Table) -> Table:
        """For every hand, the best of a family's routes that it holds."""
        self._search.spend(len(steps) * self.work_of_a_step)
        places, cards = self.places, len(self.places)
        results = [[], left]
        for card, if_taken, if_left in steps:
            taking = tables.before_playing(results[if_taken], places[card], cards)
            results.append(tables.larger(results[if_left], taking) if if_left else taking)
        return results[-1]
