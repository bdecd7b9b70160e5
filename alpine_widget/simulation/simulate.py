"""`simulate` and `compare`."""

from __future__ import annotations

from typing import SupportsIndex

from ..errors import AlpineError
from ..game.game import Game
from ..model.position import Position
from ..model.rules import LEVELS, Rules
from ..stats.estimate import checked_level
from ..support.checks import whole_number
from .comparison import Comparison
from .job import Job
from .player import Player, Strategy
from .results import Results
from .runner import Run
from .series import MAX_GAMES, GameSeries

MAX_WORKERS = 1024


def simulate(
    strategy: Strategy,
    games: SupportsIndex = 10_000,
    seed: SupportsIndex | None = None,
    rules: Rules | None = None,
    workers: SupportsIndex = 1,
    *,
    start: Position | Game | None = None,
    level: float = 0.95,
    compiled: bool | None = None,
    progress: bool = True,
) -> Results:
    """Play a strategy on many deals. An interrupt keeps the games that have finished.

    seed: the same seed gives the same rows, however they are computed. Without one, a fresh seed.
    workers: how many cores to use, or -1 for all.
    start: a position or a game to go on from, with its unseen cards shuffled anew each time.
    level: of the intervals.
    compiled: whether built-in strategies run through numba. By default, when that saves time.

    >>> from alpine_widget import strategies
    >>> simulate(strategies.cautious, games=500, seed=1).win_rate
    28.40% (95% interval 24.62% to 32.51%; 142 of 500 trials)
    """
    job = Job((Player(strategy),), GameSeries.checked(seed, rules, start))
    return _results(job, games, workers, level, compiled, progress)[0]


def compare(
    first: Strategy,
    second: Strategy,
    games: SupportsIndex = 2_000,
    seed: SupportsIndex | None = None,
    rules: Rules | None = None,
    workers: SupportsIndex = 1,
    *,
    start: Position | Game | None = None,
    level: float = 0.95,
    compiled: bool | None = None,
    progress: bool = True,
) -> Comparison:
    """Play two strategies on the same deals. The other arguments are those of `simulate`.

    >>> from alpine_widget import strategies
    >>> compare(strategies.cautious, strategies.greedy, games=200, seed=1).difference
    +30.00 points (95% interval +24.07 to +36.68)
    """
    if callable(games):
        raise AlpineError("compare takes two strategies. For more, use tournament.")
    job = Job((Player(first), Player(second)), GameSeries.checked(seed, rules, start))
    return Comparison(*_results(job, games, workers, level, compiled, progress))


def checked_run(games: object, most: int, workers: object, level: object) -> tuple[int, int, float]:
    """The games, the workers and the level of the intervals."""
    if isinstance(games, float) and games.is_integer():  # As in games=1e6.
        games = int(games)
    games = whole_number(games, "games", 1, most)
    if isinstance(level, str) and level.lower() in LEVELS:
        raise AlpineError(
            f"Here level is that of the intervals, like 0.95. Write rules=Rules.level({level!r})."
        )
    cores = -1 if workers == -1 else whole_number(workers, "workers, if not -1,", 1, MAX_WORKERS)
    return games, cores, checked_level(level)


def _results(
    job: Job,
    games: SupportsIndex,
    workers: SupportsIndex,
    level: float,
    compiled: bool | None,
    progress: bool,
) -> list[Results]:
    games, cores, level = checked_run(games, MAX_GAMES, workers, level)
    run = Run(job.accelerated(compiled, games), games, progress).play(cores)
    return [
        Results(player, job.deals, table, level, interrupted=run.interrupted)
        for player, table in zip(job.players, run.tables, strict=True)
    ]
