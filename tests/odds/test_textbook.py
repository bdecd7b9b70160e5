"""The manual's classic problems, and more about cards, against a textbook's formulas."""

import doctest
import re
from fractions import Fraction as F
from math import comb, factorial, perm

import pytest

from alpine_widget import (
    Draw,
    card_is,
    count_of,
    draws_until,
    highest_value,
    largest_set,
    longest_suit,
    lowest_value,
)

from ..helpers.tools import ROOT

POKER, BRIDGE = comb(52, 5), comb(52, 13)
ANSWERS = [
    F(13 * comb(4, 3) * 12 * comb(4, 2), POKER),
    F(4 * comb(39, 13) - 6 * comb(26, 13) + 4, BRIDGE),
    1 - F(perm(365, 23), 365**23),
    F(comb(6, 3) * comb(43, 3), comb(49, 6)),
    (F(27, 216), F(25, 216)),
    (1 - F(5, 6) ** 4, 1 - F(35, 36) ** 24),
    sum(F((-1) ** k, factorial(k)) for k in range(7)),
    F(comb(95, 10), comb(100, 10)),
    (F(1, 33), F(1, 17)),
    (F(1, 3), F(1, 2)),
    F(19, 118),
    F(2, 3),
    F(2, 3),
    F(1, 2) ** 10 / (F(1, 2) ** 10 + F(3, 4) ** 8 * F(1, 4) ** 2),
    F(1, 6),
    F(sum(comb(100, k) for k in range(60, 101)), 2**100),
    F(11, 16),
    F(-17, 216),
    F(52 + 1, 4 + 1),
    F(5 * 201, 6),
    (F(7, 4), F(7, 2) / 4 + F(35, 12) / 4),
    round(-1 / 3, 4),
    (F(3, 10), 3 * 7),
    (6, F(5, 6) ** 10),
    10,
    F(3, 4),
    10 * sum(F(1, k) for k in range(1, 11)),
    F(244, 495),
    F(5, 6),
    F(comb(100, 50), 2**100),
]
PAGE = (ROOT / "docs/students/classic-problems.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("number", range(1, 31))
def test_a_problem_takes_five_lines_or_fewer_and_has_the_textbooks_answer(number):
    block = re.search(rf"\*\*{number}\.\*\*.*?```pycon(.*?)```", PAGE, re.DOTALL)[1]
    *setting, question = (each.source for each in doctest.DocTestParser().get_examples(block))
    names = {}
    exec("from alpine_widget import *\n" + "".join(setting), names)
    assert "".join([*setting, question]).count("\n") <= 5
    assert eval(question, names) == ANSWERS[number - 1]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            lambda: Draw(count=1).probability(
                card_is(1, suit="H") | card_is(1, value=[11, 12, 13])
            ),
            F(13 + 12 - 3, 52),
        ),
        (lambda: Draw(count=5).probability(count_of(value=1) >= 1), 1 - F(comb(48, 5), POKER)),
        (lambda: Draw(count=5).probability(longest_suit == 5), F(4 * comb(13, 5), POKER)),
        (
            lambda: Draw(count=13).probability(count_of(value=[10, 11, 12, 13, 1]) == 0),
            F(comb(32, 13), BRIDGE),
        ),
        (
            lambda: Draw(count=2).probability((lowest_value == 1) & (highest_value >= 10)),
            F(4 * 16, comb(52, 2)),
        ),
        (lambda: Draw(count=2).probability(card_is(2, value=1)), F(1, 13)),
        (
            lambda: Draw(count=2).probability(card_is(1, suit="S"), given=card_is(2, suit="S")),
            F(12, 51),
        ),
        (
            lambda: Draw("2H 5H 9H KH 7C", 2).probability(count_of(suit="H") >= 5),
            1 - F(38, 47) * F(37, 46),
        ),
        (
            lambda: Draw(count=4, unseen="AS 2S 3S 4S").probability(
                sum(card_is(place, value=place) for place in range(1, 5)) == 0
            ),
            sum(F((-1) ** k, factorial(k)) for k in range(5)),
        ),
        (
            lambda: Draw(count=5, replace=True).probability(count_of(suit="H") == 2),
            comb(5, 2) * F(1, 4) ** 2 * F(3, 4) ** 3,
        ),
        (
            lambda: Draw(count=5, replace=True).probability(largest_set >= 2),
            1 - F(perm(13, 5), 13**5),
        ),
        (
            lambda: Draw(count=3, replace=True).probability(draws_until(value=1) == 3),
            F(12, 13) ** 2 * F(1, 13),
        ),
        (
            lambda: Draw(count=52).probability(
                draws_until(value=1) < draws_until(value=[11, 12, 13])
            ),
            F(4, 4 + 12),
        ),
        (
            lambda: (
                Draw(count=5).distribution(sum(count_of(suit=suit) >= 1 for suit in "CDHS")).mean
            ),
            4 * (1 - F(comb(39, 5), POKER)),
        ),
    ],
)
def test_a_question_about_cards_has_the_textbooks_answer(question, answer):
    assert question() == answer
