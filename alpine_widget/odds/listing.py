"""The hands of a draw one by one, as the engine's card sets: all of them, or some at random."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from math import comb
from typing import Any, NamedTuple

from ..engine.cardsets import members
from ..engine.shuffle import seeded, shuffle_front
from ..support.progress import Progress
from .counting.sweep import count_hands

MAX_LISTED = 3_000_000  # Every five-card hand of a whole deck, and a few seconds of work.
_BATCH = 64  # Hands between looks at the clock.


class Pool(NamedTuple):
    keep: int
    unseen: int
    size: int  # How many cards are drawn.

    @property
    def total(self) -> int:
        return comb(self.unseen.bit_count(), self.size)

    def every_hand(self) -> Iterator[int]:
        cards = [1 << card for card in members(self.unseen)]
        return (sum(drawn, self.keep) for drawn in combinations(cards, self.size))

    def random_hands(self, seed: int) -> Iterator[int]:
        """Without end. The generator is the deals' own, so a seed gives the same everywhere."""
        cards, generator = [1 << card for card in members(self.unseen)], seeded(seed)
        while True:
            generator = shuffle_front(cards, self.size, generator)
            yield sum(cards[: self.size], self.keep)

    def favourable_hand(self, reader: Any, number: int) -> int:
        """Hand `number` among those for which the reader answers True."""
        keep, unseen, size = self
        while size:
            card = unseen & -unseen
            unseen ^= card
            with_card = count_hands(reader, keep | card, unseen, size - 1)[True]
            if number < with_card:
                keep, size = keep | card, size - 1
            else:
                number -= with_card
        return keep


def watched(hands: Iterator[int], count: int) -> Iterator[int]:
    """The first `count` hands, with a progress bar if their use is slow."""
    hands = islice(hands, count)
    with Progress(count, "hands") as progress:
        while batch := list(islice(hands, _BATCH)):
            yield from batch
            progress.advance(len(batch))


def tally(measure: Callable[[int], Any], hands: Iterator[int], count: int) -> Counter[Any]:
    return Counter(map(measure, watched(hands, count)))
