"""Plausible spellings that could give a wrong number with no word said."""

import operator
import pickle
from fractions import Fraction
from itertools import combinations
from math import comb
from statistics import fmean

import numpy as np
import pytest

from alpine_widget import (
    AlpineError,
    Card,
    Cards,
    Draw,
    Estimate,
    Game,
    Statistic,
    card_is,
    count_of,
    draws_until,
    total_value,
)

A_HEART = 1 - Fraction(comb(39, 3), comb(52, 3))
ONE_HEART = Fraction(13 * comb(39, 2), comb(52, 3))


@pytest.mark.parametrize(
    ("field", "spelling", "others"),
    [
        *(("suit", each, 39) for each in ("H", "h", "hearts", "Heart", "♥", "♡")),
        *(("colour", each, 26) for each in ("red", "Red", "RED")),
        ("color", "red", 26),
        *(("value", each, 48) for each in (1, "A", "a", "ace", "aces", "1")),
    ],
)
def test_every_spelling_of_a_suit_or_a_value_is_understood(field, spelling, others):
    def holds(hand):
        return any(getattr(card, field) == spelling for card in hand)

    def lacks(hand):
        return all(getattr(card, field) != spelling for card in hand)

    draw, chance = Draw(count=2), 1 - Fraction(comb(others, 2), comb(52, 2))
    assert draw.probability(holds) == 1 - draw.probability(lacks) == chance
    assert draw.probability(count_of(**{field: spelling}) >= 1) == chance


@pytest.mark.parametrize(
    ("never", "advice"),
    [
        (lambda c: any(x.suit in {"hearts", "spades"} for x in c), "'H'"),
        (lambda c: any(x.value in {"J", "Q"} for x in c), "Write 11"),
        (lambda c: any(x.suit == "red" for x in c), "card.colour == 'red'"),
        (lambda c: any(x == "hearts" for x in c), "card.suit == 'hearts'"),
        (lambda c: any(x.value == [11, 12] for x in c), r"card.value in \[11, 12\]"),
        (lambda c: any(x.suit == ("H", "D") for x in c), "card.suit in"),
        (lambda c: any(x.colour == ["red"] for x in c), "card.colour in"),
        (lambda c: any(x.colour == "hearts" for x in c), "card.suit == 'hearts'"),
        (lambda c: any(x == 12 for x in c), "card.value == 12"),
    ],
)
def test_a_comparison_that_can_never_hold_names_the_right_spelling(never, advice):
    with pytest.raises(AlpineError, match=advice):
        Draw(count=1).probability(never)


def test_a_number_is_no_card():
    hand = Game(deck="QH").hand
    with pytest.raises(AlpineError, match="12 is no card"):
        _ = 12 in hand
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


@pytest.mark.parametrize("question", [card_is(1, value=1), draws_until(value=1) == 1])
@pytest.mark.parametrize("replace", [False, True])
def test_a_sorted_hand_refuses_a_question_of_order(question, replace):
    draw, ordered = (Draw(count=2, replace=replace, ordered=each) for each in (False, True))
    for ask in (
        lambda: draw.probability(lambda hand: question(hand)),
        lambda: question(draw.sample(1, seed=1)[0]),
        lambda: draw.sample(3, seed=1).to_frame(question),
    ):
        with pytest.raises(AlpineError, match="ordered=True"):
            ask()
    assert ordered.probability(lambda hand: question(hand)) == Fraction(1, 13)
    assert all(map(question, draw.examples(question, seed=1)))


@pytest.mark.parametrize("spelling", ["6S AS", "as, 6♠", ["6S", "AS"]])
def test_a_drawn_hand_equals_its_text(spelling):
    def is_it(hand):
        assert (hand != spelling) is not (hand == spelling)
        return hand == spelling

    for ordered, ways in (False, 2), (True, 1):
        dice = Draw(count=2, unseen="AS 2S 3S 4S 5S 6S", replace=True, ordered=ordered)
        assert dice.probability(is_it) == Fraction(ways, 36)


def test_a_sampled_hand_is_still_cards():
    (hand,) = Draw(count=2).sample(1, seed=1)
    assert hand == pickle.loads(pickle.dumps(hand)) == Cards("7S KH")
    assert (repr(hand), hash(hand)) == ("Cards('7S KH')", hash(Cards("7S KH")))
    assert hand != "no cards"


@pytest.mark.parametrize("plural", ["aces", "Kings", "tens", "twos"])
def test_a_plural_is_not_taken_for_the_spade(plural):
    for slip in (count_of, draws_until, Cards, Cards("AH").__contains__):
        with pytest.raises(AlpineError, match="value="):
            slip(plural)
    assert Cards(f"{plural[:-1]} s") == Cards(f"{plural[:-1]} of spades")
    assert Draw(count=52).distribution(count_of(value=plural)).mean == 4


@pytest.mark.parametrize("compare", ["lt", "le", "eq", "ne", "ge", "gt"])
@pytest.mark.parametrize("replace", [False, True])
def test_a_wait_is_compared_only_with_places_that_the_draw_settles(compare, replace):
    wait, compared = draws_until(value=1), getattr(operator, compare)
    short, long = (Draw(count=count, replace=replace) for count in (3, 9))
    for number in (2, 3, 4, 5):
        for event, sign in (compared(wait, number), compare), (compared(number, wait), "mirrored"):
            stops_short = compare in (("gt", "le") if sign == "mirrored" else ("lt", "ge"))
            if number - stops_short <= 3:
                assert short.probability(event) == long.probability(event)
            else:
                with pytest.raises(AlpineError, match=f"count={number - stops_short}"):
                    short.probability(event)


def test_a_card_that_never_comes_cannot_be_subtracted():
    draw, wait = Draw(count=3), draws_until(value=1)
    for ask in (draw.distribution, draw.simulate, lambda x: draw.live(x, seed=1).deal(100)):
        with pytest.raises(AlpineError, match="never comes"):
            ask(10 - wait)
    assert list(draw.distribution(10 - wait, given=wait <= 3)) == [7, 8, 9]


def test_numpy_weighs_a_distribution_by_its_probabilities():
    law = Draw(count=3).distribution(count_of(suit="H"))
    every = np.repeat(list(law), [chance.favourable for chance in law.values()])
    for summary in (np.mean, np.average, np.var, np.std, np.median, np.nanmean):
        assert summary(law) == pytest.approx(summary(every))
    assert np.average(law, weights=list(law.values())) == 0.75
    assert np.max(law) == 3
    assert list(np.concatenate([law, [4]])) == [0, 1, 2, 3, 4]
    for slip in (lambda: np.var(law, ddof=1), lambda: np.quantile(law, 0.9)):
        with pytest.raises(TypeError, match="ignore the probabilities"):
            slip()


def test_guesses_that_cannot_work_say_what_to_write():
    hearts, draw = count_of(suit="H"), Draw(count=2, unseen="AS 2H 3H")
    law, joint = draw.distribution(hearts), draw.distribution(hearts, total_value)
    for slip, advice in (
        (lambda: law + law, r"sum_of\(2\)"),
        (lambda: 2 * law, "map"),
        (lambda: hearts ^ 2, r"\*\* 2"),
        (lambda: joint.given(hearts), "given=event"),
        (lambda: draw.outcomes()["KS QS"], "not among these outcomes"),
    ):
        with pytest.raises((AlpineError, TypeError, KeyError), match=advice):
            slip()
