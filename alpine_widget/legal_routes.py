"""`LegalRoutes`: the routes of a position as a sequence that is never listed."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, overload

from .cards import Cards
from .engine import counting, turns
from .engine import routes as engine
from .errors import AlpineError, quoted
from .routes import KIND_CODES, Route, read_route

_SHOWN = 8


class LegalRoutes(Sequence[Route]):
    """The routes that may be played now, lowest first. Resting is not among them.

    Length, indexing, slicing and ``in`` are instant even for the 119,337,704 routes of a
    52-card hand. A slice is lazy too.
    """

    def __init__(self, state: turns.State, window: range | None = None) -> None:
        self._state = state
        self._window = window

    def _find_groups(self) -> Iterator[tuple[int, int, int, int]]:
        """Size, kind, anchor and number of routes, for each group that may be played."""
        if self._state.status != turns.PLAYING:
            return
        hand, previous = self._state.hand, self._state.previous
        cards = Cards._from_bits(hand)
        to_beat = engine.height_of(previous)
        for size in range(max(engine.size_of(previous), 1), len(cards) + 1):
            found = False
            for kind in sorted(KIND_CODES.values()):
                for card in cards:
                    count = counting.group_size(hand, size, kind, card._number)
                    found = found or count > 0
                    if count and engine.height(size, kind, card.value) > to_beat:
                        yield size, kind, card._number, count
            if not found:  # A longer route would contain one of this size.
                return

    @cached_property
    def _groups(self) -> list[tuple[int, int, int, int]]:
        return list(self._find_groups())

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
        return Route._from_code(counting.group_member(self._state.hand, size, kind, anchor, index))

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
        return any(self._find_groups()) if self._window is None else bool(self._window)

    def __iter__(self) -> Iterator[Route]:
        return map(self._route, self._numbers)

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
        return int(value in self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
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
        shown = [str(route) for route in islice(self, _SHOWN)] + ["..."] * (len(self) > _SHOWN)
        title = f"{len(self):,} legal route{'' if len(self) == 1 else 's'}"
        return f"<{title}: {', '.join(shown)}>" if shown else f"<{title}>"


def _order(route: Route) -> tuple[int, int]:
    # Within one size, a code sorts by kind, anchor and cards: the order of the sequence.
    return len(route), route._code
