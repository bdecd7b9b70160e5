"""`Hint`: the coach's move, and its reason in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.routes import NO_ROUTE, greatest_height, height_of
from ..engine.scout import free_step
from ..engine.turns import milestone_bar
from ..model import bridge
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import REST, Move, Suggestion
from ..support.wording import counted
from .chances import SCOUT, Certainty, Chance, chance_of
from .coach import Coach, Trial
from .exact.explanation import chance_text

_MAX_NAMED = 2  # Moves of a plan.


@dataclass(frozen=True, repr=False)
class Hint(Suggestion):
    """What `game.hint()` gives. `game.play` takes it for its move.

    reason: what the move does for you, in words.
    chance, certain: as in the first row of `game.analyse()`.
    effort, seed: these give the same hint again, with or without numba.

    >>> from alpine_widget import Game, Rules
    >>> hint = Game(deck="AC 5D 6S", rules=Rules(hand_size=3, goal=1)).hint(effort=20)
    >>> hint.move, hint.reason
    (Route('AC'), 'It wins for certain: follow it with 5♦ 6♠.')
    """

    move: Move
    reason: str
    chance: Chance
    certain: bool
    effort: int
    seed: int

    def __repr__(self) -> str:
        evidence = (
            f"The chance of winning is {self.chance}."
            if isinstance(self.chance, Certainty)
            else f"Simulated, at effort={self.effort}: from there {SCOUT} wins {self.chance}."
        )
        return f"{self.move.label}. {self.reason}\n{evidence}"


def hint(position: Position, coach: Coach) -> Hint:
    best = coach.rank(position, only_best=True).trials[0]
    move, certain = bridge.move_from(position, best.move), best.is_certain
    return Hint(move, _reason(position, best), chance_of(best), certain, coach.effort, coach.seed)


def _reason(position: Position, best: Trial) -> str:
    preview = position.preview(bridge.move_from(position, best.move))
    if preview.wins:
        return "It empties your hand and wins the game."
    if best.exact:
        return f"With best play after it, it {chance_text(best.exact)}. No move does better."
    if best.proof:
        return f"It wins for certain: follow it with {_plan(best.line)}."
    if best.proof is False or best.exact == 0:
        return "No move can win from here, whatever the unseen cards are. Undo, or deal again."
    if preview.clears and preview.milestone:
        return f"It empties your hand, for {preview.effect}."
    if preview.clears:
        return "It is no milestone, but it trades these cards for a fresh hand."
    if preview.move is REST:
        return _why_rest(position, preview.draws)
    draws = counted(preview.draws, "card") if preview.draws else "nothing"
    return f"It draws {draws}. {_prospect(position, preview)}"


def _why_rest(position: Position, draws: int) -> str:
    taken = counted(draws, "card")
    if not position.legal_routes:
        return f"No higher route is left, so take {taken} and start low again."
    if position.previous_route:
        return f"It takes {taken} and lets you start low again, which did better than climbing on."
    return f"It takes {taken} to build with, which did better than playing from this hand."


def _prospect(position: Position, preview: Preview) -> str:
    """The climb that the scout sees in the cards that are kept."""
    bar = milestone_bar(bridge.state_of(position), bridge.settings_of(position.rules))
    last = bridge.code_of(preview.move)
    left, climb = bridge.state_of(position).hand & ~last, []
    while left and (step := free_step(left, last, bar)) != NO_ROUTE:
        climb.append(step)
        left, last = left & ~step, step
    held = counted(left.bit_count(), "card")
    if not climb and greatest_height(left) > height_of(last):
        return f"You keep {held}, with a higher route among them."
    if not climb:
        unless = " unless the draw helps" if preview.draws else ""
        return f"You keep {held}, and will rest next{unless}."
    if preview.draws:
        remainder = f"all but {held}" if left else "all"
        return f"Next, {_plan(climb)} could shed {remainder} of what you keep."
    if left:
        return f"Next, {_plan(climb)} would leave {held}."
    return f"Next, {_plan(climb)} would empty your hand for a milestone."


def _plan(moves: Sequence[int]) -> str:
    names = [bridge.route_from(move).cards.symbols if move else "a rest" for move in moves]
    more = len(names) - _MAX_NAMED
    named = " then ".join(names[:_MAX_NAMED])
    return f"{named} and {counted(more, 'more move')}" if more > 0 else named
