"""Readers work out a statistic from clues about a hand, given one value at a time, king first.

A reader is immutable. Told a clue, it returns the reader that remembers just enough to go on, or
the answer. Hands that leave equal readers need no telling apart, which is what lets `sweep` count
them together. The last field of each is a tag, since tuples of two classes could compare equal.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple

from ...engine.cardsets import ACE, KING, below, of_value
from ...engine.routes import ASCEND, TRAVERSE, height


class Clue(NamedTuple):
    value: int
    cards: int = 0  # The hand's cards of that value.
    # Or else the length of each suit from that value up; only the longest, if no reader asks more.
    suits: tuple[int, ...] = ()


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
        run = self.run + 1 if clue.cards and self.runs else 0
        best = max(self.so_far, run, clue.cards.bit_count() if self.sets else 0)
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
        left = below(self.cards, clue.value)
        return Among(left, held) if left else held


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
        run = self.run + 1 if clue.cards else 0
        if run >= 1 and height(clue.cards.bit_count(), TRAVERSE, clue.value) > self.to_beat:
            return True
        if run >= 2 and height(run, ASCEND, clue.value + run - 1) > self.to_beat:
            return True
        return clue.value > ACE and HigherByValues(self.to_beat, run)


class Apply(NamedTuple):
    """A function of other readers' answers."""

    function: Callable[..., Any]
    parts: tuple[Any, ...]
    tag: str = "apply"

    def told(self, clue: Clue) -> Any:
        parts = tuple([tell(part, clue) for part in self.parts])
        if READERS.isdisjoint(map(type, parts)):
            return self.function(*parts)
        if self.function in _COMPARISONS and type(parts[0]) in (Longest, Among):
            # These only grow, so a comparison with a number that they have reached may be decided.
            reached, number = parts[0].so_far, parts[1]
            if type(number) not in READERS and reached >= number:
                answer = self.function(reached, number)
                if answer == self.function(inf, number):
                    return answer
        return Apply(self.function, parts)


class Fold(NamedTuple):
    """All, any or the sum of other readers' answers. Those that are in are not kept apart."""

    function: Callable[[Any, Any], Any]
    parts: tuple[Any, ...]
    folded: Any
    tag: str = "fold"

    def told(self, clue: Clue) -> Any:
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


READERS = frozenset({Longest, Among, SuitLength, HigherByValues, Apply, Fold})

_COMPARISONS = {operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt}
_NEUTRAL: dict[Any, Any] = {operator.and_: True, operator.or_: False, operator.add: 0}
_DECISIVE: dict[Any, bool] = {operator.and_: False, operator.or_: True}


def tell(reader: Any, clue: Clue) -> Any:
    """An answer stays as it is."""
    return reader.told(clue) if type(reader) in READERS else reader


def combined(function: Callable[..., Any], *parts: Any) -> Apply | Fold:
    if function not in _NEUTRAL:
        return Apply(function, parts)
    flat = [p.parts if type(p) is Fold and p.function is function else [p] for p in parts]
    return Fold(function, tuple(part for some in flat for part in some), _NEUTRAL[function])


def primed(reader: Any, keep: int) -> Any:
    """The reader, starting from what the kept cards reach by themselves: it has fewer states."""
    if isinstance(reader, Apply | Fold):
        return reader._replace(parts=tuple(primed(part, keep) for part in reader.parts))
    if not isinstance(reader, Longest):
        return reader
    answer: Any = reader
    for value in range(KING, ACE - 1, -1):
        answer = answer.told(Clue(value, of_value(keep, value)))
    return reader._replace(so_far=answer)


def leaves(reader: Any) -> Iterator[Any]:
    if isinstance(reader, Apply | Fold):
        for part in reader.parts:
            yield from leaves(part)
    else:
        yield reader
