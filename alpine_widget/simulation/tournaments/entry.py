"""Plays one entry's games, so that nothing it does by mistake can harm the others.

An entry has a process of its own, which sends back each game as it ends. A browser's Python has no
processes, so there it plays in this one.
"""

from __future__ import annotations

import io
import os
import pickle
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from itertools import repeat
from pathlib import Path
from threading import Event
from types import CodeType
from typing import Any, Literal, NamedTuple

from ...engine.bulk_play import COLUMNS
from ...errors import AlpineError, StrategyError
from ...support.extras import IN_BROWSER, require
from ..job import Job
from ..player import Player, Strategy
from ..series import GameSeries
from ..workers import end_with_parent

MAX_PRINTED = 250_000  # Characters in one game.
PATIENCE = 5  # After so many crashes or floods in a row, the other games are not tried.
_LOADING_TIME = 60  # Seconds for a process to start and to import what the strategy needs.
_MAX_REASON = 600
_POLL = 0.05
_PACKAGE = str(Path(__file__).parents[2])
_TOOL = 4  # One of the places in sys.monitoring that Python does not reserve.

Fault = Literal["error", "exit", "crash", "printing", "time", "loading", "given up"]


class Played(NamedTuple):
    won: bool = False
    cards_to_spare: int = 0
    fault: Fault | None = None
    reason: str = ""


_NOT_SENT = Played(
    fault="loading",
    reason="It could not be sent to another process. It must not use anything that cannot be"
    " pickled, such as an AlpineGame or an open file.",
)
_GIVEN_UP = Played(
    fault="given up", reason=f"After {PATIENCE} such games in a row, the rest were not tried."
)


class _OutOfTime(BaseException):
    """Not an `Exception`, which the strategy might catch."""


class _EndlessPrinting(BaseException):
    """Nor is this."""


class Entry(NamedTuple):
    strategy: Strategy
    deals: GameSeries
    games: int
    seconds: float
    stopped: Event  # Setting it ends an entry's process at once.

    def play(self) -> Iterator[Played]:
        """Every game's result, in order. Some faults forfeit all the games that are left."""
        done = in_a_row = 0
        try:
            with closing(self._here() if IN_BROWSER else self._apart()) as results:
                for last in results:
                    if last.fault == "loading":
                        break
                    yield last
                    done += 1
                    in_a_row = in_a_row + 1 if last.fault in ("crash", "printing") else 0
                    if in_a_row == PATIENCE:
                        last = _GIVEN_UP
                        break
        except _OutOfTime:
            enough = f"{self.seconds:g} s were enough for {done:,} of its games"
            last = Played(fault="time", reason=f"It ran out of time: {enough}.")
        yield from repeat(last, self.games - done)

    def _apart(self) -> Generator[Played]:
        """When the process dies, its game is forfeited, and another takes up the next."""
        try:
            # loky's pickler sends a lambda, or a function of a notebook, as its code.
            sent = bytes(require("joblib.externals.loky.backend.reduction").dumps(self.strategy))
        except Exception:
            yield _NOT_SENT
            return
        game, deadline = 0, None
        while game < self.games:
            with _process(sent, self.deals, range(game, self.games)) as (process, pipe):
                loaded = self._receive(process, pipe, deadline or time.monotonic() + _LOADING_TIME)
                if loaded is None or loaded.fault:
                    yield loaded or _NOT_SENT
                    return
                deadline = deadline or time.monotonic() + self.seconds
                while game < self.games and (played := self._receive(process, pipe, deadline)):
                    yield played
                    game += 1
            if game < self.games:
                where = _in_game(self.deals, game)
                yield Played(fault="crash", reason=f"Its process exited or crashed {where}.")
                game += 1

    def _receive(self, process: Any, pipe: Any, deadline: float) -> Played | None:
        """The next thing that the process sends, or None if it has died."""
        while time.monotonic() <= deadline and not self.stopped.is_set():
            try:
                if pipe.poll(_POLL):
                    return Played(*pipe.recv())
                if not (process.is_alive() or pipe.poll()):  # Its children may hold the pipe open.
                    return None
            except (EOFError, OSError):
                return None
        raise _OutOfTime

    def _here(self) -> Generator[Played]:
        if (loaded := _check(self.strategy)).fault:
            yield loaded
            return
        job, deadline = Job((Player(self.strategy),), self.deals), time.monotonic() + self.seconds
        for game in range(self.games):
            # These put back the streams, which playing takes over.
            with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
                played = _play_until(deadline, job, game)
            if time.monotonic() > deadline:
                raise _OutOfTime
            yield played


