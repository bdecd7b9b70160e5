"""`Job`: some strategies and a series of deals. Any stretch of it can be played anywhere."""

from __future__ import annotations

import random
from typing import NamedTuple

from ..engine import bulk_play
from ..engine.cardsets import DECK_SIZE
from ..engine.turns import PLAYING, REST, PolicyError, advance
from ..errors import AlpineError, StrategyError
from ..model.position import opening_position
from ..model.rules import settings_of
from .acceleration import compiled_loop, should_compile
from .player import Player
from .randomness import borrowed_random_module, module_seed
from .series import GameSeries


class Job(NamedTuple):
    players: tuple[Player, ...]
    deals: GameSeries
    compiled: bool = False

    def accelerated(self, asked: bool | None, games: int) -> Job:
        """The same job, compiled if the user asked for that or if this many games are worth it."""
        built_in = tuple(player for player in self.players if player.policy is not None)
        if asked is True and not built_in:
            raise AlpineError(
                "Only the built-in strategies can be compiled. For your own, use workers=-1."
            )
        trial = self._replace(players=built_in).play_apart
        wanted = should_compile(asked, games if built_in else 0, lambda few: trial(range(few)))
        return self._replace(compiled=wanted)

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
        with borrowed_random_module():
            for seed in seeds:
                bulk_play.deal(deck, seed, start.seen, known, deals.rules.set_aside)
                position = deals.position or opening_position(deck, deals.rules)
                turns, rests = start.turns, start.rests
                choose = player.for_game(seed, turns)
                random.seed(module_seed(seed, turns))
                try:
                    while position._state.status == PLAYING:
                        code = choose(position)._code
                        position = position._next(
                            code, advance(position._state, code, deck, settings)
                        )
                        turns += 1
                        rests += code == REST
                except StrategyError as error:
                    error.reproduce = f"game = {deals.python(seed)}; game.autoplay({player.python})"
                    error.args = (f"{error}\n\nTo get there again:\n{error.reproduce}",)
                    raise
                table.extend(bulk_play.row_of(position._state, turns, rests))
