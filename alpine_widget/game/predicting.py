"""A game's forecasts: made at a turn, and kept as the last part of its record.

docs/reference/formats.md specifies that part.
"""

import re
from dataclasses import replace

from ..errors import AlpineError, EventError, refusal
from ..forecasts.forecast import Forecast, Subject
from ..model.notation import SQUEEZED_CARD, spaced
from ..model.previews import Preview
from ..model.routes import Move, MoveLike, Route
from ..odds.move_odds import beat_event
from ..odds.questions.expressions import Event, HandFunction, as_event
from ..odds.questions.measures import can_beat
from ..odds.questions.spelling import MAX_SPELLING, read_event
from ..stats.numbers import share_of_one
from .timeline import Timeline, moves_in_common

_MOVE = rf"(?:rest|(?:{SQUEEZED_CARD})+)"
_FORECAST = re.compile(
    rf"(?P<probability>[\d.e-]{{1,30}})at(?P<shared>\d{{1,3}})(?:via(?P<via>{_MOVE}(?:/{_MOVE})*))?"
    rf"on(?P<move>{_MOVE})that(?P<event>.+\))"
    r"(?P<played>played)?(?P<undo>after-undo)?(?P<odds>after-odds)?"
)


def new_forecast(
    timeline: Timeline, probability: float, move: MoveLike, event: HandFunction | None
) -> Forecast:
    probability = share_of_one(probability, "A forecast", "0.4 for 40%")
    if callable(move):
        raise AlpineError("Give the move before the event: predict(0.4, '3C 4D 5H', event).")
    position = timeline.position
    preview, draw = position.preview(move), position.odds(move)
    asked = beat_event(preview) if event is None else as_event(event)
    if asked is None:
        raise AlpineError(
            f"After {preview.move.label} there is no route to beat, so say what you predict:"
            " event=longest_route >= 5, for example."
        )
    subject = Subject(timeline.history, preview.move, _recordable(asked))
    for earlier in timeline.forecasts:
        if earlier._subject == subject:
            raise refusal(
                f"You have already said {earlier._said} for this, and a forecast is locked",
                "Play the move, or predict another event.",
                separator=". ",
            )
    marks = timeline.help.marks
    return Forecast(
        probability,
        preview.move,
        asked,
        happened=None,
        after_undo="undo" in marks,
        after_odds="odds" in marks or forecast_on(timeline, preview, asked) is not None,
        _line=subject.line,
        _draw=draw,
        _spelling=subject.spelling,
    )


def forecast_on(timeline: Timeline, preview: Preview, event: Event) -> Forecast | None:
    """The forecast that has shown the answer to this question, with whichever anchor."""
    history = timeline.history
    for forecast in timeline.forecasts:
        if forecast._is_about(history, preview):
            spellings = {event._form.spelling, forecast._subject.spelling}
            moves = [move for move in (preview.move, forecast.move) if isinstance(move, Route)]
            beating = {can_beat(move)._form.spelling for move in moves if not preview.clears}
            if len(spellings) == 1 or spellings <= beating:
                return forecast
    return None


def _recordable(event: Event) -> str:
    spelling = event._form.spelling
    if spelling is None:
        raise EventError(
            "A forecast is kept in the game's record, where a Python function cannot go. Build the"
            " event from the built-in statistics, such as longest_run, count_of and total_value."
        )
    if event._form.last_place:
        raise EventError(
            "A forecast is about your next hand, which has no order, so it cannot use card_is or"
            " draws_until. Use count_of instead."
        )
    if len(spelling) > MAX_SPELLING:
        raise EventError(
            f"That event is too long for a record: {len(spelling):,} characters, and the limit is"
            f" {MAX_SPELLING}. Predict a simpler one."
        )
    return spelling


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
        forecast = forecast._settled(then.played(forecast.move).position.hand)
        undone = not timeline.follows(forecast)
    if forecast.after_undo or undone:
        timeline = timeline.having_used("undo")
    if forecast.after_odds:
        timeline = timeline.having_used("odds")
    return timeline._replace(forecasts=(*timeline.forecasts, forecast))
