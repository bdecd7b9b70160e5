"""`Drawn`: what came from an urn, dice or coins, as users get it."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

from ...errors import EventError
from ...pictures.cards import Picture
from ...pictures.pieces import Token, row_of
from ...stats.distribution_views import in_order, value_label
from ...support.checks import quoted


def _as_a_tuple(name: str) -> Any:
    """A tuple's own operator, which says what to write if the other side is a single value."""

    def operate(self: Drawn, other: object) -> Any:
        if isinstance(other, Real | str):
            raise EventError(
                f"{quoted(tuple(self))} is a tuple of all that was drawn, so it does not go with"
                f" {quoted(other)}. Use one of its values, as in outcome[0], or sum(outcome)."
            )
        return getattr(tuple, name, lambda *_: NotImplemented)(self, other)

    return operate


class Drawn(tuple[Any, ...]):
    """A tuple of values that knows whether it has an order, and is drawn as what it came from."""

    _noun, _is_ordered = "", False

    def _like(self, values: Iterable[Any]) -> Drawn:
        return drawn(values, self._noun, self._is_ordered)

    def __eq__(self, other: object) -> bool:
        """It equals a list too, and in any order unless it has one."""
        if not isinstance(other, list | tuple):
            return self._equals(other) is True
        arranged = list if self._is_ordered else in_order
        return arranged(self) == arranged(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__
    _equals = _as_a_tuple("__eq__")
    __lt__, __le__ = _as_a_tuple("__lt__"), _as_a_tuple("__le__")
    __gt__, __ge__ = _as_a_tuple("__gt__"), _as_a_tuple("__ge__")
    __add__, __radd__ = _as_a_tuple("__add__"), _as_a_tuple("__radd__")
    __sub__ = __rsub__ = __mod__ = _as_a_tuple("__sub__")

    def _as_picture(self) -> Picture:
        return row_of([Token(self._noun, value_label(value)) for value in self])

    def _repr_html_(self) -> str:
        return self._as_picture().html()


def drawn(values: Iterable[Any], noun: str, is_ordered: bool) -> Drawn:
    made = Drawn(values)
    made._noun, made._is_ordered = noun, is_ordered
    return made
