"""The built-in strategies. A strategy is any function from a `Position` to a move.

The first four rest only when they must. Where routes tie, the first in `legal_routes` is played.
Without listing routes, `greedy` and `cautious` find just what the one-liners in their docstrings
do, so they are quick on any hand.

>>> from alpine_widget import Game, strategies
>>> game = Game(48213)
>>> game.autoplay(strategies.planner)
>>> game.status
'won'
"""

from random import Random, choice

from .engine import policies
from .engine.scout import scout as scout_policy
from .engine.turns import State
from .model.position import Position
from .model.routes import REST, Move
from .model.rules import settings_of

__all__ = ["cautious", "coach", "greedy", "planner", "random", "scout"]


def random(position: Position, rng: Random | None = None) -> Move:
    """Any legal route, each as likely as any other. Without `rng`, the `random` module picks.

    >>> from alpine_widget import Game
    >>> position = Game(48213).position
    >>> random(position) in position.legal_routes
    True
    """
    position._require_playing()
    routes = position.legal_routes
    return (rng.choice if rng else choice)(routes) if routes else REST


def greedy(position: Position) -> Move:
    """The route that sheds the most cards, net of its draw.

    >>> from alpine_widget import Game
    >>> position = Game(48213).position
    >>> max(position.legal_routes, key=lambda r: len(r) - r.draws, default=REST), greedy(position)
    (Route('KC 6C 5C AC'), Route('KC 6C 5C AC'))
    """
    state = _playing_state(position)
    return position._move(policies.greedy(state.hand, state.previous))


def cautious(position: Position) -> Move:
    """A milestone if there is one; otherwise the route that draws fewest, and then the lowest.

    >>> from alpine_widget import Game
    >>> position = Game(48213).position
    >>> min(position.legal_routes, key=lambda r: (not r.clears, r.draws), default=REST)
    Route('AC')
    >>> cautious(position)
    Route('AC')
    """
    state = _playing_state(position)
    return position._move(policies.cautious(state.hand, state.previous))


def planner(position: Position) -> Move:
    """The route that starts the best climb through the cards that are held now.

    For each size, kind and anchor it takes the route that draws fewest, and imagines going on with
    `cautious` for as long as that draws nothing. It plays the one that ends with the smallest hand,
    counting the cards drawn. `alpine_widget.engine.policies.planner` is the search.

    >>> from alpine_widget import Game
    >>> game = Game(48213)
    >>> game.autoplay(planner)
    >>> game.status
    'won'
    """
    return position._move(policies.planner(_playing_state(position)))


def scout(position: Position) -> Move:
    """Like `planner`, but it weighs resting too, and keeps milestones low where they must rise.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(48213, rules=Rules(milestones="longer"))
    >>> game.autoplay(scout)
    >>> [len(route) for route in game.milestones]
    [3, 5, 6]
    """
    state, settings = _playing_state(position), settings_of(position.rules)
    return position._move(scout_policy(state, settings))


def coach(
    position: Position, *, games: int | None = None, seed: int = 0, compiled: bool | None = None
) -> Move:
    """The move of `game.hint()`, which takes the same arguments.

    >>> from alpine_widget import Game
    >>> game = Game(48213)
    >>> coach(game.position, compiled=False) == game.hint().move
    True
    """
    from .coaching.coach import Coach

    plan = Coach.checked(games, seed, compiled, only_plays=True).plan(position)
    return position._move(plan.line[0])


def _playing_state(position: Position) -> State:
    position._require_playing()
    return position._state
