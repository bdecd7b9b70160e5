"""The manual's twenty questions, against the formulas that a textbook gives for them."""

import doctest
import re
from fractions import Fraction as F
from math import comb, factorial, perm

import pytest

from ..helpers.tools import ROOT

POKER, BRIDGE = comb(52, 5), comb(52, 13)
ANSWERS = [
    F(13 + 12 - 3, 52),
    1 - F(comb(48, 5), POKER),
    F(4 * comb(13, 5), POKER),
    F(13 * comb(4, 3) * 12 * comb(4, 2), POKER),
    F(comb(32, 13), BRIDGE),
    F(4 * comb(39, 13) - 6 * comb(26, 13) + 4, BRIDGE),
    F(4 * 16, comb(52, 2)),
    F(1, 13),
    F(12, 51),
    (F(1, 33), F(1, 17)),
    1 - F(38, 47) * F(37, 46),
    sum(F((-1) ** k, factorial(k)) for k in range(5)),
    comb(5, 2) * F(1, 4) ** 2 * F(3, 4) ** 3,
    1 - F(perm(13, 5), 13**5),
    (F(27, 216), F(25, 216)),
    F(12, 13) ** 2 * F(1, 13),
    F(52 + 1, 4 + 1),
    F(4, 4 + 12),
    4 * (1 - F(comb(39, 5), POKER)),
    round(-1 / 3, 4),
]
PAGE = (ROOT / "docs/students/twenty-questions.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("number", range(1, 21))
def test_a_question_takes_a_line_or_two_and_has_the_textbooks_answer(number):
    block = re.search(rf"\*\*{number}\.\*\*.*?```pycon(.*?)```", PAGE, re.DOTALL)[1]
    *setting, question = (each.source for each in doctest.DocTestParser().get_examples(block))
    names = {}
    exec("from alpine_widget import *\n" + "".join(setting), names)
    assert len(setting) <= 1
    assert eval(question, names) == ANSWERS[number - 1]
