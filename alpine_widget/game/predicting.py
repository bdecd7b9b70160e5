"""Makes a forecast for the turn that a game stands at."""

from ..errors import AlpineError, EventError, refusal
from ..forecasts.forecast import Forecast, Subject, is_about, percent_said, unsettled
from ..model.previews import Preview
from ..model.routes import MoveLike, Route
from ..odds.move_odds import beat_event
from ..odds.questions.expressions import Event, HandFunction, as_event
from ..odds.questions.measures import can_beat
from ..odds.questions.spelling import MAX_SPELLING
from ..stats.numbers import share_of_one
from .timeline import Timeline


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
                AlpineError,
                f"You have already said {percent_said(earlier)} for this, and a forecast is locked",
                "Play the move, or predict another event.",
            )
    undo = "undo" in timeline.used
    odds = "odds" in timeline.used or forecast_on(timeline, preview, asked) is not None
    return unsettled(probability, subject, asked, draw, undo=undo, odds=odds)


def forecast_on(timeline: Timeline, preview: Preview, event: Event) -> Forecast | None:
    """The forecast that has shown the answer to this question, with whichever anchor."""
    history = timeline.history
    for forecast in timeline.forecasts:
        if is_about(forecast, history, preview):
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
