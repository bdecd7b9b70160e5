"""What the table says: about the selection if there is one, and otherwise about the game."""

import re

from ....errors import parts_of
from ....game.timeline import Timeline
from ....model.cards import BY_NUMBER, Cards
from ....model.position import Position
from ....model.routes import REST, Kind, Route, why_no_route, why_not_higher
from ....support.wording import capitalised, counted, listed
from ..protocol import Basis, Remark, Tone

_NAMES = {card.symbol: card.name for card in BY_NUMBER}


def new_remark(
    tone: Tone, headline: str, detail: str, kind: Kind | None = None, basis: Basis | None = None
) -> Remark:
    return {"tone": tone, "headline": headline, "detail": detail, "kind": kind, "basis": basis}


def about_refusal(error: Exception) -> Remark:
    headline, detail = parts_of(error)
    return new_remark("refused", headline.rstrip("."), capitalised(detail))


def about_no_route(selection: Cards, extensions: Cards) -> Remark:
    headline = "Not a route yet" if extensions else "Not a route"
    return new_remark("blocked", headline, why_no_route(selection))


def about_route(position: Position, route: Route) -> Remark:
    name = f"{route.kind.title()}, anchor {route.anchor.symbol}"
    previous = position.previous_route
    if previous and not route.beats(previous):
        detail = f"It does not beat {previous.label}: {why_not_higher(route, previous)}."
        return new_remark("blocked", f"{name}: not high enough", detail, route.kind)
    preview = position.preview(route)
    beats = f"Beats {previous.label}. " if previous else ""
    detail = f"{beats}{capitalised(preview.reason)}. {preview.sequel}".strip()
    if preview.loses:
        effect = "a milestone" if preview.milestone else preview.effect
        return new_remark("danger", f"{name}: {effect}, and you lose", detail, route.kind)
    return new_remark("ready", f"{name}: {preview.effect}", detail, route.kind)


def about_game(timeline: Timeline) -> Remark:
    position = timeline.position
    previous = position.previous_route
    last = timeline.last_result._account if timeline.last_result else ""
    if position.status != "playing":
        if position.cards_to_spare is not None:
            last += f" You had {counted(position.cards_to_spare, 'card')} to spare."
        return new_remark(position.status, f"You have {position.status}", last)
    if timeline.result == "lost" and timeline.deal.round:
        return new_remark("lost", "This round is lost: your hand cannot be played out", last)
    if timeline.result == "lost":
        return new_remark("lost", "This game can no longer be won", position._why_lost)
    if timeline.deal.round and not position.cards_to_draw:
        beat = f", starting above {previous.label}" if previous else ""
        return new_remark("ready", f"You can win: play out your hand{beat}", last)
    if not last and timeline.deal.round:
        return new_remark(
            "plain",
            "Play so that as many cards as possible would win",
            "Select cards, then click a play box. Routes that draw nothing are free, but each must"
            " beat the last.",
        )
    if not last and timeline.deal.puzzle:
        return new_remark(
            "advice",
            "Which move gives the best chance of winning?",
            "Empty your hand once to win. The unseen cards are shown, but not their order. Make"
            " your move, or rest, to see the answer.",
        )
    if not (last or previous):
        goal = position.rules.goal - len(position.milestones)
        times = "once" if goal == 1 else counted(goal, "time")
        rule = position.rules.milestones
        rising = "" if rule == "any" or goal == 1 else f", each time with a {rule} route"
        return new_remark(
            "plain",
            "Select cards, then click a play box",
            f"Empty your hand {times} to win{rising}. Each route must beat the last: start with few"
            " cards.",
        )
    if not previous:
        result = timeline.last_result
        if result and result.clears and position._next_milestone:
            last += f" To be a milestone, {position._next_milestone}."
        return new_remark("plain", "Play any route", last)
    if position.legal_routes:
        rest = ": resting loses the game" if position.preview(REST).loses else ", or rest"
        return new_remark("plain", f"Beat {previous.label}{rest}", last)
    if position.preview(REST).loses:
        return new_remark("danger", "No higher route is left, and resting loses the game", last)
    return new_remark("blocked", "No higher route is left: click the fatigue pile to rest", last)


def announcement(timeline: Timeline, remarks: list[Remark], *, after_move: bool) -> str:
    """The same for a screen reader, with cards by name and the new ones listed."""
    sentences = [_in_full(remark) for remark in remarks]
    result = timeline.last_result
    if after_move and result:
        drawn = f"New in hand: {listed([c.name for c in result.drawn])}." if result.drawn else ""
        sentences = [remarks[0]["detail"], drawn, f"{remarks[0]['headline']}."]
    text = " ".join(filter(None, sentences))
    return re.sub(r"(?:10|[2-9AJQK])[♣♦♥♠]", lambda card: _NAMES[card[0]], text)


def _in_full(remark: Remark) -> str:
    basis = f" ({remark['basis']})" if remark["basis"] else ""
    return f"{remark['headline']}{basis}. {remark['detail']}"
