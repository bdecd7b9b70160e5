"""An endless loop that prints would bury the page in messages, and with it the stop button."""

import time
from collections.abc import Callable
from itertools import groupby
from typing import Any

AT_ONCE = 300  # Messages of one cell. After those, text is sent in batches.
MOST_LETTERS = 200_000
_PAUSE = 0.25  # Seconds between batches.
_ENOUGH = f"\nThis cell has printed {MOST_LETTERS:,} characters, so no more is shown.\n"

Write = Callable[[str], object]


class FloodGate:
    def __init__(self) -> None:
        self._held: list[tuple[Write, str]] = []
        self._messages = self._letters = 0
        self._sent_at = 0.0
        self._is_in_a_cell = False  # What a click prints has no end of a cell to send it.

    def cell_begins(self, _cell: object = None) -> None:
        self._messages = self._letters = 0
        self._is_in_a_cell = True

    def cell_ends(self, _result: object = None) -> None:
        self._send()
        self._messages, self._is_in_a_cell = 0, False

    def for_text(self, write: Write) -> Write:
        def gated(text: str) -> int:
            if not self._is_in_a_cell:
                write(text)
                return len(text)
            room, self._letters = MOST_LETTERS - self._letters, self._letters + len(text)
            if room >= 0:
                is_last = len(text) > room
                self._held.append((write, text[:room] + _ENOUGH if is_last else text))
                self._messages += 1
                is_due = time.monotonic() > self._sent_at + _PAUSE
                if is_last or is_due or self._messages <= AT_ONCE:
                    self._send()
            return len(text)

        return gated

    def for_pictures(self, publish: Callable[..., None]) -> Callable[..., None]:
        def gated(*given: Any, **options: Any) -> None:
            self._send()
            self._messages += self._is_in_a_cell
            if self._messages > AT_ONCE:
                time.sleep(_PAUSE / 10)
            publish(*given, **options)

        return gated

    def _send(self) -> None:
        held, self._held, self._sent_at = self._held, [], time.monotonic()
        for write, pieces in groupby(held, key=lambda piece: piece[0]):
            write("".join(text for _, text in pieces))
