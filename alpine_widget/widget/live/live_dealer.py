"""`LiveDealer`: the widget that `live()` gives, and its still picture for a saved notebook."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, SupportsIndex, cast

from ...odds.experiments.dealing import Dealing
from ...odds.experiments.distribution import Distribution
from ...odds.experiments.experiment import Experiment
from ...odds.questions.expressions import OutcomeFunction
from ...pictures.cards import Picture
from ...stats.estimate import Estimate
from ...stats.numbers import Probability
from ...support.bundles import bundled
from ...support.wording import numbered, plural
from ..shared.base import SmallWidget, refuse_other_options
from ..shared.capture import capture
from ..shared.kernel import Throttle
from ..shared.projection import Projection, as_one_string
from ..shared.protocol import fits
from ..shared.still_picture import StillPicture
from .dealer import Dealer
from .protocol import LiveIntent, LiveView
from .still import still_of


class LiveDealer(SmallWidget):
    """Makes an experiment again and again, and charts the results. Press its buttons, or call it.

    With the same seed it deals the hands, or other outcomes, of `simulate` and `estimate`.

    size, theme: as for `AlpineGame`.

    >>> from alpine_widget import Draw, count_of
    >>> draw, pair_of_reds = Draw(count=2), count_of(colour="red") == 2
    >>> live = draw.live(pair_of_reds, seed=1)
    >>> live.deal(1_000)
    >>> live.estimate == draw.estimate(pair_of_reds, trials=1_000, seed=1), live.exact
    (True, 325/1326 ≈ 24.51%)
    """

    _esm = bundled("live.js")
    _css = bundled("widget.css")
    _observable = ("dealt", "hand", "estimate", "running")

    dealt = Projection[int](
        lambda live: live._dealing.dealt, help="How many hands have been dealt."
    )
    _live = Projection[LiveView](lambda live: live._view(), help="What is drawn.").tag(
        sync=True, to_json=as_one_string
    )

    def __init__(
        self,
        draw: Experiment[Any],
        question: OutcomeFunction | None,
        given: OutcomeFunction | None,
        seed: SupportsIndex | None,
        level: float,
        title: str | None,
        **traits: Any,
    ) -> None:
        refuse_other_options(traits, "live", "seed, given, level, title")
        self._dealing = Dealing(draw, question, given, seed, level)
        self._dealer = Dealer(self._dealing, "" if title is None else str(title))
        self._lock = RLock()  # With subshells, a click arrives on another thread.
        self._moment = object()
        self._throttle = Throttle(lambda: self.send_state("_live"))
        self._still = StillPicture(lambda: self._moment, self._picture)
        super().__init__(self._still, **traits)

    @property
    def seed(self) -> int:
        """The seed that gives these hands again."""
        return self._dealing.seed

    @property
    def hand(self) -> Any:
        """The last hand or other outcome, or None before the first."""
        last = self._dealing.last
        return self._dealing.fitted._shown(last[0]) if last else None

    @property
    def distribution(self) -> Distribution:
        """The results so far. Its `trials` are the single results."""
        with self._lock:
            return self._dealing.distribution

    @property
    def estimate(self) -> Estimate:
        """For an event, the share of the hands so far in which it held."""
        with self._lock:
            return self._dealing.estimate

    @property
    def exact(self) -> Distribution | Probability:
        """A statistic's distribution, or an event's probability. Reading it reveals nothing."""
        exact = self._dealing.exact
        return exact[True] if all(isinstance(value, bool) for value in exact) else exact

    @property
    def running(self) -> bool:
        """Whether it is dealing by itself."""
        return self._dealer.running

    def deal(self, hands: SupportsIndex = 1) -> None:
        """Deal so many more hands."""
        with self._changing():
            self._dealing.deal(hands)

    def run(self) -> None:
        """Deal ever faster while the widget is on a page, and pause at 10,000 hands."""
        with self._changing():
            self._dealer.running = True

    def stop(self) -> None:
        """End a run."""
        with self._changing():
            self._dealer.running = False

    def reveal(self) -> None:
        """Show the exact answer on the chart."""
        with self._changing():
            self._dealer.reveal()

    def hide(self) -> None:
        """Take the exact answer off the chart."""
        with self._changing():
            self._dealer.shows_exact = False

    def reset(self, seed: SupportsIndex | None = None) -> None:
        """Forget the hands so far, and start again with this seed or a fresh one."""
        with self._changing():
            self._dealing.start(seed)
            self._dealer.running = False

    def __repr__(self) -> str:
        view = self._view()
        results = " ".join(filter(None, [view["figure"], view["detail"] and f"({view['detail']})"]))
        none = f"no {plural(view['noun'], 2)}{' that meet it' if view['dealt'] else ''} yet"
        return f"{view['title']}\n{view['setting']}: {results or none}"

    def _as_picture(self) -> Picture:
        with self._lock:
            return still_of(self._view(), self._dealer.picture())

    def _repr_html_(self) -> str:
        return self._as_picture().html()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            self._dealer.notice = ""
            try:
                yield
            finally:
                self._publish()
                self._tell_observers()

    def _publish(self) -> None:
        self._throttle.request()
        if not self._dealer.running:
            self._moment = object()
            self._still.refresh()

    def _receive(self, content: object, _buffers: object) -> None:
        if not fits(content, LiveIntent):
            return
        with self._lock:
            with capture() as captured, self._changing():
                self._dealer.obey(cast(LiveIntent, content))
            if captured.text:  # From the user's function, or from an observer.
                self._dealer.notice = captured.text
                self._publish()
            self.send({})  # A click that changes nothing is answered too.

    def _view(self) -> LiveView:
        with self._lock:
            return self._dealer.view()

    def _picture(self) -> tuple[str, str, str]:
        caption = f"A still picture after {numbered(self._dealing.dealt, self._dealing.noun)}."
        return self._repr_html_(), caption, "To deal more, run the cells down to this one."
