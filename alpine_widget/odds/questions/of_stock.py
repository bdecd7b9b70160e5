"""The built-in questions for an urn, dice or coins, each with a reader that counts it."""

from __future__ import annotations

from fractions import Fraction
from numbers import Real
from typing import Any

from ...errors import EventError
from ...stats.distribution_views import are_numbers
from ...support.checks import quoted
from ...support.wording import abridged
from ..counting.readers import Among, CardAt, Extreme, Longest, Total, Until, ValueAt, combined
from ..counting.stock import Stock
from .forms import Form, rebuilt
from .of_values import (
    NEED_NUMBERS,
    exactly,
    leaf_of_values,
    require_numbers,
    stages_of,
    whole_if_it_is,
)


def of_stock(form: Form, stock: Stock, size: int) -> Form:
    for leaf, parent in form.leaves():
        if leaf.asked and leaf.asked.sort == "at" and parent and parent.symbol not in _FOR_ANY:
            require_numbers(stock.values, parent.text, "at")

    def replacement(part: Form) -> Form | None:
        if part.symbol in ("==", "!=") and (place := _place_and_value(part, stock)):
            return _is_value(part, *place, stock, size)
        return _counted(part, stock, size) if part.asked else None

    return rebuilt(form, replacement)


_FOR_ANY = ("==", "!=", ",")


def _place_and_value(form: Form, stock: Stock) -> tuple[Form, Any] | None:
    place, other = sorted(form.parts, key=lambda part: part.is_constant)
    if not (place.asked and place.asked.sort == "at" and other.is_constant):
        return None
    sought = other.measure(None)
    _require_possible([sought], form.text, stock)
    return place, sought


def _is_value(form: Form, place: Form, sought: Any, stock: Stock, size: int) -> Form:
    """`value_at(2) == 'red'` tells only two sorts apart, as a tree and a formula want."""
    at = _counted(place, stock, size)
    wanted = form.symbol == "=="
    values = [value for value in stock.values if (exactly(value) == sought) is wanted]
    return form._replace(
        measure=lambda outcome: (at.measure(outcome) == sought) is wanted,
        reader=CardAt(stock.cards_for(values), at.last_place),
        spelling=None,
        parts=tuple(at if part is place else part for part in form.parts),
    )


def _counted(leaf: Form, stock: Stock, size: int) -> Form:
    form = leaf_of_values(leaf, stock.noun, stages_of, goes_on=True)
    assert form.asked
    sort, number, values = form.asked.sort, form.asked.number, form.asked.values or ()
    if sort in NEED_NUMBERS:
        require_numbers(stock.values, form.text, sort)
    if values:
        _require_possible(values, form.text, stock)
    cards = stock.cards_for(values)

    def value_for(rank: int) -> Any:
        return exactly(stock.values[rank - 1]) if rank else 0

    def total_for(points: int) -> Any:
        start, parts = stock.scale
        return whole_if_it_is(start * size + Fraction(points, parts))

    reader: Any = {
        "count": Among(cards),
        "until": Until(cards, number),
        "is": CardAt(cards, number),
        "at": combined(value_for, ValueAt(number)),
        "total": combined(total_for, Total()),
        "highest": combined(value_for, Extreme(highest=True)),
        "lowest": combined(value_for, Extreme(highest=False)),
        "set": Longest(runs=False, sets=True),
        "run": Longest(runs=True, sets=False),
        "steps": size,
    }[sort]
    if sort == "total" and stock.scale == (Fraction(), 1):
        reader = Total()
    return form._replace(reader=reader, counts=cards if sort == "count" else None)


def _require_possible(values: Any, text: str, stock: Stock) -> None:
    """A number that is not there just never comes. Anything else is a slip."""
    for value in values:
        if value not in stock.kind_of and not (
            isinstance(value, Real) and any(are_numbers([each]) for each in stock.values)
        ):
            raise EventError(
                f"{text} asks for {quoted(value)}, which no {stock.noun} here has. The values are"
                f" {abridged([quoted(each) for each in stock.values], 8)}."
            )
