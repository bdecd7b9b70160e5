"""The latest answer to each exercise that has been checked in this kernel, for `hand_in`."""

from __future__ import annotations

from typing import NamedTuple

from .kinds import Exercise, attempt_at, verdict_on
from .reading import Value
from .verdict import Verdict


class Answer(NamedTuple):
    value: Value | None  # None if it cannot be written down, as with a strategy.
    correct: bool | None  # As the student was told.
    student: str = ""  # In a homework, the name or id that chose the numbers.
    variant: str = ""  # In a homework, a digest of those numbers.


LATEST: dict[str, Answer | None] = {}  # None while unanswered.


def check_and_keep(
    number: str, exercise: Exercise, answer: object, student: str = "", variant: str = ""
) -> Verdict:
    attempt = attempt_at(exercise, answer)
    LATEST[number] = attempt and Answer(attempt.value, attempt.correct, student, variant)
    return verdict_on(attempt, number)


def set_of(number: str) -> str:
    """The lesson or the homework that an exercise belongs to."""
    return number.rpartition(".")[0]


def in_order(number: str) -> tuple[bool, int, str, int]:
    """A key for sorting: the lessons first, and exercise 10 after exercise 9."""
    name, _, place = number.rpartition(".")
    return not name.isdigit(), len(name), name, int(place)
