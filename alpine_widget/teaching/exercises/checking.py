"""`check_answer`, and the verdict that it shows."""

from dataclasses import dataclass
from html import escape

from ...errors import AlpineError
from ...support.checks import quoted
from . import inference, probability

EXERCISES = probability.EXERCISES | inference.EXERCISES

_LOOKS = {True: ("✓", "#2e9e5b"), False: ("✗", "#d9660b"), None: ("…", "#8a96a3")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check_answer` gives. `correct` is True, False, or None while there is no answer.

    >>> verdict = check_answer("1.1", ...)
    >>> verdict.correct, bool(verdict)
    (None, False)
    """

    exercise: str
    correct: bool | None
    message: str

    def __bool__(self) -> bool:
        return self.correct is True

    def __repr__(self) -> str:
        return f"{_LOOKS[self.correct][0]} Exercise {self.exercise}: {self.message}"

    def _repr_html_(self) -> str:
        colour = _LOOKS[self.correct][1]
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:48em;padding:.5em .9em;'
            f'border-left:4px solid {colour};background:{colour}22">{escape(repr(self))}</div>'
        )


def check_answer(exercise: str, answer: object) -> Verdict:
    """Check an answer to an exercise of the lessons. It says what is wrong, and not what is right.

    The result is true only for a right answer. A wrong one raises nothing.

    >>> check_answer("1.1", 41)
    ✗ Exercise 1.1: A probability lies between 0 and 1. If yours is a percentage, divide it by 100.
    """
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise AlpineError(
            f"There is no exercise {quoted(exercise)}. Give its number as text, like '1.2'."
        )
    fault = ... if answer is ... else EXERCISES[exercise].fault(answer)
    if fault is ...:
        return Verdict(exercise, None, "Not answered yet. Put your answer in place of the dots.")
    return Verdict(exercise, fault is None, fault or "Correct.")
