"""A card's suit, colour and value.

Each is an ordinary str or int that also equals its other spellings.
"""

from __future__ import annotations

from functools import lru_cache

from ..errors import warn
from ..support.checks import quoted
from . import notation


class SuitLetter(str):
    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in _LETTERS:
            return _is_spelt(other, "suit", notation.SUITS.index(self))
        if type(other) in _GROUPS:
            _warn_of_group("suit", other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, (str, *_GROUPS)) else NotImplemented

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class ColourName(str):
    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in _COLOURS:
            return _is_spelt(other, "colour", notation.COLOURS.index(self))
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, str) else NotImplemented

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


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


_LETTERS, _COLOURS = frozenset(notation.SUITS), frozenset(notation.COLOURS)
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
