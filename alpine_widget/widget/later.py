"""Calls that wait for the running cell to end or to yield. Pyodide has no threads to make them."""

import sys
from collections.abc import Callable
from typing import Any


class Later:
    """However often it is asked for meanwhile, `call` is made once."""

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
