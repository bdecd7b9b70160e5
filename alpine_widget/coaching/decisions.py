"""Measures a game move by move: what each decision changed, and what each draw did.

The chance before a move, after the decision and after the draw are all the scout's. So a draw
changes it by nothing on average, whoever plays, and a move that draws nothing involves no luck. In
a small set-up game they are all those of best play instead.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from ..engine.playouts import LOSS
from ..game.timeline import Timeline
from ..model import bridge
from ..model.routes import Move
from ..stats.intervals import Difference, paired_difference
from .chances import Chance, chance_of
from .coach import Coach, Trial

# Stricter than the other intervals, since a game has some twenty moves to be wrong about.
MISTAKE_LEVEL = 0.99
_LOW_END = attrgetter("low")


@dataclass(frozen=True)
class ReviewedMove:
    """A row of a `Review`.

    turn: how many moves came before it. `game.go_to(turn)` tries again from there.
    before, decided, after: the chance of winning before the move, once it was chosen, and once
        its cards were seen.
    better, loss: for a mistake, the coach's move, and how much more often it wins.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> _ = game.play("3C 4D 5H")
    >>> row = game.review(effort=20)[0]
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

    @property
    def decision(self) -> float:
        """What the choice changed. Above 0, it was better than the scout's."""
        return self.decided.value - self.before.value

    @property
    def draw(self) -> float:
        """What the cards changed."""
        return self.after.value - self.decided.value

    @property
    def mistake(self) -> bool:
        """Whether another move is better by more than the sampling noise."""
        return self.better is not None


def reviewed_moves(timeline: Timeline, coach: Coach) -> Iterator[ReviewedMove]:
    """One at a time, so that a table can answer clicks in between."""
    positions = timeline.positions
    games = coach.games_per_figure(positions[: timeline.turn])

    @cache
    def best_at(turn: int) -> Trial:
        best = coach.rank(positions[turn], only_best=True).trials[0]
        return best if best.proof is not None else coach.measure(positions[turn], best.move, games)

    after = coach.measure_position(positions[0], games)
    for turn, result in enumerate(timeline.results[: timeline.turn]):
        position, move = positions[turn], bridge.code_of(result.move)
        before, after = after, coach.measure_position(positions[turn + 1], games)
        if not result.drawn:
            decided = after
        elif before.proof is None and before.move == move:
            decided = before
        else:
            decided = coach.measure(position, move, games)
        better, loss = None, None
        if before.exact is not None and decided.exact is not None:
            if gap := float(before.exact - decided.exact):
                better = bridge.move_from(position, before.move)
                loss = Difference(gap, gap, gap, MISTAKE_LEVEL)
        elif not all(_wins(decided, games)) and best_at(turn).move != move:
            rivals = [decided]
            # A move that drew nothing is not blamed for the scout's going on badly after it.
            if not result.drawn and after.proof is None:
                rivals.append(best_at(turn + 1))
            least = min((_loss(best_at(turn), rival, games) for rival in rivals), key=_LOW_END)
            if least.low > 0:
                better, loss = bridge.move_from(position, best_at(turn).move), least
        yield ReviewedMove(
            turn, result.move, chance_of(before), chance_of(decided), chance_of(after), better, loss
        )


def _loss(better: Trial, worse: Trial, games: int) -> Difference:
    pairs = list(zip(_wins(better, games), _wins(worse, games), strict=True))
    only_better, only_worse = pairs.count((True, False)), pairs.count((False, True))
    if better.proof is None or worse.proof is None:
        return paired_difference(only_better, only_worse, games, MISTAKE_LEVEL)
    exact = (only_better - only_worse) / games
    return Difference(exact, exact, exact, MISTAKE_LEVEL)


def _wins(trial: Trial, games: int) -> list[bool]:
    if trial.proof is not None:
        return [trial.proof] * games
    return [outcome != LOSS for outcome in trial.outcomes]
