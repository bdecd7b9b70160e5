"""Ways to put a figure on a position: by the evaluator, with glimpses, exactly, and by playouts.

A judge serves one set of unseen cards, so it lasts from one draw to the next.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from math import factorial, sqrt
from sys import maxsize
from typing import Any, NamedTuple

from ..engine.endgames import orders_of
from ..engine.evaluation import CARD, CERTAIN, DOUBT, chance_in, spare_in, worth
from ..engine.glimpses import is_clear
from ..engine.lines import COUNTED, ESTIMATED, LARGE_HAND, MAX_STEPS, PROVED, endings_for
from ..engine.playouts import LOSS
from ..engine.turns import PLAYING, REST, Settings, State, before_draw, cards_owed, may_rest
from ..model.legal_routes import LegalRoutes, candidate_codes
from ..model.position import Position
from ..model.previews import Preview
from ..stats.estimate import Estimate
from ..support.progress import Progress
from .chance import Chance
from .exact.chances import search_for
from .exact.search import OutOfWorkError, Search

MAX_FREE_MOVES = 8  # That are compared in a large hand, where each needs a long search.
# More work than this would make a hint slow.
_CHECKS = 13_000, 3_000  # The evaluations for each check between two draws.
_LATER_STEPS = MAX_STEPS // 3  # Of counting, once the player has left an exact plan.
_ALIKE = 0.05  # A plan that the evaluator puts so near to a checked one shares its correction.
_LEAST = DOUBT / CERTAIN
_RIVALS, _CLOSE = 3, 0.05  # Playouts check this many other plans, if they are so near the best.
_SAFE = 0.99  # Above this, playouts cannot tell plans apart.
_CHOOSING, _MEASURING = range(2)  # Unrelated series of shuffles.
_BATCH = 10  # Games. Compiled code cannot be interrupted inside one.


@dataclass(frozen=True, eq=False)
class Kernels:
    """The engine's functions in which a judge spends its time, plain or compiled."""

    network: Any  # In the form that these functions take.
    best_line: Callable[..., tuple[int, list[int], int, int]]
    counted_worth: Callable[..., tuple[int, int, int]]
    checked_worth: Callable[..., int]
    play_out: Callable[..., list[int]]


class Check(NamedTuple):
    """The evaluator's figure for a plan, and what glimpses made of it."""

    rough: Chance
    checked: Chance

    def applied_to(self, other: Chance) -> Chance:
        """Its odds are multiplied as those of the plan were."""
        rough, checked = self.rough.value, self.checked.value
        wins, losses = (
            other.value * checked / rough,
            (1 - other.value) * (1 - checked) / (1 - rough),
        )
        value = min(max(wins / (wins + losses), _LEAST), 1 - _LEAST)
        return Chance(value, other.expected_spare * value / other.value, "estimated")


class CoachPlan(NamedTuple):
    """Moves up to the first that draws or ends the game, and the chance that they give."""

    line: tuple[int, ...]
    chance: Chance
    checks: tuple[Check, ...] = ()  # Since the last draw.

    def steps(self, position: Position) -> list[tuple[Position, Preview]]:
        """Each move of the line, with the position in which it is made."""
        steps = [(position, position.preview(position._move(self.line[0])))]
        for code in self.line[1:]:
            position = position.after(steps[-1][1].move)
            steps.append((position, position.preview(position._move(code))))
        return steps


