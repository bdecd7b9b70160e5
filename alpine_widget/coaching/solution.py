"""`Solution`: what the solver, which sees the deck, makes of a game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import SupportsIndex

from ..engine import search
from ..engine.cardsets import DECK_SIZE
from ..engine.search import FOUND, GAVE_UP, NONE_EXISTS, PAUSED
from ..engine.turns import PLAYING, WON
from ..errors import AlpineError
from ..game.timeline import Timeline
from ..model.routes import REST, Move, route_from
from ..model.rules import settings_of
from ..support.checks import whole_number
from ..support.compiled_code import CompiledCode
from ..support.wording import counted
from .coach import EXAMPLE_SETTINGS, EXAMPLE_STATE

DEFAULT_LIMIT, MAX_LIMIT = 1_000_000, 100_000_000
_STRETCH = 2_000  # Steps, which take some hundredths of a second.
_WINNABLE = {FOUND: True, NONE_EXISTS: False, GAVE_UP: None}
_EXAMPLE = EXAMPLE_STATE, bytes(DECK_SIZE), EXAMPLE_SETTINGS, 1

compiled_solver = CompiledCode("the solver", lambda compiled: compiled(search.solve, _EXAMPLE))


@dataclass(frozen=True, repr=False)
class Solution:
    """What `game.solve()` gives.

    winnable: True, with a line in `moves`; False, once every line has been ruled out; or None,
        if the search stopped at its `limit`.
    steps: the size of the search, in the units of `limit`.

    >>> from alpine_widget import Game
    >>> game = Game(48213)
    >>> for move in game.solve().moves:
    ...     _ = game.play(move)
    >>> game.status, Game(48213).solve(limit=1).winnable
    ('won', None)
    """

    winnable: bool | None
    moves: tuple[Move, ...]
    steps: int
    limit: int

    def __bool__(self) -> bool:
        if self.winnable is None:
            raise AlpineError(
                "The solver gave up, which is neither yes nor no. Compare .winnable with True,"
                " False and None, or raise limit."
            )
        return self.winnable

    def __repr__(self) -> str:
        if self.winnable is None:
            return (
                f"Undecided: seeing the deck, the solver gave up at limit={self.limit:_}. The game"
                " may or may not be winnable."
            )
        if not self.winnable:
            return "Not winnable: seeing the deck, the solver has ruled out every line."
        if not self.moves:
            return "This game is already won."
        line = " / ".join(map(str, self.moves))
        return f"Winnable, seeing the deck, in {counted(len(self.moves), 'move')}: {line}"


def solve(timeline: Timeline, limit: SupportsIndex | None, compiled: bool | None) -> Solution:
    return next(each for each in solving(timeline, limit, compiled) if isinstance(each, Solution))


def solving(
    timeline: Timeline, limit: SupportsIndex | None = None, compiled: bool | None = None
) -> Iterator[float | Solution]:
    """The share of the limit that is used, each time that plain Python pauses. Then the answer."""
    most = DEFAULT_LIMIT if limit is None else whole_number(limit, "limit", 1, MAX_LIMIT)
    state, settings = timeline.position._state, settings_of(timeline.deal.rules)
    find, deck = compiled_solver.as_asked(compiled), bytes(timeline.deck)
    if state.status != PLAYING:
        yield Solution(state.status == WON, (), 0, most)
        return
    verdict, line, steps = find(state, deck, settings, most) if find else (PAUSED, [], 0)
    so_far = search.new_search(state, settings)
    while verdict == PAUSED:
        yield min(steps / most, 1)
        verdict, line, steps = search.go_on(so_far, deck, settings, most, steps + _STRETCH)
    moves = tuple(route_from(move) if move else REST for move in line)
    yield Solution(_WINNABLE[verdict], moves, steps, most)
