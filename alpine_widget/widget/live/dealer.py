"""`Dealer`: what the buttons do and what is shown, for the live widget and the table's 'try it'."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any

from typing_extensions import assert_never

from ...errors import TooManyHandsError
from ...odds.counting.pool import Pool, cards_in
from ...odds.experiments.dealing import MAX_DEALT, Dealing
from ...odds.experiments.draw import Draw
from ...stats.distribution_views import are_numbers, value_label
from ...stats.estimate import interval_name
from ...stats.numbers import percent
from ...support.wording import capitalised, numbered
from .charts import histogram, running_share
from .protocol import LastHand, LiveIntent, LiveView

_FIRST_PAUSE = 10_000  # A run pauses here, and then at ten times as many.
_SPEED_UP = 25  # Each step of a run adds this fraction of the hands so far, or one hand.
_MOST_CARDS_AT_ONCE = 20_000

_MOST_CARDS = 52


class Dealer:
    """A run is paced by the browser, which asks for each step. So none outlives its page."""

    def __init__(self, dealing: Dealing, title: str = "", setting: str = "") -> None:
        self.dealing = dealing
        self._title, self._setting = title, setting or capitalised(dealing.setting)
        # The page can lay out only cards, so any other experiment has none to show.
        fitted = dealing.fitted
        self._pool = fitted._pool if isinstance(fitted, Draw) else Pool(0, 0, 0)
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
                if self.running and intent["hands"] == self.dealing.dealt:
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
                self.dealing.start(None)
            case unknown:
                assert_never(unknown)

    def reveal(self) -> None:
        self.shows_exact = bool(self.dealing.exact)

    def view(self) -> LiveView:
        """The exact answer is in it only once it has been asked for."""
        dealing = self.dealing
        exact = dealing.exact if self.shows_exact else None
        name, counts = str(dealing.question), dealing.counts
        if dealing.is_event:
            title, (figure, detail) = f"How often is {name} true?", _share_so_far(dealing)
            chart = running_share(dealing.running_share, float(exact[True]) if exact else None)
            answer = f"exact: {percent(exact[True])}" if exact else ""
        else:
            title, figure = name, _mean_of(counts)
            detail = f"in {numbered(counts.total(), 'hand')}" if counts else ""
            chart = histogram(counts, exact, name)
            answer = f"exact {_mean_of(exact) or 'chances'}" if exact else ""
        return {
            "title": self._title or title,
            "setting": self._setting,
            "dealt": dealing.dealt,
            "figure": figure,
            "detail": detail,
            "exact": answer,
            "chart": chart,
            "last": self._last_hand(*dealing.last) if dealing.last else None,
            "backs": min(self._pool.keep.bit_count() + self._pool.size, _MOST_CARDS),
            "running": self.running,
            "notice": self.notice,
        }

    def _last_hand(self, hand: Any, answer: Any) -> LastHand:
        dealing, kept = self.dealing, self._pool.keep
        cards = cards_in(hand) if isinstance(dealing.fitted, Draw) else []
        places = list(range(len(cards)))
        if not self._pool.has_order:
            places.sort(key=lambda place: (not kept >> cards[place] & 1, cards[place]))
        marked = set() if answer is None else dealing.question._form.marked_places(hand)
        if answer is None:
            verdict = "does not meet the condition, so it is not counted"
        elif dealing.is_event:
            verdict = "yes" if answer else "no"
        else:
            verdict = value_label(answer)
        shown = places[:_MOST_CARDS]
        cut_short = f" (its first {_MOST_CARDS} cards)" if len(shown) < len(places) else ""
        return {
            "label": f"Hand {dealing.dealt:,}{cut_short}",
            "verdict": verdict,
            "happened": bool(answer) if dealing.is_event and answer is not None else None,
            "cards": [cards[place] for place in shown],
            "kept": kept.bit_count(),
            "marked": [at for at, place in enumerate(shown) if place in marked],
        }

    def _step(self) -> None:
        dealt = self.dealing.dealt
        pause = max(_FIRST_PAUSE, 10 ** len(str(dealt)))
        most = _MOST_CARDS_AT_ONCE // max(self._pool.size, 10)
        self.running = False  # And so it stays if the deal fails.
        self._deal(min(dealt // _SPEED_UP + 1, most, pause - dealt))
        self.running = dealt < self.dealing.dealt < pause

    def _deal(self, hands: int) -> None:
        if room := MAX_DEALT - self.dealing.dealt:
            self.dealing.deal(min(hands, room))
        else:
            self.notice = f"{MAX_DEALT:,} hands is the limit. Start again to deal more."


def _share_so_far(dealing: Dealing) -> tuple[str, str]:
    if not dealing.answers:
        return "", ""
    share = dealing.estimate
    return percent(share.value, 1), (
        f"{share.successes:,} of {numbered(share.trials, 'hand')}; {interval_name(share.level)}"
        f" {percent(share.low, 1)} to {percent(share.high, 1)}"
    )


def _mean_of(weights: Mapping[Any, Any]) -> str:
    if not weights or not are_numbers(weights) or inf in weights:
        return ""
    total = sum(map(float, weights.values()))
    mean = sum(float(value) * float(weight) for value, weight in weights.items()) / total
    return f"mean {mean:.2f}" if mean == 0 or abs(mean) >= 0.1 else f"mean {mean:.3g}"
