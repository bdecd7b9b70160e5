"""Forecasts as the last part of a record. docs/reference/formats.md specifies it."""

import re
from dataclasses import replace

from ..errors import AlpineError
from ..forecasts.forecast import Forecast, settled
from ..model.notation import SQUEEZED_CARD, spaced
from ..model.routes import Move
from ..odds.questions.spelling import read_event
from .predicting import new_forecast
from .remembering import moves_in_common
from .timeline import Timeline

_MOVE = rf"(?:rest|(?:{SQUEEZED_CARD})+)"
_FORECAST = re.compile(
    rf"(?P<probability>[\d.e-]{{1,30}})at(?P<shared>\d{{1,3}})(?:via(?P<via>{_MOVE}(?:/{_MOVE})*))?"
    rf"on(?P<move>{_MOVE})that(?P<event>.+\))"
    r"(?P<played>played)?(?P<undo>after-undo)?(?P<odds>after-odds)?"
)


def write_forecast(forecast: Forecast, history: tuple[Move, ...]) -> str:
    """Its own line of moves is written only from where it leaves the record's `history`."""
    line, move, spelling = forecast._subject
    shared = moves_in_common(line, history)
    parts = [f"forecast {forecast.probability!r} at {shared}"]
    if line[shared:]:
        parts.append("via " + " / ".join(map(str, line[shared:])))
    parts.append(f"on {move} that {spelling}")
    marks = {
        "played": forecast.happened is not None,
        "after-undo": forecast.after_undo,
        "after-odds": forecast.after_odds,
    }
    return " ".join(parts + [word for word, marked in marks.items() if marked])


def with_forecast(timeline: Timeline, text: str) -> Timeline:
    """Add a forecast, from its squeezed text after the word 'forecast'."""
    fields = _FORECAST.fullmatch(text)
    if not fields or not re.fullmatch(r"\d(\.\d+)?(e-\d{1,3})?", fields["probability"]):
        raise AlpineError("It does not read 'forecast 0.4 at 3 on 9S that beat(9S)' or the like.")
    then = timeline._replace(forecasts=()).at(int(fields["shared"]))
    for move in fields["via"].split("/") if fields["via"] else ():
        then = then.played(spaced(move))
    forecast = new_forecast(
        then._replace(forecasts=timeline.forecasts),
        float(fields["probability"]),
        spaced(fields["move"]),
        read_event(fields["event"]),
    )
    forecast = replace(forecast, after_undo=bool(fields["undo"]), after_odds=bool(fields["odds"]))
    undone = bool(fields["via"])
    if fields["played"]:
        forecast = settled(forecast, then.played(forecast.move).position.hand)
        undone = not timeline.follows(forecast)
    if forecast.after_undo or undone:
        timeline = timeline.having_used("undo")
    if forecast.after_odds:
        timeline = timeline.having_used("odds")
    return timeline._replace(forecasts=(*timeline.forecasts, forecast))
