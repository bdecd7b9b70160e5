"""`Dealer`: what the buttons do and what is shown, for the live widget and the table's 'try it'."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any, cast

from typing_extensions import assert_never

from ...errors import TooManyHandsError
from ...odds.counting.pool import Pool, cards_in
from ...odds.experiments.dealing import MAX_DEALT, Dealing
from ...odds.experiments.draw import Draw
from ...odds.experiments.pooled import Pooled
from ...odds.questions.words import in_words
from ...pictures.cards import Picture
from ...stats.chart_layout import histogram, running_share
from ...stats.distribution_views import are_numbers, value_label
from ...stats.estimate import interval_name
from ...stats.numbers import percent
from ...support.wording import capitalised, numbered, plural
from .protocol import Drawing, LastHand, LiveIntent, LiveView

_FIRST_PAUSE = 10_000  # A run pauses here, and then at ten times as many.
_SPEED_UP = 25  # Each step of a run adds this fraction of the hands so far, or one hand.
_MOST_CARDS_AT_ONCE = 20_000

_MOST_CARDS = 52


class Dealer:
    """A run is paced by the browser, which asks for each step. So none outlives its page."""

    def __init__(self, dealing: Dealing, title: str = "", setting: str = "") -> None:
        self.dealing = dealing
        fitted = dealing.fitted
        self._title = title
        self._setting = setting or capitalised(fitted._caption_for(dealing.condition))
        # The page lays out cards itself, and gets a picture of anything else.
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
                    many = f"There are too many {plural(self.dealing.noun, 2)} to count"
                    self.notice = f"{many}, so there is no exact answer."
            case "hide":
                self.shows_exact = False
            case "reset":
                self.running = False
                self.dealing.start(None)
            case unknown:
                assert_never(unknown)

    def reveal(self) -> None:
        self.shows_exact = bool(self.dealing.exact_to_chart)

    def view(self) -> LiveView:
        """The exact answer is in it only once it has been asked for."""
        dealing = self.dealing
        exact, mean = dealing.exact_to_chart if self.shows_exact else ({}, None)
        counts, noun = dealing.counts, dealing.noun
        name = in_words(dealing.question, is_event=dealing.is_event)
        if dealing.is_event:
            title, (figure, detail) = f"The chance that {name}", _share_so_far(dealing)
            chance = exact.get(True, 0.0) if exact else None
            chart = running_share(dealing.running_share, chance, f"{plural(noun, 2)} so far")
            answer = f"exact: {percent(dealing.exact[True])}" if exact else ""
        else:
            title, figure, trials = capitalised(name), _mean_of(counts), counts.total()
            detail = f"in {numbered(trials, noun)}" if counts else ""
            shares = {value: times / trials for value, times in counts.items()}
            key = f"share of the {plural(noun, 2)}" if counts else ""
            chart = histogram(shares, exact, name, key)
            answer = f"exact {_mean_of(exact if mean is None else {mean: 1}) or 'chances'}"
        picture = self.picture()
        return {
            "title": self._title or title,
            "setting": self._setting,
            "noun": noun,
            "verb": dealing.fitted._verb,
            "dealt": dealing.dealt,
            "figure": figure,
            "detail": detail,
            "exact": answer if exact else "",
            "chart": chart,
            "last": self._last_hand(*dealing.last) if dealing.last else None,
            "backs": min(self._pool.keep.bit_count() + self._pool.size, _MOST_CARDS),
            "drawing": picture and _drawing_of(picture),
            "running": self.running,
            "notice": self.notice,
        }

    def picture(self) -> Picture | None:
        """Of the last outcome, or else of what is about to be drawn. Cards need none."""
        dealing, fitted = self.dealing, self.dealing.fitted
        if isinstance(fitted, Draw):
            return None
        if dealing.last:
            outcome, answer = dealing.last
            return fitted._picture_of(outcome, None if answer is None else dealing.question)
        return cast(Any, fitted)._as_picture() if isinstance(fitted, Pooled) else None

    def _last_hand(self, hand: Any, answer: Any) -> LastHand:
        dealing, kept = self.dealing, self._pool.keep
        cards = cards_in(hand) if isinstance(dealing.fitted, Draw) else []
        places = list(range(len(cards)))
        if not self._pool.has_order:
            places.sort(key=lambda place: (not kept >> cards[place] & 1, cards[place]))
        marked = set() if answer is None or not cards else dealing.question.marked_places(hand)
        if answer is None:
            verdict = "does not meet the condition, so it is not counted"
        elif dealing.is_event:
            verdict = "yes" if answer else "no"
        else:
            verdict = value_label(answer)
        shown = places[:_MOST_CARDS]
        cut_short = f" (its first {_MOST_CARDS} cards)" if len(shown) < len(places) else ""
        return {
            "label": f"{capitalised(dealing.noun)} {dealing.dealt:,}{cut_short}",
            "verdict": verdict,
            "happened": bool(answer) if dealing.is_event and answer is not None else None,
            "cards": [cards[place] for place in shown],
            "kept": kept.bit_count(),
            "marked": [at for at, place in enumerate(shown) if place in marked],
        }

    def _step(self) -> None:
        dealt = self.dealing.dealt
        pause = max(_FIRST_PAUSE, 10 ** len(str(dealt)))
        last = self.dealing.last
        size = self._pool.size or (len(getattr(last[0], "stages", ())) if last else 0)
        most = max(_MOST_CARDS_AT_ONCE // max(size, 10), 1)
        self.running = False  # And so it stays if the deal fails.
        self._deal(min(dealt // _SPEED_UP + 1, most, pause - dealt))
        self.running = dealt < self.dealing.dealt < pause

    def _deal(self, hands: int) -> None:
        if room := MAX_DEALT - self.dealing.dealt:
            self.dealing.deal(min(hands, room))
        else:
            self.notice = self.dealing.limit_reached


def _drawing_of(picture: Picture) -> Drawing:
    _, width, height, description = picture
    return {
        "address": picture.address(),
        "description": description,
        "width": width,
        "height": height,
    }


def _share_so_far(dealing: Dealing) -> tuple[str, str]:
    if not dealing.answers:
        return "", ""
    share = dealing.estimate
    return percent(share.value, 1), (
        f"{share.successes:,} of {numbered(share.trials, dealing.noun)};"
        f" {interval_name(share.level)} {percent(share.low, 1)} to {percent(share.high, 1)}"
    )


def _mean_of(weights: Mapping[Any, Any]) -> str:
    if not weights or not are_numbers(weights) or inf in weights:
        return ""
    total = sum(map(float, weights.values()))
    mean = sum(float(value) * float(weight) for value, weight in weights.items()) / total
    return f"mean {mean:.2f}" if mean == 0 or abs(mean) >= 0.1 else f"mean {mean:.3g}"
