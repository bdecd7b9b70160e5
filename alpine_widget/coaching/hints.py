"""`Hint`: the coach's move, and its reason in words."""

from __future__ import annotations

from dataclasses import dataclass

from ..engine.routes import greatest_height, height_of
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import REST, Move, Route, Suggestion
from ..support.wording import counted
from .chance import Chance, HoldsChances
from .coach import Coach
from .exact.explanation import chance_text

LOST = "This game can no longer be won"
_WHATEVER = "No move wins from here, whatever the unseen cards are."


@dataclass(frozen=True, repr=False)
class Hint(Suggestion, HoldsChances):
    """What `game.hint()` gives. `game.play` takes it for its move.

    reason: what the move does for you, in words.
    chance: the same as `game.chance()`.
    certain: the move wins whatever the unseen cards are.
    games, seed: these give the same hint again, with or without numba.
    plan: the moves that the coach would make next, until one draws a card or ends the game.

    >>> from alpine_widget import Game, Rules
    >>> hint = Game(deck="AC 5D 6S", rules=Rules(hand_size=3, goal=1)).hint()
    >>> hint.move, hint.reason
    (Route('AC'), 'It wins for certain: follow it with 5♦ 6♠.')
    """

    move: Move
    reason: str
    chance: Chance
    certain: bool
    games: int | None
    seed: int
    plan: tuple[Move, ...] = ()

    @property
    def lost(self) -> bool:
        """Whether no move can win. Then `move` is no advice, but it is still legal."""
        return self.chance._is_sure_loss

    def __repr__(self) -> str:
        if self.lost:
            return f"{LOST}. {self.reason}"
        return f"{self.move.label}. {self.reason}\n{self.chance._outlook}"


def hint(position: Position, coach: Coach) -> Hint:
    best = coach.plan(position)
    chance, previews = best.chance, [preview for _, preview in best.steps(position)]
    move, *plan = (preview.move for preview in previews)
    if chance._is_sure_loss:
        return Hint(move, position._why_lost or _WHATEVER, chance, False, coach.games, coach.seed)
    reason = _reason(position, previews)
    if chance.basis == "exact" and not previews[-1].wins:
        reason += f" Best play {chance_text(chance._fraction(position), position)}."
    return Hint(move, reason, chance, chance._is_sure_win, coach.games, coach.seed, tuple(plan))


def _reason(position: Position, previews: list[Preview]) -> str:
    first, last = previews[0], previews[-1]
    plan = ", then ".join(_name(preview.move) for preview in previews[1:])
    if last.wins:
        return f"It wins for certain: follow it with {plan}." if plan else f"It {_effect(last)}."
    if plan:
        return f"It draws nothing. Follow it with {plan}, which {_effect(last)}."
    if first.move is REST:
        return _why_rest(position, counted(first.draws, "card"))
    return f"It {_effect(first)}." + ("" if first.clears else _kept(position, first.move))


def _name(move: Move) -> str:
    """With its kind, where the same cards make two routes."""
    if not isinstance(move, Route):
        return "a rest"
    is_run = len(move) == max(c.value for c in move) - min(c.value for c in move) + 1
    has_two_kinds = len(move) > 1 and is_run and len({card.suit for card in move}) == 1
    return move.label if has_two_kinds else move.cards.symbols


def _effect(preview: Preview) -> str:
    if preview.wins:
        return "empties your hand and wins the game"
    if preview.clears:
        return "empties your hand for " + ("a milestone" if preview.milestone else "a fresh one")
    return f"{'takes' if preview.move is REST else 'draws'} {counted(preview.draws, 'card')}"


def _why_rest(position: Position, taken: str) -> str:
    if not position.legal_routes:
        return f"No higher route is left, so take {taken} and start low again."
    if position.previous_route:
        return f"It takes {taken} and lets you start low again, which is better than climbing on."
    return f"It takes {taken} to build with, which is better than playing from this hand."


def _kept(position: Position, move: Move) -> str:
    route = move._code
    left = position._state.hand & ~route
    can_go_on = greatest_height(left) > height_of(route)
    higher = ", including a route that beats this one" if can_go_on else ""
    return f" You keep {counted(left.bit_count(), 'card')}{higher}."
