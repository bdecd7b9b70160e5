import re
from fractions import Fraction

import numpy as np
import pytest

from alpine_widget import (
    REST,
    AlpineError,
    check_answer,
    count_of,
    largest_set,
    longest_run,
    longest_suit,
    opening_hand,
    strategies,
)
from alpine_widget.teaching.exercises.checking import EXERCISES
from alpine_widget.teaching.exercises.kinds import NumberExercise

WITH_SLIPS = [number for number, exercise in EXERCISES.items() if hasattr(exercise, "slips")]
NUMBERS = [number for number, exercise in EXERCISES.items() if isinstance(exercise, NumberExercise)]


@pytest.mark.parametrize("number", WITH_SLIPS)
def test_each_known_slip_gets_its_own_reply(number):
    exercise = EXERCISES[number]
    assert check_answer(number, exercise.right)
    for slip, reply in exercise.slips.items():
        verdict = check_answer(number, slip)
        assert (verdict.correct, verdict.message) == (False, reply)


@pytest.mark.parametrize("number", NUMBERS)
def test_no_reply_gives_the_answer_away(number):
    exercise = EXERCISES[number]
    for reply in exercise.slips.values():
        for figure in re.findall(r"\d+(?:\.\d+)?", reply):
            assert not check_answer(number, float(figure))
    assert f"{exercise.right:.3g}" not in exercise.hint or exercise.right == 1


def test_the_answers_agree_with_counting_hands():
    hand, aces = opening_hand(), count_of(value=1)
    five_and_three = (count_of(suit="H") == 5) & (count_of(suit="S") == 3)
    values = sum(count_of(value=value) >= 1 for value in range(1, 14))
    counted = {
        "1.1": hand.probability(aces == 0),
        "1.2": hand.probability(five_and_three),
        "1.3": hand.probability(largest_set == 4).favourable,
        "3.1": hand.probability(longest_run >= 5, given=longest_suit < 5),
        "3.3": hand.probability(aces >= 2, given=aces >= 1),
        "3.4": hand.probability(aces >= 2, given=count_of("AS") == 1),
        "4.3": hand.distribution(values).mean,
        "4.4": hand.distribution(count_of(suit="H")).variance,
    }
    for number, value in counted.items():
        assert EXERCISES[number].right == pytest.approx(float(value), rel=1e-12)


@pytest.mark.parametrize("number", NUMBERS)
def test_three_significant_figures_will_do(number):
    exercise = EXERCISES[number]
    assert check_answer(number, float(f"{exercise.right:.3g}")) or exercise.tolerance == 0


@pytest.mark.parametrize("answer", [4 / 39, Fraction(4, 39), np.float32(4 / 39)])
def test_any_kind_of_number_is_read(answer):
    assert check_answer("2.4", answer)


@pytest.mark.parametrize("number", EXERCISES)
@pytest.mark.parametrize(
    "answer", [None, "?", True, [1], np.ones(2), float("nan"), 10**400, 1j, lambda: 1 / 0]
)
def test_nonsense_is_wrong_and_raises_nothing(number, answer):
    assert check_answer(number, answer).correct is False


def test_a_failing_function_is_shown_its_call():
    def variance(chances):
        return chances[9]

    assert check_answer("4.1", variance).message == "variance({0: 0.5, 1: 0.5}) raised KeyError: 9"


def test_an_answer_stays_text_in_the_page():
    assert "<b>" not in check_answer("1.1", "<b>")._repr_html_()


def test_a_rough_rounding_is_asked_for_more_digits():
    assert "more digits" in check_answer("6.3", 0.15).message
    assert "more digits" in check_answer("2.2", 0.61).message


def test_a_strategy_must_be_ones_own_legal_and_better():
    assert "built-in" in check_answer("6.1", strategies.planner).message
    assert "built-in" in check_answer("6.1", lambda position: strategies.scout(position)).message
    assert "very deals" in check_answer("6.1", strategies.cautious).message
    assert "clearly worse" in check_answer("6.1", lambda position: REST).message
    assert "KS" in check_answer("6.1", lambda position: "KS").message


def test_an_unknown_exercise_is_refused():
    with pytest.raises(AlpineError, match="Give its number as text"):
        check_answer(1.1, 0.5)
