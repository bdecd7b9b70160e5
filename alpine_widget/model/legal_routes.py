"""The moves of a position: `LegalRoutes`, which has every route, and the few worth a look."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, overload

from ..engine import routes as engine, turns
from ..engine.finding import group_member, group_size, has_legal_route, legal_groups, lightest_route
from ..errors import AlpineError
from ..support.checks import quoted
from ..support.wording import numbered
from .catalogue import every_route
from .routes import Route, read_route, route_from

MAX_ROUTES = 200  # Of those that are worth a look.
_SHOWN = 8
_SMALL_HAND = 10  # Its routes are quicker to list than to count. They are about a thousand at most.


class LegalRoutes(Sequence[Route]):
    """The routes that may be played now, lowest first. Resting is not among them.

    Length, indexing, slicing and ``in`` are instant even for the 119,337,704 routes of a
    52-card hand. A slice is lazy too.

    >>> from alpine_widget import Game
    >>> routes = Game(48213).legal_routes
    >>> len(routes), routes[0], "7H 8H 9S" in routes
    (51, Route('AC'), True)
    """

    _listed: list[Route] | None = None

    def __init__(self, state: turns.State, window: range | None = None) -> None:
        self._state = state
        self._window = window

    def __reduce__(self) -> tuple[type[LegalRoutes], tuple[turns.State, range | None]]:
        return LegalRoutes, (self._state, self._window)

    def _list(self) -> list[Route] | None:
        """Every route of a small hand, whatever the window. A large hand's are counted instead."""
        if self._listed is None and self._state.hand.bit_count() <= _SMALL_HAND:
            self._listed = list(every_route(self._state))
        return self._listed

    @cached_property
    def _groups(self) -> list[tuple[int, int, int, int]]:
        """Size, kind, anchor and number of routes, for each group that may be played."""
        hand, _, _, previous, _, _, status = self._state
        groups = legal_groups(hand, previous) if status == turns.PLAYING else []
        return [(*group, group_size(hand, *group)) for group in groups]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((count for *_, count in self._groups), initial=0))

    @property
    def _total(self) -> int:
        listed = self._list()
        return self._starts[-1] if listed is None else len(listed)

    @property
    def _numbers(self) -> range:
        return range(self._total) if self._window is None else self._window

    def _route(self, number: int) -> Route:
        if listed := self._list():
            return listed[number]
        group = bisect_right(self._starts, number) - 1
        size, kind, anchor, _ = self._groups[group]
        index = number - self._starts[group]
        hand = self._state.hand
        return route_from(group_member(hand, size, kind, anchor, index), hand)

    def _place(self, value: Any) -> int | None:
        try:
            route = read_route(value)
        except AlpineError:
            return None
        if not turns.may_play(self._state, route._code):
            return None
        number = bisect_left(
            range(self._total), _order(route), key=lambda n: _order(self._route(n))
        )
        return self._numbers.index(number) if number in self._numbers else None

    def __len__(self) -> int:
        return len(self._numbers)

    def __bool__(self) -> bool:
        if self._window is not None:
            return bool(self._window)
        state = self._state
        return state.status == turns.PLAYING and has_legal_route(state.hand, state.previous)

    def __iter__(self) -> Iterator[Route]:
        if self._window is not None:
            return map(self._route, self._window)
        listed = self._list()
        return iter(every_route(self._state) if listed is None else listed)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> LegalRoutes: ...
    def __getitem__(self, index: int | slice) -> Route | LegalRoutes:
        if isinstance(index, slice):
            return LegalRoutes(self._state, self._numbers[index])
        try:
            return self._route(self._numbers[index])
        except IndexError:
            advice = "" if self else " Check `if legal_routes:` first, and rest when there is none."
            raise IndexError(
                f"There is no route {quoted(index)} among {len(self):,} legal routes.{advice}"
            ) from None

    def __contains__(self, value: object) -> bool:
        return self._place(value) is not None

    def count(self, value: Any) -> int:
        """1 if the route is among these, and otherwise 0."""
        return int(value in self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The place of a route in this sequence."""
        place = self._place(value)
        if place is None or place not in range(len(self))[start:stop]:
            raise AlpineError(f"{quoted(value)} is not among these legal routes.")
        return place

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalRoutes | list | tuple):
            return NotImplemented
        if len(self) != len(other):
            return False
        if isinstance(other, LegalRoutes) and self._identity() == other._identity():
            return True
        return all(mine == theirs for mine, theirs in zip(self, other, strict=True))

    def _identity(self) -> object:
        return self._state.hand, self._groups, self._numbers

    def __repr__(self) -> str:
        shown = [str(route) for route in self[:_SHOWN]]
        if len(self) > _SHOWN:
            shown.append("...")
        title = numbered(len(self), "legal route")
        return f"<{title}: {', '.join(shown)}>" if shown else f"<{title}>"


def _order(route: Route) -> tuple[int, int]:
    # Within one size, a code sorts by kind, anchor and cards: the order of the sequence.
    return len(route), route._code


def candidate_codes(state: turns.State, settings: turns.Settings) -> list[int]:
    """The legal moves, lowest first and resting last, less those that repeat another or lose.

    Past `MAX_ROUTES` routes, the one that draws fewest stands for each size, kind and anchor, and
    those are thinned evenly. A losing move is left in only when every move loses.
    """

    def safe(moves: list[int]) -> list[int]:
        return [m for m in moves if turns.before_draw(state, m, settings)[0].status != turns.LOST]

    hand, legal = state.hand, LegalRoutes(state)
    if len(legal) <= MAX_ROUTES:
        codes = [route._code for route in legal]
    else:
        codes = [lightest_route(hand, *group) for group in legal_groups(hand, state.previous)]
    different = {effect_of(hand, code): code for code in reversed(codes)}
    routes = list(reversed(different.values()))
    rest = [turns.REST] if turns.may_rest(state, settings) else []
    return _thinned(safe(routes)) + safe(rest) or _thinned(routes) + rest


def effect_of(hand: int, route: int) -> tuple[int, int, int]:
    """Routes that agree in this are one move: the anchors of a Traverse differ only in its draw."""
    return engine.cards_of(route), engine.kind_of(route), engine.draw_count(hand, route)


def _thinned(moves: list[int]) -> list[int]:
    """The last stays, since a route that empties the hand is among the highest."""
    if len(moves) <= MAX_ROUTES:
        return moves
    return [moves[i * (len(moves) - 1) // (MAX_ROUTES - 1)] for i in range(MAX_ROUTES)]
