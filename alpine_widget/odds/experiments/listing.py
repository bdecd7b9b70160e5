"""The hands of a draw one by one: all of them, or some at random."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, combinations_with_replacement, islice, permutations, product
from math import comb, factorial, perm, prod
from typing import Any, NamedTuple, TypeVar

from ...engine.cardsets import members
from ...engine.shuffle import next_below, seeded, shuffle_front
from ...support.progress import Progress
from ..dealt import Dealt, Hand

MAX_LISTED = 3_000_000  # Every five-card hand of a whole deck, and a few seconds of work.
MAX_DRAWN = 1_000  # With replacement.
_BATCH = 64  # Hands between looks at the clock.

Item = TypeVar("Item")


class Pool(NamedTuple):
    keep: int
    unseen: int
    size: int  # How many cards are drawn.
    ordered: bool = False
    replace: bool = False
    order_is_asked: bool = False  # By a question like card_is, even of a draw that is not ordered.

    @property
    def has_order(self) -> bool:
        """Whether two orders of the same cards are two outcomes."""
        return self.ordered or self.order_is_asked

    @property
    def total(self) -> int:
        """The number of equally likely outcomes. With replacement, only sequences are so."""
        return self.ways_from(self.unseen.bit_count())

    @property
    def different_hands(self) -> int:
        if self.replace and not self.has_order and self.size:
            return comb(self.unseen.bit_count() + self.size - 1, self.size)
        return self.total

    def ways_from(self, cards: int) -> int:
        """The outcomes that draw only from so many of the unseen cards."""
        if self.replace:
            return int(cards**self.size)
        return perm(cards, self.size) if self.has_order else comb(cards, self.size)

    def every_hand(self) -> Iterator[tuple[Hand, int]]:
        """Each different hand, with the number of equally likely outcomes that give it."""
        keep, size, cards = self.keep, self.size, members(self.unseen)
        if self.has_order:
            orders = product(cards, repeat=size) if self.replace else permutations(cards, size)
            return ((Dealt(keep, drawn, self.ordered), 1) for drawn in orders)
        if self.replace:
            hands = combinations_with_replacement(cards, size)
            return ((Dealt(keep, drawn, False), _orders_of(drawn)) for drawn in hands)
        bits = [1 << card for card in cards]
        return ((sum(drawn, keep), 1) for drawn in combinations(bits, size))

    def random_hands(self, seed: int) -> Iterator[Hand]:
        """Without end. The generator is the deals' own, so a seed gives the same everywhere."""
        keep, size, cards, generator = self.keep, self.size, members(self.unseen), seeded(seed)
        while self.replace:
            drawn = []
            for _ in range(size):
                place, generator = next_below(generator, len(cards))
                drawn.append(cards[place])
            yield Dealt(keep, tuple(drawn), self.ordered)
        while self.has_order:
            generator = shuffle_front(cards, size, generator)
            yield Dealt(keep, tuple(cards[:size]), self.ordered)
        bits = [1 << card for card in cards]
        while True:
            generator = shuffle_front(bits, size, generator)
            yield sum(bits[:size], keep)


def _orders_of(drawn: tuple[int, ...]) -> int:
    return factorial(len(drawn)) // prod(factorial(drawn.count(card)) for card in set(drawn))


def watched(hands: Iterator[Item], count: int) -> Iterator[Item]:
    """The first `count` hands, with a progress bar if their use is slow."""
    hands = islice(hands, count)
    with Progress(count, "hands") as progress:
        while batch := list(islice(hands, _BATCH)):
            yield from batch
            progress.advance(len(batch))


def count_by_listing(measure: Callable[[Hand], Any], pool: Pool) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for hand, ways in watched(pool.every_hand(), pool.different_hands):
        counts[measure(hand)] += ways
    return counts
