"""Every sequence of a small draw, and questions answered on it with no help from the package."""

import math
from collections import Counter
from itertools import combinations, permutations, product

import alpine_widget as aw

from .games import SORTED_DECK


def outcomes(draw, *, in_order=False):
    """The drawn cards of each equally likely outcome."""
    if draw.replace:
        return list(product(draw.unseen, repeat=draw.count))
    return list(
        (permutations if draw.ordered or in_order else combinations)(draw.unseen, draw.count)
    )


def run(cards):
    values = {int(card.value) for card in cards}
    return max(
        (n for v in values for n in range(1, 14) if set(range(v, v + n)) <= values), default=0
    )


def most(cards, field):
    return max(Counter(getattr(card, field) for card in cards).values(), default=0)


def until(drawn, wanted, nth=1):
    places = [place for place, card in enumerate(drawn, 1) if wanted(card)]
    return places[nth - 1] if len(places) >= nth else math.inf


def questions(rng, draw):
    """Pairs of a built-in question and a function of the kept and the drawn cards."""
    some, suit = rng.sample(SORTED_DECK, 26), rng.choice("CDHS")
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
        (aw.longest_suit, of_hand(lambda cards: most(cards, "suit"))),
        (aw.largest_set, of_hand(lambda cards: most(cards, "value"))),
        (aw.longest_route, of_hand(lambda c: max(run(c), most(c, "suit"), most(c, "value")))),
        (aw.total_value, of_hand(lambda cards: sum(card.value for card in cards))),
        (aw.highest_value, of_hand(lambda cards: max(card.value for card in cards))),
        (aw.lowest_value, of_hand(lambda cards: min(card.value for card in cards))),
        (aw.count_of(some), count(lambda card: card in some)),
        (aw.count_of(suit=suit), count(lambda card: card.suit == suit)),
        (aw.count_of(value=values), count(lambda card: card.value in values)),
        (aw.count_of(colour="red"), count(is_red)),
        (aw.count_of(colour="red", value=values), count(lambda c: is_red(c) and c.value in values)),
    ]
    with_order = [
        (aw.card_is(place, some), lambda _, drawn: drawn[place - 1] in some),
        (aw.card_is(other, suit=suit), lambda _, drawn: drawn[other - 1].suit == suit),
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
