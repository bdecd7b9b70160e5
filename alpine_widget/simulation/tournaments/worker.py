"""What runs in an entry's process.

It writes each game to a log as it ends, so the log tells which game killed the process.
"""

import io
import json
import os
import sys
from typing import Literal, NamedTuple

from ...engine.bulk_play import COLUMNS
from ...errors import AlpineError, StrategyError
from ..job import Job
from ..player import Player, Strategy
from ..series import GameSeries

MAX_PRINTED = 250_000  # Characters in one game.
_MAX_REASON = 600

Fault = Literal["error", "exit", "crash", "printing", "time", "loading", "given up"]


class Played(NamedTuple):
    won: bool = False
    cards_to_spare: int = 0
    fault: Fault | None = None
    reason: str = ""


def out_of_time(seconds: float, games_played: int) -> Played:
    reason = f"It ran out of time: {seconds:g} s were enough for {games_played:,} of its games."
    return Played(fault="time", reason=reason)


class _EndlessPrinting(BaseException):
    """Not an `Exception`, which the strategy might catch."""


class _Discarder(io.TextIOBase):
    printed = 0

    def write(self, text: str, /) -> int:
        self.printed += len(text)
        if self.printed > MAX_PRINTED:
            raise _EndlessPrinting
        return len(text)


def silence() -> None:
    """Even what bypasses `print`, and what a module prints as it is imported."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in 1, 2:
        os.dup2(nowhere, stream)


def check_loaded(strategy: Strategy) -> str:
    """Why the strategy cannot play at all, if it cannot."""
    try:
        Player(strategy)
    except AlpineError as error:
        return str(error)
    return ""


def play(strategy: Strategy, deals: GameSeries, games: range, log_path: str) -> None:
    """It returns early after endless printing, so that its supervisor can give up on it."""
    job = Job((Player(strategy),), deals)
    with open(log_path, "ab", buffering=0) as log:
        for game in games:
            played = play_one(job, game)
            log.write(json.dumps(played).encode() + b"\n")
            if played.fault == "printing":
                return


def play_one(job: Job, game: int) -> Played:
    row, where = bytearray(), f"in the game with seed {job.deals.first_seed + game}"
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
