"""Coalesce bursts of updates, which would otherwise hit the Jupyter server's rate limit."""

import time
from collections.abc import Callable

from .later import Later

BURST = 150  # More than the moves of any one game, so a scripted game shows at once.
PER_SECOND = 30


class Throttle:
    """Calls `send` at once while its allowance lasts, and otherwise once, as soon as it can."""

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
