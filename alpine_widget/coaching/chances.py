"""A chance of winning: an `Estimate` where it was simulated, a `Certainty` where it was proved."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..stats.estimate import Estimate, ValueWithInterval
from ..stats.numbers import percent, short_percent
from .coach import Trial

SCOUT = "strategies.scout"


@dataclass(frozen=True, repr=False)
class Certainty(ValueWithInterval):
    """A chance that is known exactly, with the attributes of an `Estimate`.

    >>> from alpine_widget import Game, Rules
    >>> chance = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1)).hint(effort=20).chance
    >>> chance, chance.low
    (100% (exact), 1.0)
    """

    value: float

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


Chance: TypeAlias = Estimate | Certainty
"""A chance of winning: an `Estimate` if it was simulated, and a `Certainty` if it was proved."""


def chance_of(trial: Trial) -> Chance:
    if trial.exact is not None:
        return Certainty(float(trial.exact))
    if trial.proof is not None:
        return Certainty(float(trial.proof))
    return Estimate(len(trial.outcomes) - trial.losses, len(trial.outcomes))


def basis_of(chance: Chance) -> Literal["exact", "simulated"]:
    return "exact" if isinstance(chance, Certainty) else "simulated"


def figure_of(chance: Chance) -> str:
    """'97.5%'. A simulation that never lost is not a certainty, so it shows '≈100%'."""
    if isinstance(chance, Estimate) and chance.value in (0, 1):
        return f"≈{percent(chance.value)}"
    return short_percent(chance.value, 1)


def interval_of(chance: Chance) -> str:
    if isinstance(chance, Certainty):
        return "exact"
    return f"{short_percent(chance.low, 1)} to {short_percent(chance.high, 1)}"
