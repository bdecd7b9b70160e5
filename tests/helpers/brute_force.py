"""Best play by trying everything, written from the rules. It shares no code with the package.

A card is its value and its suit, and a route is its cards, its kind and its anchor.
"""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import factorial

DESCEND, TRAVERSE, ASCEND = range(3)


def rank(cards, kind, anchor):
    return len(cards), kind, anchor[0]


@lru_cache(maxsize=50_000)
def routes(hand):
    found = []
    for size in range(1, len(hand) + 1):
        for cards in combinations(sorted(hand), size):
            values = [value for value, _ in cards]
            if len(set(values)) == 1:
                found += [(frozenset(cards), TRAVERSE, anchor) for anchor in cards]
            if size > 1 and values == list(range(values[0], values[0] + size)):
                found.append((frozenset(cards), ASCEND, cards[-1]))
            if size > 1 and len({suit for _, suit in cards}) == 1:
                found.append((frozenset(cards), DESCEND, cards[0]))
    return found


def owed(left, cards, anchor):
    count = {
        "C": sum(value < anchor[0] for value, _ in left),
        "D": sum(suit == "D" for _, suit in left),
        "H": sum(value > anchor[0] for value, _ in left),
        "S": len({suit for _, suit in cards} - {"S"}),
    }
    return min(count[anchor[1]], len(cards))


@cache
def can_finish(hand, previous=()):
    return not hand or any(
        can_finish(hand - cards, rank(cards, kind, anchor))
        for cards, kind, anchor in routes(hand)
        if rank(cards, kind, anchor) > previous
        and (cards == hand or not owed(hand - cards, cards, anchor))
    )


@lru_cache(maxsize=50_000)
def effects(hand):
    """Each route with its rank, the cards that it leaves and the number that it owes."""
    found = []
    for cards, kind, anchor in reversed(routes(hand)):
        left = hand - cards
        found.append(
            ((cards, kind, anchor), rank(cards, kind, anchor), left, owed(left, cards, anchor))
        )
    return found


def chances_of_moves(position):
    """For each legal move, as `plain_move` writes it.

    Inside, a chance is the number of orders of the unseen cards that win. `previous` is a rank, or
    () for none, and `reached` is the number of milestones with the rank of the last.
    """
    rules = position.rules
    never_drawn = rules.set_aside if rules.face_down else 0

    @cache
    def best(hand, unseen, fatigue, previous, reached):
        most, certain = 0, factorial(len(unseen))
        for _, wins in options(hand, unseen, fatigue, previous, reached):
            most = max(most, wins)
            if most == certain:  # Nothing beats a certain win.
                break
        return most

    def options(hand, unseen, fatigue, previous, reached):
        to_draw = len(unseen) - never_drawn
        for route, height, left, count in effects(hand):
            if height <= previous:
                continue
            if not left:
                yield route, clearing(unseen, fatigue, height, reached)
            elif count > to_draw:
                yield route, 0
            else:
                pile = min(fatigue, to_draw - count)
                yield route, drawing(left, unseen, pile, height, reached, count)
        if fatigue:
            pile = min(fatigue + 1, to_draw - fatigue)
            yield "rest", drawing(hand, unseen, pile, (), reached, fatigue)
        elif not rules.free_rest:
            yield "rest", 0
        elif previous:
            yield "rest", best(hand, unseen, fatigue, (), reached)

    def clearing(unseen, fatigue, height, reached):
        number, last = reached
        if {"any": True, "higher": height > last, "longer": height[0] > last[0]}[rules.milestones]:
            number, last = number + 1, height
        if number == rules.goal:
            return factorial(len(unseen))
        to_draw = len(unseen) - never_drawn - rules.hand_size
        if to_draw < 0:
            return 0
        pile = min(fatigue + 1, to_draw)
        return drawing(frozenset(), unseen, pile, (), (number, last), rules.hand_size)

    @cache
    def drawing(hand, unseen, fatigue, previous, reached, count):
        return factorial(count) * sum(
            best(hand | cards, others, fatigue, previous, reached)
            for cards, others in draws(unseen, count)
        )

    @cache
    def draws(unseen, count):
        return [
            (frozenset(cards), unseen.difference(cards)) for cards in combinations(unseen, count)
        ]

    def rank_of(route):
        return rank(*plain_move(route)) if route else ()

    hand, unseen = plain_cards(position.hand), plain_cards(position.unseen)
    ranks = [(0,), *map(rank_of, position.milestones)]
    start = position.fatigue_size, rank_of(position.previous_route), (len(ranks) - 1, ranks[-1])
    orders = factorial(len(unseen))
    return {move: Fraction(wins, orders) for move, wins in options(hand, unseen, *start)}


def plain_card(card):
    """A card's own value and suit compare slowly, since they also equal their names."""
    return int(card.value), str(card)[-1]


def plain_cards(cards):
    return frozenset(map(plain_card, cards))


def plain_move(move):
    if str(move) == "rest":
        return "rest"
    kind = ["descend", "traverse", "ascend"].index(move.kind)
    return plain_cards(move), kind, plain_card(move.anchor)
