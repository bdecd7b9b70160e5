"""`tournament`."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from numbers import Real
from random import SystemRandom
from threading import Event
from typing import Any, SupportsIndex

from ...errors import AlpineError
from ...game.game import Game
from ...model.position import Position
from ...model.rules import Rules
from ...support.checks import quoted
from ...support.extras import IN_BROWSER, require
from ...support.progress import Progress
from ..player import Strategy
from ..series import GameSeries
from ..simulate import checked_run
from ..workers import prepare_to_send
from .entry import Entry, Played
from .leaderboard import Leaderboard

MAX_ENTRIES, MAX_GAMES, MAX_SECONDS = 200, 1_000_000, 86_400
# The usual six digits could all be tried, to find the seed from the first hand.
_FRESH_SEEDS = 10**10, 9 * 10**10


def tournament(
    entries: Mapping[str, Strategy],
    games: SupportsIndex = 500,
    seed: SupportsIndex | None = None,
    time_limit: float = 60,
    *,
    rules: Rules | None = None,
    start: Position | Game | None = None,
    workers: SupportsIndex = -1,
    level: float = 0.95,
    progress: bool = True,
) -> Leaderboard:
    """Play many strategies on the same deals, and rank them. It is no sandbox for hostile code.

    entries: each strategy under its name. Each plays in a process of its own, except in a
        browser, where they take turns.
    seed: leave it out to draw fresh deals, which no entry can have studied.
    time_limit: the seconds that each entry has for all its games.
    workers: how many entries play at once, or -1 for as many as there are cores.

    The other arguments are those of `simulate`. An entry forfeits a game in which it raises an
    exception, exits or prints without end, and every game that it has no time for.

    >>> from alpine_widget import strategies
    >>> entries = {"Ada": strategies.cautious, "Ben": strategies.planner}
    >>> [(each.name, each.won) for each in tournament(entries, games=20, seed=1)]
    [('Ben', 20), ('Ada', 6)]
    """
    strategies, seconds = _checked_entries(entries), _checked_seconds(time_limit)
    games, cores, level = checked_run(games, MAX_GAMES, workers, level)
    fresh = SystemRandom().randrange(*_FRESH_SEEDS)
    deals = GameSeries.checked(fresh if seed is None else seed, rules, start)
    with Progress(games * len(strategies), "games", shown=progress) as bar:
        stopped = Event()
        players = [Entry(each, deals, games, seconds, stopped) for each in strategies.values()]
        played = _in_turn(players, bar) if IN_BROWSER else _at_once(players, cores, stopped, bar)
    return Leaderboard(dict(zip(strategies, played, strict=True)), deals, level)


def _in_turn(entries: list[Entry], bar: Progress) -> list[list[Played]]:
    played: list[list[Played]] = [[] for _ in entries]
    for entry, games in zip(entries, played, strict=True):
        for game in entry.play():
            games.append(game)
            bar.advance()
    return played


def _at_once(entries: list[Entry], cores: int, stopped: Event, bar: Progress) -> list[list[Played]]:
    """A thread waits on each entry's process, and this one shows their progress."""
    threads = ThreadPoolExecutor(require("joblib").cpu_count() if cores == -1 else cores)
    prepare_to_send()
    played: list[list[Played]] = [[] for _ in entries]
    try:
        runs = [threads.submit(p.extend, e.play()) for e, p in zip(entries, played, strict=True)]
        shown = 0
        while wait(runs, 0.1).not_done:
            done = sum(map(len, played))
            bar.advance(done - shown)
            shown = done
        for run in runs:
            run.result()
    finally:  # After an interrupt, too, no process is left behind.
        stopped.set()
        threads.shutdown(cancel_futures=True)
    return played


def _checked_entries(entries: object) -> dict[str, Strategy]:
    if not isinstance(entries, Mapping):
        raise AlpineError(
            "Give each strategy a name, as in tournament({'mine': mine, 'planner':"
            f" strategies.planner}}). This is {quoted(entries)}."
        )
    if not 1 <= len(entries) <= MAX_ENTRIES:
        raise AlpineError(f"A tournament takes 1 to {MAX_ENTRIES} entries, not {len(entries):,}.")
    for name, strategy in entries.items():
        if not isinstance(name, str):
            raise AlpineError(f"An entry's name must be text, not {quoted(name)}.")
        if not callable(strategy):
            raise AlpineError(
                f"The entry {quoted(name)} must be a function, given without calling it, and not"
                f" {quoted(strategy)}."
            )
    return dict(entries)


def _checked_seconds(seconds: Any) -> float:
    if isinstance(seconds, bool) or not (
        isinstance(seconds, Real) and 0 < float(seconds) <= MAX_SECONDS
    ):
        raise AlpineError(
            f"time_limit must be a number of seconds above 0 and up to {MAX_SECONDS:,}, not"
            f" {quoted(seconds)}."
        )
    return float(seconds)
