"""The kinds of exercise. Each finds the fault in an answer: None for none, and ... for no answer.

A slip is a wrong answer that students are known to reach, with what to tell them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from math import isclose
from types import EllipsisType
from typing import Any, Protocol, SupportsFloat, TypeAlias

from ...support.checks import quoted

Fault: TypeAlias = str | EllipsisType | None
Formula: TypeAlias = Callable[..., float]

TOLERANCE = 2e-3  # Enough for working with figures that are rounded to four digits.


class Exercise(Protocol):
    def fault(self, answer: Any) -> Fault: ...


@dataclass(frozen=True)
class NumberExercise:
    right: float
    hint: str
    slips: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = TOLERANCE

    def fault(self, answer: Any) -> Fault:
        value = _as_number(answer)
        if value is None:
            return f"The answer is one number, and yours is {quoted(answer)}."
        if isclose(value, self.right, rel_tol=self.tolerance) or self._rounds_to(value, 3):
            return None
        for slip, reply in self.slips.items():
            if isclose(value, slip, rel_tol=self.tolerance):
                return reply
        return self._diagnosis(value) or f"Not yet. {self.hint}"

    def _diagnosis(self, value: float) -> str | None:
        is_near = isclose(value, self.right, rel_tol=10 * self.tolerance)
        if is_near or self._rounds_to(value, 2) or self._rounds_to(value, 1):
            return f"Close, but not equal. If you rounded, keep more digits. If not: {self.hint}"
        return None

    def _rounds_to(self, value: float, figures: int) -> bool:
        return self.tolerance > 0 and value == float(f"{self.right:.{figures}g}")


class ProbabilityExercise(NumberExercise):
    def _diagnosis(self, value: float) -> str | None:
        if not 0 <= value <= 1:
            return "A probability lies between 0 and 1. If yours is a percentage, divide it by 100."
        if isclose(1 - value, self.right, rel_tol=self.tolerance):
            return "Read the question again: which event have you found the chance of?"
        return super()._diagnosis(value)


@dataclass(frozen=True)
class FunctionExercise:
    right: Formula
    cases: Sequence[tuple[Any, ...]]
    hint: str
    slips: Mapping[Formula, str] = field(default_factory=dict)

    def fault(self, answer: Any) -> Fault:
        if not callable(answer):
            return "Give the function itself: its name, without brackets."
        values = []
        for case in self.cases:
            call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(repr, case))})"
            try:
                result = answer(*deepcopy(case))
            except Exception as error:
                return f"{call} raised {type(error).__name__}: {error}"
            if result is ...:
                return ...
            if (value := _as_number(result)) is None:
                return f"{call} should return one number, and it returned {quoted(result)}."
            values.append((call, value))

        def misses(formula: Formula) -> list[str]:
            return [
                f"{call} gave {value:.4g}"
                for case, (call, value) in zip(self.cases, values, strict=True)
                if not isclose(value, formula(*case), rel_tol=1e-6, abs_tol=1e-12)
            ]

        if not (wrong := misses(self.right)):
            return None
        replies = (reply for slip, reply in self.slips.items() if not misses(slip))
        return next(replies, f"{wrong[0]}, which is wrong. {self.hint}")


@dataclass(frozen=True)
class ChoiceExercise:
    right: str
    slips: Mapping[str, str]

    def fault(self, answer: Any) -> Fault:
        chosen = str(answer).strip().upper()
        options = ", ".join(map(repr, sorted([self.right, *self.slips])))
        return None if chosen == self.right else self.slips.get(chosen, f"Give one of {options}.")


def _as_number(value: object) -> float | None:
    try:
        is_number = isinstance(value, SupportsFloat) and not isinstance(value, bool)
        return float(value) if is_number else None  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):  # An array, or a whole number past any float.
        return None
