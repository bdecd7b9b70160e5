"""Readers work out a statistic from clues about a hand, given one value at a time, king first.

A reader is immutable. Told a clue, it returns the reader that remembers just enough to go on, or
the answer. Hands that leave equal readers need no telling apart, which is what lets `sweep` count
them together. Those that ask about order are told one place at a time instead. The last field of
each is a tag, since tuples of two classes could compare equal.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from math import inf
from typing import Any, NamedTuple

from ...engine.cardsets import ACE, KING, below, lowest, of_value, value_of
from ...engine.routes import ASCEND, TRAVERSE, height
from ...stats.unsettled import on_ranges


class Clue(NamedTuple):
    value: int
    cards: int = 0  # The hand's cards of that value.
    size: int = 0  # How many it holds, with any repeats.
    repeats: tuple[tuple[int, int], ...] = ()  # With replacement: drawn cards, and their copies.
    # Or else the length of each suit from that value up; only the longest, if no reader asks more.
    suits: tuple[int, ...] = ()
    points: int | None = None  # What each adds to a total, if that is not its value.


class Longest(NamedTuple):
    """The longest run, the largest set, or the greater of the two."""

    runs: bool
    sets: bool
    run: int = 0
    so_far: int = 0
    tag: str = "longest"

    def told(self, clue: Clue) -> Any:
        if clue.suits:
            return self
        run = self.run + 1 if clue.size and self.runs else 0
        best = max(self.so_far, run, clue.size if self.sets else 0)
        if clue.value == ACE:
            return best
        hopeless = run + clue.value - ACE <= best
        return Longest(self.runs, self.sets, 0 if hopeless else run, best)


class Among(NamedTuple):
    """How many of some cards the hand holds."""

    cards: int
    so_far: int = 0
    tag: str = "among"

    def told(self, clue: Clue) -> Any:
        held = self.so_far + (self.cards & clue.cards).bit_count()
        for card, copies in clue.repeats:
            held += copies if self.cards >> card & 1 else 0
        left = below(self.cards, clue.value)
        return Among(left, held) if left else held


class Total(NamedTuple):
    """The sum of the cards' values."""

    so_far: int = 0
    tag: str = "total"

    def told(self, clue: Clue) -> Any:
        if clue.suits:
            return self
        total = self.so_far + (clue.value if clue.points is None else clue.points) * clue.size
        return total if clue.value == ACE else Total(total)


class Extreme(NamedTuple):
    """The highest or the lowest value, which is 0 for no cards."""

    highest: bool
    so_far: int = 0
    tag: str = "extreme"

    def told(self, clue: Clue) -> Any:
        if clue.suits:
            return self
        found = clue.value if clue.size else self.so_far
        return (
            found if clue.value == ACE or (found and self.highest) else Extreme(self.highest, found)
        )


class SuitLength(NamedTuple):
    """The length of one suit, or of the longest, among the cards from a value up."""

    suit: int | None = None
    lowest: int = ACE
    tag: str = "suit"

    def told(self, clue: Clue) -> Any:
        if not clue.suits or clue.value != self.lowest:
            return self
        return max(clue.suits) if self.suit is None else clue.suits[self.suit]


class HigherByValues(NamedTuple):
    """Whether an Ascend or a Traverse in the hand is above a height."""

    to_beat: int
    run: int = 0
    tag: str = "higher"

    def told(self, clue: Clue) -> Any:
        if clue.suits:
            return self
        run = self.run + 1 if clue.size else 0
        if run >= 1 and height(clue.size, TRAVERSE, clue.value) > self.to_beat:
            return True
        if run >= 2 and height(run, ASCEND, clue.value + run - 1) > self.to_beat:
            return True
        return clue.value > ACE and HigherByValues(self.to_beat, run)


class Place(NamedTuple):
    number: int  # From 1.
    cards: int  # The class of the card there.


class CardAt(NamedTuple):
    """Whether the card at a place is one of some cards."""

    cards: int
    place: int
    tag: str = "at"

    def told(self, clue: Place) -> Any:
        return bool(clue.cards & self.cards) if clue.number == self.place else self


class ValueAt(NamedTuple):
    """The value of the card at a place."""

    place: int
    tag: str = "value at"

    def told(self, clue: Place) -> Any:
        return value_of(lowest(clue.cards)) if clue.number == self.place else self


class Until(NamedTuple):
    """The place at which so many of some cards have come."""

    cards: int
    wanted: int
    tag: str = "until"

    def told(self, clue: Place) -> Any:
        if not clue.cards & self.cards:
            return self
        return clue.number if self.wanted == 1 else Until(self.cards, self.wanted - 1)


class Aside(NamedTuple):
    """Stands for a part that does not ask about order."""

    part: int
    tag: str = "aside"

    def told(self, clue: Place) -> Any:
        return self


