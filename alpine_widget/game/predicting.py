"""Makes a forecast for the turn that a game stands at."""

from ..errors import AlpineError, EventError, refusal
from ..forecasts.forecast import Forecast, Subject, percent_said, subject_of, unsettled
from ..model.routes import MoveLike
from ..odds.expressions import Event, HandFunction, as_event
from ..odds.forms import form_of
from ..odds.outlook import beat_event
from ..odds.spelling import MAX_SPELLING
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
        if subject_of(earlier) == subject:
            raise refusal(
                AlpineError,
                f"You have already said {percent_said(earlier)} for this, and a forecast is locked",
                "Play the move, or predict another event.",
            )
    undo, odds = "undo" in timeline.used, "odds" in timeline.used
    return unsettled(probability, subject, asked, draw, undo=undo, odds=odds)


def _recordable(event: Event) -> str:
    spelling = form_of(event).spelling
    if spelling is None:
        raise EventError(
            "A forecast is kept in the game's record, where a Python function cannot go. Build the"
            " event from longest_run, longest_suit, largest_set, longest_route, count_of, can_beat."
        )
    if len(spelling) > MAX_SPELLING:
        raise EventError(
            f"That event is too long for a record: {len(spelling):,} characters, and the limit is"
            f" {MAX_SPELLING}. Predict a simpler one."
        )
    return spelling
