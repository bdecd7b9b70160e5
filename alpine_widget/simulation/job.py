"""`Job`: some strategies and a series of deals. Any stretch of it can be played anywhere.

A built-in strategy is played by the engine's own loop, compiled if that is worth it. Any other is
called with a real `Position` for each move.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..engine import bulk_play
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import PLAYING, REST, PolicyError, advance
from ..errors import AlpineError, StrategyError
from ..model.position import opening_position
from ..model.rules import Rules, settings_of
from ..support.compiled_code import Compile, CompiledCode
from ..support.extras import IN_BROWSER, how_to_install, require
from ..support.progress import remark_once
from .player import Player
from .series import GameSeries

WORTH_LOADING = 1.5  # Seconds of plain Python, against about one to load compiled code.
WORTH_INSTALLING = 5.0
_TRIAL = 5  # Games.


class Job(NamedTuple):
    players: tuple[Player, ...]
    deals: GameSeries
    compiled: bool = False

    def accelerated(self, asked: bool | None, games: int) -> Job:
        """The same job, compiled if the user asked for that or if this many games are worth it."""
        built_in = tuple(player for player in self.players if player.policy is not None)
        if asked is True and not (built_in or any(player.is_coach for player in self.players)):
            raise AlpineError(
                "Only the built-in strategies can be compiled. For your own, use workers=-1."
            )
        trial = self._replace(players=built_in).play_apart
        if built_in or asked is not True:
            wanted = _should_compile(asked, games if built_in else 0, lambda n: trial(range(n)))
        else:
            wanted = False  # The coach has compiled code of its own.
        players = tuple(p if asked is None else p.as_compiled(asked) for p in self.players)
        return self._replace(players=players, compiled=wanted)

    @property
    def calls_strategies(self) -> bool:
        return any(player.policy is None for player in self.players)

    def play(self, games: range, tables: list[bytearray]) -> None:
        """Add the rows of these games to each player's table."""
        first = self.deals.first_seed
        seeds = range(first + games.start, first + games.stop)
        for player, table in zip(self.players, tables, strict=True):
            if player.policy is None:
                self._call_strategy(player, seeds, table)
                continue
            try:
                table += self._run_policy(player.policy, seeds)
            except PolicyError:  # Played move by move, it fails again, and says where.
                self._call_strategy(player, seeds, table)
                raise

    def play_apart(self, games: range) -> list[bytearray] | StrategyError:
        """For a worker. A failure is returned, so that the earliest one is the one reported."""
        tables = [bytearray() for _ in self.players]
        try:
            self.play(games, tables)
        except StrategyError as error:
            return error
        return tables

    def _run_policy(self, policy: int, seeds: range) -> bytearray:
        rows, deals = bytearray(bulk_play.WIDTH * len(seeds)), self.deals
        fixed = deals.known, deals.start, settings_of(deals.rules)
        if self.compiled and (loop := compiled_loop.get()):  # A cluster's worker may have no numba.
            loop(policy, seeds.start, rows, *fixed)
        else:
            bulk_play.play_games(policy, seeds.start, rows, [0] * DECK_SIZE, *fixed)
        return rows

    def _call_strategy(self, player: Player, seeds: range, table: bytearray) -> None:
        deals, deck = self.deals, [0] * DECK_SIZE
        known, start, settings = deals.known, deals.start, settings_of(deals.rules)
        with player.generators.borrowed():
            for seed in seeds:
                bulk_play.deal(deck, seed, start.seen, known, deals.rules.set_aside)
                position = deals.position or opening_position(deck, deals.rules)
                turns, rests = start.turns, start.rests
                choose = player.for_game(seed, turns)
                player.generators.seed(seed, turns)
                try:
                    while position._state.status == PLAYING:
                        code = choose(position)._code
                        state = advance(position._state, code, deck, settings)
                        position = position._next(code, state)
                        turns += 1
                        rests += code == REST
                except StrategyError as error:
                    error.reproduce = f"game = {deals.python(seed)}; game.autoplay({player.python})"
                    error.args = (f"{error}\n\nTo get there again:\n{error.reproduce}",)
                    raise
                table.extend(bulk_play.row_of(position._state, turns, rests))


def _prepare(compiled: Compile) -> Callable[..., None]:
    """The engine's loop over games, through numba."""
    numpy = require("numpy")

    def arguments(
        policy: int, seed: int, rows: bytearray, known: Sequence[int], *fixed: Any
    ) -> tuple[Any, ...]:
        deck = numpy.empty(DECK_SIZE, numpy.int64)
        table, places = numpy.frombuffer(rows, numpy.uint8), numpy.array(known, numpy.int64)
        return policy, seed, table, deck, places, *fixed

    no_games = arguments(0, 0, bytearray(), [], bulk_play.NEW_DEAL, settings_of(Rules()))
    kernel = compiled(bulk_play.play_games, no_games)
    return lambda *given: kernel(*arguments(*given))


compiled_loop = CompiledCode("the built-in strategies", _prepare)


def _should_compile(asked: object, games: int, play_plainly: Callable[[int], Any]) -> bool:
    """`asked` is the user's `compiled`. For None, a few games in plain Python decide."""
    if asked is not None:
        return bool(compiled_loop.as_asked(asked))
    if games <= 4 * _TRIAL:
        return False
    if compiled_loop.started and compiled_loop.ready() and compiled_loop.get():
        return True
    started = time.perf_counter()
    play_plainly(_TRIAL)
    seconds = (time.perf_counter() - started) * games / _TRIAL
    if seconds > WORTH_LOADING and compiled_loop.get():
        return True
    if seconds > WORTH_INSTALLING and not IN_BROWSER:
        remark_once(
            f"The built-in strategies are over 100 times faster with {how_to_install('numba')}"
        )
    return False
