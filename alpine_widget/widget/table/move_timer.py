"""`MoveTimer`: paces autoplay on the kernel's event loop, so clicks can arrive between moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...errors import StrategyError
from ..shared.kernel import running_loop
from .views.view import View

if TYPE_CHECKING:
    from ...simulation.autoplay import Autoplay


class MoveTimer:
    def __init__(self, view: View) -> None:
        self._view, self._lock = view, view.lock
        self._current: Autoplay | None = None

    @property
    def player(self) -> str | None:
        """The name of the strategy that will make the next move."""
        return self._current.name if self._current and self._current.has_more else None

    def start(self, autoplay: Autoplay, *, wait: bool) -> None:
        loop = None if wait or not autoplay.delay else running_loop()
        with self._lock:
            self.stop()
            self._current = autoplay
            if loop:
                self._view.refresh()
                loop.call_later(autoplay.delay, self._tick, autoplay, loop)
                return
        try:
            autoplay.finish(self._lock)
        finally:
            self.stop()

    def stop(self) -> bool:
        """Whether there was anything to stop."""
        with self._lock:
            current, was_playing = self._current, self.player is not None
            self._current = None
            if current:
                current.stop()
            if was_playing:
                self._view.refresh()
            return was_playing

    def _tick(self, autoplay: Autoplay, loop: Any) -> None:
        with self._lock:
            if autoplay.has_more:
                with self._view.answering():
                    self._step(autoplay)
            if autoplay.has_more:
                loop.call_later(autoplay.delay, self._tick, autoplay, loop)

    def _step(self, autoplay: Autoplay) -> None:
        try:
            autoplay.step()
        except BaseException as error:
            self.stop()
            if not isinstance(error, StrategyError):
                raise
            print(error.summary)  # The table shows the position itself.
