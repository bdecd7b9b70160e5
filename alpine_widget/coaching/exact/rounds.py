"""Rounds of 'last card' and 'last two': choosing a deal that is worth it, and judging a line."""

from functools import lru_cache
from sys import maxsize
from typing import NamedTuple

from ...game.deal import Deal
from ...game.timeline import Line, Timeline
from ...model.cards import Cards
from ...model.position import Position
from ...model.rules import ROUNDS
from ...stats.numbers import Exact
from .chances import ExactChances, ExactLine, sure_line


class Stretch(NamedTuple):
    """The moves from one draw to the next."""

    played: ExactLine
    best: ExactLine  # The same, if none is better.
    drawn: Cards
    after: Exact  # The chance once those cards were seen.


@lru_cache(maxsize=1)  # The search that chose a deal also judges it.
def _chances(start: Position) -> ExactChances:
    return ExactChances.up_to(maxsize, start)


def is_worth_a_round(start: Position) -> bool:
    """It can be won, but not for certain, and the choice among the hopeful moves matters."""
    if sure_line(start):
        return False
    hopeful = set(_chances(start).of_moves(start).values()) - {0}
    return len(hopeful) > 1 and 1 not in hopeful


def seed_of_next_round(level: str) -> int:
    while True:
        deal = Deal.checked(None, ROUNDS[level], None)
        if is_worth_a_round(Timeline.start(deal).position):
            return deal.seed


def stretches(timeline: Timeline) -> list[Stretch]:
    """Those that have been completed, while there was still a card to draw."""
    positions, chances = timeline.positions, _chances(timeline.positions[0])
    found, first = [], 0
    for turn, result in enumerate(timeline.results[: timeline.turn], 1):
        start = positions[first]
        if start.cards_to_draw and (result.drawn or result.wins or result.loses):
            played = best = chances.line(start, timeline.history[first:turn])
            if played.chance < chances.of(start):
                best = chances.line(start)
            found.append(Stretch(played, best, result.drawn, chances.of(positions[turn])))
            first = turn
    return found


def chances_at_last_draw(found: list[Stretch]) -> tuple[Exact, Exact]:
    """The player's, and best play's if the same first card had come. Each is right on average."""
    first = found[0]
    if not 0 < len(first.drawn) < first.played.start.cards_to_draw:
        return first.played.chance, first.best.chance
    return found[1].played.chance if found[1:] else first.after, first.best.by_card[first.drawn[0]]


def has_missed_the_finish(timeline: Timeline, found: list[Stretch]) -> bool:
    """The round is lost, although it was sure to be won once its last card had come."""
    return timeline.result == "lost" and bool(found[-1].after == 1)


def best_moves(timeline: Timeline) -> Line:
    """Best play on the real deck, until the round is decided. It keeps the player's good moves."""
    own = {each.best.start: each.best.moves for each in stretches(timeline)}
    game, chances = timeline.at(0), _chances(timeline.positions[0])
    while game.result == "playing":
        for move in own.get(game.position) or chances.line(game.position).moves:
            game = game.played(move)
    return game.history
