"""A chance of winning: exact, estimated or simulated, with the cards to spare beside it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import sqrt
from typing import ClassVar, Literal, TypeAlias

from ..stats.estimate import Estimate, ValueWithInterval, checked_level
from ..stats.numbers import percent, short_percent

Basis: TypeAlias = Literal["exact", "estimated", "simulated"]
COACH, SCOUT = "strategies.coach", "strategies.scout"  # Older pickles hold the scout's chances.

# The evaluator's errors have a long tail. They are fitted by a Lomax law, in units of the standard
# deviation of one game's result. benchmarks/calibration.py measures how often that covers them.
_ERROR_SCALE, _ERROR_SHAPE = 0.37, 4


class _Shown:
    def _repr_html_(self: Chance) -> str:  # type: ignore[misc]
        return f"<p>{outlook_of(self)}</p>"


@dataclass(frozen=True, repr=False, eq=False)
class Certainty(_Shown, ValueWithInterval):
    """A chance that is known exactly. Its `low` and `high` are its `value`.

    expected_spare: the mean of the cards to spare, with a loss counted as 0. Unless the result
        is certain, this part is estimated.

    >>> from alpine_widget import Game, Rules
    >>> chance = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1)).chance()
    >>> chance, chance.low, chance.expected_spare
    (100% (exact), 1.0, 49.0)
    """

    value: float
    expected_spare: float | None = field(default=None, compare=False)
    basis: ClassVar[Basis] = "exact"

    @property
    def low(self) -> float:
        """The same as `value`."""
        return self.value

    @property
    def high(self) -> float:
        """The same as `value`."""
        return self.value

    def __repr__(self) -> str:
        return f"{percent(self.value)} (exact)"


@dataclass(frozen=True, repr=False, eq=False)
class EstimatedChance(_Shown, ValueWithInterval):
    """A chance as the coach's evaluator judges it. No game is played, so `trials` is 0.

    expected_spare: the mean of the cards to spare, with a loss counted as 0.
    low, high, level: the coach's true chance lies between these in that share of positions.

    >>> from alpine_widget import Game
    >>> chance = Game(48213).chance()
    >>> chance.basis, chance.value > 0.99, chance.low < chance.value
    ('estimated', True, True)
    """

    value: float
    expected_spare: float
    level: float = 0.95
    basis: ClassVar[Basis] = "estimated"
    successes: ClassVar[int] = 0
    trials: ClassVar[int] = 0

    @property
    def low(self) -> float:
        """The lower end of the interval."""
        return max(self.value - self._margin, 0.0)

    @property
    def high(self) -> float:
        """The upper end of the interval."""
        return min(self.value + self._margin, 1.0)

    def at_level(self, level: float) -> EstimatedChance:
        """The same chance, with an interval at another level."""
        return replace(self, level=checked_level(level))

    @property
    def _margin(self) -> float:
        quantile: float = _ERROR_SCALE * ((1 - self.level) ** (-1 / _ERROR_SHAPE) - 1)
        return quantile * sqrt(self.value * (1 - self.value))

    def __repr__(self) -> str:
        return f"{figure_of(self)} (estimated)"


@dataclass(frozen=True, repr=False, eq=False)
class SimulatedChance(_Shown, Estimate):
    """The share of games that the coach won, over shuffles of the unseen cards.

    expected_spare: the mean of the cards to spare in them, with a loss counted as 0.

    >>> SimulatedChance(150, 200, expected_spare=2.5)
    75.00% (simulated; 95% interval 68.57% to 80.49%; 150 of 200 trials)
    """

    expected_spare: float = 0.0
    basis: ClassVar[Basis] = "simulated"

    def __repr__(self) -> str:
        return super().__repr__().replace("(", "(simulated; ")


Chance: TypeAlias = Certainty | EstimatedChance | Estimate
"""A chance of winning: a `Certainty`, an `EstimatedChance`, or a `SimulatedChance`."""


def basis_of(chance: Chance) -> Basis:
    return getattr(chance, "basis", "simulated")


def spare_of(chance: Chance) -> float:
    """0 for a chance from an older pickle, which has none."""
    return getattr(chance, "expected_spare", None) or 0.0


def with_spare(chance: Chance, spare: float) -> Chance:
    return replace(chance, expected_spare=spare) if isinstance(chance, _Shown) else chance


def merit_of(chance: Chance) -> tuple[float, float]:
    return chance.value, spare_of(chance)


def is_known(chance: Chance, result: int) -> bool:
    """Whether a win (1) or a loss (0) is certain."""
    return isinstance(chance, Certainty) and chance.value == result


def figure_of(chance: Chance) -> str:
    """'97.5%'. A simulation that never lost is not a certainty, so it shows '≈100%'."""
    if isinstance(chance, Estimate) and chance.value in (0, 1):
        return f"≈{percent(chance.value)}"
    is_rough = isinstance(chance, EstimatedChance) and 0.05 < chance.value < 0.95
    return short_percent(chance.value, 0 if is_rough else 1)


def outlook_of(chance: Chance) -> str:
    basis: str = basis_of(chance)
    if isinstance(chance, Estimate):
        basis += f": {chance.successes:,} wins in {chance.trials:,} games"
    spare = (
        f", and you can expect {spare_of(chance):.1f} cards to spare" if spare_of(chance) else ""
    )
    return f"With good play, the chance of winning is {figure_of(chance)} ({basis}){spare}."