@contextmanager
def _process(sent: bytes, deals: GameSeries, games: range) -> Iterator[tuple[Any, Any]]:
    """A new Python that plays these games, and the pipe from it. It never outlives the block."""
    context = require("joblib.externals.loky.backend").get_context("loky")
    ours, its = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(sent, deals, games, its))
    with ours:
        with its:
            process.start()
        try:
            yield process, ours
        finally:
            if process.is_alive():
                require("joblib.externals.loky.backend.utils").kill_process_tree(process)


def _work(sent: bytes, deals: GameSeries, games: range, pipe: Any) -> None:
    """The whole life of an entry's process. It first says whether the strategy can play."""
    end_with_parent(with_its_thread=True)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:  # Even what bypasses `print`, and what a module prints as it is imported.
        os.dup2(nowhere, stream)
    strategy = pickle.loads(sent)
    pipe.send(loaded := _check(strategy))
    if loaded.fault:
        return
    job = Job((Player(strategy),), deals)
    for game in games:
        pipe.send(_play_one(job, game))


def _play_until(deadline: float, job: Job, game: int) -> Played:
    """It looks at the clock in each loop and call of the entry's code, to end an endless one."""
    monitoring: Any = vars(sys)["monitoring"]  # New in Python 3.12, and so in Pyodide 0.26.

    def look(code: CodeType, *_: object) -> object:
        if code.co_filename.startswith(_PACKAGE):
            return monitoring.DISABLE
        if time.monotonic() > deadline:
            raise _OutOfTime
        return None

    events = monitoring.events
    monitoring.use_tool_id(_TOOL, "alpine-widget")
    try:
        for event in events.JUMP, events.PY_START:
            monitoring.register_callback(_TOOL, event, look)
        monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        return _play_one(job, game)
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)


def _check(strategy: Strategy) -> Played:
    """It has a fault if the strategy cannot play at all."""
    try:
        Player(strategy)
    except AlpineError as error:
        return Played(fault="loading", reason=str(error))
    return Played()


class _Discarder(io.TextIOBase):
    printed = 0

    def write(self, text: str, /) -> int:
        self.printed += len(text)
        if self.printed > MAX_PRINTED:
            raise _EndlessPrinting
        return len(text)


def _play_one(job: Job, game: int) -> Played:
    row, where = bytearray(), _in_game(job.deals, game)
    sys.stdout = sys.stderr = _Discarder()
    try:
        job.play(range(game, game + 1), [row])
    except StrategyError as error:
        after_name = error.summary[:_MAX_REASON].partition("\n")[0].partition(" ")[2]
        return Played(fault="error", reason=f"It {after_name}")
    except _EndlessPrinting:
        reason = f"It printed more than {MAX_PRINTED:,} characters {where}."
        return Played(fault="printing", reason=reason)
    except SystemExit:
        return Played(fault="exit", reason=f"It called exit() {where}.")
    except BaseException as error:
        return Played(fault="error", reason=f"It raised {type(error).__name__} {where}.")
    columns = dict(zip(COLUMNS, row, strict=True))
    return Played(True, columns["cards_to_spare"]) if columns["won"] else Played()


def _in_game(deals: GameSeries, game: int) -> str:
    return f"in the game with seed {deals.first_seed + game}"
