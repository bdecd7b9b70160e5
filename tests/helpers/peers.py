"""The same questions put to icepool, for tests and the benchmark."""

from fractions import Fraction
from functools import partial

import icepool

import alpine_widget as aw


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


def new_questions(count):
    """For each name, two calls that give one distribution: ours, and icepool's."""
    plain, again = aw.Draw(count=count), aw.Draw(count=count, replace=True)
    red, first_ace = aw.count_of(colour="red"), aw.draws_until(value=1)

    def deal(values=range(1, 14), times=4):
        return icepool.Deck(values, times=times).deal(count)

    def pool():
        return icepool.d(13).pool(count)

    def first_one():
        return (icepool.d(13) == 1).time_to_sum(1, max_time=count + 1)

    questions = {
        "total_value": (plain, aw.total_value, lambda: deal().sum()),
        "highest_value": (plain, aw.highest_value, lambda: deal().highest(1).sum()),
        "lowest_value": (plain, aw.lowest_value, lambda: deal().lowest(1).sum()),
        "red cards": (plain, red, lambda: deal([0, 1], 26).sum()),
        "total_value, replaced": (again, aw.total_value, lambda: count @ icepool.d(13)),
        "highest_value, replaced": (again, aw.highest_value, lambda: icepool.d(13).highest(count)),
        "red cards, replaced": (again, red, lambda: count @ icepool.Die([0, 1])),
        "largest_set, replaced": (again, aw.largest_set, lambda: pool().largest_count()),
        "longest_run, replaced": (again, aw.longest_run, lambda: pool().largest_straight()),
        "longest_suit, replaced": (
            again,
            aw.longest_suit,
            lambda: icepool.d(4).pool(count).largest_count(),
        ),
        "draws_until, replaced": (again, aw.smaller_of(first_ace, count + 1), first_one),
    }
    calls = {
        name: (partial(draw.distribution, statistic), lambda theirs=theirs: chances(theirs()))
        for name, (draw, statistic, theirs) in questions.items()
    }
    die = aw.Distribution(dict.fromkeys(range(1, 7), 1))
    return calls | {
        "sum_of": (lambda: die.sum_of(3 * count), lambda: chances(3 * count @ icepool.d6))
    }


def _bet(fortune, step):
    return fortune if fortune in (0, 99) else fortune + step


def _every_path(picks, options):
    total = aw.experiment(lambda pick: sum(pick(options) for _ in range(picks)))
    return total.distribution, lambda: chances(picks @ icepool.Die(options))


OTHER_EXPERIMENTS = {
    "23 birthdays": (
        lambda: aw.Urn(range(365), 23, replace=True).distribution(aw.largest_set),
        lambda: chances(icepool.d(365).pool(23).largest_count()),
    ),
    "100 dice": (
        lambda: aw.Dice(100).distribution(aw.total_value),
        lambda: chances(100 @ icepool.d6),
    ),
    "ruin, 100 states": (
        lambda: aw.Chain(lambda x, pick: _bet(x, pick({1: 18, -1: 20})), 50).ends,
        lambda: chances(icepool.Die([50]).map(_bet, icepool.Die({1: 18, -1: 20}), repeat="inf")),
    ),
    "100,000 paths of 5 picks": _every_path(5, range(10)),
    "131,072 paths of 17 picks": _every_path(17, {0: 3, 1: 7}),
}
