"""`Dealer`: an experiment with its buttons, for the live widget and for the table's 'try it'."""

from __future__ import annotations

from typing_extensions import assert_never

from ...errors import TooManyHandsError
from ...odds.experiments.dealing import MAX_DEALT, Dealing
from .protocol import LiveIntent, LiveView
from .view import live_view

_FIRST_PAUSE = 10_000  # A run pauses here, and then at ten times as many.
_SPEED_UP = 25  # Each step of a run adds this fraction of the hands so far, or one hand.
_MOST_CARDS_AT_ONCE = 20_000


class Dealer:
    """A run is paced by the browser, which asks for each step. So none outlives its page."""

    def __init__(self, experiment: Dealing, title: str = "", setting: str = "") -> None:
        self.experiment = experiment
        self._title, self._setting = title, setting
        self.running = self.shows_exact = False
        self.notice = ""

    def obey(self, intent: LiveIntent) -> None:
        self.notice = ""
        match intent["command"]:
            case "deal":
                self.running = False
                self._deal(intent["hands"])
            case "step":
                # With two views of one dealer, the second to ask finds the step made.
                if self.running and intent["hands"] == self.experiment.dealt:
                    self._step()
            case "run" | "stop" as command:
                self.running = command == "run"
            case "reveal":
                try:
                    self.reveal()
                except TooManyHandsError:
                    self.notice = "There are too many hands to count, so there is no exact answer."
            case "hide":
                self.shows_exact = False
            case "reset":
                self.running = False
                self.experiment.start(None)
            case unknown:
                assert_never(unknown)

    def reveal(self) -> None:
        self.shows_exact = bool(self.experiment.exact)

    def view(self) -> LiveView:
        view = live_view(self.experiment, shows_exact=self.shows_exact)
        view["title"] = self._title or view["title"]
        view["setting"] = self._setting or view["setting"]
        view["running"], view["notice"] = self.running, self.notice
        return view

    def _step(self) -> None:
        dealt = self.experiment.dealt
        pause = max(_FIRST_PAUSE, 10 ** len(str(dealt)))
        most = _MOST_CARDS_AT_ONCE // max(self.experiment.pool.size, 10)
        self.running = False  # And so it stays if the deal fails.
        self._deal(min(dealt // _SPEED_UP + 1, most, pause - dealt))
        self.running = dealt < self.experiment.dealt < pause

    def _deal(self, hands: int) -> None:
        if room := MAX_DEALT - self.experiment.dealt:
            self.experiment.deal(min(hands, room))
        else:
            self.notice = f"{MAX_DEALT:,} hands is the limit. Start again to deal more."
