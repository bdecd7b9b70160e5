"""The routes among some cards, in families that have the same height and draw by the same count.

A family of a thousand routes is held as a few dozen steps, each of which takes one card or leaves
it. Routes share the steps that they have in common.
"""

from collections import defaultdict
from typing import NamedTuple

from ...engine.cardsets import highest
from ...engine.finding import group_routes, legal_groups
from ...engine.routes import NO_ROUTE, cards_of, draw_terms, height_of

_DEAD_END, _COMPLETE, _FIRST_STEP = range(3)


class CardStep(NamedTuple):
    """It leads to 0 for no route, 1 for a complete one, and from 2 on to an earlier step."""

    card: int
    if_taken: int
    if_left: int


class Family:
    def __init__(self, routes: list[int]) -> None:
        self.example, self.draw_terms = routes[0], draw_terms(routes[0])
        card_sets, counted = frozenset(map(cards_of, routes)), self.draw_terms[1]
        # Each route holds at least so many of the cards that its draw counts.
        self.counted_in_route = min((each & counted).bit_count() for each in card_sets)
        self._steps: list[CardStep] = []
        self._add_steps(card_sets, {frozenset(): _DEAD_END, frozenset({0}): _COMPLETE})
        self._cards = sum({1 << step.card for step in self._steps})
        self._without: dict[int, list[CardStep]] = {}

    def steps_without(self, missing: int) -> list[CardStep]:
        """For the routes that hold none of these cards. They all begin at the last step."""
        missing &= self._cards
        if missing not in self._without:
            kept: dict[CardStep, int] = {}
            self._keep(len(self._steps) + _FIRST_STEP - 1, missing, kept, {})
            self._without[missing] = list(kept)
        return self._without[missing]

    def _add_steps(self, card_sets: frozenset[int], known: dict[frozenset[int], int]) -> int:
        if card_sets not in known:
            card = highest(max(card_sets))
            taken = frozenset(each ^ (1 << card) for each in card_sets if each >> card)
            left = frozenset(each for each in card_sets if not each >> card)
            step = CardStep(card, self._add_steps(taken, known), self._add_steps(left, known))
            known[card_sets] = len(self._steps) + _FIRST_STEP
            self._steps.append(step)
        return known[card_sets]

    def _keep(
        self, number: int, missing: int, kept: dict[CardStep, int], known: dict[int, int]
    ) -> int:
        """Adds what is left of a step to those `kept`, and gives its number there."""
        if number >= _FIRST_STEP and number not in known:
            card, taken, left = self._steps[number - _FIRST_STEP]
            taken = _DEAD_END if (missing >> card) & 1 else self._keep(taken, missing, kept, known)
            known[number] = left = self._keep(left, missing, kept, known)
            if taken != _DEAD_END:
                known[number] = kept.setdefault(
                    CardStep(card, taken, left), len(kept) + _FIRST_STEP
                )
        return known.get(number, number)


def families_by_height(cards: int) -> dict[int, list[Family]]:
    """Highest first."""
    alike = defaultdict(list)
    for group in legal_groups(cards, NO_ROUTE):
        for route in group_routes(cards, *group):
            alike[height_of(route), draw_terms(route)].append(route)
    found = defaultdict(list)
    for (height, _), routes in sorted(alike.items(), reverse=True):
        found[height].append(Family(routes))
    return found
