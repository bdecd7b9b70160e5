"""Play a job in short stretches, here or through joblib, so that it can be watched and stopped."""

from __future__ import annotations

import pickle
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from ..engine.bulk_play import WIDTH
from ..errors import AlpineError, StrategyError
from ..support.extras import require
from ..support.generators import are_borrowed
from ..support.progress import Progress, remark
from .job import Job
from .workers import end_with_parent, prepare_to_send

_STRETCH = 0.1  # Seconds. Compiled code cannot be interrupted inside one.
_STRETCHES_PER_LIST = 5  # For each worker.

Outcome = list[bytearray] | StrategyError


class Run:
    """`tables` has each player's rows, for the same games, in order."""

    def __init__(self, job: Job, games: int, progress: bool) -> None:
        self.tables = [bytearray() for _ in job.players]
        self.interrupted = False
        self._job, self._games = job, games
        self._progress = Progress(games, "games", shown=progress)
        self._size = 1  # The games in a stretch, learnt as they are played.

    @property
    def _done(self) -> int:
        return min(map(len, self.tables)) // WIDTH

    def play(self, workers: int) -> Run:
        joblib = require("joblib") if workers != 1 and not are_borrowed() else None
        try:
            with self._progress:
                if joblib:
                    # A start made here sizes the stretches, and finds most faults at once.
                    self._play_here(max(self._games // 20, 1), until_sized=True)
                    self._play_apart(joblib, workers)
                else:
                    self._play_here(self._games)
        except KeyboardInterrupt:
            done = self._done
            if done == 0:
                raise
            self.interrupted = True
            self.tables = [table[: WIDTH * done] for table in self.tables]
            remark(f"Interrupted: keeping the {done:,} of {self._games:,} games that finished.")
        return self

    def _play_here(self, end: int, *, until_sized: bool = False) -> None:
        while self._done < end:
            games = range(self._done, min(self._done + self._size, end))
            started = time.perf_counter()
            self._job.play(games, self.tables)
            fitting = int(len(games) * _STRETCH / max(time.perf_counter() - started, 1e-6))
            self._size = max(min(fitting, 4 * len(games)), 1)
            self._progress.advance(len(games))
            # The very first game is too slow to go by.
            if until_sized and games.start and fitting < 4 * len(games):
                return

    def _play_apart(self, joblib: Any, workers: int) -> None:
        prepare_to_send()
        # Compiled code lets go of the GIL, so threads do. A back end that the user chose wins.
        threads = self._job.compiled and not self._job.calls_strategies
        options: dict[str, Any] = {"n_jobs": workers, "batch_size": 1}
        options["prefer"] = "threads" if threads else None
        if "initializer" not in joblib.parallel.get_active_backend()[0].backend_kwargs:
            is_main = threading.current_thread() is threading.main_thread()
            options.update(initializer=end_with_parent, initargs=(is_main,))
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", r".*tasks .*(cancelled|not used)")
                with closing(self._outcomes(joblib, options)) as outcomes:
                    for outcome in outcomes:
                        self._add(outcome)
        except pickle.PicklingError as error:
            raise AlpineError(
                "This strategy cannot be sent to other processes, since it uses something that"
                " cannot be pickled, such as an AlpineGame or an open file. Let it use only its"
                " position, or run it with workers=1."
            ) from error

    def _outcomes(self, joblib: Any, options: dict[str, Any]) -> Generator[Outcome]:
        if joblib.parallel.get_active_backend()[0].supports_return_generator:
            play = joblib.delayed(self._job.play_apart)
            yield from joblib.Parallel(**options, return_as="generator")(
                map(play, self._stretches())
            )
            return
        # The multiprocessing back end gives only whole lists, and cannot pickle a lambda by itself.
        wrapped = joblib.wrap_non_picklable_objects(self._job.play_apart, keep_wrapper=False)
        try:
            pickle.dumps(wrapped)
        except TypeError as error:
            raise pickle.PicklingError from error
        tasks = map(joblib.delayed(wrapped), self._stretches())
        with joblib.Parallel(**options) as parallel:
            while some := list(
                islice(tasks, _STRETCHES_PER_LIST * joblib.effective_n_jobs(options["n_jobs"]))
            ):
                yield from parallel(some)

    def _stretches(self) -> Iterator[range]:
        starts = range(self._done, self._games, self._size)
        return (range(start, min(start + starts.step, self._games)) for start in starts)

    def _add(self, outcome: Outcome) -> None:
        if isinstance(outcome, StrategyError):
            # Failing again here gives the traceback and the source, which a worker cannot send.
            game = outcome.seed - self._job.deals.first_seed
            self._job.play(range(game, game + 1), [bytearray() for _ in self.tables])
            raise outcome
        for table, rows in zip(self.tables, outcome, strict=True):
            table += rows
        self._progress.advance(len(outcome[0]) // WIDTH)
