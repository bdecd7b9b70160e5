"""How a widget shares the kernel with running cells, without threads, which Pyodide lacks."""

import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

BURST = 150  # More than the moves of any one game, so a scripted game shows at once.
PER_SECOND = 30


class Later:
    """Makes `call` once the running cell ends or yields, however often it is asked meanwhile."""

    def __init__(self, call: Callable[[], None], delay: float) -> None:
        self._call, self._delay = call, delay
        self._cancel: Callable[[], None] | None = None

    def request(self) -> bool:
        """False where nothing here could make the call."""
        if self._cancel:
            return True
        loop = running_loop()
        if not loop:
            return False
        timer = loop.call_later(self._delay, self._settle)
        # With Run All, the next cell may block the loop before the timer is due.
        events = cell_events()
        if events:
            events.register("post_run_cell", self._settle)

        def cancel() -> None:
            timer.cancel()
            if events:
                events.unregister("post_run_cell", self._settle)

        self._cancel = cancel
        return True

    def _settle(self, _result: object = None) -> None:
        cancel, self._cancel = self._cancel, None
        if cancel:
            cancel()
        self._call()


def running_loop() -> Any:
    import asyncio  # Slow to import, and wherever a loop runs it is loaded already.

    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def cell_events() -> Any:
    ipython = sys.modules.get("IPython")
    return getattr(ipython and ipython.get_ipython(), "events", None)


class Throttle:
    """Calls `send` at once while its allowance lasts, and otherwise once, as soon as it can.

    A longer burst of updates would hit the Jupyter server's rate limit.
    """

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._allowance = float(BURST)
        self._counted_at = time.monotonic()
        self._owed = False
        self._later = Later(self._settle, 1 / PER_SECOND)

    def request(self) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        self._owed = True  # First, since `_settle` may be running on another thread.
        if self._allowance >= 1 or not self._later.request():
            self._allowance = max(self._allowance - 1, 0)
            self._settle()

    def _settle(self) -> None:
        if self._owed:
            self._owed = False
            self._send()


class _CellWatcher:
    def __init__(self, events: Any) -> None:
        self.is_running = True  # The first table is made in a cell.
        events.register("pre_run_cell", self._started)
        events.register("post_run_cell", self._ended)

    def _started(self, _info: object = None) -> None:
        self.is_running = True

    def _ended(self, _result: object = None) -> None:
        self.is_running = False


_watcher_of = cache(_CellWatcher)


def spare_running_cells(comm: Any, handle: Callable[[Any], None]) -> None:
    """Have the comm pass its messages to `handle`, and fire its events only between cells.

    With subshells, a click can arrive while a cell runs. A comm then fires IPython's
    `post_execute`, which matplotlib takes for the end of the cell, and closes the cell's figure.
    """
    events = cell_events()
    if not events:
        return
    cells = _watcher_of(events)

    def handle_msg(message: Any) -> None:
        if not cells.is_running:
            events.trigger("pre_execute")
        handle(message)
        if not cells.is_running:
            events.trigger("post_execute")

    comm.handle_msg = handle_msg
