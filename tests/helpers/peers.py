"""The same questions put to icepool, for tests and the benchmark."""

from fractions import Fraction

import icepool


class LongestRoute(icepool.MultisetEvaluator):
    """Over cards as (value, suit). It cannot use suit symmetry, since cards are kept and seen."""

    def __init__(self, keep):
        self.keep = frozenset(keep)

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0, 0, 0, (0, 0, 0, 0)

    def next_state(self, state, order, card, drawn):
        best, run, alike, suits = state
        suit = card[1]
        if drawn or card in self.keep:
            alike += 1
            suits = (*suits[:suit], suits[suit] + 1, *suits[suit + 1 :])
        if suit == 3:
            run = run + 1 if alike else 0
            best, alike = max(best, run, alike), 0
        return best, run, alike, suits

    def final_outcome(self, state, order, outcomes, *sizes):
        return max(state[0], *state[3])

    def extra_outcomes(self, outcomes):
        return [(value, suit) for value in range(1, 14) for suit in range(4)]


def longest_route(draw):
    def pairs(cards):
        return [(card.value, "CDHS".index(card.suit)) for card in cards]

    deal = icepool.Deck(pairs(draw.unseen)).deal(draw.count)
    return chances(LongestRoute(pairs(draw.keep)).evaluate(deal))


def longest_run(count=10):
    return chances(icepool.Deck(range(1, 14), times=4).deal(count).largest_straight())


def largest_set(count=10):
    return chances(icepool.Deck(range(1, 14), times=4).deal(count).largest_count())


def longest_suit(count=10):
    return chances(icepool.Deck(range(4), times=13).deal(count).largest_count())


def chances(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
