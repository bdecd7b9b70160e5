"""`Entry`: watches one strategy's process, and starts another if it dies."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, BinaryIO

from ..player import Strategy
from ..series import GameSeries
from . import worker
from .worker import Fault, Played

PATIENCE = 5  # After so many crashes or floods in a row, the other games are not tried.
_LOADING_TIME = 60  # Seconds for a process to start and to import what the strategy needs.
_POLL = 0.05


class _GivenUpError(Exception):
    def __init__(self, fault: Fault, reason: str) -> None:
        self.forfeit = Played(fault=fault, reason=reason)


class Entry:
    """`played` grows as the games end. Setting `stopped` ends the run at once."""

    def __init__(
        self, strategy: Strategy, deals: GameSeries, games: int, seconds: float, stopped: Event
    ) -> None:
        self.played: list[Played] = []
        self._strategy, self._deals, self._games = strategy, deals, games
        self._seconds, self._stopped = seconds, stopped
        self._deadline: float | None = None

    def run(self, new_pool: Callable[[], Any], log: Path) -> None:
        try:
            while self._remaining:
                pool = new_pool()
                try:
                    self._load(pool)
                    self._play(pool, log)
                finally:
                    pool.shutdown(kill_workers=True)
        except _GivenUpError as error:
            self.played += [error.forfeit] * len(self._remaining)

    @property
    def _remaining(self) -> range:
        return range(len(self.played), self._games)

    def _load(self, pool: Any) -> None:
        """The entry's clock starts once its first process is ready."""
        loading = pool.submit(worker.check_loaded, self._strategy)
        self._wait(loading, self._deadline or time.monotonic() + _LOADING_TIME, lambda: None)
        if loading.exception():
            raise _GivenUpError(
                "loading",
                "It could not be sent to another process. It must not use anything that cannot be"
                " pickled, such as an AlpineGame or an open file.",
            )
        if trouble := loading.result():
            raise _GivenUpError("loading", trouble)
        self._deadline = self._deadline or time.monotonic() + self._seconds

    def _play(self, pool: Any, log: Path) -> None:
        """Until the games are done, or the process has died."""
        assert self._deadline
        has_died = False
        while self._remaining and not has_died:
            task = worker.play, self._strategy, self._deals, self._remaining, str(log)
            with log.open("w+b") as file:
                playing = pool.submit(*task)
                self._wait(playing, self._deadline, partial(self._read_log, file))
            has_died = playing.exception() is not None
            if has_died and self._remaining:
                seed = self._deals.first_seed + self._remaining.start
                reason = f"Its process exited or crashed in the game with seed {seed}."
                self.played.append(Played(fault="crash", reason=reason))
            self._require_hope()

    def _wait(self, task: Any, deadline: float, catch_up: Callable[[], None]) -> None:
        while True:
            is_done = bool(wait([task], _POLL).done)
            catch_up()
            if is_done:
                return
            if time.monotonic() > deadline or self._stopped.is_set():
                raise _GivenUpError(
                    "time", worker.out_of_time(self._seconds, len(self.played)).reason
                )

    def _read_log(self, file: BinaryIO) -> None:
        *lines, unfinished = file.read().split(b"\n")
        file.seek(-len(unfinished), os.SEEK_CUR)
        self.played += [Played(*json.loads(line)) for line in lines]

    def _require_hope(self) -> None:
        latest = self.played[-PATIENCE:]
        if len(latest) == PATIENCE and all(each.fault in ("crash", "printing") for each in latest):
            reason = f"After {PATIENCE} such games in a row, the rest were not tried."
            raise _GivenUpError("given up", reason)
