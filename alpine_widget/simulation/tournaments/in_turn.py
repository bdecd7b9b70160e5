"""Plays an entry in this very process, since a browser's Python has no other."""

from __future__ import annotations

import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType
from typing import Any

from ...support.progress import Progress
from ..job import Job
from ..player import Player, Strategy
from ..series import GameSeries
from . import worker
from .worker import Played

_PACKAGE = str(Path(__file__).parents[2])
_TOOL = 4  # One of the places in sys.monitoring that Python does not reserve.


class _OutOfTime(BaseException):
    """Not an `Exception`, which the strategy might catch."""


def play_here(
    strategy: Strategy, deals: GameSeries, games: int, seconds: float, bar: Progress
) -> list[Played]:
    if trouble := worker.check_loaded(strategy):
        return [Played(fault="loading", reason=trouble)] * games
    job, deadline = Job((Player(strategy),), deals), time.monotonic() + seconds
    played: list[Played] = []
    for game in range(games):
        # These put back the streams, which playing takes over.
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            result = _play_until(deadline, job, game)
        if result is None or time.monotonic() > deadline:
            return played + [worker.out_of_time(seconds, game)] * (games - game)
        played.append(result)
        bar.advance()
    return played


def _play_until(deadline: float, job: Job, game: int) -> Played | None:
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
        return worker.play_one(job, game)
    except _OutOfTime:
        return None
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)
