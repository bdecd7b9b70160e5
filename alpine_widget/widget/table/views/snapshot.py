"""The game as the table draws it. No hidden card is in it."""

from collections.abc import Iterable
from functools import cache

from ....engine.routes import cards_of
from ....game.puzzles import puzzles
from ....game.records import names_hidden_cards, write_calls, write_python, write_record
from ....game.timeline import Timeline
from ....model.cards import Card, Cards, bits_of
from ....model.position import Position
from ....model.previews import MoveResult
from ....model.routes import KIND_CODES, REST, Kind, Move, Route, kinds_that_fit
from ....model.rules import HOUSE_RULES, LEVELS, ROUNDS, ChoiceRule, NumberRule, Rules
from ..protocol import (
    Box,
    CardsOnShow,
    GameView,
    Level,
    ListedMove,
    Plan,
    PuzzleNumbers,
    Remark,
    RestButton,
    RuleField,
)
from . import narration
from .my_games import listed_lines
from .round_words import face_down, round_view

_LEVEL_CHOICES: list[Level] = [
    {"label": name if name in ROUNDS else f"{number}. {name}", "rules": rules}
    for number, (name, rules) in enumerate(LEVELS.items(), 1)
]
_START_AGAIN = """\
# Python is not answering, and only it knows this game's hidden cards.
# If the game was saved, this brings it back: game = AlpineGame.resume()
# Otherwise, make the game again as you did before, and then run its moves:"""


def game_view(
    timeline: Timeline, selection: Cards, message: Remark | None, waiting: Move | None
) -> GameView:
    """A `message`, such as a refusal or a hint, takes the place of the usual remarks."""
    position, deal, last = timeline.position, timeline.deal, timeline.last_result
    before = timeline.positions[max(timeline.turn - 1, 0)]
    routes = readings(position, selection)
    legal = [route for route in routes if route.beats(position.previous_route)]
    extensions = position.extensions(selection)
    if message:
        remarks = [message]
    elif routes:
        remarks = [narration.about_route(position, route) for route in routes]
    elif selection:
        remarks = [narration.about_no_route(selection, extensions)]
    else:
        remarks = [narration.about_game(timeline)]
    hidden = position._unseen
    private = names_hidden_cards(timeline)  # Such a record is sent only when asked for.
    climb = _climb(timeline)
    return {
        "deal": deal.name,
        "previousDeal": timeline.shelved[-1].deal.name if timeline.shelved else None,
        "rules": deal.rules,
        "rulesName": deal.rules_name,
        "ruleFields": _rule_fields(timeline.usual_rules),
        "levels": _LEVEL_CHOICES,
        "puzzle": _puzzle(deal.puzzle),
        "round": round_view(timeline, waiting),
        "onShow": _on_show(position),
        "faceDown": face_down(timeline),
        "status": position.status,
        "isLost": timeline.result == "lost",
        "cardsToSpare": position.cards_to_spare,
        "turn": timeline.turn,
        "deckSize": position.deck_size,
        "fatigueSize": position.fatigue_size,
        "milestones": [texts(route) for route in position.milestones],
        "nextMilestone": position._next_milestone,
        "hand": texts(position.hand),
        "drawn": texts(last.drawn) if last else [],
        "fromFatigue": bool(last and (last.move is REST or not before.deck_size)),
        "selection": texts(selection),
        "extensions": texts(extensions),
        "anchor": str(routes[0].anchor) if routes else None,
        "plans": [_plan(position, route) for route in legal],
        "boxes": [_box(position, kind, climb) for kind in KIND_CODES],
        "rest": _rest(position),
        "remarks": remarks,
        "announcement": narration.announcement(
            timeline, remarks, after_move=not (message or selection)
        ),
        "moves": [_move(result, hidden) for result in timeline.results],
        "otherLines": listed_lines(timeline),
        "exports": None
        if private
        else {"record": write_record(timeline), "python": write_python(timeline)},
        "withoutExports": "\n".join([_START_AGAIN, *write_calls(timeline)]) if private else "",
    }


def texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


@cache
def _rule_fields(rules: Rules) -> list[RuleField]:
    found: list[RuleField] = []
    for name, rule in HOUSE_RULES.items():
        found.append({"name": name, "label": rule.label, "value": getattr(rules, name)})
        if isinstance(rule, ChoiceRule):
            found[-1]["choices"] = dict(rule.choices)
        elif isinstance(rule, NumberRule):
            found[-1]["label"] += f" ({rule.low} to {rule.high})"
    return found


def _puzzle(number: int | None) -> PuzzleNumbers | None:
    if number is None:
        return None
    return {"current": number, "next": number + 1 if number < len(puzzles()) else None}


def _on_show(position: Position) -> CardsOnShow | None:
    label, cards = position._on_show
    return {"label": label, "places": [card._number for card in cards]} if cards else None


def _climb(timeline: Timeline) -> list[Route]:
    """The routes played since there was last no route to beat."""
    routes: list[Route] = []
    for position in reversed(timeline.positions[: timeline.turn + 1]):
        if not position.previous_route:
            break
        if position.previous_route not in routes:  # A rest that loses leaves it standing.
            routes.insert(0, position.previous_route)
    return routes


def _box(position: Position, kind: Kind, climb: list[Route]) -> Box:
    return {
        "kind": kind,
        "routes": [texts(route) for route in climb if route.kind == kind],
        "toBeat": bool(climb) and climb[-1].kind == kind,
        "milestone": texts(position.best_milestone(kind) or ()),
    }


def _plan(position: Position, route: Route) -> Plan:
    preview = position.preview(route)
    note = f"draw {preview.draws}"
    if preview.clears:
        note = "milestone" if preview.milestone else "fresh hand"
    return {
        "kind": route.kind,
        "anchor": str(route.anchor),
        "counted": texts(preview.counted),
        "note": "loses" if preview.loses else "wins" if preview.wins else note,
        "loses": preview.loses,
    }


def _rest(position: Position) -> RestButton | None:
    if not position.can_rest:
        return None
    preview = position.preview(REST)
    return {"effect": preview.effect, "loses": preview.loses, "forced": not position.legal_routes}


def _move(result: MoveResult, hidden: int) -> ListedMove:
    """An undone move may hold cards that have gone back into the deck: those show as '?'."""
    move = result.move
    text = move.label
    if isinstance(move, Route) and cards_of(move._code) & hidden:
        cards = ("?" if bits_of([card]) & hidden else card.symbol for card in move)
        text = f"{move.kind.title()} {' '.join(cards)}"
    drawn = len(result.drawn)
    gain, outcome = f"+{drawn}" if drawn else "", f"drew {drawn}"
    if result.milestone:
        outcome = f"milestone {result.milestone}"
    elif result.clears:
        outcome = f"no milestone, {outcome}"
    if result.loses:
        gain, outcome = "lost", f"{outcome}, and lost" if drawn or result.clears else "lost"
    return {"text": text, "gain": gain, "outcome": outcome, "milestone": result.milestone}


def readings(position: Position, selection: Cards) -> list[Route]:
    """The routes that the selection makes: legal ones first, then the one that ends as it does.

    The table's words, its keys, its boxes and `play()` all ask here.
    """
    routes = [Route(selection, kind) for kind in kinds_that_fit(selection)]
    previous = position.previous_route
    return sorted(routes, key=lambda r: (not r.beats(previous), r.anchor is not selection[-1]))


def announced_route(position: Position, selection: Cards, box: str = "") -> Route:
    """The reading of that box's kind if there is one, and otherwise the first."""
    routes = readings(position, selection) or [Route(selection)]  # That says why it is no route.
    return next((route for route in routes if route.kind == box), routes[0])
