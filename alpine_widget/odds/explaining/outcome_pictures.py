"""Outcomes of any sort as pictures, one at a time and as a sample."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...model.cards import Card
from ...pictures.cards import Picture
from ...pictures.pieces import Token, row_of
from ...stats.distribution_views import value_label
from ..questions.drawn_cards import DrawnCards
from ..questions.drawn_values import Drawn

_SHOWN = 12


class ShownOutcomes(tuple[Any, ...]):
    """A tuple of outcomes. A notebook draws those that are cards, balls, dice or coins."""

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def _repr_html_(self) -> str | None:
        if not all(isinstance(each, Drawn | DrawnCards) for each in self[:_SHOWN]):
            return None
        rows = [picture_of([each], scale=0.8).html() for each in self[:_SHOWN]]
        more = [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []
        return "".join(f"<div>{row}</div>" for row in rows + more)


def picture_of(stages: Sequence[Any], names: Sequence[str] = (), scale: float = 1) -> Picture:
    named = zip(stages, names or [""] * len(stages), strict=True)
    return row_of([piece for each in named for piece in _pieces_of(*each)], scale=scale)


def _pieces_of(value: Any, name: str) -> Iterator[Token]:
    if isinstance(value, Drawn | DrawnCards):
        for each in value:
            yield Token(value._noun, value_label(each), name)
    elif isinstance(value, Card):
        yield Token("card", str(value), name)
    else:
        label = ("yes" if value else "no") if isinstance(value, bool) else value_label(value)
        yield Token("coin" if label in ("heads", "tails") else "", label, name)
