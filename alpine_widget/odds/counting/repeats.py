"""The sweep for a draw with replacement.

Here a cell of a tally counts the sequences of draws as well: the hand in which each card comes m
times stands for size! / (m! m! ...) of them. So a tally starts at size!, and the m-th copy of a
card divides it by m. Every cell divides exactly, and so the whole integer does.
"""

from collections import defaultdict
from functools import cached_property
from math import comb, factorial

from ...engine.cardsets import lowest, of_value
from .readers import Clue, classes_of, tell
from .sweep import States, Sweep

_STEPS_FOR_A_BYTE = 1 / 250


class SweepWithRepeats(Sweep):
    @property
    def first_tally(self) -> int:
        return factorial(self.pool.size)

    def steps_for_each_state(self, value: int) -> float:
        choices = comb(self.pool.size + len(self._classes[value]), self.pool.size)
        return choices * (2 + self.reader_size + self.layout.size * _STEPS_FOR_A_BYTE)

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
