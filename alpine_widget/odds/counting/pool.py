"""What every way of counting starts from: the `Pool` of a draw's hands, and a limit on its work."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, factorial, perm, prod
from typing import NamedTuple, TypeAlias

from ...engine.cardsets import KING, members, of_value, value_of
from ...engine.shuffle import next_below, seeded, shuffle_front
from ...errors import TooManyHandsError
from .stock import Stock, different_draws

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

    def first(self, count: int) -> Dealt:
        return Dealt(self.kept, self.drawn[:count], is_ordered=True)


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
    stock: Stock | None = None  # For an urn, dice or coins, what the cards stand for.

    def number_of(self, cards: int) -> int:
        """How many of these can be drawn."""
        cards &= self.unseen
        return self.stock.number_of(cards) if self.stock else cards.bit_count()

    def points_of(self, card: int) -> int:
        """What it adds to a total."""
        return self.stock.points[value_of(card) - 1] if self.stock else value_of(card)

    @property
    def values(self) -> range:
        return range(1, (len(self.stock.values) if self.stock else KING) + 1)

    @property
    def numbers(self) -> list[int]:
        """How many of each value can be drawn."""
        if self.stock:
            return list(self.stock.copies)
        return [of_value(self.unseen, value).bit_count() for value in self.values]

    @property
    def noun(self) -> str:
        return self.stock.noun if self.stock else "card"

    @property
    def has_order(self) -> bool:
        """Whether two orders of the same cards are two outcomes."""
        return self.ordered or self.order_is_asked

    @property
    def total(self) -> int:
        """The number of equally likely outcomes. With replacement, only sequences are so."""
        return self.ways_from(self.number_of(self.unseen))

    @property
    def different_hands(self) -> float:
        if self.stock:
            return different_draws(self.stock.copies, self.size, self.has_order, self.replace)
        if self.replace and not self.has_order and self.size:
            return comb(self.unseen.bit_count() + self.size - 1, self.size)
        return self.total

    @property
    def plain(self) -> Pool:
        """The same cards, without order or replacement."""
        return Pool(self.keep, self.unseen, self.size, stock=self.stock)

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
                " simulate(statistic), or ask about a smaller draw or fewer things at once."
            )
        self._spent += steps