@dataclass(eq=False)
class Judge:
    """By the evaluator, and by counting an endgame for so many `steps`."""

    _unseen: int
    _settings: Settings
    _kernels: Kernels
    _plans: dict[tuple[State, int], CoachPlan] = field(default_factory=dict, init=False)

    @property
    def _quick(self) -> Judge:
        """For a judge that improves on the evaluator's figures."""
        return remembered(Judge, self._unseen, self._settings, self._kernels)

    def plan(self, state: State, steps: int = MAX_STEPS) -> CoachPlan:
        if (state, steps) not in self._plans:
            self._plans[state, steps] = self._new_plan(state, steps)
        return self._plans[state, steps]

    def instead_of(self, state: State, best: CoachPlan, move: int | None = None) -> CoachPlan:
        """For a player who has left the `best` plan, or who leaves it with this `move`."""
        steps = _LATER_STEPS if best.chance.basis == "exact" else 0
        if move is None:
            return self.plan(state, steps)
        after = self.after_free(state, move)
        if after is None:
            return CoachPlan((move,), self._chance_of_ending(state, move, steps))
        rest = self.plan(after, steps)
        return rest._replace(line=(move, *rest.line))

    def after_free(self, state: State, move: int) -> State | None:
        """None if the move draws or ends the game."""
        after, owed = before_draw(state, move, self._settings)
        return after if after.status == PLAYING and not owed else None

    def moves_to_compare(self, state: State) -> tuple[list[int], int]:
        """The sensible moves, and how many of them had to be left out."""
        moves = candidate_codes(state, self._settings)
        free = [move for move in moves if self.after_free(state, move)]
        left_out = free[MAX_FREE_MOVES:] if state.hand.bit_count() >= LARGE_HAND else []
        return [move for move in moves if move not in left_out], len(left_out)

    def _new_plan(self, state: State, steps: int) -> CoachPlan:
        known = state, self._unseen, self._settings, self._kernels.network
        found, line, basis, _ = self._kernels.best_line(*known, endings_for(state.hand), steps)
        chance = self._chance_from(found, basis, state)
        # A line that was counted needs no glimpses, though a better one may have been missed.
        return CoachPlan(tuple(line), chance, (Check(chance, chance),) if basis == COUNTED else ())

    def _chance_of_ending(self, state: State, move: int, steps: int = 0) -> Chance:
        known = state, move, self._unseen, self._settings, self._kernels.network
        found, basis, _ = self._kernels.counted_worth(*known, steps)
        return self._chance_from(found, basis, state)

    def _chance_from(self, packed: int, basis: int, state: State) -> Chance:
        value = chance_in(packed) / CERTAIN
        if basis == PROVED and (orders := orders_of(state, self._unseen)):
            value = round(value * orders) / orders  # The engine rounds it to millionths.
        spare = value * spare_in(packed) / CARD
        return Chance(value, spare, "exact" if basis == PROVED else "estimated")

    def _last_state(self, state: State, line: tuple[int, ...]) -> State:
        for move in line[:-1]:
            state = before_draw(state, move, self._settings)[0]
        return state


@dataclass(eq=False)
class GlimpseJudge(Judge):
    """The evaluator chooses the plan, and glimpses then check its figure."""

    _checked: dict[tuple[State, int, int, int], Chance] = field(default_factory=dict, init=False)

    def instead_of(self, state: State, best: CoachPlan, move: int | None = None) -> CoachPlan:
        """New glimpses of a like plan would set it apart by their noise alone."""
        rough, checks = self._quick.instead_of(state, best, move), best.checks
        if rough.checks or rough.chance.basis == "exact":
            return rough
        if checks:
            is_alike = rough.chance > checks[-1].rough.value - _ALIKE
            if is_alike or len(checks) == len(_CHECKS):
                return CoachPlan(rough.line, checks[-1].applied_to(rough.chance), checks)
        return self._with_check(state, rough._replace(checks=checks), len(checks))

    def _new_plan(self, state: State, steps: int) -> CoachPlan:
        plan = self._quick.plan(state, steps)
        return plan if plan.checks else self._with_check(state, plan, 0)

    def _with_check(self, state: State, plan: CoachPlan, number: int) -> CoachPlan:
        rough = plan.chance
        if rough.basis == "exact" or is_clear(round(rough.value * CERTAIN), state):
            return plan
        own = worth(round(rough.value * CERTAIN), round(rough.expected_spare / rough.value * CARD))
        last, move = self._last_state(state, plan.line), plan.line[-1]
        work = _CHECKS[number]
        if orders_of(state, self._unseen):
            work //= 2  # The rest has gone on a count that could not be finished.
        result = *before_draw(last, move, self._settings), own, work  # Many lines lead to the same.
        if result not in self._checked:
            known = last, move, self._unseen, self._settings, self._kernels.network
            found = self._kernels.checked_worth(*known, own, work)
            self._checked[result] = self._chance_from(found, ESTIMATED, state)
        checked = self._checked[result]
        return CoachPlan(plan.line, checked, (*plan.checks, Check(rough, checked)))


