"""`Forecasts`: a table of forecasts, their Brier scores and their calibration."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Any, SupportsIndex, overload

from ..errors import AlpineError
from ..model.routes import Route, typed
from ..odds.questions.forms import text_with
from ..odds.questions.measures import can_beat
from ..pictures import charts
from ..pictures.sheets import Sheet, Tabular
from ..stats.estimate import Estimate, interval_text
from ..stats.numbers import percent
from ..support.checks import whole_number
from ..support.extras import require
from ..support.wording import counted
from .forecast import Forecast

_FIELDS = ("probability", "exact", "happened", "brier", "exact_brier", "after_undo", "after_odds")


class Forecasts(Tabular, tuple[Forecast, ...]):
    """A tuple of `Forecast`, oldest first. Add those of several games with ``+``.

    >>> from alpine_widget import Game
    >>> game = Game(48213)
    >>> _ = game.predict(0.9, "5C AC"), game.play("5C AC")
    >>> round(game.forecasts.brier, 4), game.forecasts.exact_brier
    (0.01, 0.0)
    """

    __slots__ = ()

    @property
    def played(self) -> Forecasts:
        """Those whose move was played. Only they are scored."""
        return Forecasts(forecast for forecast in self if forecast.happened is not None)

    @property
    def brier(self) -> float | None:
        """The mean Brier score: 0 is perfect, and always saying 50% scores 0.25."""
        return _mean(forecast.brier for forecast in self)

    @property
    def exact_brier(self) -> float | None:
        """What the exact odds scored on the same draws."""
        return _mean(forecast.exact_brier for forecast in self.played)

    def to_frame(self) -> Any:
        """A pandas table with a row for each forecast."""
        rows = [
            [f.turn, str(f.move), str(f.event), *(getattr(f, name) for name in _FIELDS)]
            for f in self
        ]
        frame = require("pandas").DataFrame(rows, columns=["turn", "move", "event", *_FIELDS])
        numbers = dict.fromkeys(["exact", "brier", "exact_brier"], float)
        return frame.astype({**numbers, "happened": "boolean"})

    def plot(self, ax: Any = None, *, bins: SupportsIndex = 5) -> Any:
        """The calibration plot: what was said, against the exact chance and what happened."""
        count = whole_number(bins, "bins", 1, 100)
        if not self:
            raise AlpineError("There is no forecast to plot yet: make one with game.predict().")
        title = f"Calibration of {counted(len(self), 'forecast')}"
        ax = charts.chart(
            ax, title, "forecast", "exact chance, or share that happened", size=(5, 5.6)
        )
        ax.plot([0, 1], [0, 1], "--", color=charts.GREY, linewidth=1, label="perfectly calibrated")
        said, exact = [f.probability for f in self], [float(f.exact) for f in self]
        ax.scatter(said, exact, 22, charts.BLUE, alpha=0.6, lw=0, label="a forecast's exact chance")
        if groups := self._bins(count).values():
            places, shares = [mean for mean, _ in groups], [share for _, share in groups]
            charts.estimates(ax, places, shares, "share that happened in each bin, 95% interval")
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
        charts.in_percent(ax.xaxis, ax.yaxis)
        charts.legend(ax, loc="upper left", bbox_to_anchor=(-0.03, -0.13), fontsize=9)
        return ax

    def _bins(self, count: int) -> dict[int, tuple[float, Estimate]]:
        """For each bin that holds a scored forecast: the mean said, and the share that happened."""
        groups = defaultdict(list)
        for forecast in self.played:
            groups[min(int(forecast.probability * count + 1e-9), count - 1)].append(forecast)
        return {
            place: (
                fmean(f.probability for f in group),
                Estimate(sum(f.happened is True for f in group), len(group)),
            )
            for place, group in sorted(groups.items())
        }

    def __add__(self, other: Any) -> Forecasts:
        return Forecasts(super().__add__(other))

    def __radd__(self, other: Any) -> Forecasts:
        return Forecasts((*(other or ()), *self))  # sum() starts from 0.

    @overload
    def __getitem__(self, index: SupportsIndex) -> Forecast: ...
    @overload
    def __getitem__(self, index: slice) -> Forecasts: ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Forecasts(found) if isinstance(found, tuple) else found

    def _are_of_several_deals(self) -> bool:
        """Whether the same moves, or none, left other cards unseen for one than for another."""
        situations = {(each._line, each._draw.unseen) for each in self}
        return len(situations) > len({line for line, _ in situations})

    def _summary(self) -> str:
        if not self.played:
            return "A forecast is scored once its move is played."
        return (
            f"Brier score over {counted(len(self.played), 'forecast')}:"
            f" yours {self.brier:.3f}, the exact odds {self.exact_brier:.3f}. Lower is better."
        )

    def _sheet(self) -> Sheet:
        if not self:
            return Sheet("No forecasts yet: make one with game.predict(0.4, move).", [], [])
        header = ["move", "event", "said", "exact", "happened", "Brier", "exact's Brier", "after"]
        # In one game a row has its move's number. That would not tell several games' rows apart.
        by_move = any(each.turn for each in self) and not self._are_of_several_deals()
        rows = [_row(each.turn + 1 if by_move else n, each) for n, each in enumerate(self, 1)]
        return Sheet("Forecasts", header, rows, [self._summary()], left=2)


def _row(number: int, forecast: Forecast) -> list[str]:
    scores, move = (forecast.brier, forecast.exact_brier), forecast.move
    shorthand = {can_beat(move)._form.spelling: "can beat it"} if isinstance(move, Route) else {}
    return [
        f"{number}. {typed(forecast.move)}",
        text_with(forecast.event._form, shorthand),
        forecast._said,
        percent(forecast.exact, 1),
        {None: "not played", True: "yes", False: "no"}[forecast.happened],
        *("–" if score is None else f"{score:.3f}" for score in scores),
        ", ".join(forecast._marks) or "–",
    ]


def _mean(scores: Iterable[float | None]) -> float | None:
    known = [score for score in scores if score is not None]
    return fmean(known) if known else None


def calibration_sheet(forecasts: Forecasts) -> Sheet:
    rows = [
        [
            f"{20 * place}% to {20 * place + 20}%",
            f"{share.trials:,}",
            percent(said, 1),
            percent(share.value, 1),
            interval_text(share),
        ]
        for place, (said, share) in forecasts._bins(5).items()
    ]
    header = ["said", "forecasts", "mean said", "happened", "95% interval"]
    return Sheet("Calibration", header, rows, [f"Brier score: {forecasts.brier:.3f}."])
