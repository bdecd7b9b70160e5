"""`Coach`: the one yardstick behind every chance, hint, analysis and review.

After each draw the coach makes a plan, and it keeps to that plan. If the player leaves it with a
move that draws nothing, the coach makes another, whose chance can be no higher.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, SupportsIndex

from ..engine.turns import State, unseen_count
from ..model.position import Position
from ..model.rules import settings_of
from ..support.checks import MAX_SEED, whole_number
from .chances import Certainty, Chance, is_known, spare_of, with_spare
from .judges import CoachPlan, ExactJudge, GlimpseJudge, Judge, PlayoutJudge
from .kernels import Kernels, kernels_for

DEFAULT_EFFORT, MAX_EFFORT = 1_000, 1_000_000
MAX_EXACT_CARDS, MAX_EXACT_UNSEEN = 14, 6  # In hand and unseen together, and unseen alone.
_FEWEST_GAMES, _EFFORT_PER_GAME = 250, 20  # Fewer games would be less accurate than the evaluator.


class Coach(NamedTuple):
    effort: int
    seed: int
    kernels: Kernels
    only_plays: bool = False

    @classmethod
    def checked(
        cls,
        effort: SupportsIndex | None = None,
        seed: SupportsIndex = 0,
        compiled: bool | None = None,
        *,
        only_plays: bool = False,
    ) -> Coach:
        """A coach that `only_plays` is worth a compile, and its figures need no checking."""
        asked = DEFAULT_EFFORT if effort is None else whole_number(effort, "effort", 1, MAX_EFFORT)
        seed = whole_number(seed, "A seed", 0, MAX_SEED)
        kernels = kernels_for(compiled, is_long=only_plays or asked > DEFAULT_EFFORT)
        return cls(asked, seed, kernels, only_plays)

    @property
    def games(self) -> int:
        """Behind each simulated figure, or 0 if the evaluator's figures stand."""
        return (
            _FEWEST_GAMES + self.effort // _EFFORT_PER_GAME if self.effort > DEFAULT_EFFORT else 0
        )

    def chance(self, position: Position) -> Chance:
        if position.status == "playing":
            return self.plan(position).chance
        won = position.status == "won"
        return Certainty(float(won), float(len(position.unseen) if won else 0))

    def plan(self, position: Position) -> CoachPlan:
        position._require_playing()
        states, moves = _since_last_draw(position)
        judge = self.judge(position)
        plan = judge.plan(states[0])
        for move, state in zip(moves, states[1:], strict=True):
            if move == plan.line[0]:
                plan = plan._replace(line=plan.line[1:])
            else:
                plan = _no_better(judge.instead_of(state, plan), plan.chance)
        return plan

    def chance_after(self, position: Position, move: int, judge: Judge | None = None) -> Chance:
        """Once the move is chosen, and before its cards are seen."""
        best = self.plan(position)
        if move == best.line[0]:
            return best.chance
        other = (judge or self.judge(position)).instead_of(position._state, best, move)
        return _no_better(other, best.chance).chance

    def judge(self, position: Position) -> Judge:
        """It is chosen at the last draw, so that a move that draws nothing cannot change it."""
        state, unseen = _since_last_draw(position)[0][0], position._unseen
        known = unseen, settings_of(position.rules), self.kernels
        most_unseen = min(MAX_EXACT_UNSEEN, MAX_EXACT_CARDS - state.hand.bit_count())
        if unseen.bit_count() <= most_unseen and (exact := _exact_judge(*known, state)):
            return exact
        if self.games:
            return _remembered(PlayoutJudge, *known, self.games, self.seed)
        return _remembered(Judge if self.only_plays else GlimpseJudge, *known)


_exact_judge = lru_cache(maxsize=4)(ExactJudge.if_quick)


@lru_cache(maxsize=8)
def _remembered(kind: Callable[..., Judge], *arguments: object) -> Judge:
    return kind(*arguments)


def _since_last_draw(position: Position) -> tuple[list[State], list[int]]:
    """The states up to this one, and the moves between them."""
    states, moves = [position._state], []
    for state, move in reversed(position._past or ()):
        if unseen_count(state) != unseen_count(states[0]):
            break
        states.append(state)
        moves.append(move)
    return states[::-1], moves[::-1]


def _no_better(plan: CoachPlan, ceiling: Chance) -> CoachPlan:
    """The coach could have chosen this plan too, so its lead is an error. A proof is not."""
    chance = plan.chance
    if is_known(chance, 1) and not is_known(ceiling, 1):
        return plan
    spare = min(spare_of(chance), spare_of(ceiling))
    lower = ceiling if chance.value > ceiling.value else chance
    return plan._replace(chance=with_spare(lower, spare))
