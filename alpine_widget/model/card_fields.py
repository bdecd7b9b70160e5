"""A card's suit, colour and value.

Each is an ordinary str or int that also equals its other spellings.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from ..errors import warn
from ..support.checks import quoted
from . import notation


class _TextField(str):
    __slots__ = ()
    __hash__ = str.__hash__
    _field: ClassVar[str]
    _by_suit: ClassVar[Sequence[str]]
    _usual: ClassVar[frozenset[str]]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in self._usual:
            return _is_spelt(other, self._field, self._by_suit.index(self))
        if type(other) in _GROUPS:
            _warn_of_group(self._field, other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, (str, *_GROUPS)) else NotImplemented

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class SuitLetter(_TextField):
    __slots__ = ()
    _field, _by_suit = "suit", notation.SUITS
    _usual = frozenset(_by_suit)


class ColourName(_TextField):
    __slots__ = ()
    _field, _by_suit = "colour", notation.COLOURS
    _usual = frozenset(_by_suit)


class CardValue(int):
    __slots__ = ()
    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) in _NO_NUMBERS:
            if isinstance(other, str):
                return _is_spelt(other, "value", self - 1)
            _warn_of_group("value", other)
        return int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if type(other) in _NO_NUMBERS else int.__ne__(self, other)

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


_GROUPS = (list, tuple, set, range)
_NO_NUMBERS = frozenset({str, *_GROUPS})
_meaning_of = lru_cache(maxsize=256)(notation.meaning_of)


def is_card_spelt(text: str, number: int) -> bool:
    return _is_spelt(text, "card", number)


def warn_of_no_card(number: object) -> None:
    warn(
        f"{number} is no card, so no card equals it. To ask for a value, write card.value =="
        f" {number}, or count_of(value={number})(hand) >= 1. A card is written like 'QH'."
    )


def _warn_of_group(field: str, group: object) -> None:
    warn(
        f"A card has one {field}, so it never equals {quoted(group)}. To allow any of them, write"
        f" card.{field} in {quoted(group)}."
    )


def _is_spelt(text: str, field: str, number: int) -> bool:
    """Whether the text names this suit, colour, value or card. It warns of another sort."""
    sort, named = _meaning_of(text)
    if sort and sort != field:
        right = "card" if sort == "card" else f"card.{sort}"
        warn(f"{text!r} is a {sort}, so it never equals a {field}. Write {right} == {text!r}.")
    return sort == field and named == number
