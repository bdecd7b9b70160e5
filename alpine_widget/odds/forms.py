"""`Form`: what lies behind a statistic or an event, and how forms are put together."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from ..stats.numbers import as_written
from .counting.readers import combined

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
    "&": (operator.and_, "and"),
    "|": (operator.or_, "or"),
    "~": (operator.not_, "not"),
}


class Form(NamedTuple):
    """One question in all its forms. A Python function has no reader and no spelling."""

    text: str  # As it is typed.
    measure: Callable[[int], Any]  # The answer for one of the engine's card sets.
    reader: Any = None  # For counting.
    spelling: str | None = None  # For records.
    symbol: str = ""
    parts: tuple[Form, ...] = ()
    counts: int | None = None  # The cards, if it is a count of cards.


class HasForm:
    """The base of statistics and events. It keeps their form out of users' sight."""

    _form: Form


AnyHolder = TypeVar("AnyHolder", bound=HasForm)


def form_of(holder: HasForm) -> Form:
    return holder._form


def with_form(holder: AnyHolder, form: Form) -> AnyHolder:
    holder._form = form
    return holder


def number_form(given: Any) -> Form:
    exact = as_written(given)
    number = int(exact) if exact.denominator == 1 else exact
    return Form(
        str(given if isinstance(given, float) else number), lambda _: number, number, str(number)
    )


def operated(symbol: str, parts: tuple[Form, ...]) -> Form:
    function, word = OPERATORS[symbol]
    first, last = parts[0].measure, parts[-1].measure
    built_in = all(part.spelling for part in parts)
    return Form(
        text=_text(symbol, parts, [part.text for part in parts]),
        measure={
            "~": lambda hand: not first(hand),
            "&": lambda hand: first(hand) and last(hand),
            "|": lambda hand: first(hand) or last(hand),
        }.get(symbol, lambda hand: function(first(hand), last(hand))),
        reader=_reader_of(function, parts),
        spelling=word + "".join(f"({part.spelling})" for part in parts) if built_in else None,
        symbol=symbol,
        parts=parts,
    )


def jointly(parts: tuple[Form, ...]) -> Form:
    """Several questions as one, whose answers are tuples."""
    return Form(
        ", ".join(part.text for part in parts),
        lambda hand: tuple([part.measure(hand) for part in parts]),
        _reader_of(lambda *values: values, parts),
        symbol=",",
        parts=parts,
    )


def provided(form: Form, condition: Form) -> Form:
    """The same question, answered with None wherever the condition fails."""
    return form._replace(
        measure=lambda hand: form.measure(hand) if condition.measure(hand) else None,
        reader=_reader_of(lambda met, value: value if met else None, (condition, form)),
    )


def _reader_of(function: Callable[..., Any], parts: tuple[Form, ...]) -> Any:
    readers = [part.reader for part in parts]
    return None if any(reader is None for reader in readers) else combined(function, *readers)


def text_with(form: Form, names: Mapping[str | None, str]) -> str:
    """The form's text, in which a part whose spelling is among `names` goes by that name."""
    if form.spelling in names or form.symbol not in OPERATORS:
        return names.get(form.spelling, form.text)
    return _text(form.symbol, form.parts, [text_with(part, names) for part in form.parts])


def _text(symbol: str, parts: tuple[Form, ...], texts: list[str]) -> str:
    bracketed = []
    for place, (part, text) in enumerate(zip(parts, texts, strict=True)):
        chained = part.symbol == symbol and symbol in "&|+*" and place == 0
        bracketed.append(text if part.symbol in ("", "~") or chained else f"({text})")
    return f"~{bracketed[0]}" if symbol == "~" else f" {symbol} ".join(bracketed)
