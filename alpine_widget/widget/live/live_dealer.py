"""`LiveDealer`: the widget that `live()` gives, and its still picture for a saved notebook."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, SupportsIndex, cast

from ...model.cards import BY_NUMBER, Cards
from ...odds.experiments.dealing import Dealing
from ...odds.experiments.experiment import Experiment, OutcomeFunction
from ...pictures.cards import GOLD, INK, face, image, lettered, placed
from ...stats.distribution import Distribution
from ...stats.estimate import Estimate
from ...stats.numbers import Probability
from ...support.bundles import bundled
from ...support.wording import numbered, shortened
from ..shared.base import SmallWidget, refuse_other_options
from ..shared.capture import capture
from ..shared.kernel import Throttle
from ..shared.projection import Projection, as_one_string
from ..shared.protocol import LiveChart, fits
from ..shared.still_picture import StillPicture
from .dealer import Dealer
from .protocol import LastHand, LiveIntent, LiveView

_WIDTH, _HEIGHT, _GROUND = 640, 410, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 66, 604, 76, 246  # Of the chart.
_BLUE, _MUTED, _EXACT = "#14609f", "#435a70", "#b34f00"
_CARD = 50


class LiveDealer(SmallWidget):
    """Deals a draw again and again, and charts the results. Press its buttons, or call it.

    With the same seed it deals the hands of `draw.simulate` and `draw.estimate`.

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
        question: OutcomeFunction,
        given: OutcomeFunction | None,
        seed: SupportsIndex | None,
        level: float,
        **traits: Any,
    ) -> None:
        refuse_other_options(traits, "live", "seed, given, level")
        self._dealing = Dealing(draw, question, given, seed, level)
        self._dealer = Dealer(self._dealing)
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
    def hand(self) -> Cards | None:
        """The last hand that was dealt."""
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
        return f"{view['title']}\n{view['setting']}: {results or 'no hands yet'}"

    def _repr_html_(self) -> str:
        return _picture_of(self._view())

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
        caption = f"A still picture after {numbered(self._dealing.dealt, 'hand')}."
        return self._repr_html_(), caption, "To deal more, run the cells down to this one."


def _picture_of(view: LiveView) -> str:
    summary = " ".join(filter(None, [view["figure"], view["detail"]]))
    drawing = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="12" fill="#d5e8f6"/>',
        f'<path d="M0 {_GROUND}H{_WIDTH}V{_HEIGHT - 12}q0 12-12 12H12q-12 0-12-12Z"'
        ' fill="#24486b"/>',
        f'<rect x="14" y="58" width="{_WIDTH - 28}" height="232" rx="9" fill="#fbfdff"/>',
        lettered(shortened(view["title"], 56), 16, 26, "start", 16, INK, 650),
        lettered(shortened(view["setting"], 48), 16, 46, "start", 12, _MUTED, 400),
        lettered(view["figure"], _WIDTH - 16, 28, "end", 20, _BLUE, 650),
        lettered(view["detail"], _WIDTH - 16, 46, "end", 12, _MUTED, 400),
        lettered(view["exact"], _RIGHT, 282, "end", 12, _EXACT, 650),
        *_chart(view["chart"]),
        *(_hand(view["last"]) if view["last"] else []),
    ]
    return image("".join(drawing), _WIDTH, _HEIGHT, f"{view['title']} {summary}".strip())


def _x(share: float) -> float:
    return _LEFT + share * (_RIGHT - _LEFT)


def _y(share: float) -> float:
    return _BOTTOM - min(share, 1) * (_BOTTOM - _TOP)


def _chart(chart: LiveChart) -> list[str]:
    parts = [lettered(shortened(chart["axis"], 40), _x(0.5), 282, "middle", 12, _MUTED, 400)]
    for tick in chart["up"]:
        y = _y(tick["at"])
        parts.append(f'<path d="M{_LEFT} {y:.1f}H{_RIGHT}" stroke="#7f9cb766"/>')
        parts.append(lettered(tick["label"], _LEFT - 6, y + 4, "end", 11, _MUTED, 400))
    parts += [
        lettered(t["label"], _x(t["at"]), 262, "middle", 11, INK, 400) for t in chart["across"]
    ]
    exact = f'fill="none" stroke="{_EXACT}" stroke-width="2"'
    for place, bar in enumerate(chart["bars"]):
        left, right = (_x((place + edge) / len(chart["bars"])) for edge in (0.12, 0.88))
        outline = f"M{left:.1f} {_BOTTOM}V{_y(bar['height']):.1f}H{right:.1f}V{_BOTTOM}"
        parts.append(f'<path d="{outline}" fill="{_BLUE}" opacity=".8"/>')
        if bar["exact"] is not None:
            parts.append(f'<path d="M{left:.1f} {_y(bar["exact"]):.1f}H{right:.1f}" {exact}/>')
    if line := chart["line"]:
        share, low, high = ([f"{_x(p[0]):.1f},{_y(p[i]):.1f}" for p in line] for i in (1, 2, 3))
        parts.append(
            f'<polygon points="{" ".join(low + high[::-1])}" fill="{_BLUE}" opacity=".2"/>'
        )
        pen = f'fill="none" stroke="{_BLUE}" stroke-width="2"'
        parts.append(f'<polyline points="{" ".join(share)}" {pen}/>')
    if chart["exact"] is not None:
        parts.append(f'<path d="M{_LEFT} {_y(chart["exact"]):.1f}H{_RIGHT}" {exact}/>')
    return parts


def _hand(last: LastHand) -> list[str]:
    step = min(_CARD + 4, (_WIDTH - 32 - _CARD) / max(len(last["cards"]) - 1, 1))
    left = (_WIDTH - _CARD - step * (len(last["cards"]) - 1)) / 2
    caption = shortened(f"{last['label']}: {last['verdict']}", 80)
    parts = [lettered(caption, _WIDTH / 2, _GROUND + 19, "middle", 13, "#eaf3fb", 400)]
    ring = f'<rect width="100" height="140" rx="9" fill="none" stroke="{GOLD}" stroke-width="7"/>'
    for place, card in enumerate(last["cards"]):
        counts = place in last["marked"]
        drawing = face(str(BY_NUMBER[card])) + (ring if counts else "")
        parts.append(
            placed(drawing, left + place * step, _GROUND + (27 if counts else 33), _CARD / 100)
        )
    return parts
