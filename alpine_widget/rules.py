"""`Rules`: the house rules that a game is played under."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, Final, Literal

from .engine import turns
from .errors import AlpineError, quoted, whole_number

MILESTONE_RULES: Final = {"any": turns.ANY, "higher": turns.HIGHER, "longer": turns.LONGER}
LIMITS: Final = {"hand_size": (1, 20), "goal": (1, 10)}


@dataclass(frozen=True)
class Rules:
    """House rules. ``Rules()`` is the standard game.

    milestones: 'any' counts every milestone; 'higher' only one that is higher than the last
        that counted; 'longer' only one that has more cards.
    free_rest: resting with an empty fatigue pile discards the previous route, and does not lose.
    hand_size: the cards in the opening hand and in every fresh hand, 1 to 20.
    goal: the milestones that win, 1 to 10.

    >>> Rules(milestones="higher", goal=4)
    Rules(milestones='higher', goal=4)
    """

    milestones: Literal["any", "higher", "longer"] = "any"
    free_rest: bool = False
    hand_size: int = 10
    goal: int = 3

    def __post_init__(self) -> None:
        if not isinstance(self.milestones, str) or self.milestones not in MILESTONE_RULES:
            raise AlpineError(
                f"milestones must be 'any', 'higher' or 'longer', not {quoted(self.milestones)}."
            )
        if self.free_rest not in (True, False):
            raise AlpineError(f"free_rest must be True or False, not {quoted(self.free_rest)}.")
        # Plain values from here on, so that NumPy's never reach a record or the browser.
        object.__setattr__(self, "milestones", str(self.milestones))
        object.__setattr__(self, "free_rest", bool(self.free_rest))
        for name, (low, high) in LIMITS.items():
            object.__setattr__(self, name, whole_number(getattr(self, name), name, low, high))

    @property
    def _changes(self) -> dict[str, Any]:
        """The fields that differ from the standard game."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @property
    def _settings(self) -> turns.Settings:
        """These rules as the engine takes them."""
        return _settings(self.milestones, self.free_rest, self.hand_size, self.goal)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self._changes.items())})"


@cache
def _settings(milestones: str, free_rest: bool, hand_size: int, goal: int) -> turns.Settings:
    return turns.Settings(MILESTONE_RULES[milestones], int(free_rest), hand_size, goal)


def checked_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise AlpineError(
            f"rules must be a Rules, like Rules(milestones='higher'), not {quoted(rules)}."
        )
    return rules or Rules()
