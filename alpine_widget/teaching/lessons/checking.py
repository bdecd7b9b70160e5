"""`check_answer`, for the exercises of the lessons."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from ...errors import AlpineError
from ...support.checks import quoted
from ..exercises.kinds import NO_ANSWER
from ..exercises.verdict import Verdict
from . import exercises_0_to_4, exercises_5_to_8, exercises_9_to_10

if TYPE_CHECKING:
    from ..exercises.answer_box import AnswerBox

EXERCISES = exercises_0_to_4.EXERCISES | exercises_5_to_8.EXERCISES | exercises_9_to_10.EXERCISES


@overload
def check_answer(exercise: str) -> AnswerBox: ...
@overload
def check_answer(exercise: str, answer: object) -> Verdict: ...
def check_answer(exercise: str, answer: object = NO_ANSWER) -> Verdict | AnswerBox:
    """Check an answer to an exercise of the lessons. It says what is wrong, and not what is right.

    The result is true only for a right answer. A wrong one raises nothing. The latest answer to
    each exercise goes into `hand_in`. A number may be text, like '60%' or 'C(4,2)/C(52,2)'. With no
    answer, it shows a box to type in.

    >>> check_answer("1.1", 41)
    ✗ Exercise 1.1: A probability lies between 0 and 1. If yours is a percentage, divide it by 100.
    """
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise AlpineError(
            f"There is no exercise {quoted(exercise)}. Give its number as text, like '1.2'. A"
            " homework has a check_answer of its own."
        )
    if answer is NO_ANSWER:
        return EXERCISES[exercise]._box(exercise)
    return EXERCISES[exercise]._check_and_keep(exercise, answer)
