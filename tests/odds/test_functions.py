"""Users' own functions that go by order, by chance, or by a name that a set cannot find."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, pairwise
from math import comb, prod
from statistics import fmean, pstdev

import numpy as np
import pytest

from alpine_widget import (
    Card,
    Cards,
    Chain,
    Draw,
    Event,
    EventError,
    Game,
    Statistic,
    Urn,
    card_is,
    count_of,
    experiment,
)

ORDER = r"(?s)depends on the order.*ordered=True.*sorted\(hand\)"
PAIRS = Draw(count=2)


def rises(cards):
    a, b = cards
    return a.value < b.value


def climbs(cards):
    return all(a.value < b.value for a, b in pairwise(cards))


def looped(hand):
    for card in hand:
        return card.value == 1
    return False


class Called:
    def __call__(self, hand):
        return looped(hand)


ALWAYS = count_of(suit="H") >= 0
EVERY_CALL = {
    "probability": lambda draw, f: draw.probability(f),
    "distribution": lambda draw, f: draw.distribution(f, ALWAYS),
    "given": lambda draw, f: draw.probability(ALWAYS, given=f),
    "with a place": lambda draw, f: draw.probability(card_is(1, suit="H") & f),
    "estimate": lambda draw, f: draw.estimate(f, 50, seed=1),
    "simulate": lambda draw, f: draw.simulate(ALWAYS, trials=50, seed=1, given=f),
    "side_by_side": lambda draw, f: draw.side_by_side(f, 50, seed=1),
    "tree": lambda draw, f: draw.tree(f, by="colour"),
    "outcomes": lambda draw, f: draw.outcomes(f),
    "examples": lambda draw, f: draw.examples(f, seed=1),
    "working": lambda draw, f: draw.working(f, given=ALWAYS),
    "live": lambda draw, f: draw.live(f, seed=1).deal(10),
    "to_frame": lambda draw, f: draw.sample(9, seed=1).to_frame(f),
}


@pytest.mark.parametrize("call", EVERY_CALL.values(), ids=EVERY_CALL)
@pytest.mark.parametrize("replace", [False, True])
def test_every_call_refuses_a_function_of_order_as_often_as_it_is_asked(call, replace):
    event = Event(lambda hand: rises(hand))
    for _ in range(3):
        with pytest.raises(EventError, match=ORDER):
            call(Draw(count=2, replace=replace), event)
    call(Draw(count=2, replace=replace, ordered=True), event)


def test_the_odds_of_a_move_refuse_it_too():
    draw = Game(deck="AS 2D 3H 3C 4D 6H 7H 9S QH QC").odds("AS 2D 3H")
    for ask in draw.probability, draw.outs:
        with pytest.raises(EventError, match=ORDER):
            ask(lambda hand: hand[-1].value == 13)


def test_both_ways_that_the_error_offers_give_their_value():
    assert Draw(count=2, ordered=True).probability(rises) == Fraction(8, 17)
    assert PAIRS.probability(lambda hand: rises(sorted(hand))) == Fraction(16, 17)


@pytest.mark.parametrize(
    "first_is_an_ace",
    [
        lambda c: c[0].value == 1,
        lambda c: any(card.value == 1 for card in c[:1]),
        lambda c: next(iter(c)).value == 1,
        lambda c: any(place == 0 and card.value == 1 for place, card in enumerate(c)),
        lambda c: np.array([card.value for card in c])[0] == 1,
        lambda c: str(c).startswith("A"),
        looped,
        partial(looped),
        cache(looped),
        Called(),
    ],
)
def test_a_place_is_refused_however_it_is_read(first_is_an_ace):
    with pytest.raises(EventError, match=ORDER):
        PAIRS.probability(first_is_an_ace)
    assert Draw(count=2, ordered=True).probability(first_is_an_ace) == Fraction(1, 13)


@pytest.mark.parametrize(
    ("draw", "function"),
    [
        (PAIRS, lambda hand: str(hand) == "KS QS"),
        (PAIRS, lambda hand: tuple(card.suit for card in hand)),
        (Draw(count=3), lambda hand: [card.value for card in hand] == [1, 13, 12]),
        (Draw("KS", 2), lambda hand: str(hand) == "QS KS JS"),
        (Draw(count=5, unseen="AS 2S 3S 4S 5S 6S 7S"), lambda hand: climbs(hand[::-1])),
        (Draw("9C 10C JC QC KC", 1), lambda hand: str(hand) == "8C 9C 10C JC QC KC"),
    ],
)
def test_an_order_that_is_rare_or_never_sorted_is_noticed(draw, function):
    with pytest.raises(EventError, match=ORDER):
        draw.distribution(function)


@pytest.mark.slow
def test_a_zero_is_checked_to_the_last_hand():
    cards = [card for card in Draw(count=1).unseen if card.value in (1, 2, 9, 10, 11, 12, 13)]
    with pytest.raises(EventError, match=ORDER):
        Draw(count=5, unseen=cards).probability(
            lambda hand: [card.value for card in hand] == [13, 12, 11, 10, 9]
        )


def deviations(hand):
    mean = fmean(card.value for card in hand)
    return sum((card.value - mean) / 10 for card in hand)


@pytest.mark.parametrize(
    "symmetric",
    [
        lambda c: c[0].value + c[1].value + c[2].value,
        lambda c: c[0].suit == c[1].suit == c[2].suit,
        lambda c: sum(card.value / 10 for card in c),
        lambda c: prod(1 / card.value for card in c),
        lambda c: pstdev(card.value for card in c),
        lambda c: (min(c), max(c).suit, sum(0.1 * card.value for card in c)),
        lambda c: c == Cards("3S AS 2H"),
        lambda c: c,
        deviations,
    ],
)
def test_a_function_that_treats_the_places_alike_is_counted(symmetric):
    draw = Draw(count=3, unseen="AS 2H 3S 7D 7C 10H QS KD")
    assert sum(chance.favourable for chance in draw.distribution(symmetric).values()) == comb(8, 3)


def test_a_compared_sum_of_floats_is_told_of_rounding():
    def tenths(hand):
        total = 0
        for card in hand:
            total += card.value / 10
        return total

    draw = Draw(count=3, unseen="AS 2S 3S 4S")
    with pytest.raises(EventError, match="rounding"):
        draw.probability(lambda hand: tenths(hand) <= 0.6)
    assert draw.probability(Statistic(tenths) <= 0.6) == Fraction(1, 4)


def test_a_large_count_makes_few_extra_calls():
    calls = Counter()

    def has_a_pair(hand):
        calls["all"] += 1
        return len({card.value for card in hand}) < 3

    draw = Draw(count=3)
    assert draw.probability(has_a_pair) == 1 - Fraction(comb(13, 3) * 4**3, comb(52, 3))
    assert calls["all"] < 1.6 * draw.total


@pytest.mark.parametrize("draw", [PAIRS, Draw(count=3), Draw(count=2, ordered=True)], ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_a_function_with_random_numbers_is_simulated_and_never_counted(draw, seed):
    rng = random.Random(seed)

    def picks_a_heart(hand):
        return rng.choice(hand).suit == "hearts" and len({card.suit for card in hand}) > 0

    for count in draw.probability, draw.outcomes:
        with pytest.raises(EventError, match=r"random numbers.*estimate"):
            count(picks_a_heart)
    assert 1 / 4 in draw.estimate(picks_a_heart, 2_000, seed, level=0.9999)


def test_random_numbers_do_not_hide_an_order():
    rng = random.Random(1)
    with pytest.raises(EventError, match=ORDER):
        PAIRS.estimate(lambda hand: hand[0].value > 13 * rng.random(), 2_000, seed=1)


RED, POINTS = {"hearts", "diamonds"}, {"A": 4, "K": 3, "Q": 2, "J": 1}


SIZE = Statistic(lambda hand: len(set(hand)))


def is_red(card):
    return card.suit in RED


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda h: all(c.suit in {"hearts", "diamonds"} for c in h), "Write 'D'"),
        (lambda h: all(map(is_red, h)), "Write 'D'"),
        (lambda h: any(c.suit in {"H", "Spades"} for c in h), "Write 'S'"),
        (lambda h: Counter(c.suit for c in h)["♥"], "Write 'H'"),
        (lambda h: {c.suit for c in h} == {"hearts"}, "Write 'H'"),
        (lambda h: len({c.value for c in h}) == 1 and all(map(is_red, h)), "Write 'D'"),
        (lambda h: sum(POINTS.get(c.value, 0) for c in h), "Write 1,"),
        (lambda h: "10" in {c.value for c in h}, "Write 10"),
        (lambda h: all(c.colour in {"Red"} for c in h), "Write 'red'"),
        (lambda h: "TH" in set(h), "Write '10H'"),
        (lambda h: len(set(h) & {"A♠", "K♠"}), "Write 'AS'"),
        (lambda h: set(h) >= {"queen of spades"}, "Write 'QS'"),
        (lambda h: all(c.suit in "♥♦" for c in h), "those letters"),
        (lambda h: any(c.suit in "hearts" for c in h), "those letters"),
    ],
)
@pytest.mark.parametrize("ordered", [False, True])
def test_a_name_that_a_set_or_a_dict_cannot_find_is_refused(slip, advice, ordered):
    draw, statistic = Draw(count=2, ordered=ordered), Statistic(slip)
    for ask in draw.distribution, draw.distribution, partial(draw.simulate, seed=1):
        with pytest.raises(EventError, match=advice):
            ask(statistic)


def test_one_card_is_red_half_of_the_time_or_an_error():
    with pytest.raises(EventError, match="'diamonds' in a set or a dict"):
        Draw(count=1).probability(lambda h: h[0].suit in {"hearts", "diamonds"})
    for red in ("hearts", "diamonds"), {"H", "D"}, "HD":
        assert Draw(count=1).probability(lambda h, red=red: h[0].suit in red) == Fraction(1, 2)


FOUR = Cards("AH 2H 3S 4D")
ONE = Draw(count=1, unseen=FOUR)


@pytest.mark.parametrize(
    "chance_of",
    [
        lambda test: ONE.distribution(lambda h: h[0]).probability(lambda c: test(c.suit)),
        lambda test: ONE.distribution(lambda h: h[0]).map(lambda c: test(c.suit))[True],
        lambda test: ONE.distribution(lambda h: h).map(lambda h: test(h[0].suit))[True],
        lambda test: ONE.distribution(lambda h: h[0].suit).probability(test),
        lambda test: experiment(lambda pick: test(pick(FOUR).suit)).probability(),
        lambda test: experiment(lambda pick: test(pick([c.suit for c in FOUR]))).probability(),
        lambda test: experiment(lambda pick: (pick(FOUR), 1)).probability(
            lambda c, _: test(c.suit)
        ),
        lambda test: Urn(FOUR).probability(lambda balls: test(balls[0].suit)),
        lambda test: Chain(lambda x, pick: test(pick(FOUR).suit), start=False).after(1)[True],
    ],
)
def test_a_card_outside_a_hand_is_a_heart_half_of_the_time_or_an_error(chance_of):
    with pytest.raises(EventError, match="'hearts' in a set or a dict"):
        chance_of(lambda suit: suit in {"hearts"})
    for hearts in {"H"}, ["hearts"]:
        assert chance_of(lambda suit, hearts=hearts: suit in hearts) == Fraction(1, 2)


@pytest.mark.parametrize("options", [FOUR, ONE])
def test_an_estimate_refuses_a_name_that_a_set_cannot_find_among_its_picks(options):
    def story(hearts):
        if options is FOUR:
            return experiment(lambda pick: pick(options).suit in hearts)
        return experiment(lambda pick: pick(options)[0].suit in hearts)

    with pytest.raises(EventError, match="'hearts' in a set or a dict"):
        story({"hearts"}).estimate(seed=1)
    assert 0.48 < story({"H"}).estimate(seed=1).value < 0.52


@pytest.mark.parametrize(
    "right",
    [
        lambda h: sum(c.suit in {"D"} or c.suit == "hearts" for c in h),
        lambda h: sum(c.suit in {"H", "hearts", "♥", "D"} for c in h),
        lambda h: sum({"C": 1, "D": 2, "H": 3, "S": 4}[c.suit] for c in h),
        lambda h: sum(c.value in {1, 13} or c.value == "Q" for c in h),
        lambda h: sum(c.symbol[-1] in "♥♦" and c.symbol[:-1] in {"A", "K"} for c in h),
        lambda h: sum(c.suit.lower() in "hd" for c in h),
        lambda h: len(set(h) & {"AS", Card("K♠")}),
        lambda h: "".join(sorted(c.suit for c in h)),
        lambda h: min(h, key=lambda c: (c.suit, c.value)).value,
        lambda h: sum(map(cache(lambda c: c.value), h)),
        lambda h: count_of(suit="H")(h) + SIZE(h),
    ],
)
def test_a_name_that_is_found_is_counted(right):
    draw = Draw(count=2, unseen="AS AD 4C 10H QH QD KS KC")
    expected = Counter(right(Cards(hand)) for hand in combinations(draw.unseen, 2))
    assert {key: chance.favourable for key, chance in draw.distribution(right).items()} == expected