@dataclass(eq=False)
class ExactJudge(Judge):
    """By best play, for one state and all that can follow it without a draw."""

    _search: Search[Any]

    @classmethod
    def if_quick(
        cls, unseen: int, settings: Settings, kernels: Kernels, state: State, limit: int
    ) -> ExactJudge | None:
        search = search_for(state, unseen, settings, limit)
        try:
            search.wins(state, unseen)
        except OutOfWorkError:
            return None
        search.limit = maxsize  # Later questions mostly read the tables that are now filled.
        return cls(unseen, settings, kernels, search)

    def _new_plan(self, state: State, steps: int) -> CoachPlan:
        quick = self._quick.plan(state, 0)
        if quick.chance.basis == "exact":
            return quick
        # The evaluator's line leaves more cards to spare than another that is as likely to win.
        chance = self._chance_of_ending(self._last_state(state, quick.line), quick.line[-1])
        if chance.value == self._share(self._search.wins(state, self._unseen)):
            return CoachPlan(quick.line, chance)
        line, here = [self._best_move(state)], state
        while after := self.after_free(here, line[-1]):
            line.append(self._best_move(here := after))
        return CoachPlan(tuple(line), self._chance_of_ending(here, line[-1]))

    def _best_move(self, state: State) -> int:
        """Of the moves that win most often, the first that draws fewest."""
        search, unseen = self._search, self._unseen
        moves = [route._code for route in LegalRoutes(state)]
        moves += [REST] if may_rest(state, self._settings) else []
        moves.sort(key=lambda move: cards_owed(state, move))
        short = search.wins(state, unseen) - 1
        return next(move for move in moves if search.wins_after(state, move, unseen, short) > short)

    def _chance_of_ending(self, state: State, move: int, steps: int = 0) -> Chance:
        quick = super()._chance_of_ending(state, move)
        if quick.basis == "exact":
            return quick
        exact = self._share(self._search.wins_after(state, move, self._unseen))
        return Chance(exact, exact * quick.expected_spare / quick.value, "exact")

    def _share(self, wins: int) -> float:
        return wins / factorial(self._unseen.bit_count())


@dataclass(eq=False)
class PlayoutJudge(Judge):
    """By so many games of the coach's, after each plan that the evaluator proposes."""

    _games: int
    _seed: int

    def _new_plan(self, state: State, steps: int) -> CoachPlan:
        plan = self._quick.plan(state, steps)
        if plan.chance.basis == "exact":
            return plan
        line = self._choice(state, plan).line if plan.chance < _SAFE else plan.line
        return CoachPlan(line, self._chance_of_ending(self._last_state(state, line), line[-1]))

    def _choice(self, state: State, plan: CoachPlan) -> CoachPlan:
        """The evaluator's plan, unless another wins more of the same games by more than luck."""
        moves = self._quick.moves_to_compare(state)[0]
        plans = [self._quick.instead_of(state, plan, move) for move in moves]
        plans.sort(key=lambda each: each.chance._merit, reverse=True)
        rivals = [
            each
            for each in plans
            if each.line[0] != plan.line[0] and each.chance > plan.chance.value - _CLOSE
        ][:_RIVALS]
        if not rivals:
            return plan
        own, best, lead = self._wins(state, plan), plan, 0
        for rival in rivals:
            gaps = [won - was for won, was in zip(self._wins(state, rival), own, strict=True)]
            if sum(gaps) > max(lead, 2 * sqrt(sum(map(abs, gaps)))):
                best, lead = rival, sum(gaps)
        return best

    def _wins(self, state: State, plan: CoachPlan) -> list[bool]:
        last = self._last_state(state, plan.line)
        return [spare != LOSS for spare in self._outcomes(last, plan.line[-1], _CHOOSING)]

    def _chance_of_ending(self, state: State, move: int, steps: int = 0) -> Chance:
        quick = super()._chance_of_ending(state, move, steps)
        if quick.basis == "exact":
            return quick
        spare = [cards for cards in self._outcomes(state, move, _MEASURING) if cards != LOSS]
        return Chance._simulated(Estimate(len(spare), self._games), sum(spare) / self._games)

    def _outcomes(self, state: State, move: int, series: int) -> list[int]:
        known = state, move, self._unseen, self._settings, self._kernels.network, self._seed
        outcomes: list[int] = []
        with Progress(self._games, "games") as progress:
            for done in range(0, self._games, _BATCH):
                games = min(_BATCH, self._games - done)
                outcomes += self._kernels.play_out(*known, 2 * done + series, games)
                progress.advance(games)
        return outcomes


@lru_cache(maxsize=16)
def remembered(kind: Callable[..., Judge], *arguments: object) -> Judge:
    return kind(*arguments)
