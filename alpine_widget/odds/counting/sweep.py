"""Count the hands of a draw by a reader's answer, without listing them.

The sweep goes from king to ace. For each state that the reader can be in, it keeps a tally of the
ways to get there. Runs and sets live in the state; the lengths of the suits live in the tally.
"""

from collections import Counter, defaultdict
from math import comb, prod
from operator import add
from typing import Any

from ...engine.cardsets import ACE, KING, above, of_value
from ...errors import TooManyHandsError
from ...support.progress import Progress
from .readers import READERS, Among, Clue, SuitLength, leaves, primed, tell
from .tallies import TallyLayout, suit_lengths

MAX_STATES = 100_000
MAX_BYTES = 500_000_000

States = dict[Any, int]


def count_hands(reader: Any, keep: int, unseen: int, count: int) -> Counter[Any]:
    """For each answer, the number of ways to draw `count` of `unseen` and get it."""
    asked = [leaf for leaf in leaves(reader) if type(leaf) in READERS]
    if all(isinstance(leaf, SuitLength) and leaf.lowest == ACE for leaf in asked):
        return _by_suits_alone(reader, keep, unseen, count)
    return _Sweep(reader, keep, unseen, count).run()


def _by_suits_alone(reader: Any, keep: int, unseen: int, count: int) -> Counter[Any]:
    """Where values do not matter, this is the multivariate hypergeometric law."""
    kept, sizes = suit_lengths(keep), suit_lengths(unseen)
    answers: Counter[Any] = Counter()
    for _, drawn in TallyLayout(unseen, count, by_suit=True).cells(unseen, complete=True):
        clue = Clue(ACE, suits=tuple(map(add, kept, drawn)))
        answers[tell(reader, clue)] += prod(map(comb, sizes, drawn))
    return answers


class _Sweep:
    def __init__(self, reader: Any, keep: int, unseen: int, count: int) -> None:
        self._reader, self._keep, self._unseen = reader, keep, unseen
        suits = [leaf for leaf in leaves(reader) if isinstance(leaf, SuitLength)]
        self._stops = {leaf.lowest for leaf in suits} - {ACE}
        self._names_a_suit = any(leaf.suit is not None for leaf in suits)
        self._lists = {leaf.cards for leaf in leaves(reader) if isinstance(leaf, Among)}
        self._layout = TallyLayout(unseen, count, by_suit=bool(suits))
        self._max_states = min(MAX_STATES, MAX_BYTES // self._layout.size)

    def run(self) -> Counter[Any]:
        states: States = {primed(self._reader, self._keep): 1}
        with Progress(KING, "values") as progress:
            for value in range(KING, ACE - 1, -1):
                states = self._draw_value(states, value)
                if value in self._stops:
                    states = self._tell_suits(states, value)
                progress.advance()
        return self._answers(states)

    def _draw_value(self, states: States, value: int) -> States:
        choices = self._choices(value)
        card_shifts = self._layout.card_shifts(of_value(self._unseen, value))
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
        possible = self._layout.possible
        return {state: kept for state, tally in following.items() if (kept := tally & possible)}

    def _choices(self, value: int) -> list[tuple[Clue, list[int]]]:
        """The ways to draw cards of one value, grouped where no reader can tell them apart."""
        offered, kept = of_value(self._unseen, value), of_value(self._keep, value)
        groups: dict[tuple[int, ...], tuple[Clue, list[int]]] = {}
        for drawn, shift in self._layout.choices(offered):
            look = tuple([(drawn & cards).bit_count() for cards in (offered, *self._lists)])
            if look not in groups:
                groups[look] = Clue(value, kept | drawn), []
            groups[look][1].append(shift)
        return list(groups.values())

    def _suit_clues(self, value: int) -> dict[Clue, list[int]]:
        """The cells of a tally, by what they say of the suits from this value up."""
        kept = suit_lengths(above(self._keep, value - 1))
        in_full = self._names_a_suit and value == ACE
        places = defaultdict(list)
        offered = above(self._unseen, value - 1)
        for place, drawn in self._layout.cells(offered, complete=value == ACE):
            lengths = tuple(map(add, kept, drawn))
            places[lengths if in_full else (max(lengths, default=0),)].append(place)
        return {Clue(value, suits=lengths): cells for lengths, cells in places.items()}

    def _tell_suits(self, states: States, value: int) -> States:
        following: States = defaultdict(int)
        for clue, places in self._suit_clues(value).items():
            mask = self._layout.mask(places)
            for state, tally in states.items():
                if part := tally & mask:
                    following[tell(state, clue)] += part
        return following

    def _answers(self, states: States) -> Counter[Any]:
        clues = self._suit_clues(ACE)
        answers: Counter[Any] = Counter()
        for state, tally in states.items():
            for clue, ways in zip(clues, self._layout.sums(tally, clues.values()), strict=True):
                if ways:
                    answers[tell(state, clue)] += ways
        return answers
