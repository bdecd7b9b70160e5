"""Many counts packed into one integer, so that one shift and one addition update them all.

A tally is a polynomial with a cell for each coefficient. The cell for t cards, of which c, d and h
are clubs, diamonds and hearts, holds the number of ways to have chosen such cards so far. Choosing
one more card multiplies by a variable, which here is a shift to the left.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from math import comb, perm

from ...engine.cardsets import SPADES, members, of_suit, suit_of
from ..experiments.listing import Pool


def suit_lengths(cards: int) -> list[int]:
    return [of_suit(cards, suit).bit_count() for suit in range(4)]


class TallyLayout:
    """Where the cells lie for a draw. Without suits, only t is kept."""

    def __init__(self, pool: Pool, *, by_suit: bool) -> None:
        cards, count = pool.unseen.bit_count(), pool.size
        self._has_repeats = pool.replace
        # Choosing the cards to leave out takes fewer cells, once they are the fewer.
        self._inverted = 2 * count > cards and not pool.replace
        self._chosen = cards - count if self._inverted else count
        self._by_suit = by_suit
        largest = comb(cards, count)
        if pool.replace:  # See repeats.py. Before its division, a cell is up to `count` times more.
            fullest = min(cards, count)
            largest = (count + 1) * perm(count, count - fullest) * cards**fullest
        self._width = largest.bit_length() // 8 + 1  # In bytes.
        self._strides = [0] * 4
        self._layer = self._width  # The bytes between t and t + 1.
        for suit, size in enumerate(self._most_of_suits(pool.unseen)[:SPADES] if by_suit else ()):
            self._strides[suit] = self._layer
            self._layer *= min(self._chosen, size) + 1
        self.size = self._layer * (self._chosen + 1)

    @cached_property
    def possible(self) -> int:
        """Too many cards, and any carry out of their cells, land above this mask."""
        return (1 << 8 * self.size) - 1

    def _most_of_suits(self, offered: int) -> list[int]:
        sizes = suit_lengths(offered)
        return [self._chosen if size else 0 for size in sizes] if self._has_repeats else sizes

    def choices(self, offered: int) -> list[tuple[int, int]]:
        """Each set of the offered cards that some hand draws, with its shift."""
        found = [(0, 0)]
        for card, step in zip(members(offered), self.card_shifts(offered), strict=True):
            room = [choice for choice in found if choice[0].bit_count() < self._chosen]
            found += [(chosen | 1 << card, shift + step) for chosen, shift in room]
        return [(offered ^ chosen, shift) for chosen, shift in found] if self._inverted else found

    def card_shifts(self, cards: int) -> list[int]:
        return [8 * (self._layer + self._strides[suit_of(card)]) for card in members(cards)]

    def cells(self, offered: int, *, complete: bool) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The place of each cell that these cards can reach, and the cards drawn of each suit."""
        if not self._by_suit:
            yield self._chosen * self._layer, ()
            return
        sizes = self._most_of_suits(offered)
        for c, d, h in product(*(range(min(size, self._chosen) + 1) for size in sizes[:SPADES])):
            room = self._chosen - c - d - h
            place = c * self._strides[0] + d * self._strides[1] + h * self._strides[2]
            for s in range(max(room, 0) if complete else 0, min(room, sizes[SPADES]) + 1):
                drawn: tuple[int, ...] = c, d, h, s
                if self._inverted:
                    drawn = tuple(size - left for size, left in zip(sizes, drawn, strict=True))
                yield place + (c + d + h + s) * self._layer, drawn

    def mask(self, places: Iterable[int]) -> int:
        cells, full = bytearray(self.size), b"\xff" * self._width
        for place in places:
            cells[place : place + self._width] = full
        return int.from_bytes(cells, "little")

    def sums(self, tally: int, groups: Iterable[list[int]]) -> Iterator[int]:
        """The sum of the cells at each group of places."""
        cells, width = tally.to_bytes(self.size, "little"), self._width
        for places in groups:
            yield sum([int.from_bytes(cells[at : at + width], "little") for at in places])
