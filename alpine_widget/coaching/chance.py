"""`Chance`: a chance of winning, with how it was found and the cards to spare."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from math import perm, sqrt
from typing import Any, Literal, TypeAlias

from ..model.position import Position
from ..stats.estimate import Estimate, ValueWithInterval, checked_level
from ..stats.numbers import percent, short_percent

Basis: TypeAlias = Literal["exact", "estimated", "simulated"]

# The evaluator's errors have a long tail. They are fitted by a Lomax law, in units of the standard
# deviation of one game's result. benchmarks/calibration.py measures how often that covers them.
_ERROR_SCALE, _ERROR_SHAPE = 0.34, 4
_EARLIER_SCALE = 0.37  # Of the evaluator whose figures are in the pickles that name no scale.


@dataclass(frozen=True, repr=False, eq=False)
class Chance(ValueWithInterval):
    """What `game.chance()` gives. It compares with a number as its `value` does.

    expected_spare: the mean of the cards to spare, with a loss counted as 0. In an exact chance,
        this part is estimated unless the result is certain.
    basis: 'exact' if it was counted, 'estimated' if the coach's evaluator judged it, and
        'simulated' if the coach played games on shuffles of the unseen cards.
    level: how often the true chance lies between `low` and `high`.
    successes, trials: the wins and the games of a simulated chance. Any other has None.

    >>> from alpine_widget import Game, Rules
    >>> chance = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1)).chance()
    >>> chance, chance.low, chance.expected_spare
    (100% (exact), 1.0, 49.0)
    >>> chance = Game(48213).chance()
    >>> chance.basis, chance > 0.99, chance.low < chance.value
    ('estimated', True, True)
    """

    value: float
    expected_spare: float
    basis: Basis
    level: float = 0.95
    successes: int | None = None
    trials: int | None = None
    _error_scale: float = _ERROR_SCALE

    @classmethod
    def _simulated(cls, wins: Estimate, expected_spare: float = 0.0) -> Chance:
        return cls(wins.value, expected_spare, "simulated", wins.level, wins.successes, wins.trials)

    @property
    def low(self) -> float:
        """The lower end of the interval. For an exact chance, both ends are its `value`."""
        return self._wins.low if self.basis == "simulated" else max(self.value - self._margin, 0.0)

    @property
    def high(self) -> float:
        """The upper end of the interval."""
        return self._wins.high if self.basis == "simulated" else min(self.value + self._margin, 1.0)

    def at_level(self, level: float) -> Chance:
        """The same chance, with an interval at another level."""
        return replace(self, level=checked_level(level))

    @property
    def _wins(self) -> Estimate:
        assert self.successes is not None
        assert self.trials is not None
        return Estimate(self.successes, self.trials, self.level)

    @property
    def _margin(self) -> float:
        if self.basis == "exact":
            return 0.0
        quantile: float = self._error_scale * ((1 - self.level) ** (-1 / _ERROR_SHAPE) - 1)
        return quantile * sqrt(self.value * (1 - self.value))

    @property
    def _is_sure_win(self) -> bool:
        return self.basis == "exact" and self.value == 1

    @property
    def _is_sure_loss(self) -> bool:
        return self.basis == "exact" and self.value == 0

    def _fraction(self, position: Position) -> Fraction:
        """An exact chance there is a count of the ways in which the cards to draw can come."""
        ways = perm(len(position.unseen), position.cards_to_draw)
        return Fraction(round(Fraction(self.value) * ways), ways)

    @property
    def _merit(self) -> tuple[float, float]:
        """What moves are ranked by."""
        return self.value, self.expected_spare

    @property
    def _figure(self) -> str:
        """'97.5%'. A simulation that never lost is not a certainty, so it shows '≈100%'."""
        if self.basis == "simulated" and self.value in (0, 1):
            return f"≈{percent(self.value)}"
        is_rough = self.basis == "estimated" and 0.05 < self.value < 0.95
        return short_percent(self.value, 0 if is_rough else 1)

    @property
    def _outlook(self) -> str:
        spare = self.expected_spare
        games = f": {self.successes:,} wins in {self.trials:,} games" if self.trials else ""
        cards = f", and you can expect {spare:.1f} cards to spare" if spare else ""
        figure = f"{self._figure} ({self.basis}{games})"
        return f"With good play, the chance of winning is {figure}{cards}."

    def __repr__(self) -> str:
        if self.basis == "simulated":
            return repr(self._wins).replace("(", "(simulated; ")
        return f"{percent(self.value) if self.basis == 'exact' else self._figure} ({self.basis})"

    def _repr_html_(self) -> str:
        return f"<p>{self._outlook}</p>"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Chance) and self.basis == other.basis == "exact":
            return self.value == other.value  # Their cards to spare are only estimates.
        return super().__eq__(other)

    __hash__ = ValueWithInterval.__hash__

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Releases up to 0.2 had a class for each basis, which its fields give away."""
        scale = state.get("_error_scale", _EARLIER_SCALE)
        if "basis" not in state:
            spare = state.get("expected_spare") or 0.0
            if "trials" in state:
                wins = Estimate(state["successes"], state["trials"], state["level"])
                state = vars(Chance._simulated(wins, spare))
            else:
                basis: Basis = "estimated" if "level" in state else "exact"
                state = vars(Chance(state["value"], spare, basis, state.get("level", 0.95)))
        vars(self).update(state, _error_scale=scale)


class HoldsChances:
    """Opens the pickles of earlier releases.

    The oldest hold a plain `Estimate` for a simulated chance, and none says how many `games` were
    asked for.
    """

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = Chance._simulated(value) if isinstance(value, Estimate) else value
        if "effort" in state and "games" not in state:
            held = [each for row in state.get("_rows", [self]) for each in vars(row).values()]
            games = [each.trials for each in held if isinstance(each, Chance) and each.trials]
            vars(self)["games"] = max(games, default=None)
