"""The answers of lessons 0, 9 and 10, each found again by another method."""

from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb
from statistics import fmean

import pytest

from alpine_widget import Cards, Draw, Game, Position, check_answer, count_of, strategies
from alpine_widget.teaching.lessons.checking import EXERCISES

FOUR_CARDS = ["AS", "6S", "6H", "JH"]


def assert_answer(number, answer):
    assert EXERCISES[number].right == pytest.approx(float(answer), rel=1e-12)


def test_the_opening_lessons_answers_agree_with_listing_the_outcomes():
    pairs, suits = permutations(FOUR_CARDS, 2), permutations("SSSHH", 2)
    assert_answer("0.1", len(list(permutations(FOUR_CARDS, 3))))
    assert_answer("0.2", fmean(first.endswith("S") or second == "AS" for first, second in pairs))
    assert_answer("0.3", fmean(first != second for first, second in suits))
    assert_answer("0.4", fmean("AS" in cards for cards in product(FOUR_CARDS, repeat=3)))


def first_places(cards, outs):
    return [places[0] for places in combinations(range(1, cards + 1), outs)]


def test_the_waits_agree_with_listing_the_places_of_the_outs():
    assert check_answer("9.1", lambda N, K, k: fmean(at == k for at in first_places(N, K)))
    assert_answer("9.2", fmean(place - 10 for place in first_places(52, 4) if place > 10))


@pytest.mark.parametrize(("deals", "error"), [(1_500, 1e-3), (15_000_000, 1e-7)])
def test_the_poisson_answer_is_the_limit_of_the_binomial(deals, error):
    p = 3 / deals
    exact = 1 - sum(comb(deals, k) * p**k * (1 - p) ** (deals - k) for k in range(2))
    assert EXERCISES["9.3"].right == pytest.approx(exact, rel=error)
    assert check_answer("9.3", exact)


def test_the_third_game_agrees_with_listing_the_records():
    records = [
        [roll < tenths for roll in rolls]
        for tenths in (2, 7)
        for rolls in product(range(10), repeat=3)
    ]
    assert_answer("9.4", fmean(third for *before, third in records if not any(before)))


def test_the_expected_hearts_agree_with_counting_hands():
    means = [Draw(count=count).distribution(count_of(suit="H")).mean for count in (2, 7, 13)]
    assert_answer("10.1", sum(means) / 3)


def test_one_step_of_backward_induction_agrees_with_best_play():
    position = Position.set_up("4D 6C KS", "AH 10D 10H QC", fatigue=3, previous="5C")
    moves = [
        [(chance, after.best_play().chance) for after, chance in position.outcomes(move).items()]
        for move in position.candidate_moves
    ]
    assert EXERCISES["10.2"].right(moves) == position.best_play().chance


def test_no_pair_of_thresholds_scores_more_than_the_answer():
    def mean_score(first, second):
        deals = product(range(1, 14), repeat=3)
        return fmean(a if a >= first else b if b >= second else c for a, b, c in deals)

    scores = {pair: mean_score(*pair) for pair in product(range(1, 15), repeat=2)}
    assert_answer("10.3", max(scores.values()))
    assert "an eight" in check_answer("10.3", scores[8, 8]).message
    assert "a seven" in check_answer("10.3", scores[7, 7]).message


def test_the_chance_of_cautious_agrees_with_playing_every_order():
    start = Position.set_up("6D JD JS", "AH 4D 5S 8D KC", fatigue=3, previous="QS")
    games = [Game(0, start=start, deck=Cards(order)) for order in permutations(start.unseen)]
    for game in games:
        game.autoplay(strategies.cautious)
    assert_answer("10.4", Fraction(sum(game.status == "won" for game in games), len(games)))
    assert "best play" in check_answer("10.4", start.best_play().chance).message
