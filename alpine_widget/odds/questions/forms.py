"""`Form`: what lies behind a statistic or an event, and how forms are put together."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from typing import Any, NamedTuple, TypeVar

from ...stats.floats import as_written, without_rounding
from ..counting.readers import Until, combined
from ..dealt import Hand

# For each symbol, its function and its word in a record.
OPERATORS: dict[str, tuple[Callable[..., Any], str]] = {
    "<": (operator.lt, "below"),
    "<=": (operator.le, "at-most"),
    "==": (operator.eq, "equal"),
    "!=": (operator.ne, "unequal"),
    ">=": (operator.ge, "at-least"),
    ">": (operator.gt, "above"),
    "+": (operator.add, "plus"),
    "-": (operator.sub, "minus"),
    "*": (operator.mul, "times"),
    "//": (operator.floordiv, "quotient"),
    "%": (operator.mod, "remainder"),
    "abs": (abs, "abs"),
    "larger_of": (max, "larger"),
    "smaller_of": (min, "smaller"),
    "&": (operator.and_, "and"),
    "|": (operator.or_, "or"),
    "~": (operator.not_, "not"),
}
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
LOGICAL = ("&", "|", "~")
# A chain of one of these is one form with many parts, so that a long one needs no deep recursion.
_CHAINED = ("&", "|", "+", "*", "larger_of", "smaller_of")


class Form(NamedTuple):
    """One question in all its forms. A Python function has no reader and no spelling."""

    text: str  # As it is typed.
    measure: Callable[[Hand], Any]  # The answer for one hand.
    reader: Any = None  # For counting.
    spelling: str | None = None  # For records.
    symbol: str = ""
    parts: tuple[Form, ...] = ()
    counts: int | None = None  # The cards, if it is a count of cards.
    last_place: int = 0  # If it asks about order, the fewest cards that must be drawn.
    marks: Callable[[Hand], Iterable[int]] | None = None  # The places of the cards that count.


class HasForm:
    """The base of statistics and events. It keeps their form out of users' sight."""

    _form: Form


AnyHolder = TypeVar("AnyHolder", bound=HasForm)


def with_form(holder: AnyHolder, form: Form) -> AnyHolder:
    holder._form = form
    return holder


def number_form(given: Any) -> Form:
    exact = as_written(given)
    number = int(exact) if exact.denominator == 1 else exact
    is_decimal = isinstance(given, float) and Fraction(str(given)) == exact
    return Form(str(given if is_decimal else number), lambda _: number, number, str(number))


def operated(symbol: str, operands: tuple[Form, ...]) -> Form:
    function, word = OPERATORS[symbol]
    built_in = all(each.spelling for each in operands)
    parts = tuple(
        part
        for each in operands
        for part in (each.parts if each.symbol == symbol and symbol in _CHAINED else [each])
    )
    return Form(
        text=_text(symbol, operands, [each.text for each in operands]),
        measure=_measure(symbol, [part.measure for part in parts], built_in),
        reader=_reader_of(function, operands),
        spelling=word + "".join(f"({each.spelling})" for each in operands) if built_in else None,
        symbol=symbol,
        parts=parts,
        last_place=max(_place_compared(symbol, operands), *(each.last_place for each in operands)),
    )


def _place_compared(symbol: str, operands: tuple[Form, ...]) -> int:
    """How many cards it takes to settle a comparison of a `draws_until` with a number."""
    first, last = operands[0].reader, operands[-1].reader
    wait_is_first = isinstance(first, Until)
    wait, number = (first, last) if wait_is_first else (last, first)
    if symbol in COMPARISONS and isinstance(wait, Until) and isinstance(number, int | Fraction):
        stops_short = symbol in (("<", ">=") if wait_is_first else (">", "<="))
        return ceil(number) - 1 if stops_short else floor(number)
    return 0


def _measure(
    symbol: str, measures: list[Callable[[Hand], Any]], built_in: bool
) -> Callable[[Hand], Any]:
    function, first, last = OPERATORS[symbol][0], measures[0], measures[-1]
    if len(measures) == 1:
        return lambda hand: function(first(hand))
    if symbol in LOGICAL and len(measures) > 2:
        quantifier = all if symbol == "&" else any
        return lambda hand: quantifier(measure(hand) for measure in measures)
    if len(measures) > 2:
        return lambda hand: reduce(function, [measure(hand) for measure in measures])
    if symbol == "&":
        return lambda hand: first(hand) and last(hand)
    if symbol == "|":
        return lambda hand: first(hand) or last(hand)
    if not built_in and symbol in (*COMPARISONS, "-"):  # Only a function can give a float.
        function = without_rounding(function)
    return lambda hand: function(first(hand), last(hand))


def jointly(parts: tuple[Form, ...]) -> Form:
    """Several questions as one, whose answers are tuples."""
    return Form(
        ", ".join(part.text for part in parts),
        lambda hand: tuple([part.measure(hand) for part in parts]),
        _reader_of(lambda *values: values, parts),
        symbol=",",
        parts=parts,
        last_place=max(part.last_place for part in parts),
    )


def provided(form: Form, condition: Form) -> Form:
    """The same question, answered with None wherever the condition fails."""
    return form._replace(
        measure=lambda hand: form.measure(hand) if condition.measure(hand) else None,
        reader=_reader_of(lambda met, value: value if met else None, (condition, form)),
        last_place=max(form.last_place, condition.last_place),
    )


def _reader_of(function: Callable[..., Any], parts: tuple[Form, ...]) -> Any:
    readers = [part.reader for part in parts]
    return None if any(reader is None for reader in readers) else combined(function, *readers)


def marked_places(form: Form, hand: Hand) -> set[int]:
    """The places in `cards_in(hand)` of the cards that its answer rests on."""
    if form.marks:
        return set(form.marks(hand))
    parts = form.parts
    if form.symbol == "|" and form.measure(hand):
        parts = tuple(part for part in parts if part.measure(hand))
    return {place for part in parts for place in marked_places(part, hand)}


def text_with(form: Form, names: Mapping[str | None, str]) -> str:
    """The form's text, in which a part whose spelling is among `names` goes by that name."""
    if form.spelling in names or form.symbol not in OPERATORS:
        return names.get(form.spelling, form.text)
    return _text(form.symbol, form.parts, [text_with(part, names) for part in form.parts])


def _text(symbol: str, parts: tuple[Form, ...], texts: list[str]) -> str:
    if symbol.isidentifier():
        return f"{symbol}({', '.join(texts)})"
    bracketed = []
    for place, (part, text) in enumerate(zip(parts, texts, strict=True)):
        chained = part.symbol == symbol and symbol in _CHAINED and place == 0
        is_closed = part.symbol in ("", "~") or part.symbol.isidentifier()
        bracketed.append(text if is_closed or chained else f"({text})")
    return f"~{bracketed[0]}" if symbol == "~" else f" {symbol} ".join(bracketed)
