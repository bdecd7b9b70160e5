"""Answers as plain data, which a hand-in can hold and a teacher can mark again."""

from __future__ import annotations

import re
from collections.abc import Sequence
from copy import deepcopy
from numbers import Rational
from types import EllipsisType
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

from ...errors import AlpineError
from ...support.checks import quoted
from ..names import printable
from .typed_numbers import typed_number

# A number, a choice, or a function's results. Text also describes an answer that was none of them.
Value: TypeAlias = float | str | list[float]
Case: TypeAlias = tuple[Any, ...]

MAX_WRITTEN = 1_500  # Characters.
NOT_A_FUNCTION = "Give the function itself: its name, without brackets."


class Answer(NamedTuple):
    value: Value | None  # None if it cannot be written down, as with a strategy.
    correct: bool | None  # As the student was told.
    student: str = ""  # In a homework, the name or id that chose the numbers.
    variant: str = ""  # In a homework, a digest of those numbers.


def set_of(number: str) -> str:
    """The lesson or the homework that an exercise belongs to."""
    return number.rpartition(".")[0]


def set_order(name: str) -> tuple[bool, int, str]:
    """A key for sorting: the lessons first, and lesson 10 after lesson 9."""
    return not name.isdigit(), len(name), name


def place_of(number: str) -> int:
    return int(number.rpartition(".")[2])


def in_order(number: str) -> tuple[bool, int, str, int]:
    return *set_order(set_of(number)), place_of(number)


class UnreadableAnswerError(Exception):
    """The answer is not of the kind that was asked for. The message is for the student."""

    def __init__(self, message: str, description: str) -> None:
        super().__init__(message)
        self.description = description


class AnswerForm(NamedTuple):
    """What is asked for: a function to try on `cases`, one of `options`, or else its `sort`."""

    cases: Sequence[Case] = ()
    options: Sequence[str] = ()
    sort: str = ""  # 'probability' or 'sentences'. Otherwise it is any number.

    def read(self, answer: Any, *, is_count: bool = False) -> Value | EllipsisType:
        if answer is ... or (isinstance(answer, str) and not answer.strip(".… \t\n")):
            return ...
        if self.cases:
            return _read_results(answer, self.cases)
        if self.sort == "sentences":
            return _read_sentences(answer)
        return (
            _read_choice(answer, self.options) if self.options else _read_number(answer, is_count)
        )


def as_number(value: object) -> float | None:
    """A whole number stays one, since a float cannot hold a large count."""
    if isinstance(value, bool) or not isinstance(value, SupportsFloat):
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):  # An array, or a whole number past any float.
        return None
    if isinstance(value, Rational) and value.denominator == 1:
        return int(value.numerator)
    return number


def value_text(value: Value | None) -> str:
    if isinstance(value, list):
        return "a function that gives " + ", ".join(f"{each:.4g}" for each in value)
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.4g}" if isinstance(value, float) else value or "a strategy"


def call_text(name: str, case: Case) -> str:
    return f"{name}({', '.join(map(repr, case))})"


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", "f"))


def _read_number(answer: object, is_count: bool) -> float:
    if isinstance(answer, str):
        try:
            return typed_number(answer, is_count=is_count)
        except AlpineError as error:
            raise UnreadableAnswerError(str(error), quoted(answer)) from None
    if (number := as_number(answer)) is not None:
        return number
    message = f"The answer is one number, and yours is {quoted(answer)}.{_advice(answer)}"
    raise UnreadableAnswerError(message, quoted(answer))


def _advice(answer: object) -> str:
    if isinstance(answer, str) and re.search(r"\d", answer):
        return " The quotes make it text: take them away."
    if isinstance(answer, tuple) and answer and all(isinstance(part, int) for part in answer):
        return " In Python a number has no comma in it, and decimals follow a point."
    return ""


def _read_sentences(answer: object) -> str:
    if not isinstance(answer, str):
        raise UnreadableAnswerError("Write a few sentences, in quotes.", quoted(answer))
    text = printable(answer)
    if len(text) > MAX_WRITTEN:
        message = f"That is {len(text):,} characters. Shorten it to {MAX_WRITTEN:,}."
        raise UnreadableAnswerError(message, f"{text[:MAX_WRITTEN]} [cut]")
    return text


def _read_choice(answer: object, options: Sequence[str]) -> str:
    text = str(answer).strip().casefold()
    for option in options:
        if option.casefold() == text or option.casefold() == text.strip("'\"“”‘’. "):
            return option
    raise UnreadableAnswerError(f"Give one of {', '.join(map(repr, options))}.", quoted(answer))


def _read_results(function: Any, cases: Sequence[Case]) -> list[float] | EllipsisType:
    if not callable(function):
        raise UnreadableAnswerError(NOT_A_FUNCTION, quoted(function))
    results = []
    for case in cases:
        call = call_text(name_of(function), case)
        try:
            result = function(*deepcopy(case))
        except Exception as error:
            raised = type(error).__name__
            raise UnreadableAnswerError(
                f"{call} raised {raised}: {error}", f"a function that raises {raised}"
            ) from None
        if result is ...:
            return ...
        if (number := as_number(result)) is None:
            raise UnreadableAnswerError(
                f"{call} should return one number, and it returned {quoted(result)}."
                + _advice(result),
                f"a function that gives {quoted(result)}",
            )
        results.append(number)
    return results
