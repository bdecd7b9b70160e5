"""`Card` and `Cards`: small immutable values with a text form and a picture.

A card's suit, colour and value are an ordinary str or int that equals its other spellings too.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache, lru_cache, total_ordering
from itertools import islice
from numbers import Integral
from typing import Any, ClassVar, NoReturn, SupportsIndex, TypeAlias, overload

from ..engine import cardsets
from ..errors import InvalidCardError
from ..pictures.cards import Picture, cards_html, cards_picture
from ..support.checks import quoted
from . import notation

_TEXTS = frozenset(notation.TEXTS)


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
            _refuse_group(self._field, other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, (str, *_GROUPS)) else NotImplemented

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class _SuitLetter(_TextField):
    __slots__ = ()
    _field, _by_suit = "suit", notation.SUITS
    _usual = frozenset(_by_suit)


class _ColourName(_TextField):
    __slots__ = ()
    _field, _by_suit = "colour", notation.COLOURS
    _usual = frozenset(_by_suit)


class _CardValue(int):
    __slots__ = ()
    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) in _NO_NUMBERS:
            if isinstance(other, str):
                return _is_spelt(other, "value", self - 1)
            _refuse_group("value", other)
        return int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other if type(other) in _NO_NUMBERS else int.__ne__(self, other)

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


_GROUPS = (list, tuple, set, frozenset, range)
_NO_NUMBERS = frozenset({str, *_GROUPS})
_meaning_of = lru_cache(maxsize=256)(notation.meaning_of)


def _refuse_number(number: object) -> NoReturn:
    raise InvalidCardError(
        f"{number} is no card, so no card equals it. To ask for a value, write card.value =="
        f" {number}, or count_of(value={number})(hand) >= 1. A card is written like 'QH'."
    )


def _refuse_group(field: str, group: object) -> NoReturn:
    raise InvalidCardError(
        f"A card has one {field}, so it never equals {quoted(group)}. To allow any of them, write"
        f" card.{field} in {quoted(group)}."
    )


def _is_spelt(text: str, field: str, number: int) -> bool:
    """Whether the text names this suit, colour, value or card. It refuses another sort."""
    sort, named = _meaning_of(text)
    if sort and sort != field:
        right = "card" if sort == "card" else f"card.{sort}"
        raise InvalidCardError(
            f"{text!r} is a {sort}, so it never equals a {field}. Write {right} == {text!r}."
        )
    return sort == field and named == number


@total_ordering
class Card:
    """One of the 52 cards. Cards sort by value, then suit, and equal their own text form.

    >>> card = Card("ten of hearts")
    >>> card, str(card), card.value, card.suit, card.name
    (Card('10H'), '10H', 10, 'H', '10 of hearts')
    """

    __slots__ = {  # noqa: RUF023
        "value": "From 1 for an ace to 13 for a king. It also equals its name, like 'A'.",
        "suit": "'C', 'D', 'H' or 'S'. It also equals its name and its symbol.",
        "colour": "'red' or 'black'.",
        "name": "In words, like 'queen of spades'.",
        "symbol": "With the suit's symbol, like 'Q♠'.",
        "_number": None,
        "_text": None,
    }
    value: int
    suit: str
    colour: str
    name: str
    symbol: str
    _number: int  # As the engine writes it.
    _text: str

    def __new__(cls, card: str | Card) -> Card:
        cards = Cards(card)
        if len(cards) != 1:
            raise InvalidCardError(f"Expected one card, like '10H', but got {len(cards)}.")
        return cards[0]

    @property
    def color(self) -> str:
        """The same as `colour`."""
        return self.colour

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self._text,)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return self._number == other._number
        if isinstance(other, str):
            return (
                self._text == other if other in _TEXTS else _is_spelt(other, "card", self._number)
            )
        if isinstance(other, Integral):
            _refuse_number(other)
        return False

    def __hash__(self) -> int:
        return hash(self._text)

    def __lt__(self, other: Card) -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return f"Card({self._text!r})"

    def _repr_html_(self) -> str:
        return cards_html([self._text], self.name)


CardsLike: TypeAlias = str | Card | Iterable[str | Card]
"""Cards in any form that `Cards` reads: text like '3C 4D 5H', one card, or several."""


_VALUES = {value: _CardValue(value) for value in range(cardsets.ACE, cardsets.KING + 1)}
_SUITS = tuple(map(_SuitLetter, notation.SUITS))
_COLOURS = tuple(map(_ColourName, notation.COLOURS))


def _make_card(number: int) -> Card:
    value, suit = cardsets.value_of(number), cardsets.suit_of(number)
    rank = notation.RANKS[value - 1]
    card = object.__new__(Card)
    for field, content in {
        "value": _VALUES[value],
        "suit": _SUITS[suit],
        "colour": _COLOURS[suit],
        "name": f"{notation.RANK_NAMES[value - 1]} of {notation.SUIT_NAMES[suit]}",
        "symbol": rank + notation.SUIT_SYMBOLS[suit],
        "_number": number,
        "_text": notation.TEXTS[number],
    }.items():
        object.__setattr__(card, field, content)
    return card


# Each card is made once.
BY_NUMBER = tuple(_make_card(number) for number in range(cardsets.DECK_SIZE))


@cache
def _of_byte(key: int) -> tuple[Card, ...]:
    """The cards in one byte of a set. The key is the byte's place, then the byte."""
    return tuple(BY_NUMBER[8 * (key >> 8) + bit] for bit in cardsets.members(key & 0xFF))


