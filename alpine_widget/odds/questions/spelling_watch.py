"""Notices a function that looks for a card, a suit or a value under a name that it cannot find.

`card.suit == "hearts"` is true of a heart, since the suit is asked. A set or a dict never asks
unless the hashes match, and a suit has only the hash of 'H'. So the function is tried on stand-ins
for the cards, which can take the hash of any name, and note what they are then compared with.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from time import perf_counter
from typing import Any, NoReturn

from ...errors import EventError
from ...model import notation
from ...model.cards import BY_NUMBER, Card
from ...support.wording import NUMBER_WORDS
from .drawn_cards import DrawnCards
from .drawn_values import Drawn
from .order_watch import FAILED, REPEATS, agree, attempted

_PATIENCE = 2.0  # Seconds for trying the names in one place, which only a slow function needs.
_FIELDS = ("card", "suit", "value", "colour")
_NO_NAME = "?"
_OTHER_SIDES = ("H", "T"), ("h", "t"), ("head", "tail"), ("Head", "Tail"), ("Heads", "Tails")


def _nonsense_for(name: str) -> str:
    return "".join(chr(0xF0000 + ord(each)) for each in name)


# What a text of suits, like "♥♦", may be made of. After each comes nonsense that sorts as it does.
_SUITS_IN_TEXTS = [
    (tuple(names), tuple(map(_nonsense_for, names)))
    for names in (notation.SUIT_SYMBOLS, "cdhs", [name[:-1] for name in notation.SUIT_NAMES])
]

Part = tuple[str, str]  # Like ('suit', 'H').


class _Notes:
    """What happens to the stand-ins in one call, in which one part may hash as another name."""

    def __init__(self) -> None:
        self.begin()

    def begin(self, disguise: dict[Part, Any] | None = None) -> None:
        self.disguise = disguise or {}
        self.hashed: dict[tuple[str, object, int], Part] = {}  # By field, and place in the code.
        self.compared_with: Counter[Any] = Counter()


class _Noting:
    """Equal to what the real thing equals."""

    original: Any
    part: Part
    notes: _Notes

    def __hash__(self) -> int:
        caller = sys._getframe(1)
        self.notes.hashed.setdefault((self.part[0], caller.f_code, caller.f_lasti), self.part)
        return hash(self.notes.disguise.get(self.part, self.original))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Noting):
            return bool(self.original == other.original)
        if self.part in self.notes.disguise and isinstance(other, str | int | Card):
            self.notes.compared_with[int(other) if isinstance(other, int) else str(other)] += 1
        return bool(self.original == other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class _TextStandIn(_Noting, str):
    pass


class _ValueStandIn(_Noting, int):
    pass


class _CardStandIn(_Noting, Card):
    __setattr__ = object.__setattr__  # type: ignore[assignment]


class SpellingWatch:
    """For one function. `checking.py` chooses the hands."""

    def __init__(self, answer_for: Callable[[DrawnCards], Any], name: str) -> None:
        self._answer_for, self._name = answer_for, name
        self._notes, self._checked = _Notes(), set[object]()
        self._stand_ins: dict[tuple[int, str], Card] = {}

    def check(self, hand: DrawnCards, answer: Any) -> None:
        self._answer(hand)
        for place, part in list(self._notes.hashed.items()):
            # Two sets are compared only if they are of one size.
            case = place, len({_part(card, part[0]) for card in hand})
            if case not in self._checked:
                self._checked.add(case)
                self._check_lookups(hand, part)
        self._check_texts(hand, answer)

    def _check_lookups(self, hand: DrawnCards, part: Part) -> None:
        def met(name: Any) -> Counter[Any]:
            self._answer(hand, disguise={part: name})
            return self._notes.compared_with

        field, without_lookups, started = part[0], met(_NO_NAME), perf_counter()
        for usual, others in _names(field).items():
            if perf_counter() - started > _PATIENCE:
                return
            if met(usual)[usual] > without_lookups[usual]:
                continue  # It is found, whatever else the set holds.
            for name in others:
                # A function that goes by chance differs between two calls for no reason.
                if met(name)[name] > without_lookups[name] and all(
                    met(name)[name] > met(_NO_NAME)[name] for _ in range(2 * REPEATS)
                ):
                    where = f"where that {field} is found only as {usual!r}"
                    self._refuse(f"{name!r} in a set or a dict, {where}", repr(usual))

    def _check_texts(self, hand: DrawnCards, answer: Any) -> None:
        """`card.suit in "♥♦"` asks the suit nothing, so only the answer can tell."""

        def knows_only(names: Sequence[str], nonsense: Sequence[str]) -> bool:
            found = self._answer(hand, names)
            if found is FAILED or agree(found, answer):
                return False
            return agree(self._answer(hand, nonsense), answer)

        for names, nonsense in _SUITS_IN_TEXTS:
            if all(knows_only(names, nonsense) for _ in range(2 * REPEATS)):
                where = "where it is found only as 'C', 'D', 'H' or 'S'"
                self._refuse(f"a suit inside a text, {where}", "those letters")

    def _answer(
        self, hand: DrawnCards, suits: Sequence[str] = notation.SUITS, disguise: Any = None
    ) -> Any:
        cards = DrawnCards(self._stand_in(card, suits[card._number % 4]) for card in hand)
        vars(cards).update(vars(hand))
        self._notes.begin(disguise)
        return attempted(self._answer_for, cards)

    def _stand_in(self, card: Card, suit: str) -> Card:
        if (card._number, suit) not in self._stand_ins:
            card = BY_NUMBER[card._number]  # In a function within a function, it is a stand-in.
            whole = self._stand_ins[card._number, suit] = object.__new__(_CardStandIn)
            for slot in Card.__slots__:
                setattr(whole, slot, getattr(card, slot))
            whole.suit, whole.colour = _TextStandIn(suit), _TextStandIn(card.colour)
            whole.value = _ValueStandIn(card.value)
            for field in _FIELDS:
                each = _field_of(whole, field)
                each.original, each.part = _field_of(card, field), _part(card, field)
                each.notes = self._notes
        return self._stand_ins[card._number, suit]

    def _refuse(self, sought: str, usual: str) -> NoReturn:
        raise EventError(
            f"There can be no match when {self._name} looks for {sought}. Write {usual}, or look in"
            " a list or a tuple, which finds every spelling."
        )


def check_sides(answer_for: Callable[[Any], Any], name: str, coins: Drawn, answer: Any) -> None:
    """A function that knows the sides only by other names answers as it does for nonsense."""

    def answer_with(heads: str, tails: str) -> Any:
        return attempted(answer_for, coins._like(heads if c == "heads" else tails for c in coins))

    def knows_only(heads: str, tails: str) -> bool:
        found = answer_with(heads, tails)
        if found is FAILED or agree(found, answer):
            return False
        return agree(answer_with(*map(_nonsense_for, (heads, tails))), answer)

    for sides in _OTHER_SIDES:
        if all(knows_only(*sides) for _ in range(2 * REPEATS)):
            raise EventError(
                f"There can be no match when {name} looks for {sides[0]!r} or {sides[1]!r}. A"
                " coin's values are 'heads' and 'tails'."
            )


def _field_of(card: Card, field: str) -> Any:
    return card if field == "card" else getattr(card, field)


def _part(card: Card, field: str) -> Part:
    return field, str(_field_of(card, field))


@cache
def _names(field: str) -> dict[Any, list[str]]:
    """For each card, suit, value or colour as it is hashed, its other names in each likely case."""
    names = {}
    for card in BY_NUMBER:
        usual = int(card.value) if field == "value" else _part(card, field)[1]
        cased = (
            case(name)
            for name in _plain_names(card, field)
            for case in (str, str.lower, str.title, str.upper)
        )
        names[usual] = [name for name in dict.fromkeys(cased) if name != usual]
    return names


def _plain_names(card: Card, field: str) -> Iterable[str]:
    value, symbol, suit = int(card.value), card.symbol[-1], notation.SUIT_NAMES[card._number % 4]
    ranks = [notation.RANKS[value - 1], *(["T"] if value == 10 else [])]
    word = NUMBER_WORDS[value] if 2 <= value <= 10 else notation.RANK_NAMES[value - 1]
    texts = [rank + mark for rank in ranks for mark in (card.suit, symbol)]
    return {
        "card": [*texts, card.name, f"{word} of {suit}"],
        "suit": [card.suit, symbol, suit, suit[:-1]],
        "value": [*ranks, str(value), word, f"{word}s"],
        "colour": [card.colour],
    }[field]
