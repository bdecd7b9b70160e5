"""`Statistic` and `Event`: questions about a hand, and the operators that combine them."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from numbers import Real
from typing import Any, NoReturn, TypeAlias, TypeVar

from ..cards import Cards, CardsLike
from ..errors import EventError, quoted, whole_number
from ..notation import squeezed
from .forms import Form, jointly, number_form, operated
from .functions import as_truth, as_value, function_form

HandFunction: TypeAlias = Callable[[Cards], Any]
AnyQuestion = TypeVar("AnyQuestion", bound="Question")

_BRACKETS = "Put each comparison in brackets: (longest_run >= 5) & (longest_suit >= 5)."


class Question:
    """What statistics and events share. In arithmetic, an event counts as 1 or 0."""

    _form: Form
    __array_ufunc__ = None  # So that a NumPy number on the left defers to these operators.

    @classmethod
    def _of(cls: type[AnyQuestion], form: Form) -> AnyQuestion:
        question = object.__new__(cls)
        question._form = form
        return question

    @classmethod
    def _from(cls: type[AnyQuestion], symbol: str, *operands: Any) -> AnyQuestion:
        mine, other = operands[0], operands[-1]
        if symbol in ("==", "!=") and isinstance(other, str | tuple) and not mine._form.spelling:
            # A user's own statistic may give text or tuples.
            return cls._of(operated(symbol, (mine._form, Form(repr(other), lambda _: other))))
        if symbol not in "&|~":
            return cls._of(operated(symbol, tuple(map(_operand_form, operands))))
        if any(isinstance(each, Statistic | Real) for each in operands):
            raise EventError(f"{symbol} is for events, and binds before a comparison. {_BRACKETS}")
        return cls._of(operated(symbol, tuple(as_event(each)._form for each in operands)))

    def __call__(self, hand: CardsLike) -> Any:
        return self._form.measure(Cards(hand)._bits)

    def __add__(self, other: Question | float) -> Statistic:
        return Statistic._from("+", self, other)

    def __radd__(self, other: float) -> Statistic:
        return Statistic._from("+", other, self)

    def __sub__(self, other: Question | float) -> Statistic:
        return Statistic._from("-", self, other)

    def __rsub__(self, other: float) -> Statistic:
        return Statistic._from("-", other, self)

    def __mul__(self, other: Question | float) -> Statistic:
        return Statistic._from("*", self, other)

    def __rmul__(self, other: float) -> Statistic:
        return Statistic._from("*", other, self)

    def __truediv__(self, number: float) -> Statistic:
        divisor = _operand_form(number).reader
        if not isinstance(divisor, int | Fraction) or divisor == 0:
            raise EventError(
                f"A statistic can be divided by a number other than 0, not by {number}."
            )
        return Statistic._from("*", self, 1 / Fraction(divisor))

    def __pow__(self, power: int) -> Statistic:
        factors = [self] * (whole_number(power, "The power of a statistic", 2, 8) - 2)
        return reduce(operator.mul, factors, self * self)

    def __neg__(self) -> Statistic:
        return 0 - self

    def __lt__(self, other: Question | float) -> Event:
        return Event._from("<", self, other)

    def __le__(self, other: Question | float) -> Event:
        return Event._from("<=", self, other)

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return Event._from("==", self, other)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return Event._from("!=", self, other)

    def __ge__(self, other: Question | float) -> Event:
        return Event._from(">=", self, other)

    def __gt__(self, other: Question | float) -> Event:
        return Event._from(">", self, other)

    def __and__(self, other: HandFunction) -> Event:
        return Event._from("&", self, other)

    def __rand__(self, other: HandFunction) -> Event:
        return Event._from("&", other, self)

    def __or__(self, other: HandFunction) -> Event:
        return Event._from("|", self, other)

    def __ror__(self, other: HandFunction) -> Event:
        return Event._from("|", other, self)

    def __invert__(self) -> Event:
        return Event._from("~", self)

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise EventError(
            f"{self} is neither true nor false until there is a hand.\n"
            "  For `a and b`, write      (a) & (b)\n"
            "  For `a or b`, write       (a) | (b)\n"
            "  For `not a`, write        ~(a)\n"
            "  For `3 <= x <= 5`, write  (3 <= x) & (x <= 5)\n"
            "  For `if a:`, give a hand  if (a)(game.hand):"
        )

    def __reduce_ex__(self, protocol: Any) -> Any:
        from .spelling import read_question

        spelling = self._form.spelling
        return (
            (read_question, (squeezed(spelling),)) if spelling else super().__reduce_ex__(protocol)
        )

    def __repr__(self) -> str:
        return self._form.text


class Statistic(Question):
    """A number, or any other value, that depends on a hand. Compare it to make an `Event`.

    Wrap a function of your own to give it the operators of the built-in ones.

    >>> pips = Statistic(lambda hand: sum(card.value for card in hand), name="pips")
    >>> pips("3C 4D"), pips >= 20
    (7, pips >= 20)
    """

    def __init__(self, function: HandFunction, name: str | None = None) -> None:
        self._form = function_form(function, name, as_value)


class Event(Question):
    """Something that is true of some hands. Combine events with ``&``, ``|`` and ``~``.

    >>> has_five = Event(lambda hand: any(card.value == 5 for card in hand), name="has_five")
    >>> has_five("5C 9D"), (~has_five)("5C 9D")
    (True, False)
    """

    def __init__(self, function: HandFunction, name: str | None = None) -> None:
        self._form = function_form(function, name, as_truth)


def as_statistic(given: Any) -> Question:
    return given if isinstance(given, Question) else Statistic(given)


def as_event(given: Any) -> Event:
    if isinstance(given, Statistic):
        raise EventError(f"{given} is a statistic, not an event. Compare it, as in {given} >= 5.")
    return given if isinstance(given, Event) else Event(given)


def form_of(statistics: tuple[HandFunction, ...]) -> Form:
    """One statistic as it is, or several together."""
    if any(isinstance(each, int) for each in statistics):
        raise EventError(
            "A number is not a statistic. For trials or a seed, write trials= or seed=."
        )
    parts = tuple(as_statistic(each)._form for each in statistics)
    if not parts:
        raise EventError("Give a statistic, as in distribution(longest_route).")
    return parts[0] if len(parts) == 1 else jointly(parts)


def _operand_form(operand: Any) -> Form:
    if isinstance(operand, Question):
        return operand._form
    is_number = isinstance(operand, Real)
    if not (is_number and abs(operand) < 1e15):
        raise EventError(
            f"A statistic goes with a number or another statistic, not with {quoted(operand)}."
            " Wrap a function of your own first: Statistic(function)."
        )
    return number_form(operand)
