"""`ReviewedMove`: what one choice cost, and what its draw gave or took."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..model.routes import Move
from ..stats.intervals import Difference
from .chance import Chance, HoldsChances

_LEAST_POINTS, _LEAST_CARDS = 0.0005, 0.05  # Less than these would be shown as 0.


@dataclass(frozen=True)
class ReviewedMove(HoldsChances):
    """A row of a `Review`.

    turn: how many moves came before it. `game.go_to(turn)` tries again from there.
    before, decided, after: the chance of winning before the move, once it was chosen, and once
        its cards were seen.
    better, loss: for a mistake, the coach's move, and how much more often it wins.
    hint: the coach's move, with which this one is compared.
    reason: if the choice cost anything, what was better and why, in words.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> _ = game.play("3C 4D 5H")
    >>> row = game.review()[0]
    >>> row.turn, row.decision, row.mistake
    (0, 0.0, False)
    """

    turn: int
    move: Move
    before: Chance
    decided: Chance
    after: Chance
    better: Move | None
    loss: Difference | None
    hint: Move | None = None
    reason: str = ""
    _leaves_moves: bool = field(default=False, repr=False)  # The game is not over after it.

    @property
    def decision(self) -> float:
        """What the choice did to the chance: 0 for the coach's move, and less for a worse one."""
        return self.decided.value - self.before.value

    @property
    def draw(self) -> float:
        """What luck did to the chance."""
        return self.after.value - self.decided.value

    @property
    def decision_in_cards(self) -> float:
        """What the choice did to the expected cards to spare."""
        return self.decided.expected_spare - self.before.expected_spare

    @property
    def draw_in_cards(self) -> float:
        """What luck did to the expected cards to spare."""
        return self.after.expected_spare - self.decided.expected_spare

    @property
    def mistake(self) -> bool:
        """Whether the coach's move is better by more than the figures could be wrong."""
        return self.better is not None

    @property
    def _advice(self) -> Move | None:
        """The coach's move, if the one that was played cost anything."""
        costs = self.decision <= -_LEAST_POINTS or self.decision_in_cards <= -_LEAST_CARDS
        return self.better or (self.hint if costs else None)

    @property
    def _about_choice(self) -> str:
        before, decided = self.before._figure, self.decided._figure
        if before != decided:
            return f"Your choice took your chance from {before} to {decided}."
        if self.decision_in_cards <= -_LEAST_CARDS:
            return f"Your choice wasted about {-self.decision_in_cards:.1f} of your cards to spare."
        return "Your choice cost nothing."

    @property
    def _about_luck(self) -> str:
        before, after = self.decided._figure, self.after._figure
        if before != after:
            return f"The cards that you drew took your chance from {before} to {after}."
        return "Luck did not change your chance."
