"""The runs, sets and suits in a list of cards, each as the places of its cards.

A card that is in the list twice counts as two cards.
"""

from collections import defaultdict
from collections.abc import Callable

from ..engine.cardsets import suit_of, value_of
from ..engine.routes import ASCEND, DESCEND, TRAVERSE, height

Group = list[int]


def best_run(cards: list[int]) -> Group:
    place_of = {value_of(card): place for place, card in enumerate(cards)}
    best: Group = []
    run: Group = []
    for value in sorted(place_of):
        run = [*run, place_of[value]] if value - 1 in place_of else [place_of[value]]
        best = run if len(run) >= len(best) else best
    return best


def best_set(cards: list[int]) -> Group:
    return _largest(cards, value_of)


def best_suit(cards: list[int]) -> Group:
    return _largest(cards, suit_of)


def highest_route(cards: list[int]) -> tuple[int, Group]:
    """Its height, and its cards."""
    if not cards:
        return 0, []
    found = []
    for kind, best, anchor in (
        (ASCEND, best_run, max),
        (TRAVERSE, best_set, max),
        (DESCEND, best_suit, min),
    ):
        group = best(cards)
        if len(group) > 1 or kind == TRAVERSE:
            value = anchor(value_of(cards[place]) for place in group)
            found.append((height(len(group), kind, value), group))
    return max(found)


def _largest(cards: list[int], key: Callable[[int], int]) -> Group:
    """Of two as large, the one whose lowest card is higher."""
    groups: dict[int, Group] = defaultdict(list)
    for place, card in enumerate(cards):
        groups[key(card)].append(place)
    return max(groups.values(), key=lambda g: (len(g), min(cards[p] for p in g)), default=[])
