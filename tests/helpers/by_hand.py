"""Every outcome of a small draw, and questions answered slowly, with no code of the package."""

import math
from collections import Counter
from itertools import combinations, permutations, product

import alpine_widget as aw

from .games import SORTED_DECK

KINDS = ["descend", "traverse", "ascend"]
WAYS = [{"ordered": o, "replace": r} for o in (False, True) for r in (False, True)]


def outcomes(draw, *, in_order=False):
    """The drawn cards of each equally likely outcome."""
    if draw.replace:
        return list(product(draw.unseen, repeat=draw.count))
    return list(
        (permutations if draw.ordered or in_order else combinations)(draw.unseen, draw.count)
    )


def hands(draw):
    return [(*draw.keep, *drawn) for drawn in outcomes(draw)]


def runs(hand):
    """The length and the top of every stretch of consecutive values."""
    values = {int(card.value) for card in hand}
    return [
        (top - low + 1, top)
        for top in values
        for low in range(1, top + 1)
        if values.issuperset(range(low, top + 1))
    ]


def run(hand):
    return max(runs(hand), default=(0,))[0]


def suit(hand):
    return max(Counter(str(card)[-1] for card in hand).values(), default=0)


def same_value(hand):
    return max(Counter(int(card.value) for card in hand).values(), default=0)


def route(hand):
    return max(run(hand), suit(hand), same_value(hand))


def beats(hand, other):
    cards = [(int(card.value), str(card)[-1]) for card in hand]  # These compare faster.
    ranks = [(size, 2, top) for size, top in runs(hand) if size > 1]
    ranks += [(size, 1, value) for value, size in Counter(v for v, _ in cards).items()]
    for value, letter in cards:
        size = sum(s == letter and v >= value for v, s in cards)
        ranks += [(size, 0, value)] * (size > 1)
    to_beat = len(other), KINDS.index(other.kind), int(other.anchor.value)
    return any(rank > to_beat for rank in ranks)


def until(drawn, wanted, nth=1):
    places = [place for place, card in enumerate(drawn, 1) if wanted(card)]
    return places[nth - 1] if len(places) >= nth else math.inf


def questions(rng, draw):
    """Pairs of a built-in question and a function of the kept and the drawn cards."""
    some, letter = rng.sample(SORTED_DECK, 26), rng.choice("CDHS")
    values = [rng.choice(draw.unseen).value, rng.randint(1, 13)]
    place, other = rng.randint(1, draw.count), rng.randint(1, draw.count)

    def of_hand(function):
        return lambda kept, drawn: function([*kept, *drawn])

    def count(wanted):
        return of_hand(lambda cards: sum(map(wanted, cards)))

    def is_red(card):
        return str(card)[-1] in "DH"

    without_order = [
        (aw.longest_run, of_hand(run)),
        (aw.longest_suit, of_hand(suit)),
        (aw.largest_set, of_hand(same_value)),
        (aw.longest_route, of_hand(route)),
        (aw.total_value, of_hand(lambda cards: sum(card.value for card in cards))),
        (aw.highest_value, of_hand(lambda cards: max(card.value for card in cards))),
        (aw.lowest_value, of_hand(lambda cards: min(card.value for card in cards))),
        (aw.count_of(some), count(lambda card: card in some)),
        (aw.count_of(suit=letter), count(lambda card: card.suit == letter)),
        (aw.count_of(value=values), count(lambda card: card.value in values)),
        (aw.count_of(colour="red"), count(is_red)),
        (aw.count_of(colour="red", value=values), count(lambda c: is_red(c) and c.value in values)),
    ]
    with_order = [
        (aw.card_is(place, some), lambda _, drawn: drawn[place - 1] in some),
        (aw.card_is(other, suit=letter), lambda _, drawn: drawn[other - 1].suit == letter),
        (aw.draws_until(value=values), lambda _, d: until(d, lambda card: card.value in values)),
        (aw.draws_until(colour="red", nth=2), lambda _, drawn: until(drawn, is_red, 2)),
    ]
    return without_order, with_order


def small_draw(rng, **ways):
    cards = rng.sample(SORTED_DECK[rng.choice([0, 20]) :][: rng.choice([16, 52])], 10)
    size, kept = rng.randint(3, 6), rng.choice([0, 0, 1, 3])
    return aw.Draw(
        cards[size : size + kept], rng.randint(1, min(size, 4)), unseen=cards[:size], **ways
    )
