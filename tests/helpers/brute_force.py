"""Best play by trying everything, written from the rules. It shares no code with the package.

A card is its value and its suit, and a route is its cards, its kind and its anchor.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

DESCEND, TRAVERSE, ASCEND = range(3)


class Moment(NamedTuple):
    hand: frozenset
    unseen: frozenset
    fatigue: int
    previous: tuple  # A rank, or () for none.
    milestones: tuple  # Their ranks.


def rank(cards, kind, anchor):
    return len(cards), kind, anchor[0]


@cache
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


def chances_of_moves(position):
    """For each legal move, as `plain_move` writes it."""
    rules = position.rules
    never_drawn = rules.set_aside if rules.face_down else 0

    @cache
    def best(now):
        chances = []
        for _, chance in options(now):
            if chance == 1:  # Nothing beats a certain win.
                return 1
            chances.append(chance)
        return max(chances)

    def options(now):
        for route in reversed(routes(now.hand)):
            if rank(*route) > now.previous:
                yield route, playing(now, *route)
        if now.fatigue:
            deck = len(now.unseen) - never_drawn - now.fatigue
            fatigue = min(now.fatigue + 1, deck)
            yield "rest", drawing(now._replace(previous=()), now.fatigue, fatigue)
        elif not rules.free_rest:
            yield "rest", 0
        elif now.previous:
            yield "rest", best(now._replace(previous=()))

    def playing(now, cards, kind, anchor):
        left, height = now.hand - cards, rank(cards, kind, anchor)
        if left:
            count = owed(left, cards, anchor)
            fatigue = min(now.fatigue, len(now.unseen) - never_drawn - count)
            return drawing(now._replace(hand=left, previous=height), count, fatigue)
        last = now.milestones[-1] if now.milestones else (0,)
        counts = {"any": True, "higher": height > last, "longer": height[0] > last[0]}
        milestones = (*now.milestones, height) if counts[rules.milestones] else now.milestones
        if len(milestones) == rules.goal:
            return 1
        fatigue = min(now.fatigue + 1, len(now.unseen) - never_drawn - rules.hand_size)
        return drawing(Moment(left, now.unseen, 0, (), milestones), rules.hand_size, fatigue)

    @cache
    def drawing(now, count, fatigue):
        if count > len(now.unseen) - never_drawn:
            return 0
        draws = [frozenset(cards) for cards in combinations(now.unseen, count)]
        after = [
            best(now._replace(hand=now.hand | cards, unseen=now.unseen - cards, fatigue=fatigue))
            for cards in draws
        ]
        return Fraction(sum(after), len(draws))

    def rank_of(route):
        return rank(*plain_move(route)) if route else ()

    hand, unseen = plain_cards(position.hand), plain_cards(position.unseen)
    milestones = tuple(map(rank_of, position.milestones))
    to_beat = rank_of(position.previous_route)
    return dict(options(Moment(hand, unseen, position.fatigue_size, to_beat, milestones)))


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
