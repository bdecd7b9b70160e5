"""What every way of counting starts from: the `Pool` of a draw's hands, and a limit on its work."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, factorial, perm, prod
from typing import NamedTuple, TypeAlias

from ...engine.cardsets import members
from ...engine.shuffle import next_below, seeded, shuffle_front
from ...errors import TooManyHandsError

MAX_DRAWN = 1_000  # With replacement.
MAX_STEPS = 2_500_000  # A step takes about a microsecond.


class Dealt(NamedTuple):
    """A hand that a set of cards cannot describe: with an order, or with repeats."""

    kept: int  # One of the engine's card sets.
    drawn: tuple[int, ...]  # In the order drawn.
    is_ordered: bool  # Whether users see that order.

    @property
    def cards(self) -> list[int]:
        return members(self.kept) + list(self.drawn)


# A plain draw's hands are card sets, which are several times faster to measure.
Hand: TypeAlias = int | Dealt


def cards_in(hand: Hand) -> list[int]:
    return members(hand) if isinstance(hand, int) else hand.cards


class Pool(NamedTuple):
    """A draw in the engine's card sets, and its hands one by one: all, or some at random."""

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

    @property
    def plain(self) -> Pool:
        """The same cards, without order or replacement."""
        return Pool(self.keep, self.unseen, self.size)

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


class Effort:
    """The work of one count. It is in steps, so that its limit is the same on every machine."""

    def __init__(self) -> None:
        self._spent = 0.0

    def allows(self, steps: float) -> bool:
        return self._spent + steps <= MAX_STEPS

    def spend(self, steps: float, stages_left: int = 1) -> None:
        """Refuses before the work if this stage, and as much for each one left, is too much."""
        if not self.allows(steps * stages_left):
            raise TooManyHandsError(
                "Counting this exactly would take too long. Use estimate(event) or"
                " simulate(statistic), or ask about fewer cards or fewer things at once."
            )
        self._spent += steps
