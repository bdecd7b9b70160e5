"""`Display`: a widget as its session sees it. It has options, observers and a browser."""

from contextlib import ExitStack
from typing import cast

import ipywidgets
import traitlets
from traitlets.utils.bunch import Bunch

from .protocol import Options, Reply

OPTIONS = tuple(Options.__annotations__)
TABLE_TRAITS = ("selection", "turn", "status", "_table")
ODDS_TRAIT = "_odds"
_OBSERVABLE = ("selection", "position", "turn", "status")


class Display:
    def __init__(self, widget: ipywidgets.Widget) -> None:
        self._widget = widget
        self._notified: dict[str, object] = {}

    @property
    def options(self) -> Options:
        return cast(Options, {name: getattr(self._widget, name) for name in OPTIONS})

    @property
    def is_open(self) -> bool:
        return self._widget.comm is not None

    def send_table(self) -> None:
        self._widget.send_state(TABLE_TRAITS)

    def send_odds(self) -> None:
        self._widget.send_state(ODDS_TRAIT)

    def send_reply(self, reply: Reply) -> None:
        self._widget.send(reply)

    def start_observing(self) -> None:
        """Observers will hear of changes from the present values on."""
        self._notified = {name: getattr(self._widget, name) for name in _OBSERVABLE}

    def notify_observers(self) -> None:
        with ExitStack() as stack:  # So that one trait's failing observer does not mute the rest.
            for name in reversed(_OBSERVABLE):
                stack.callback(self._notify, name)

    def _notify(self, name: str) -> None:
        old, new = self._notified[name], getattr(self._widget, name)
        if old != new:
            self._notified[name] = new
            change = Bunch(name=name, old=old, new=new, owner=self._widget, type="change")
            # Past the widget's own handler, which would send each trait in a message of its own.
            traitlets.HasTraits.notify_change(self._widget, change)
