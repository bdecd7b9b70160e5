"""A distribution's mean and its like are attributes. In pandas and SciPy they are methods.

So each is a number that gives itself when it is called, and `d.mean()` is `d.mean`.
"""

from fractions import Fraction
from numbers import Number
from typing import Any, TypeVar, cast

from .numbers import Exact

AnyNumber = TypeVar("AnyNumber")


class _GivesItself:
    __slots__ = ()

    def __call__(self, *given: object) -> Any:
        # pandas calls whatever can be called, with its table, so only a number is refused.
        if any(isinstance(each, Number) for each in given):
            raise TypeError("This is a number. To multiply it, write * before the bracket.")
        return self


class _ExactSummary(_GivesItself, Exact):
    __slots__ = ()


class _WholeSummary(_GivesItself, int):
    __slots__ = ()


class _FloatSummary(_GivesItself, float):
    __slots__ = ()


def as_summary(number: AnyNumber) -> AnyNumber:
    kinds = {int: _WholeSummary, float: _FloatSummary, Fraction: _ExactSummary}
    kind = next((summary for plain, summary in kinds.items() if isinstance(number, plain)), None)
    return cast(AnyNumber, kind(number)) if kind else number
