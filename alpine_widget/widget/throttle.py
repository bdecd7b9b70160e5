"""Coalesce bursts of updates, which would otherwise hit the Jupyter server's rate limit."""

import sys
import time
from collections.abc import Callable
from typing import Any

BURST = 150  # More than the moves of any one game, so a scripted game shows at once.
PER_SECOND = 30


class Throttle:
    """Calls `send` at once while its allowance lasts, and otherwise once, as soon as it can.

    It starts no thread, since Pyodide has none: the late call waits for the running cell to
    end or to yield to the event loop.
    """

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._allowance = float(BURST)
        self._counted_at = time.monotonic()
        self._owed = False
        self._cancel: Callable[[], None] | None = None

    def request(self) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        self._owed = True  # First, since `_settle` may be running on another thread.
        if self._allowance >= 1 or not self._call_later():
            self._allowance = max(self._allowance - 1, 0)
            self._owed = False
            self._send()

    def _call_later(self) -> bool:
        """Arrange for `_settle` to be called. False where nothing here could call it."""
        if self._cancel:
            return True
        loop = running_loop()
        if not loop:
            return False
        timer = loop.call_later(1 / PER_SECOND, self._settle)
        # With Run All, the next cell may block the loop before the timer is due.
        events = _cell_events()
        if events:
            events.register("post_execute", self._settle)

        def cancel() -> None:
            timer.cancel()
            if events:
                events.unregister("post_execute", self._settle)

        self._cancel = cancel
        return True

    def _settle(self) -> None:
        cancel, self._cancel = self._cancel, None
        if cancel:
            cancel()
        if self._owed:
            self._owed = False
            self._send()


def running_loop() -> Any:
    import asyncio  # Slow to import, and wherever a loop runs it is loaded already.

    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _cell_events() -> Any:
    ipython = sys.modules.get("IPython")
    return getattr(ipython and ipython.get_ipython(), "events", None)
