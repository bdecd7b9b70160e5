"""`Help`: the help that a game has had, and all that follows from each kind of it."""

from __future__ import annotations

from typing import Literal, TypeAlias

Aid: TypeAlias = Literal["undo", "odds", "hints", "solver", "review", "autoplay"]

MARKS_A_FORECAST: tuple[Aid, ...] = ("undo", "odds")
CHOOSES_MOVES: tuple[Aid, ...] = ("hints", "solver", "autoplay")  # A record holds these.


class Help(frozenset[Aid]):
    """It only grows: taking a move back does not take back what was seen."""

    __slots__ = ()

    def plus(self, *aids: Aid) -> Help:
        return self if self.issuperset(aids) else Help({*self, *aids})

    def after_a_move(self) -> Help:
        """A review helps only those who play on after it."""
        return self.plus("hints") if "review" in self else self

    @property
    def recorded(self) -> tuple[Aid, ...]:
        return tuple(aid for aid in CHOOSES_MOVES if aid in self)

    @property
    def marks(self) -> tuple[Aid, ...]:
        """What might give away the answer to a forecast that is made now."""
        return tuple(aid for aid in MARKS_A_FORECAST if aid in self)

    @property
    def is_unaided(self) -> bool:
        """Whether the result is the player's own, for their win rate and for their class."""
        return self.isdisjoint(CHOOSES_MOVES)
