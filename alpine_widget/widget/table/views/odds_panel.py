"""What the odds panel is told.

Cards go by their place in the grid. All of it follows from the cards seen, and in predict mode a
move's odds are not sent until its forecast is locked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.cardsets import DECK_SIZE, members
from ....forecasts.forecast import Forecast
from ....forecasts.scores import Forecasts
from ....game.help import MARKS_A_FORECAST
from ....game.predicting import forecast_on
from ....game.timeline import Timeline
from ....model.cards import Cards
from ....model.position import Position
from ....model.routes import REST, Move, MoveLike, Route, read_move
from ....model.rules import round_name
from ....odds.experiments.dealing import Dealing
from ....odds.move_odds import Outlook, beat_event, outlook
from ....odds.questions.expressions import Event
from ....odds.questions.finish import can_finish
from ....odds.questions.measures import longest_route
from ....stats.numbers import Probability, percent
from ....support.wording import counted, numbered
from ...live.dealer import Dealer
from ..protocol import ForecastResult, OddsFigures, OddsPanel, Prospect, TableAid, Whereabouts
from .snapshot import readings, texts


class PanelQuestion(NamedTuple):
    event: Event
    asked: str
    chance_of: str
    length: int = 0  # Of the route that it asks for, where there is none to beat.


def panel_question(position: Position, move: MoveLike) -> PanelQuestion:
    """What the panel asks about a move that does not end the game."""
    preview, draw = position.preview(move), position.odds(move)
    if round_name(position.rules) and draw.count == position.cards_to_draw > 0:
        asked = "Will you be able to play out your hand?"
        return PanelQuestion(can_finish(preview.move), asked, "to play out your hand")
    if (beats := beat_event(preview)) is not None:
        return PanelQuestion(
            beats, "Will you be able to beat it next turn?", "to beat it next turn"
        )
    length = max(draw.count // 2, 2) if preview.clears else longest_route(draw.keep) + 1
    route = f"a route of {length} or more"
    asked = f"Will your next hand hold {route}?"
    return PanelQuestion(longest_route >= length, asked, f"for {route}", length)


def shows_odds(timeline: Timeline, move: Move, predicting: bool) -> bool:
    if not predicting:
        return True
    position = timeline.position
    event = panel_question(position, move).event
    return forecast_on(timeline, position.preview(move), event) is not None


def odds_panel(
    timeline: Timeline,
    selection: Cards,
    revision: int,
    aids: Sequence[TableAid],
    *,
    predicting: bool,
) -> OddsPanel:
    position = timeline.position
    playing = position.status == "playing"
    routes = [r for r in readings(position, selection) if r.beats(position.previous_route)]
    purpose = "forecast it" if predicting else "see its odds"
    no_route = f"Select a route that you can play, to {purpose}."
    no_rest = "There is nothing to rest from."
    over = f"The game is over: you have {position.status}."
    return {
        "revision": revision,
        "selection": texts(selection),
        "grid": _grid(timeline),
        "routes": [_prospect(timeline, route, predicting) for route in routes]
        or [{"title": "Your route", "note": no_route if playing else over}],
        "rest": _prospect(timeline, REST, predicting)
        if position.can_rest
        else {"title": "Rest", "note": no_rest if playing else "There is no next hand."},
        "outcome": _outcome(timeline),
        "score": Forecasts(timeline.forecasts)._summary() if timeline.forecasts else "",
        "marks": _about_marks(timeline, aids),
    }


def _grid(timeline: Timeline) -> list[Whereabouts]:
    position = timeline.position
    grid: list[Whereabouts] = ["played"] * DECK_SIZE
    places: dict[Whereabouts, int] = {
        "out" if timeline.deal.start else "aside": position._out_of_play,
        "hand": position._state.hand,
        "unseen": position._unseen,
    }
    for place, cards in places.items():
        for card in members(cards):
            grid[card] = place
    return grid


def _about_marks(timeline: Timeline, aids: Sequence[TableAid]) -> str:
    if used := timeline.help.marks:
        return f"Any forecast now is marked {_marked(used)}."
    if buttons := [aid for aid in MARKS_A_FORECAST if aid in aids]:
        return f"Forecasts made after {' or '.join(buttons)} get a mark."
    return ""


def _marked(marks: Sequence[str]) -> str:
    return f"“after {' and '.join(marks)}”"


def _said(forecast: Forecast) -> str:
    marks = forecast._marks
    return forecast._said + (f" (marked {_marked(marks)})" if marks else "")


def _prospect(timeline: Timeline, move: Move, predicting: bool) -> Prospect:
    position = timeline.position
    preview = position.preview(move)
    heading: Prospect = {"title": move.label, "move": str(move)}
    if isinstance(move, Route):
        heading["kind"] = move.kind
    if preview.wins or preview.loses:
        return heading | {"note": f"This {'wins' if preview.wins else 'loses'} the game."}
    draw, asked = position.odds(move), panel_question(position, move)
    heading["draw"] = f"draw {draw.count} of {len(draw.unseen)}" if draw.count else "draw none"
    if not shows_odds(timeline, move, predicting):
        return heading | {"question": asked.asked}
    if forecast := forecast_on(timeline, preview, asked.event):
        heading["said"] = _said(forecast)
    return heading | {"odds": _odds(outlook(position, move), asked)}


def _odds(odds: Outlook, asked: PanelQuestion) -> OddsFigures:
    lengths = odds.longest_route
    chance, outs, help = odds.can_beat, odds.outs, _help(odds)
    if asked.event._form.asks_for_a_finish:
        chance, outs = odds.draw.probability(asked.event), Cards()
        help = "It depends on both cards."
        if odds.draw.count == 1:
            outs = odds.draw.outs(asked.event)
            help = f"You would have {numbered(len(outs), 'out')}."
    if chance is None:
        shorter = lengths.cdf(asked.length - 1)
        chance = Probability(shorter.total - shorter.favourable, shorter.total)
    return {
        "chance": percent(chance, 1),
        "of": asked.chance_of,
        "hands": _ways(chance, odds.draw.count),
        "lengths": [
            {"length": n, "share": float(lengths[n]), "percent": percent(lengths[n], 1)}
            for n in range(min(lengths), max(lengths) + 1)
        ],
        "mean": f"{lengths.mean:.2f}",
        "outs": [card._number for card in outs],
        "help": help,
        "canTry": odds.draw.count > 0,
    }


def _ways(chance: Probability, count: int) -> str:
    if not count:
        return "no card is drawn"
    what = "cards you could draw" if count == 1 else f"ways to draw {counted(count, 'card')}"
    return f"{chance.favourable:,} of the {chance.total:,} {what}"


def _help(odds: Outlook) -> str:
    if not (odds.draw.count and odds.draw.keep):
        return "A fresh hand keeps no card." if odds.draw.count else "Your next hand is known."
    gain = "a higher route" if odds.outs_beat else "a longer route"
    if not odds.outs:
        return f"No single card gives {gain}."
    if len(odds.outs) == 1:
        return f"One card gives {gain}."
    return f"{len(odds.outs)} cards each give {gain}."


def _outcome(timeline: Timeline) -> ForecastResult | None:
    """What came of the latest forecast on the move just made."""
    for forecast in reversed(timeline.forecasts):
        if forecast.turn + 1 == timeline.turn and timeline.follows(forecast):
            asked = panel_question(timeline.positions[forecast.turn], forecast.move)
            on_the_table = asked.event._form.spelling == forecast._subject.spelling
            what = asked.chance_of if on_the_table else f"for {forecast.event}"
            return {
                "happened": forecast.happened is True,
                "headline": "It happened." if forecast.happened else "It did not happen.",
                "detail": f"After {forecast.move.label} you said {_said(forecast)} {what};"
                f" the exact chance was {percent(forecast.exact, 1)}.",
            }
    return None


def dealer_for(timeline: Timeline, move: str, *, predicting: bool) -> Dealer | None:
    """None while the panel hides that move's odds, since the trials would give them away."""
    position, read = timeline.position, read_move(move)
    if not shows_odds(timeline, read, predicting):
        return None
    draw, asked = position.odds(read), panel_question(position, read)
    # The seed is fresh, so these hands have nothing to do with the order of the real deck.
    return Dealer(Dealing(draw, asked.event), asked.asked, f"Imagined draws after {read.label}")
