"""What the table says: about the selection if there is one, and otherwise about the game."""

import re
from typing import Literal, NamedTuple

from ..cards import BY_NUMBER, Cards
from ..explanations import counted, listed, why_not_higher
from ..position import Position
from ..routes import REST, Kind, Route, kinds_that_fit, why_no_route
from ..timeline import Timeline

Tone = Literal["plain", "advice", "ready", "blocked", "refused", "danger", "won", "lost"]

_NAMES = {card.symbol: card.name for card in BY_NUMBER}


class Remark(NamedTuple):
    tone: Tone
    headline: str
    detail: str
    kind: Kind | None = None  # Which way of playing the selection it is about.
    basis: str | None = None  # Of its figures: exact, simulated, or sees the deck.


def readings(position: Position, selection: Cards) -> list[Route]:
    """The routes that the selection makes: legal ones first, then the one that ends as it does."""
    routes = [Route(selection, kind) for kind in kinds_that_fit(selection)]
    previous = position.previous_route
    return sorted(routes, key=lambda r: (not r.beats(previous), r.anchor is not selection[-1]))


def about_refusal(reason: str) -> Remark:
    headline, *detail = re.split(r"[:.] ", reason, maxsplit=1)
    return Remark("refused", headline.rstrip("."), _capitalised("".join(detail)))


def about_no_route(selection: Cards, extensions: Cards) -> Remark:
    headline = "Not a route yet" if extensions else "Not a route"
    return Remark("blocked", headline, why_no_route(selection))


def about_route(position: Position, route: Route) -> Remark:
    name = f"{route.kind.title()}, anchor {route.anchor.symbol}"
    previous = position.previous_route
    if previous and not route.beats(previous):
        detail = why_not_higher(route, previous).removeprefix(f"{route.label} ")
        return Remark("blocked", f"{name}: not high enough", f"It {detail}", route.kind)
    preview = position.preview(route)
    beats = f"Beats {previous.label}. " if previous else ""
    detail = f"{beats}{_capitalised(preview.reason)}. {preview.sequel}".strip()
    if preview.loses:
        effect = "a milestone" if preview.milestone else preview.effect
        return Remark("danger", f"{name}: {effect}, and you lose", detail, route.kind)
    return Remark("ready", f"{name}: {preview.effect}", detail, route.kind)


def about_game(timeline: Timeline) -> Remark:
    position = timeline.position
    previous = position.previous_route
    last = repr(timeline.last_result).rstrip(".") + "." if timeline.last_result else ""
    if position.status != "playing":
        return Remark(position.status, f"You have {position.status}", last.rpartition(" You")[0])
    if not last:
        goal = position.rules.goal
        times = "once" if goal == 1 else counted(goal, "time")
        return Remark(
            "plain",
            "Select cards, then click a play box",
            f"Empty your hand {times} to win. Each route must beat the last: start with few cards.",
        )
    if not previous:
        return Remark("plain", "Play any route", last)
    if position.legal_routes:
        rest = ": resting loses the game" if position.preview(REST).loses else ", or rest"
        return Remark("plain", f"Beat {previous.label}{rest}", last)
    if position.preview(REST).loses:
        return Remark("danger", "No higher route is left, and resting loses the game", last)
    return Remark("blocked", "No higher route is left: click the fatigue pile to rest", last)


def announcement(timeline: Timeline, remarks: list[Remark], *, after_move: bool) -> str:
    """The same for a screen reader, with cards by name and the new ones listed."""
    sentences = [f"{r.headline}{f' ({r.basis})' * bool(r.basis)}. {r.detail}" for r in remarks]
    result = timeline.last_result
    if after_move and result:
        drawn = f"New in hand: {listed([c.name for c in result.drawn])}." if result.drawn else ""
        sentences = [remarks[0].detail, drawn, f"{remarks[0].headline}."]
    text = " ".join(filter(None, sentences))
    return re.sub(r"(?:10|[2-9AJQK])[♣♦♥♠]", lambda card: _NAMES[card[0]], text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
