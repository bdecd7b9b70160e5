"""`Forecast`: a chance that was named before a move, and locked."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from ..cards import Cards
from ..engine.routes import cards_of
from ..errors import AlpineError, EventError
from ..odds.draw import Draw
from ..odds.expressions import Event, HandFunction, as_event
from ..odds.numbers import Probability, percent, share_of_one
from ..odds.outlook import beat_event
from ..odds.spelling import MAX_SPELLING
from ..outcomes import MoveResult
from ..routes import Move, MoveLike
from ..timeline import Timeline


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
    happened: bool | None
    after_undo: bool
    after_odds: bool
    _line: tuple[Move, ...]  # The moves that led to it, which may since have been undone.
    _draw: Draw
    _spelling: str

    @property
    def turn(self) -> int:
        """How many moves had been made."""
        return len(self._line)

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

    def _is_about(self, history: tuple[Move, ...], result: MoveResult) -> bool:
        """Whether this is its move, or the same cards with another anchor that draws as many."""
        cards = {cards_of(move._code) for move in (self.move, result.move)}
        draws_alike = result.clears or result.draws == self._draw.count
        return history == self._line and len(cards) == 1 and draws_alike and not result.wins

    def _settled(self, hand: Cards) -> Forecast:
        return replace(self, happened=self.event(hand))

    @property
    def _question(self) -> tuple[tuple[Move, ...], Move, str]:
        return self._line, self.move, self._spelling

    @property
    def _said(self) -> str:
        return re.sub(r"\.0*%|(\.\d*?)0+%", r"\1%", percent(self.probability, 1))

    def __repr__(self) -> str:
        outcome = {None: "", True: " It happened.", False: " It did not happen."}[self.happened]
        return (
            f"You said {self._said} for {self.event} after {self.move.label}."
            f" The exact chance is {self.exact}.{outcome}"
        )


def new_forecast(
    timeline: Timeline, probability: float, move: MoveLike, event: HandFunction | None
) -> Forecast:
    """A forecast for the turn that the game stands at."""
    probability = share_of_one(probability, "A forecast", "0.4 for 40%")
    if callable(move):
        raise AlpineError("Give the move before the event: predict(0.4, '3C 4D 5H', event).")
    position = timeline.position
    preview, draw = position.preview(move), position.odds(move)
    asked = beat_event(preview) if event is None else as_event(event)
    if asked is None:
        raise AlpineError(
            f"After {preview.move.label} there is no route to beat, so say what you predict:"
            " event=longest_route >= 5, for example."
        )
    forecast = Forecast(
        probability,
        preview.move,
        asked,
        happened=None,
        after_undo="undo" in timeline.used,
        after_odds="odds" in timeline.used,
        _line=timeline.history,
        _draw=draw,
        _spelling=_recordable(asked),
    )
    for earlier in timeline.forecasts:
        if earlier._question == forecast._question:
            raise AlpineError(
                f"You have already said {earlier._said} for this, and a forecast is locked."
                " Play the move, or predict another event."
            )
    return forecast


def _recordable(event: Event) -> str:
    spelling = event._form.spelling
    if spelling is None:
        raise EventError(
            "A forecast is kept in the game's record, where a Python function cannot go. Build the"
            " event from longest_run, longest_suit, largest_set, longest_route, count_of, can_beat."
        )
    if len(spelling) > MAX_SPELLING:
        raise EventError(
            f"That event is too long for a record: {len(spelling):,} characters, and the limit is"
            f" {MAX_SPELLING}. Predict a simpler one."
        )
    return spelling
