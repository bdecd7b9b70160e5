"""`LegalRoutes`: the routes of a position as a sequence that is never listed."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, overload

from ..engine import counting, turns
from ..engine.finding import first_route, legal_groups, next_route, reach
from ..errors import AlpineError
from ..support.checks import quoted
from ..support.wording import numbered
from .routes import Route, read_route, route_from, routes_from

_SHOWN = 8
_FEW = 5  # Sets this small come up again and again, and there are not too many to remember.

Group = tuple[int, int, int]  # Size, kind and anchor.


class LegalRoutes(Sequence[Route]):
    """The routes that may be played now, lowest first. Resting is not among them.

    Length, indexing, slicing and ``in`` are instant even for the 119,337,704 routes of a
    52-card hand. A slice is lazy too.

    >>> from alpine_widget import Game
    >>> routes = Game(48213).legal_routes
    >>> len(routes), routes[0], "7H 8H 9S" in routes
    (51, Route('AC'), True)
    """

    def __init__(self, state: turns.State, window: range | None = None) -> None:
        self._state = state
        self._window = window

    def _find_groups(self) -> list[Group]:
        hand, _, _, previous, _, _, status = self._state
        return legal_groups(hand, previous) if status == turns.PLAYING else []

    @cached_property
    def _groups(self) -> list[tuple[int, int, int, int]]:
        """Size, kind, anchor and number of routes, for each group that may be played."""
        hand = self._state.hand
        return [(*group, counting.group_size(hand, *group)) for group in self._find_groups()]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((count for *_, count in self._groups), initial=0))

    @property
    def _numbers(self) -> range:
        return range(self._starts[-1]) if self._window is None else self._window

    def _route(self, number: int) -> Route:
        group = bisect_right(self._starts, number) - 1
        size, kind, anchor, _ = self._groups[group]
        index = number - self._starts[group]
        hand = self._state.hand
        return route_from(counting.group_member(hand, size, kind, anchor, index), hand)

    def _every_route(self) -> Iterator[Route]:
        return routes_from(_codes_by_group(self._state.hand, self._find_groups()), self._state.hand)

    def _place(self, value: Any) -> int | None:
        try:
            route = read_route(value)
        except AlpineError:
            return None
        if not turns.may_play(self._state, route._code):
            return None
        number = bisect_left(
            range(self._starts[-1]), _order(route), key=lambda n: _order(self._route(n))
        )
        return self._numbers.index(number) if number in self._numbers else None

    def __len__(self) -> int:
        return len(self._numbers)

    def __bool__(self) -> bool:
        return bool(self._find_groups() if self._window is None else self._window)

    def __iter__(self) -> Iterator[Route]:
        return self._every_route() if self._window is None else map(self._route, self._window)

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
        shown = [str(route) for route in islice(self, _SHOWN)]
        if len(self) > _SHOWN:
            shown.append("...")
        title = numbered(len(self), "legal route")
        return f"<{title}: {', '.join(shown)}>" if shown else f"<{title}>"


def _codes(hand: int, group: Group) -> Iterator[int]:
    code = first_route(hand, *group)
    while code:
        yield code
        code = next_route(hand, code)


class _Memory(dict[Group, tuple[int, dict[int, tuple[int, ...]]]]):
    """For each group, the cards that it can use, and its routes for the few of them in a hand."""

    def __missing__(self, group: Group) -> tuple[int, dict[int, tuple[int, ...]]]:
        return self.setdefault(group, (reach(*group), {}))


_MEMORY = _Memory()


def _codes_by_group(hand: int, groups: list[Group]) -> Iterator[Iterable[int]]:
    for group in groups:
        usable, known = _MEMORY[group]
        yield known.get(hand & usable) or _learn(hand & usable, group)


def _learn(cards: int, group: Group) -> Iterable[int]:
    if cards.bit_count() > _FEW:
        return _codes(cards, group)
    return _MEMORY[group][1].setdefault(cards, tuple(_codes(cards, group)))


def _order(route: Route) -> tuple[int, int]:
    # Within one size, a code sorts by kind, anchor and cards: the order of the sequence.
    return len(route), route._code
