"""`Drawn`: what came from an urn, dice or coins, as users get it."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

from ...errors import EventError
from ...pictures.cards import Picture
from ...pictures.pieces import Token, row_of
from ...stats.distribution_views import value_label
from ...support.checks import quoted


class Drawn(tuple[Any, ...]):
    """A tuple of values that knows whether it has an order, and is drawn as what it came from."""

    _noun, _is_ordered = "", False

    def _like(self, values: Iterable[Any]) -> Drawn:
        return drawn(values, self._noun, self._is_ordered)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real | str):
            raise EventError(
                f"{quoted(tuple(self))} is a tuple of all that was drawn, so it never equals"
                f" {quoted(other)}. Compare one of its values, as in outcome[0], or sum(outcome)."
            )
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def _as_picture(self) -> Picture:
        return row_of([Token(self._noun, value_label(value)) for value in self])

    def _repr_html_(self) -> str:
        return self._as_picture().html()


def drawn(values: Iterable[Any], noun: str, is_ordered: bool) -> Drawn:
    made = Drawn(values)
    made._noun, made._is_ordered = noun, is_ordered
    return made
