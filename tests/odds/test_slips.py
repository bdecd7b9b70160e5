"""Plausible spellings that could give a wrong number with no word said."""

import pickle
import warnings
from fractions import Fraction
from itertools import combinations
from math import comb
from statistics import fmean

import numpy as np
import pytest

from alpine_widget import (
    AlpineWarning,
    Card,
    Draw,
    Estimate,
    Game,
    Statistic,
    card_is,
    count_of,
    total_value,
)

A_HEART = 1 - Fraction(comb(39, 3), comb(52, 3))
AN_ACE = 1 - Fraction(comb(48, 3), comb(52, 3))
ONE_HEART = Fraction(13 * comb(39, 2), comb(52, 3))


def unpacked(hand):
    first, _ = hand
    return first.value == 1


def numbered(hand):
    return any(place == 0 and card.value == 1 for place, card in enumerate(hand))


@pytest.mark.parametrize(
    "first_is_an_ace",
    [
        lambda c: c[0].value == 1,
        lambda c: any(card.value == 1 for card in c[:1]),
        lambda c: card_is(1, value=1)(c),
        unpacked,
        numbered,
    ],
)
def test_a_place_in_a_sorted_hand_warns_once_and_is_right_in_an_ordered_one(first_is_an_ace):
    with pytest.warns(AlpineWarning, match="ordered=True") as said:
        lowest_is_an_ace = Draw(count=2).probability(first_is_an_ace)
    assert [each.filename for each in said] == [__file__]
    assert lowest_is_an_ace == 1 - Fraction(comb(48, 2), comb(52, 2))
    assert Draw(count=2, ordered=True).probability(first_is_an_ace) == Fraction(1, 13)


@pytest.mark.parametrize("lowest", [min, lambda hand: sorted(hand)[0]])
def test_the_spellings_that_the_warning_offers_give_none(lowest):
    with warnings.catch_warnings(record=True) as said:
        chance = Draw(count=2).probability(lambda hand: lowest(hand).value == 1)
    assert (chance, said) == (Fraction(198, 1326), [])


@pytest.mark.parametrize(
    ("field", "spelling", "chance"),
    [
        *(("suit", each, A_HEART) for each in ("H", "h", "hearts", "Heart", "♥", "♡")),
        *(("value", each, AN_ACE) for each in (1, "A", "a", "ace", "1")),
    ],
)
def test_every_spelling_of_a_suit_or_a_value_is_understood(field, spelling, chance):
    def holds(hand):
        return any(getattr(card, field) == spelling for card in hand)

    def lacks(hand):
        return all(getattr(card, field) != spelling for card in hand)

    draw = Draw(count=3)
    assert draw.probability(holds) == 1 - draw.probability(lacks) == chance
    assert draw.probability(count_of(**{field: spelling}) >= 1) == chance


@pytest.mark.parametrize(
    ("never", "advice"),
    [
        (lambda c: any(x.suit in {"hearts", "spades"} for x in c), "'H'"),
        (lambda c: any(x.value in {"J", "Q"} for x in c), "1 to 13"),
        (lambda c: any(x.suit == "red" for x in c), "card.colour == 'red'"),
        (lambda c: any(x == "hearts" for x in c), "card.suit == 'hearts'"),
        (lambda c: any(x == 12 for x in c), "card.value == 12"),
    ],
)
def test_a_comparison_that_can_never_hold_names_the_right_spelling(never, advice):
    with pytest.warns(AlpineWarning, match=advice):
        assert Draw(count=1).probability(never) == 0


def test_a_number_is_no_card():
    hand = Game(deck="QH").hand
    with pytest.warns(AlpineWarning, match="12 is no card"):
        assert 12 not in hand
    assert "QH" in hand


def test_a_suit_and_a_value_are_still_a_str_and_an_int():
    card = Card("QH")
    assert {"H": 1}[card.suit] + {12: 1}[card.value] == 2
    assert [type(each) for each in pickle.loads(pickle.dumps((card.suit, card.value)))] == [
        str,
        int,
    ]
    assert (repr(card.suit), repr(card.value), card.colour) == ("'H'", "12", "red")


@pytest.mark.parametrize("third", [1 / 3, np.float64(1) / 3, 1 - 2 / 3])
def test_a_float_stands_for_the_fraction_that_it_was_rounded_from(third):
    draw, share = Draw(count=3), count_of(suit="H") / 3
    law, at_most_one = draw.distribution(share), ONE_HEART + 1 - A_HEART
    assert draw.probability(share == third) == law[third] == law.get(third) == ONE_HEART
    assert draw.probability(share <= third) == law.cdf(third) == at_most_one
    assert draw.probability(share > third) == 1 - at_most_one
    assert draw.probability(share < third) == 1 - A_HEART
    assert third in law
    assert 0.3333 not in law
    assert draw.estimate(share == third, seed=1) == draw.estimate(count_of(suit="H") == 1, seed=1)


@pytest.mark.parametrize(
    "mean",
    [
        Statistic(lambda hand: sum(card.value for card in hand) / len(hand)),
        Statistic(lambda hand: sum(card.value / 5 for card in hand)),
        Statistic(lambda hand: fmean(card.value for card in hand)),
        Statistic(lambda hand: np.mean([card.value for card in hand])),
        total_value / 5,
    ],
)
def test_a_mean_on_the_boundary_counts(mean):
    draw = Draw("2C 5D 9H", 2)
    totals = [16 + one.value + other.value for one, other in combinations(draw.unseen, 2)]
    right = Fraction(sum(total >= 33 for total in totals), len(totals))
    assert f"{float(right):.2%}" == "33.93%"
    assert draw.probability(mean >= 6.6) == right
    assert len(draw.distribution(mean)) == len(set(totals))


def test_an_estimate_and_a_probability_equal_their_decimals():
    for wins in range(501):
        rate, decimal = Estimate(wins, 500), float(f"{wins * 2}e-3")
        assert (rate == decimal, rate <= decimal, rate >= decimal) == (True, True, True)
        assert (rate != decimal, rate < decimal, rate > decimal) == (False, False, False)
    assert Estimate(142, 500) != 0.2841
    assert Draw(count=1).probability(count_of(value=1) == 1) == 1 / 13
