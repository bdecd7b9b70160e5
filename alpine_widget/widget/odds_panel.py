"""What the odds panel is told. frontend/odds/panel-data.ts declares the same shape.

Cards go by their place in the grid. All of it follows from the cards seen, and in predict mode a
move's odds are not sent until its forecast is locked.
"""

from typing import NamedTuple

from ..cards import Cards
from ..engine.cardsets import DECK_SIZE
from ..forecasts.forecast import Forecast
from ..forecasts.scores import Forecasts
from ..odds.expressions import Event
from ..odds.measures import longest_route
from ..odds.numbers import Probability, percent
from ..odds.outlook import Outlook, beat_event, outlook
from ..position import Position
from ..routes import REST, Move, MoveLike, Route
from ..timeline import Timeline
from .narration import readings
from .snapshot import Json


class Question(NamedTuple):
    event: Event
    asked: str
    chance_of: str
    length: int = 0  # Of the route that it asks for, where there is none to beat.


def question(position: Position, move: MoveLike) -> Question:
    """What the panel asks about a move that does not end the game."""
    preview, draw = position.preview(move), position.odds(move)
    if (beats := beat_event(preview)) is not None:
        return Question(beats, "Will you be able to beat it next turn?", "to beat it next turn")
    length = max(draw.count // 2, 2) if preview.clears else longest_route(draw.keep) + 1
    route = f"a route of {length} or more"
    asked = f"Will your next hand hold {route}?"
    return Question(longest_route >= length, asked, f"for {route}", length)


def odds_panel(timeline: Timeline, selection: Cards, *, predicting: bool) -> Json:
    position = timeline.position
    hand, seen = position._state.hand, position._seen
    playing = position.status == "playing"
    routes = [r for r in readings(position, selection) if r.beats(position.previous_route)]
    purpose = "forecast it" if predicting else "see its odds"
    no_route = f"Select a route that you can play, to {purpose}."
    no_rest = "There is nothing to rest from."
    over = f"The game is over: you have {position.status}."
    return {
        "grid": [
            "hand" if hand >> card & 1 else "played" if seen >> card & 1 else "unseen"
            for card in range(DECK_SIZE)
        ],
        "routes": [_prospect(timeline, route, predicting) for route in routes]
        or [{"title": "Your route", "note": no_route if playing else over}],
        "rest": _prospect(timeline, REST, predicting)
        if position.can_rest
        else {"title": "Rest", "note": no_rest if playing else "There is no next hand."},
        "outcome": _outcome(timeline),
        "score": Forecasts(timeline.forecasts)._verdict if timeline.forecasts else "",
    }


def _prospect(timeline: Timeline, move: Move, predicting: bool) -> Json:
    position = timeline.position
    preview = position.preview(move)
    heading: Json = {"title": move.label, "move": str(move)}
    if isinstance(move, Route):
        heading["kind"] = move.kind
    if preview.wins or preview.loses:
        return heading | {"note": f"This {'wins' if preview.wins else 'loses'} the game."}
    draw, asked = position.odds(move), question(position, move)
    heading["draw"] = f"draw {draw.count} of {len(draw.unseen)}" if draw.count else "draw none"
    forecast = _forecast_on(timeline, move, asked)
    if predicting and not forecast:
        return heading | {"question": asked.asked}
    said = {"said": forecast._said} if forecast else {}
    return heading | said | {"odds": _odds(outlook(position, move), asked)}


def _odds(odds: Outlook, asked: Question) -> Json:
    lengths = odds.longest_route
    chance = odds.can_beat
    if chance is None:
        shorter = lengths.cdf(asked.length - 1)
        chance = Probability(shorter.total - shorter.favourable, shorter.total)
    return {
        "chance": percent(chance, 1),
        "of": asked.chance_of,
        "hands": f"{chance.favourable:,} of {chance.total:,}",
        "lengths": [
            {"length": n, "share": float(lengths[n]), "percent": percent(lengths[n], 1)}
            for n in range(min(lengths), max(lengths) + 1)
        ],
        "mean": f"{lengths.mean:.2f}",
        "outs": [card._number for card in odds.outs],
        "help": _help(odds),
    }


def _help(odds: Outlook) -> str:
    if not (odds.draw.count and odds.draw.keep):
        return "A fresh hand keeps no card." if odds.draw.count else "Your next hand is known."
    gain = "a higher route" if odds._outs_beat else "a longer route"
    if not odds.outs:
        return f"No single card gives {gain}."
    if len(odds.outs) == 1:
        return f"One card gives {gain}."
    return f"{len(odds.outs)} cards each give {gain}."


def _forecast_on(timeline: Timeline, move: Move, asked: Question) -> Forecast | None:
    wanted = timeline.history, move, asked.event._form.spelling
    return next((each for each in timeline.forecasts if each._question == wanted), None)


def _outcome(timeline: Timeline) -> Json | None:
    """What came of the latest forecast on the move just made."""
    for forecast in reversed(timeline.forecasts):
        if forecast.turn + 1 == timeline.turn and timeline.follows(forecast):
            asked = question(timeline.positions[forecast.turn], forecast.move)
            on_the_table = asked.event._form.spelling == forecast._spelling
            what = asked.chance_of if on_the_table else f"for {forecast.event}"
            return {
                "happened": forecast.happened,
                "headline": "It happened." if forecast.happened else "It did not happen.",
                "detail": f"After {forecast.move.label} you said {forecast._said} {what}; the"
                f" exact chance was {percent(forecast.exact, 1)}.",
            }
    return None
