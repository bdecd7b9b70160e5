"""Keeps a click from spoiling a cell that is running at the same time, as it can with subshells.

A comm fires IPython's `post_execute` after each message. matplotlib takes that for the end of the
cell, and closes the figure that the cell is still drawing.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from .later import cell_events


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
    """Have the comm pass its messages to `handle`, and fire its events only between cells."""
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
