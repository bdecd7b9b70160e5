"""`SimulatedGame`: one game of a simulation, as a question about it sees it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, NoReturn

from ..engine.bulk_play import row_of
from ..errors import AlpineError, EventError
from ..game.game import Game
from ..model.cards import Cards, bits_of
from ..model.routes import REST
from ..odds.questions.expressions import require_for_cards
from ..odds.questions.forms import Form, Outcome, rebuilt
from .player import Player
from .series import GameSeries


class Row(NamedTuple):
    """One game of a simulation. `cards_left` is the size of the hand at its end.

    >>> from alpine_widget import simulate, strategies
    >>> row = simulate(strategies.cautious, games=5, seed=7)[3]
    >>> row.seed, row.won
    (700000003, True)
    """

    seed: int
    won: bool
    milestones: int
    turns: int
    rests: int
    cards_left: int


class SimulatedGame:
    """What your function gets from `Results`. It has the fields of a `Row`, and these.

    >>> from alpine_widget import simulate, strategies
    >>> results = simulate(strategies.cautious, games=20, seed=7)
    >>> results.distribution(lambda each: len(each.opening_hand))[10]
    20/20 = 100%
    """

    def __init__(self, row: Row, deals: GameSeries, player: Player) -> None:
        self.seed, self.won, self.milestones, self.turns, self.rests, self.cards_left = row
        self._row, self._deals, self._player = row, deals, player

    @cached_property
    def opening_hand(self) -> Cards:
        """The hand with which the strategy began."""
        return self._deals.game(self.seed).hand

    @cached_property
    def game(self) -> Game:
        """The whole game, played again to its end."""
        game = self._deals.game(self.seed)
        game.autoplay(self._player.strategy)
        again = row_of(game.position._state, game.turn, game.history.count(REST))
        if again[: len(self._row) - 1] != self._row[1:]:
            raise AlpineError(
                f"{self._player.name} played this deal differently the second time, so the game"
                " cannot be replayed. Let it use only its position and `rng`, and simulate again"
                f" after changing it. The deal is {self._deals.python(self.seed)}."
            )
        return game

    def __iter__(self) -> NoReturn:
        raise EventError(
            "A function for a simulation's results gets a game, and not a hand. Write it like"
            " lambda each: longest_run(each.opening_hand), or lambda each: len(each.game.history)."
        )

    def __repr__(self) -> str:
        return repr(self._row).replace("Row", "SimulatedGame", 1)


def of_games(form: Form) -> Callable[[SimulatedGame], object]:
    """A built-in question is about the opening hand, and a function is about the game."""
    require_for_cards(form)
    if form.last_place:
        raise EventError(f"An opening hand has no order, so it cannot tell {form.text}.")

    def of_opening_hand(part: Form) -> Form | None:
        if not part.asked:
            return None
        return part._replace(measure=lambda each: part.measure(bits_of(each.value.opening_hand)))

    measure = rebuilt(form, of_opening_hand).measure
    return lambda game: measure(Outcome(game, ()))
