"""Measures a game move by move: what each choice cost, and what each draw gave or took.

The chances before a move, after the decision and after the draw are all the coach's. So no choice
gains anything, and a move that draws nothing involves no luck.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..game.timeline import Timeline
from ..model.routes import Move
from ..stats.intervals import Difference, unpaired_difference
from .chances import Certainty, Chance, spare_of
from .coach import Coach

_LEAST_MISTAKE = 0.01  # Of a chance that is not exact.


@dataclass(frozen=True)
class ReviewedMove:
    """A row of a `Review`.

    turn: how many moves came before it. `game.go_to(turn)` tries again from there.
    before, decided, after: the chance of winning before the move, once it was chosen, and once
        its cards were seen.
    better, loss: for a mistake, the coach's move, and how much more often it wins.
    hint: the coach's move, with which this one is compared.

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
        return spare_of(self.decided) - spare_of(self.before)

    @property
    def draw_in_cards(self) -> float:
        """What luck did to the expected cards to spare."""
        return spare_of(self.after) - spare_of(self.decided)

    @property
    def mistake(self) -> bool:
        """Whether the coach's move is better by more than the figures could be wrong."""
        return self.better is not None


def reviewed_moves(timeline: Timeline, coach: Coach) -> Iterator[ReviewedMove]:
    """One at a time, so that a table can show them as they come."""
    for turn, result in enumerate(timeline.results[: timeline.turn]):
        position, following = timeline.positions[turn : turn + 2]
        line, before, _ = coach.plan(position)
        hint = position._move(line[0])
        decided = after = coach.chance(following)
        if result.drawn:
            decided = coach.chance_after(position, result.move._code)
        loss = _clear_loss(before, decided)
        better = None if loss is None else hint
        yield ReviewedMove(turn, result.move, before, decided, after, better, loss, hint)


def _clear_loss(before: Chance, decided: Chance) -> Difference | None:
    loss = unpaired_difference(before, decided, 0.95)
    is_exact = isinstance(before, Certainty) and isinstance(decided, Certainty)
    return loss if loss.low > 0 and (is_exact or loss.value >= _LEAST_MISTAKE) else None
