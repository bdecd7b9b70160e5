"""The statistics of a hand, read slowly from the rules. They share no code with the package."""

from collections import Counter
from itertools import combinations

KINDS = ["descend", "traverse", "ascend"]


def hands(draw):
    return [(*draw.keep, *drawn) for drawn in combinations(draw.unseen, draw.count)]


def runs(hand):
    """The length and the top of every stretch of consecutive values."""
    values = {card.value for card in hand}
    return [
        (top - low + 1, top)
        for top in values
        for low in range(1, top + 1)
        if values.issuperset(range(low, top + 1))
    ]


def run(hand):
    return max(runs(hand), default=(0,))[0]


def suit(hand):
    return max(Counter(card.suit for card in hand).values(), default=0)


def same_value(hand):
    return max(Counter(card.value for card in hand).values(), default=0)


def route(hand):
    return max(run(hand), suit(hand), same_value(hand))


def beats(hand, other):
    ranks = [(size, 2, top) for size, top in runs(hand) if size > 1]
    ranks += [(size, 1, value) for value, size in Counter(c.value for c in hand).items()]
    for card in hand:
        size = sum(c.suit == card.suit and c.value >= card.value for c in hand)
        ranks += [(size, 0, card.value)] * (size > 1)
    return any(rank > (len(other), KINDS.index(other.kind), other.anchor.value) for rank in ranks)
