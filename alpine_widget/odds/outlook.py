"""`Outlook`: the odds of one move, as the table's panel and `odds_table` give them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from ..model.cards import Cards
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import Move, Route
from ..stats.distribution import Distribution
from ..stats.numbers import Probability
from .draw import Draw
from .expressions import Event
from .measures import can_beat, longest_route


@dataclass(frozen=True)
class Outlook:
    """What the next hand may hold after a move that does not end the game.

    can_beat: the chance of a higher route next turn; None after a rest or a fresh hand.
    longest_route: the distribution of the next hand's longest route.
    outs: the unseen cards that would each give a higher route. Where there is none to beat, or the
        cards kept beat it already, those that would each lengthen the longest route.
    """

    preview: Preview
    draw: Draw
    can_beat: Probability | None
    longest_route: Distribution
    outs: Cards
    outs_beat: bool  # Whether the outs give a higher route, and not just a longer one.

    @property
    def move(self) -> Move:
        """The move."""
        return self.preview.move


@lru_cache(maxsize=64)  # The panel shows the odds of resting again at every click.
def outlook(position: Position, move: Move) -> Outlook:
    preview, draw = position.preview(move), position.odds(move)
    beats = beat_event(preview)
    helps = beats if beats is not None and not beats(draw.keep) else _lengthens(draw)
    return Outlook(
        preview,
        draw,
        can_beat=None if beats is None else draw.probability(beats),
        longest_route=draw.distribution(longest_route),
        outs=draw.outs(helps) if draw.keep else Cards(),
        outs_beat=helps is beats,
    )


def beat_event(preview: Preview) -> Event | None:
    """That the next hand can beat this move, if it leaves a route to beat."""
    move = preview.move
    return can_beat(move) if isinstance(move, Route) and not preview.clears else None


def _lengthens(draw: Draw) -> Event:
    longest: int = longest_route(draw.keep)
    return longest_route >= longest + 1
