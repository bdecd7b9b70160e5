"""Count the hands of a draw by a reader's answer, without listing them.

The sweep goes from king to ace. For each state that the reader can be in, it keeps a tally of the
ways to get there. Runs and sets live in the state; the lengths of the suits live in the tally.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from math import comb, factorial, perm
from operator import add
from typing import Any

from ...engine.cardsets import ACE, KING, SPADES, above, lowest, members, of_suit, of_value, suit_of
from ...errors import TooManyHandsError
from ...support.progress import watched
from .pool import Effort, Pool
from .readers import Among, Clue, SuitLength, classes_of, different_leaves, primed, size_of, tell

MAX_STATES = 100_000
MAX_BYTES = 500_000_000
_BYTES_FOR_A_READER = 100

States = dict[Any, int]


class Sweep:
    """Without an `effort`, its only limit is memory."""

    _STEPS_FOR_A_BYTE = 1 / 400

    def __init__(self, reader: Any, pool: Pool, effort: Effort | None) -> None:
        self._reader, self.pool, self._effort = reader, pool, effort
        asked = different_leaves(reader)
        suits = [leaf for leaf in asked if isinstance(leaf, SuitLength)]
        self._stops = {leaf.lowest for leaf in suits} - {ACE}
        self._names_a_suit = any(leaf.suit is not None for leaf in suits)
        self.lists = {leaf.cards for leaf in asked if isinstance(leaf, Among)}
        self.layout = TallyLayout(pool, by_suit=bool(suits))
        self.reader_size = size_of(reader)
        state_bytes = max(self.layout.size, _BYTES_FOR_A_READER * self.reader_size)
        self._max_states = min(MAX_STATES, MAX_BYTES // state_bytes)

    @property
    def first_tally(self) -> int:
        return 1

    def steps_for_each_state(self, value: int) -> float:
        told = len(self._choices(value)) * (1 + 0.6 * self.reader_size)
        return told + self.layout.size * self._STEPS_FOR_A_BYTE * 4

    def run(self) -> Counter[Any]:
        states: States = {primed(self._reader, self.pool.keep): self.first_tally}
        for value in watched(range(KING, ACE - 1, -1), KING, "value"):
            if self._effort:
                self._effort.spend(len(states) * self.steps_for_each_state(value), value)
            states = self.draw_value(states, value)
            if value in self._stops:
                states = self._tell_suits(states, value)
        return self._answers(states)

    def draw_value(self, states: States, value: int) -> States:
        choices = self._choices(value)
        card_shifts = self.layout.card_shifts(of_value(self.pool.unseen, value))
        following: States = defaultdict(int)
        for state, tally in states.items():
            targets: dict[Any, list[int]] = defaultdict(list)
            for clue, shifts in choices:
                targets[tell(state, clue)] += shifts
            # Every choice at once takes only one shift a card, so the commonest is what is left.
            commonest = max(targets, key=lambda target: len(targets[target]))
            remainder = tally
            for shift in card_shifts:
                remainder += remainder << shift
            for target, shifts in targets.items():
                if target is not commonest:
                    ways = sum([tally << shift for shift in shifts[1:]], tally << shifts[0])
                    following[target] += ways
                    remainder -= ways
            following[commonest] += remainder
            if len(following) > self._max_states:
                raise TooManyHandsError(
                    f"This asks about too many things at once: over {self._max_states:,} cases"
                    " must be kept apart. Ask about fewer, or use estimate() or simulate()."
                )
        possible = self.layout.possible
        return {state: kept for state, tally in following.items() if (kept := tally & possible)}

    def _choices(self, value: int) -> list[tuple[Clue, list[int]]]:
        """The ways to draw cards of one value, grouped where no reader can tell them apart."""
        offered, kept = of_value(self.pool.unseen, value), of_value(self.pool.keep, value)
        groups: dict[tuple[int, ...], tuple[Clue, list[int]]] = {}
        for drawn, shift in self.layout.choices(offered):
            look = tuple([(drawn & cards).bit_count() for cards in (offered, *self.lists)])
            if look not in groups:
                groups[look] = Clue(value, kept | drawn, (kept | drawn).bit_count()), []
            groups[look][1].append(shift)
        return list(groups.values())

    def _suit_clues(self, value: int) -> dict[Clue, list[int]]:
        """The cells of a tally, by what they say of the suits from this value up."""
        kept = suit_lengths(above(self.pool.keep, value - 1))
        in_full = self._names_a_suit and value == ACE
        places = defaultdict(list)
        offered = above(self.pool.unseen, value - 1)
        for place, drawn in self.layout.cells(offered, complete=value == ACE):
            lengths = tuple(map(add, kept, drawn))
            places[lengths if in_full else (max(lengths, default=0),)].append(place)
        return {Clue(value, suits=lengths): cells for lengths, cells in places.items()}

    def _tell_suits(self, states: States, value: int) -> States:
        following: States = defaultdict(int)
        for clue, places in self._suit_clues(value).items():
            mask = self.layout.mask(places)
            for state, tally in states.items():
                if part := tally & mask:
                    following[tell(state, clue)] += part
        return following

    def _answers(self, states: States) -> Counter[Any]:
        clues = self._suit_clues(ACE)
        if self._effort:
            cells = sum(map(len, clues.values()))
            self._effort.spend(len(states) * (cells / 4 + len(clues) * self.reader_size))
        answers: Counter[Any] = Counter()
        for state, tally in states.items():
            for clue, ways in zip(clues, self.layout.sums(tally, clues.values()), strict=True):
                if ways:
                    answers[tell(state, clue)] += ways
        return answers


class SweepWithRepeats(Sweep):
    """The sweep for a draw with replacement.

    Here a cell of a tally counts the sequences of draws as well: the hand in which each card comes
    m times stands for size! / (m! m! ...) of them. So a tally starts at size!, and the m-th copy of
    a card divides it by m. Every cell divides exactly, and so the whole integer does.
    """

    _STEPS_FOR_A_BYTE = 1 / 250

    @property
    def first_tally(self) -> int:
        return factorial(self.pool.size)

    def steps_for_each_state(self, value: int) -> float:
        choices = comb(self.pool.size + len(self._classes[value]), self.pool.size)
        return choices * (2 + self.reader_size + self.layout.size * self._STEPS_FOR_A_BYTE)

    def draw_value(self, states: States, value: int) -> States:
        kept, classes = of_value(self.pool.keep, value), self._classes[value]
        following: States = defaultdict(int)
        clues: dict[tuple[int, ...], Clue] = {}
        for state, tally in states.items():
            for copies, part in self._parts(tally, classes):
                if copies not in clues:
                    repeats = tuple(zip(map(lowest, classes), copies, strict=True))
                    clues[copies] = Clue(value, kept, kept.bit_count() + sum(copies), repeats)
                following[tell(state, clues[copies])] += part
        return following

    @cached_property
    def _classes(self) -> dict[int, list[int]]:
        """For each value, its unseen cards in classes that no reader tells apart."""
        offered = {value: of_value(self.pool.unseen, value) for value in range(1, 14)}
        return {value: classes_of(cards, self.lists) for value, cards in offered.items()}

    def _parts(self, tally: int, classes: list[int]) -> list[tuple[tuple[int, ...], int]]:
        """The tally after each choice of how many cards come from each class."""
        parts: list[tuple[tuple[int, ...], int]] = [((), tally)]
        for cards in classes:
            shifts, longer = self.layout.card_shifts(cards), []
            for earlier, part in parts:
                copies = 0
                while part:
                    longer.append(((*earlier, copies), part))
                    copies += 1
                    part = (
                        sum([part << shift for shift in shifts]) & self.layout.possible
                    ) // copies
            parts = longer
        return parts


class TallyLayout:
    """A tally is many counts in one integer, so that one shift and one addition update them all.

    It is a polynomial with a cell for each coefficient. The cell for t cards, of which c, d and h
    are clubs, diamonds and hearts, holds the number of ways to have chosen such cards so far.
    Choosing one more card multiplies by a variable, which here is a shift to the left. This class
    says where the cells lie for a draw. Without suits, only t is kept.
    """

    def __init__(self, pool: Pool, *, by_suit: bool) -> None:
        cards, count = pool.unseen.bit_count(), pool.size
        self._has_repeats = pool.replace
        # Choosing the cards to leave out takes fewer cells, once they are the fewer.
        self._inverted = 2 * count > cards and not pool.replace
        self._chosen = cards - count if self._inverted else count
        self._by_suit = by_suit
        largest = comb(cards, count)
        if pool.replace:  # Before SweepWithRepeats divides it, a cell is up to `count` times more.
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


def suit_lengths(cards: int) -> list[int]:
    return [of_suit(cards, suit).bit_count() for suit in range(4)]
