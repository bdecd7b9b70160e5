"""A progress bar that appears only once the work has proved slow."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from .extras import IN_BROWSER
from .wording import plural

PATIENCE = 1.0  # Seconds.

Item = TypeVar("Item")


class Progress:
    """A text bar, so that bulk work makes no widgets. Quick work does not even import tqdm."""

    def __init__(self, total: int, unit: str, *, shown: bool = True) -> None:
        self._total, self._unit, self._shown = total, unit, shown
        self._done = 0
        self._started = time.monotonic()
        self._bar: Any = None

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        if self._bar is not None:
            self._bar.update(steps)
        elif self._shown and self._done < self._total and self.elapsed > PATIENCE:
            self._bar = self._open()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def _open(self) -> Any:
        from tqdm import tqdm

        threadless = type("Bar", (tqdm,), {"monitor_interval": 0})  # Pyodide has no threads.
        return threadless(
            total=self._total,
            initial=self._done,
            unit=f" {self._unit}",
            unit_scale=self._total >= 10_000,
            miniters=1,
            leave=False,
            file=_stream(),
        )

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()


def watched(items: Iterable[Item], count: int, noun: str, batch: int = 1) -> Iterator[Item]:
    """The first `count` of them, with a bar if they are slow. It looks after each `batch`."""
    items = islice(items, count)
    with Progress(count, plural(noun, 2)) as progress:
        while some := list(islice(items, batch)):
            yield from some
            progress.advance(len(some))


def remark(text: str) -> None:
    """A word about work in hand."""
    print(text, file=_stream(), flush=True)


@cache
def remark_once(text: str) -> None:
    remark(text)


def _stream() -> Any:
    # A notebook paints stderr red, as if something had failed.
    return sys.stdout if IN_BROWSER or "ipykernel" in sys.modules else sys.stderr
