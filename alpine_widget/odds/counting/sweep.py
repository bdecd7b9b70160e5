"""Count the hands of a draw by a reader's answer, without listing them.

The sweep goes from king to ace. For each state that the reader can be in, it keeps a tally of the
ways to get there. Runs and sets live in the state; the lengths of the suits live in the tally.
"""

from collections import Counter, defaultdict
from operator import add
from typing import Any

from ...engine.cardsets import ACE, KING, above, of_value
from ...errors import TooManyHandsError
from ...support.progress import Progress
from ..experiments.listing import Pool
from .effort import Effort
from .readers import Among, Clue, SuitLength, different_leaves, primed, size_of, tell
from .tallies import TallyLayout, suit_lengths

MAX_STATES = 100_000
MAX_BYTES = 500_000_000
_BYTES_FOR_A_READER = 100
_STEPS_FOR_A_BYTE = 1 / 400

States = dict[Any, int]


class Sweep:
    """Without an `effort`, its only limit is memory."""

    def __init__(self, reader: Any, pool: Pool, effort: Effort | None) -> None:
        self._reader, self.pool, self._effort = reader, pool, effort
        self._keep, self._unseen = pool.keep, pool.unseen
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
        return told + self.layout.size * _STEPS_FOR_A_BYTE * 4

    def run(self) -> Counter[Any]:
        states: States = {primed(self._reader, self._keep): self.first_tally}
        with Progress(KING, "values") as progress:
            for value in range(KING, ACE - 1, -1):
                if self._effort:
                    self._effort.spend(len(states) * self.steps_for_each_state(value), value)
                states = self.draw_value(states, value)
                if value in self._stops:
                    states = self._tell_suits(states, value)
                progress.advance()
        return self._answers(states)

    def draw_value(self, states: States, value: int) -> States:
        choices = self._choices(value)
        card_shifts = self.layout.card_shifts(of_value(self._unseen, value))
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
        offered, kept = of_value(self._unseen, value), of_value(self._keep, value)
        groups: dict[tuple[int, ...], tuple[Clue, list[int]]] = {}
        for drawn, shift in self.layout.choices(offered):
            look = tuple([(drawn & cards).bit_count() for cards in (offered, *self.lists)])
            if look not in groups:
                groups[look] = Clue(value, kept | drawn, (kept | drawn).bit_count()), []
            groups[look][1].append(shift)
        return list(groups.values())

    def _suit_clues(self, value: int) -> dict[Clue, list[int]]:
        """The cells of a tally, by what they say of the suits from this value up."""
        kept = suit_lengths(above(self._keep, value - 1))
        in_full = self._names_a_suit and value == ACE
        places = defaultdict(list)
        offered = above(self._unseen, value - 1)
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
