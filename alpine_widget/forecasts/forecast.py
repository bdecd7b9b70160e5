"""`Forecast`: a chance that was named before a move, and locked."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..model.cards import Cards
from ..model.previews import Preview
from ..model.routes import Move, Route
from ..stats.numbers import Probability, trimmed_percent

# Every game can hold forecasts, but playing should not wait for the odds to load.
if TYPE_CHECKING:
    from ..odds.experiments.draw import Draw
    from ..odds.questions.expressions import Event


@dataclass(frozen=True, repr=False)
class Forecast:
    """What `game.predict` locks.

    probability: the chance that was named, for `event` in the hand after `move`.
    happened: whether it did; None until that move is played.
    after_undo, after_odds: whether a move had been taken back, or odds looked at, in this game.

    >>> from alpine_widget import Game
    >>> forecast = Game(deck="AS 2D 3H 3C 4D 6H 7H 9S QH QC").predict(0.7, "AS 2D 3H")
    >>> forecast.exact, forecast.happened
    (10117/11480 ≈ 88.13%, None)
    """

    probability: float
    move: Move
    event: Event = field(compare=False)  # Its == makes another event; `_spelling` stands for it.
    happened: bool | None = field(hash=False)  # The game sets it in what `predict` returned.
    after_undo: bool
    after_odds: bool
    _line: tuple[Move, ...]
    _draw: Draw
    _spelling: str

    @property
    def turn(self) -> int:
        """How many moves had been made."""
        return len(self._line)

    @property
    def _subject(self) -> Subject:
        return Subject(self._line, self.move, self._spelling)

    @property
    def _said(self) -> str:
        return trimmed_percent(self.probability, 1)

    @property
    def _marks(self) -> list[str]:
        """What might have given the answer away: 'undo' and 'odds'."""
        marks = {"undo": self.after_undo, "odds": self.after_odds}
        return [aid for aid, marked in marks.items() if marked]

    @cached_property
    def exact(self) -> Probability:
        """The exact chance, from what the player had seen."""
        return self._draw.probability(self.event)

    @property
    def brier(self) -> float | None:
        """The squared distance from the forecast to what happened, 1 or 0. Lower is better."""
        return self._score(self.probability)

    @property
    def exact_brier(self) -> float | None:
        """What the exact chance would have scored."""
        return self._score(self.exact)

    def _score(self, chance: float | Fraction) -> float | None:
        return None if self.happened is None else float((Fraction(chance) - self.happened) ** 2)

    def _is_about(self, history: tuple[Move, ...], preview: Preview) -> bool:
        """Whether this is its move, or one that differs in nothing that matters to the next turn.

        That is a Traverse with another anchor that draws as many, or another way to empty the hand.
        """
        own, other = self.move, preview.move
        if history != self._line or preview.wins:
            return False
        if not (isinstance(own, Route) and isinstance(other, Route)):
            return own is other
        alike = own.kind == other.kind and preview.draws == self._draw.count
        return set(own) == set(other) and (alike or preview.clears)

    def _settled(self, hand: Cards) -> Forecast:
        """With its outcome, for the hand that its move gave."""
        return replace(self, happened=self.event(hand))

    def __repr__(self) -> str:
        outcome = {None: "", True: " It happened.", False: " It did not happen."}[self.happened]
        return (
            f"You said {self._said} for {self.event} after {self.move.label}."
            f" The exact chance is {self.exact}.{outcome}"
        )


class Subject(NamedTuple):
    """What a forecast is about. No two forecasts of one game have the same."""

    line: tuple[Move, ...]  # The moves that led to it, which may since have been undone.
    move: Move
    spelling: str  # Of the event, as in a record.
