"""`Statistic` and `Event`: questions about an outcome, and the operators that combine them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import inf
from numbers import Real
from typing import Any, NoReturn, SupportsIndex, TypeAlias, TypeVar, cast

from ...errors import EventError, InvalidCardError
from ...model.cards import Card, Cards, CardsLike
from ...model.notation import meaning_of, squeezed
from ...pickling import inner
from ...stats.unsettled import tidied
from ...support.checks import quoted, whole_number
from .drawn_cards import as_hand
from .drawn_values import Drawn
from .forms import LOGICAL, Form, Outcome, jointly, number_form, operated
from .functions import as_truth, as_value, function_form, makes_question
from .of_values import of_values

HandFunction: TypeAlias = Callable[[Cards], Any]
"""A statistic, an event, or any function of a hand."""

OutcomeFunction: TypeAlias = Callable[[Any], Any]
"""A statistic, an event, or any function of an outcome."""

AnyQuestion = TypeVar("AnyQuestion", bound="Question")

_BRACKETS = "Put each comparison in brackets: (longest_run >= 5) & (longest_suit >= 5)."


class Question:
    """What statistics and events share. In arithmetic, an event counts as 1 or 0."""

    __array_ufunc__ = None  # So that a NumPy number on the left defers to these operators.
    _form: Form

    @classmethod
    def _of(cls: type[AnyQuestion], form: Form) -> AnyQuestion:
        question = object.__new__(cls)
        question._form = form
        return question

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A built-in question is stored as its spelling, since its form holds lambdas."""
        if spelling := self._form.spelling:
            return inner("read_question"), (squeezed(spelling),)
        return super().__reduce_ex__(protocol)

    def __call__(self, hand: CardsLike | Sequence[Any]) -> Any:
        asks_order = self._form.last_place > 0
        if not _holds_values(hand):
            answer = self._of_cards.measure(as_hand(hand, asks_order=asks_order))
        elif asks_order and isinstance(hand, Drawn) and not hand._is_ordered and len(hand) > 1:
            raise EventError(
                "These values are sorted, so they cannot tell which came when. Give the experiment"
                " ordered=True, or ask it the question itself, as in"
                " urn.probability(value_at(1) == 'red')."
            )
        else:
            answer = self._of_values.measure(Outcome(hand, tuple(cast(Sequence[Any], hand))))
        tidied(answer)  # It refuses an answer that the hand does not settle.
        return answer

    @cached_property
    def _of_cards(self) -> Form:
        require_for_cards(self._form)
        return self._form

    @cached_property
    def _of_values(self) -> Form:
        return of_values(self._form)

    def __add__(self, other: Question | float) -> Statistic:
        return operate(Statistic, "+", self, other)

    def __radd__(self, other: float) -> Statistic:
        return operate(Statistic, "+", other, self)

    def __sub__(self, other: Question | float) -> Statistic:
        return operate(Statistic, "-", self, other)

    def __rsub__(self, other: float) -> Statistic:
        return operate(Statistic, "-", other, self)

    def __mul__(self, other: Question | float) -> Statistic:
        return operate(Statistic, "*", self, other)

    def __rmul__(self, other: float) -> Statistic:
        return operate(Statistic, "*", other, self)

    def __truediv__(self, number: float) -> Statistic:
        return operate(Statistic, "*", self, 1 / Fraction(_divisor(number)))

    def __floordiv__(self, number: float) -> Statistic:
        return operate(Statistic, "//", self, number)

    def __mod__(self, number: float) -> Statistic:
        return operate(Statistic, "%", self, number)

    def __abs__(self) -> Statistic:
        return operate(Statistic, "abs", self)

    def __pow__(self, power: int) -> Statistic:
        factors = [self] * (whole_number(power, "The power of a statistic", 2, 8) - 2)
        return reduce(operator.mul, factors, self * self)

    def __neg__(self) -> Statistic:
        return 0 - self

    def __lt__(self, other: Question | float) -> Event:
        return operate(Event, "<", self, other)

    def __le__(self, other: Question | float) -> Event:
        return operate(Event, "<=", self, other)

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return operate(Event, "==", self, other)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return operate(Event, "!=", self, other)

    def __ge__(self, other: Question | float) -> Event:
        return operate(Event, ">=", self, other)

    def __gt__(self, other: Question | float) -> Event:
        return operate(Event, ">", self, other)

    def __and__(self, other: HandFunction) -> Event:
        return operate(Event, "&", self, other)

    def __rand__(self, other: HandFunction) -> Event:
        return operate(Event, "&", other, self)

    def __or__(self, other: HandFunction) -> Event:
        return operate(Event, "|", self, other)

    def __ror__(self, other: HandFunction) -> Event:
        return operate(Event, "|", other, self)

    def __xor__(self, other: object) -> NoReturn:
        raise EventError("For a power, write x ** 2. For exactly one of two events, write a != b.")

    def __invert__(self) -> Event:
        return operate(Event, "~", self)

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise EventError(
            f"{self} is neither true nor false until there is a hand.\n"
            "  For `a and b`, write      (a) & (b)\n"
            "  For `a or b`, write       (a) | (b)\n"
            "  For `not a`, write        ~(a)\n"
            "  For `3 <= x <= 5`, write  (3 <= x) & (x <= 5)\n"
            "  For `max(x, y)`, write    larger_of(x, y)\n"
            "  For `min(x, y)`, write    smaller_of(x, y)\n"
            "  For `x in (1, 2)`, write  (x == 1) | (x == 2)\n"
            "  For `if a:`, give a hand  if (a)(game.hand):"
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


def _holds_values(given: Any) -> bool:
    """Whether it is a list or a tuple of other things than cards."""
    if type(given) not in (list, tuple):
        return isinstance(given, Drawn)
    return bool(given) and not any(map(_is_cards, given))


def _is_cards(item: Any) -> bool:
    try:
        return isinstance(item, Card) or (isinstance(item, str) and bool(Cards(item)))
    except InvalidCardError:
        return False


def require_for_cards(form: Form) -> None:
    for leaf, parent in form.leaves():
        if leaf.asked and (error := leaf.asked.not_for_cards):
            raise type(error)(*error.args)
        for other in parent.parts if leaf.asked and parent else ():
            if isinstance(other.reader, str):
                _operand_form(other.reader)  # It says which number to write.


def operate(kind: type[AnyQuestion], symbol: str, *operands: Any) -> AnyQuestion:
    """The statistic or the event that an operator makes of its operands."""
    mine, other = operands[0], operands[-1]
    if symbol in ("==", "!=") and isinstance(other, str | tuple) and _gives_any_value(mine._form):
        reader = str(other) if isinstance(other, str) else None
        parts: tuple[Form, ...] = (
            mine._form,
            Form(repr(other), lambda _: other, reader, is_constant=True),
        )
    elif symbol in ("//", "%"):
        parts = _operand_form(mine), number_form(_divisor(other))
    elif symbol not in LOGICAL:
        parts = tuple(map(_operand_form, operands))
    elif any(isinstance(each, Statistic | Real) for each in operands):
        raise EventError(f"{symbol} is for events, and binds before a comparison. {_BRACKETS}")
    else:
        parts = tuple(as_event(each)._form for each in operands)
    return kind._of(operated(symbol, parts))


def _gives_any_value(form: Form) -> bool:
    """A user's own statistic may give text or tuples, and so may `value_at`."""
    return form.asked.sort == "at" if form.asked else not form.spelling


@makes_question("longest_run, longest_suit")
def larger_of(first: Question | float, *others: Question | float) -> Statistic:
    """The larger of two statistics, or the largest of more. A number will do for one.

    >>> from alpine_widget import count_of
    >>> larger_of(count_of(colour="red"), count_of(colour="black"))("2H 5D 9S")
    2
    """
    return _chained("larger_of", first, others)


@makes_question("longest_run, longest_suit")
def smaller_of(first: Question | float, *others: Question | float) -> Statistic:
    """The smaller of two statistics, or the smallest of more. A number will do for one.

    >>> from alpine_widget import total_value
    >>> smaller_of(total_value, 21)("KH QD")
    21
    """
    return _chained("smaller_of", first, others)


def _chained(symbol: str, first: Any, others: tuple[Any, ...]) -> Statistic:
    if not others:
        raise EventError(f"Give two or more, as in {symbol}(longest_run, longest_suit).")
    chain: Statistic = reduce(partial(operate, Statistic, symbol), others, first)
    return chain


def as_statistic(given: Any) -> Question:
    return given if isinstance(given, Question) else Statistic(given)


def as_event(given: Any) -> Event:
    if isinstance(given, Statistic):
        way = (
            "== 1, == True or == 'red'"
            if getattr(given._form.asked, "sort", "") == "at"
            else ">= 5"
        )
        raise EventError(f"{given} is a statistic, not an event. Compare it, as in {given} {way}.")
    return given if isinstance(given, Event) else Event(given)


def combined_form(statistics: tuple[HandFunction, ...]) -> Form:
    """One statistic as it is, or several together."""
    if any(isinstance(each, int) for each in statistics):
        raise EventError(
            "A number is not a statistic. For trials or a seed, write trials= or seed=."
        )
    parts = tuple(as_statistic(each)._form for each in statistics)
    return parts[0] if len(parts) == 1 else jointly(parts)


def _divisor(number: Any) -> int | Fraction:
    divisor = _operand_form(number).reader
    if not isinstance(divisor, int | Fraction) or divisor == 0:
        raise EventError(f"A statistic can be divided by a number other than 0, not by {number}.")
    return divisor


def _operand_form(operand: Any) -> Form:
    if isinstance(operand, Question):
        return operand._form
    is_number = isinstance(operand, Real)
    if is_number and operand == inf:
        raise EventError(
            "To ask whether a card never comes in a draw of 5, write draws_until(value=1) > 5."
        )
    if isinstance(operand, str) and meaning_of(operand)[0] == "value":
        raise EventError(
            f"A statistic goes with a number, so write {meaning_of(operand)[1] + 1} for"
            f" {quoted(operand)}."
        )
    if not (is_number and abs(operand) < 1e15):
        raise EventError(
            f"A statistic goes with a number or another statistic, not with {quoted(operand)}."
            " Wrap a function of your own first: Statistic(function)."
        )
    return number_form(operand)