class Cards(tuple[Card, ...]):
    """A tuple of different cards, in the order given. A set has no order, so it is sorted.

    >>> cards = Cards("th, 2♣, ace of spades")
    >>> cards, "A♠" in cards
    (Cards('10H 2C AS'), True)
    """

    __slots__ = ()

    def __new__(cls, cards: CardsLike = ()) -> Cards:
        found: list[Card] = []
        for card in _read(cards):
            if card in found:
                raise InvalidCardError(f"{card.symbol} is there twice: the deck has only one.")
            found.append(card)
        return super().__new__(cls, sorted(found) if isinstance(cards, Set) else found)

    @property
    def symbols(self) -> str:
        """The text form with suit symbols, like '3♣ 4♦'."""
        return " ".join(card.symbol for card in self)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Cards: ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return tuple.__new__(Cards, found) if isinstance(found, tuple) else found

    def __contains__(self, card: object) -> bool:
        if not isinstance(card, Card | str) and isinstance(card, Integral):
            _refuse_number(card)
        return super().__contains__(Card(card) if isinstance(card, str) else card)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def _as_picture(self) -> Picture:
        return cards_picture([card._text for card in self], ", ".join(card.name for card in self))

    def _repr_html_(self) -> str | None:
        return self._as_picture().html() if self else None


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << card._number for card in cards)


def cards_from(bits: int) -> Cards:
    """The cards of one of the engine's sets, sorted."""
    found: tuple[Card, ...] = ()
    for place, byte in enumerate(bits.to_bytes(7, "little")):
        if byte:
            found += _of_byte((place << 8) | byte)
    return tuple.__new__(Cards, found)


def _read(cards: Any) -> Iterator[Card]:
    try:
        items = iter([cards] if isinstance(cards, str | bytes) else cards)
    except TypeError:
        items = iter([cards])
    for item in islice(items, cardsets.DECK_SIZE):
        if isinstance(item, Card):
            yield item
        elif isinstance(item, str):
            yield from (BY_NUMBER[number] for number in notation.read_numbers(item))
        else:
            raise InvalidCardError(
                f"Expected a card, not {quoted(item)}. Give text like '3C 4D 5H', a list of"
                " cards, or a single route."
            )
    for _ in items:
        raise InvalidCardError("That is more than 52 cards: the deck has no more.")
