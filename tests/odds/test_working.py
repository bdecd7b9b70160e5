"""Each step of a worked solution, calculated as it is printed."""

import operator
import re
from fractions import Fraction
from math import comb

import pytest

from alpine_widget import (
    Draw,
    EventError,
    card_is,
    count_of,
    draws_until,
    largest_set,
    longest_run,
    longest_suit,
)

COMPARISONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt]
DECK = "AS AH AD 2S 3H 4H 5C 6D 7D"


def value_of(step, k=None):
    step = re.sub(r"\[(.*?)\]", lambda inner: f"({value_of(inner[1])})", step)
    if summed := re.fullmatch(r"(1 - )?sum of (.*) for k from (\d+) to (\d+)", step):
        total = sum(value_of(summed[2], k) for k in range(int(summed[3]), int(summed[4]) + 1))
        return 1 - total if summed[1] else total
    code = re.sub(r"(?<=[\d)k]) (?=[C(])", " * ", step.replace("×", "*").replace("^", "**"))
    names = {"F": Fraction, "C": lambda n, r: Fraction(comb(int(n), int(r))), "k": k}
    return eval(re.sub(r"\d+", r"F(\g<0>)", code), names)


def values_in(working):
    steps = re.split(" [=≈] ", working.text.removeprefix("P").partition(") = ")[2] or working.text)
    return {value_of(step) for step in steps if not step.endswith("%") and "P" not in step}


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("keep", ["", "AC KH"])
@pytest.mark.parametrize("count", [1, 4, 9])
@pytest.mark.parametrize(
    "statistic",
    [
        count_of(value=1),
        count_of(colour="red"),
        count_of(value=9),
        draws_until(value=1),
        draws_until(colour="red", nth=3),
    ],
    ids=str,
)
def test_every_step_comes_to_the_counted_probability(replace, keep, count, statistic):
    draw = Draw(keep, count, unseen=DECK, replace=replace)
    for compare in COMPARISONS:
        for number in range(count + (1 if "until" in str(statistic) else 2)):
            event = compare(statistic, number)
            assert values_in(draw.working(event)) == {draw.probability(event)}, event


@pytest.mark.parametrize(
    ("statistic", "replace", "name"),
    [
        (count_of(value=1), True, "binomial"),
        (draws_until(value=1), True, "geometric"),
        (draws_until(value=1, nth=2), True, "negative binomial"),
        (draws_until(value=1), False, "negative hypergeometric"),
        (draws_until(value=1, nth=2), False, "negative hypergeometric"),
    ],
)
def test_a_law_is_named_and_its_formula_gives_the_distribution(statistic, replace, name):
    draw = Draw(count=9, unseen=DECK, replace=replace)
    working, law = draw.working(statistic), draw.distribution(statistic)
    assert f"follows the {name} law" in working.setting
    pattern = r"P\(X = k\) = (.*), for k from (\d+) to (\d+)"
    formula, first, last = re.fullmatch(pattern, working.text).groups()
    chances = {k: value_of(formula, k) for k in range(int(first), int(last) + 1)}
    assert chances == {k: chance for k, chance in law.items() if k <= 9}


@pytest.mark.parametrize("replace", [False, True])
def test_the_multiplication_rule_and_a_conditional_probability(replace):
    draw = Draw(count=4, unseen=DECK, replace=replace)
    chain = card_is(3, value=1) & card_is(1, value=1) & card_is(2, "2S 3H")
    assert values_in(draw.working(chain)) == {draw.probability(chain)}
    event, given = longest_run >= 3, card_is(1, colour="red")
    working = draw.working(event, given=given)
    assert working.text.startswith("P(A | B) = P(A and B) / P(B) = ")
    assert values_in(working) == {draw.probability(event, given=given)}


def test_a_long_formula_is_typeset_on_two_lines():
    long, short = (Draw(count=5, replace=True).working(count_of(suit="H") >= n) for n in (2, 5))
    assert (long.latex.count(r"\\"), short.latex.count(r"\\")) == (1, 0)


def test_a_question_with_no_formula_lists_those_that_have_one():
    with pytest.raises(EventError, match="count_of or a draws_until"):
        Draw(count=2).working(card_is(1, suit="H") & card_is(2, value=1))


def test_a_card_that_is_not_of_a_sort_has_its_fraction_too():
    working = Draw(count=2).working(card_is(1, value=1) & ~card_is(2, value=1))
    assert working.text == "P = 4/52 × 48/51 = 192/2652 ≈ 7.24%"


def test_a_plain_function_is_an_event_when_there_is_a_condition():
    working = Draw(count=1).working(lambda hand: "AH" in hand, given=count_of(suit="H") == 1)
    assert "(1/52) / (13/52) = 1/13" in working.text


def test_a_flush_and_four_of_a_kind_have_their_textbook_formulas():
    flush, four = (Draw(count=5).working(each) for each in (longest_suit == 5, largest_set == 4))
    assert flush.text == "P = 4 × C(13, 5) C(39, 0) / C(52, 5) = 5148/2598960 ≈ 0.20%"
    assert four.text == "P = 13 × C(4, 4) C(48, 1) / C(52, 5) = 624/2598960 ≈ 0.024%"


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(("keep", "count"), [("", 3), ("AC KH", 2), ("", 9), ("KH QH JH", 1)])
@pytest.mark.parametrize("statistic", [longest_suit, largest_set], ids=str)
def test_the_addition_rule_is_used_just_where_no_hand_is_counted_twice(
    statistic, keep, count, replace
):
    draw = Draw(keep, count, unseen=DECK, replace=replace)
    size = len(draw.keep) + count
    for least in range(size + 2):
        for event in statistic == least, statistic >= least, statistic > least - 1:
            if 2 * least > size:
                working = draw.working(event)
                steps = re.split(" [=≈] ", working.text)[1:]
                values = {value_of(step) for step in steps if not step.endswith("%")}
                assert values == {draw.probability(event)}, event
            else:
                with pytest.raises(EventError, match="cannot show the steps"):
                    draw.working(event)