class Apply(NamedTuple):
    """A function of other readers' answers."""

    function: Callable[..., Any]
    parts: tuple[Any, ...]
    tag: str = "apply"

    def told(self, clue: Clue | Place) -> Any:
        parts = tuple([tell(part, clue) for part in self.parts])
        if READERS.isdisjoint(map(type, parts)):
            return self.function(*parts)
        if self.function in _COMPARISONS and type(parts[0]) in (Longest, Among, Total):
            # These only grow, so a comparison with a number that they have reached may be decided.
            reached, number = parts[0].so_far, parts[1]
            if type(number) not in READERS and reached >= number:
                answer = self.function(reached, number)
                if answer == self.function(inf, number):
                    return answer
        return Apply(self.function, parts)


class Fold(NamedTuple):
    """All, any, the sum or the like of readers' answers. Those that are in are not kept apart."""

    function: Callable[[Any, Any], Any]
    parts: tuple[Any, ...]
    folded: Any
    tag: str = "fold"

    def told(self, clue: Clue | Place) -> Any:
        folded, waiting = self.folded, []
        for part in self.parts:
            part = tell(part, clue)
            if type(part) in READERS:
                waiting.append(part)
            else:
                folded = self.function(folded, part)
        if not waiting or folded is _DECISIVE.get(self.function):
            return folded
        return Fold(self.function, tuple(waiting), folded)


ABOUT_ORDER = CardAt, ValueAt, Until
READERS = frozenset(
    {Longest, Among, Total, Extreme, SuitLength, HigherByValues, *ABOUT_ORDER, Aside, Apply, Fold}
)

_COMPARISONS = {operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt}
_NEUTRAL: dict[Any, Any] = {
    operator.and_: True,
    operator.or_: False,
    operator.add: 0,
    operator.mul: 1,
    max: -inf,
    min: inf,
}
_DECISIVE: dict[Any, bool] = {operator.and_: False, operator.or_: True}
_NEUTRAL |= {on_ranges(function): value for function, value in _NEUTRAL.items()}
_DECISIVE |= {on_ranges(function): value for function, value in _DECISIVE.items()}


def is_reader(value: object) -> bool:
    return type(value) in READERS


def tell(reader: Any, clue: Clue | Place) -> Any:
    """An answer stays as it is."""
    return reader.told(clue) if type(reader) in READERS else reader


def combined(function: Callable[..., Any], *parts: Any) -> Apply | Fold:
    if function not in _NEUTRAL:
        return Apply(function, parts)
    flat = [p.parts if type(p) is Fold and p.function is function else [p] for p in parts]
    joined: Iterable[Any] = [part for some in flat for part in some]
    if function in _DECISIVE:  # Asking twice changes nothing.
        joined = dict.fromkeys(joined)
    return Fold(function, tuple(joined), _NEUTRAL[function])


def answer_from(reader: Any, known: Mapping[Any, Any]) -> Any:
    """The reader's answer, given that of each of its leaves."""
    if isinstance(reader, Apply):
        return reader.function(*[answer_from(part, known) for part in reader.parts])
    if isinstance(reader, Fold):
        answers = [answer_from(part, known) for part in reader.parts]
        return reduce(reader.function, answers, reader.folded)
    return known[reader] if type(reader) in READERS else reader


def primed(reader: Any, keep: int) -> Any:
    """The reader, starting from what the kept cards reach by themselves: it has fewer states."""
    if isinstance(reader, Apply | Fold):
        return reader._replace(parts=tuple(primed(part, keep) for part in reader.parts))
    if not isinstance(reader, Longest):
        return reader
    answer: Any = reader
    for value in range(KING, ACE - 1, -1):
        cards = of_value(keep, value)
        answer = answer.told(Clue(value, cards, cards.bit_count()))
    return reader._replace(so_far=answer)


def different_leaves(reader: Any) -> list[Any]:
    return list(dict.fromkeys(_leaves(reader)))


def size_of(reader: Any) -> int:
    """How many readers must be told a clue."""
    if isinstance(reader, Apply | Fold):
        return 1 + sum(map(size_of, reader.parts))
    return int(type(reader) in READERS)


def classes_of(cards: int, lists: Iterable[int]) -> list[int]:
    """The cards, split so that each class is wholly inside or outside each list."""
    classes = [cards] if cards else []
    for listed in lists:
        classes = [part for whole in classes for part in (whole & listed, whole & ~listed) if part]
    return classes


def _leaves(reader: Any) -> Iterator[Any]:
    if isinstance(reader, Apply | Fold):
        for part in reader.parts:
            yield from _leaves(part)
    elif type(reader) in READERS:
        yield reader
