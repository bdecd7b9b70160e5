"""`Coach`: the one yardstick behind every chance, hint, analysis and review.

After each draw the coach makes a plan, and it keeps to that plan. If the player leaves it with a
move that draws nothing, the coach makes another, whose chance can be no higher.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple, SupportsIndex

from ..engine import glimpses, lines, network, playouts
from ..engine.cardsets import DECK_SIZE
from ..engine.evaluation import worth
from ..engine.turns import REST, Settings, State, cards_to_draw
from ..model.position import Position
from ..model.rules import settings_of
from ..support.checks import MAX_SEED, whole_number
from ..support.compiled_code import Compile, CompiledCode
from .chance import Chance
from .judges import CoachPlan, ExactJudge, GlimpseJudge, Judge, Kernels, PlayoutJudge, remembered

MAX_GAMES = 1_000_000
MAX_EXACT_CARDS, MAX_EXACT_UNSEEN = 14, 6  # In hand and unseen together, and unseen alone.
MAX_EXACT_DRAWS = 2  # The cards to draw, however many more lie face down.
_EXACT_WORK = 1_500_000  # About half a second. No round needs half as much.

# A game that is lost at once, for numba to see the types.
EXAMPLE_STATE, EXAMPLE_SETTINGS = State(1, DECK_SIZE, 0, 0, 0, 0, 0), Settings(0, 0, 1, 1, 0, 0)


class Coach(NamedTuple):
    games: int | None  # Behind each simulated figure, or None if the evaluator's figures stand.
    seed: int
    kernels: Kernels
    only_plays: bool = False

    @classmethod
    def checked(
        cls,
        games: SupportsIndex | None = None,
        seed: SupportsIndex = 0,
        compiled: bool | None = None,
        *,
        only_plays: bool = False,
    ) -> Coach:
        """A coach that `only_plays` is worth a compile, and its figures need no checking."""
        asked = None if games is None else whole_number(games, "games", 1, MAX_GAMES)
        seed = whole_number(seed, "A seed", 0, MAX_SEED)
        kernels = kernels_for(compiled, is_long=only_plays or asked is not None)
        return cls(asked, seed, kernels, only_plays)

    def chance(self, position: Position) -> Chance:
        if position.status == "playing":
            return self.plan(position).chance
        won = position.status == "won"
        return Chance(float(won), float(position.cards_to_spare or 0), "exact")

    def plan(self, position: Position) -> CoachPlan:
        position._require_playing()
        states, moves = _since_last_draw(position)
        plan = self._first_plan(position, states[0])
        for move, state in zip(moves, states[1:], strict=True):
            if move == plan.line[0]:
                plan = plan._replace(line=plan.line[1:])
            else:
                plan = _no_better(self.judge(position).instead_of(state, plan), plan.chance)
        return plan

    def chance_after(self, position: Position, move: int, judge: Judge | None = None) -> Chance:
        """Once the move is chosen, and before its cards are seen."""
        return self.plan_after(position, move, judge).chance

    def plan_after(self, position: Position, move: int, judge: Judge | None = None) -> CoachPlan:
        """The best plan that begins with this move."""
        best = self.plan(position)
        if move == best.line[0]:
            return best
        other = (judge or self.judge(position)).instead_of(position._state, best, move)
        return _no_better(other, best.chance)

    def judge(self, position: Position) -> Judge:
        """It is chosen at the last draw, so that a move that draws nothing cannot change it."""
        state, unseen = _since_last_draw(position)[0][0], position._unseen
        known = unseen, settings_of(position.rules), self.kernels
        most_unseen = min(MAX_EXACT_UNSEEN, MAX_EXACT_CARDS - state.hand.bit_count())
        is_small = _has_few_draws(position) or unseen.bit_count() <= most_unseen
        if is_small and (exact := _exact_judge(*known, state, _EXACT_WORK)):
            return exact
        if self.games:
            return remembered(PlayoutJudge, *known, self.games, self.seed)
        return remembered(Judge if self.only_plays else GlimpseJudge, *known)

    def _first_plan(self, position: Position, state: State) -> CoachPlan:
        """The engine settles most endgames sooner than an exact judge could fill its tables."""
        known = position._unseen, settings_of(position.rules), self.kernels
        if _has_few_draws(position):
            return self.judge(position).plan(state, 0)
        plan = remembered(Judge, *known).plan(state)
        return plan if plan.chance.basis == "exact" else self.judge(position).plan(state)


_exact_judge = lru_cache(maxsize=4)(ExactJudge.if_quick)


def _has_few_draws(position: Position) -> bool:
    return bool(position._face_down) and position.cards_to_draw <= MAX_EXACT_DRAWS


def _since_last_draw(position: Position) -> tuple[list[State], list[int]]:
    """The states up to this one, and the moves between them."""
    states, moves = [position._state], []
    for state, move in reversed(position._past or ()):
        if cards_to_draw(state) != cards_to_draw(states[0]):
            break
        states.append(state)
        moves.append(move)
    return states[::-1], moves[::-1]


def _no_better(plan: CoachPlan, ceiling: Chance) -> CoachPlan:
    """The coach could have chosen this plan too, so its lead is an error. A proof is not."""
    chance = plan.chance
    if chance._is_sure_win and not ceiling._is_sure_win:
        return plan
    spare = min(chance.expected_spare, ceiling.expected_spare)
    if chance.value > ceiling.value:
        # Nothing proves this plan as good as an exact one, unless that is a certain loss.
        is_unproved = ceiling.basis == "exact" and ceiling.value > 0
        chance = Chance(ceiling.value, spare, "estimated") if is_unproved else ceiling
    return plan._replace(chance=replace(chance, expected_spare=spare))


# The weights, and the engine's functions that use them, in plain Python or compiled


def weights_file() -> bytes:
    return (files("alpine_widget") / "static" / "evaluator.bin").read_bytes()


@cache
def plain_kernels() -> Kernels:
    return Kernels(
        network.packed(weights_file()),
        lines.best_line,
        lines.counted_worth,
        glimpses.checked_worth,
        playouts.play_out,
    )


def _prepare(compiled: Compile) -> Kernels:
    from ..engine.network_compiled import aligned

    array = aligned(weights_file())
    state, settings = EXAMPLE_STATE, EXAMPLE_SETTINGS
    return Kernels(
        array,
        compiled(lines.best_line, (state, 0, settings, array, 1, 0)),
        compiled(lines.counted_worth, (state, REST, 0, settings, array, 0)),
        compiled(glimpses.checked_worth, (state, REST, 0, settings, array, worth(1, 0), 0)),
        compiled(playouts.play_out, (state, REST, 0, settings, array, 0, 0, 0)),
    )


compiled_coach = CompiledCode("the coach", _prepare)


def kernels_for(compiled: bool | None, *, is_long: bool) -> Kernels:
    """Unless the work `is_long`, plain Python is done before numba would be ready."""
    if compiled is None and not (is_long or (compiled_coach.started and compiled_coach.ready())):
        return plain_kernels()
    return compiled_coach.as_asked(compiled) or plain_kernels()
