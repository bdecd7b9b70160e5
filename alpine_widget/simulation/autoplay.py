"""`Autoplay`: a strategy making the moves of a real game, one step at a time."""

from __future__ import annotations

import time
from contextlib import AbstractContextManager, nullcontext
from numbers import Real
from typing import Any, SupportsIndex

from ..errors import AlpineError
from ..game.game import Game
from ..support.checks import quoted, whole_number
from .player import Player, Strategy

MAX_DELAY = 60


class Autoplay:
    """From the start of a game it makes the same random choices as `simulate` does."""

    def __init__(
        self, game: Game, strategy: Strategy, moves: SupportsIndex | None, delay: float
    ) -> None:
        player = Player(strategy)
        if isinstance(moves, float):
            raise AlpineError(f"moves must be a whole number. For a pause, write delay={moves}.")
        self._moves = 10**9 if moves is None else whole_number(moves, "moves", 0, 10**9)
        game.position._require_playing()
        self.name, self.delay = player.name, _checked_delay(delay)
        self._game, self._coached = game, player.is_coach
        self._position = game.position
        self._moving = False
        self._choose = player.for_game(game.seed, game.turn)
        self._generators = player.generators
        with self._generators.borrowed():
            self._generators.seed(game.seed, game.turn)
            self._states = self._generators.states()

    @property
    def has_more(self) -> bool:
        """Not once someone else has changed the game."""
        position = self._game.position
        undisturbed = self._moving or position is self._position
        return self._moves > 0 and undisturbed and position.status == "playing"

    def stop(self) -> None:
        self._moves = 0

    def step(self) -> None:
        if not self.has_more:
            return
        with self._generators.borrowed():
            self._generators.restore(self._states)
            move = self._choose(self._position)
            self._states = self._generators.states()
        if self.has_more:
            preview = self._position.preview(move)
            # An observer may deal again at the end, and that game is not the strategy's.
            self._moves = 0 if preview.wins or preview.loses else self._moves - 1
            self._game._note_help("autoplay")
            if self._coached:
                self._game._note_help("hints")
            self._moving = True  # The table is redrawn before `play` returns.
            try:
                self._game.play(move)
            finally:
                self._moving, self._position = False, self._game.position

    def finish(self, lock: AbstractContextManager[Any] | None = None) -> None:
        while self.has_more:
            time.sleep(self.delay)
            with lock or nullcontext():
                self.step()


def _checked_delay(delay: Any) -> float:
    is_number = isinstance(delay, Real) and not isinstance(delay, bool)
    if not (is_number and 0 <= delay <= MAX_DELAY):
        raise AlpineError(f"delay must be from 0 to {MAX_DELAY} seconds, not {quoted(delay)}.")
    return float(delay)
