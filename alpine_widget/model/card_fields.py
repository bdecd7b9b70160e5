"""A card's suit and value. Each is an ordinary str or int that also equals its other spellings."""

from __future__ import annotations

from functools import lru_cache

from ..errors import warn
from . import notation


class SuitLetter(str):
    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str) and other not in _LETTERS:
            return _is_spelt(other, "suit", notation.SUITS.index(self))
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, str) else NotImplemented

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class CardValue(int):
    __slots__ = ()
    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) is str:
            return _is_spelt(other, "value", self - 1)
        return int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if type(other) is str else int.__ne__(self, other)

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


_LETTERS = frozenset(notation.SUITS)
_meaning_of = lru_cache(maxsize=256)(notation.meaning_of)


def is_card_spelt(text: str, number: int) -> bool:
    return _is_spelt(text, "card", number)


def warn_of_no_card(number: object) -> None:
    warn(
        f"{number} is no card, so no card equals it. To ask for a value, write card.value =="
        f" {number}, or count_of(value={number})(hand) >= 1. A card is written like 'QH'."
    )


def _is_spelt(text: str, field: str, number: int) -> bool:
    """Whether the text names this suit, value or card. It warns if it names another sort."""
    sort, named = _meaning_of(text)
    if sort and sort != field:
        right = "card" if sort == "card" else f"card.{sort}"
        warn(f"{text!r} is a {sort}, so it never equals a {field}. Write {right} == {text!r}.")
    return sort == field and named == number
