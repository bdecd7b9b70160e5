"""`Rules`: the house rules that a game is played under.

Each house rule is declared once, as a field of `Rules`. The checks, the record, the deal form and
the table's types all follow from that. The engine's `Settings` has a field of the same name.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Final, Literal, NamedTuple

from ..engine import turns
from ..engine.cardsets import DECK_SIZE
from ..errors import AlpineError
from ..support.checks import quoted, whole_number
from ..support.wording import listed


class ChoiceRule(NamedTuple):
    label: str  # On the deal form.
    choices: Mapping[str, str]  # Each value with its label. The engine numbers them in this order.

    def checked(self, name: str, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            *others, last = map(repr, self.choices)
            raise AlpineError(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}.")
        return str(value)


class SwitchRule(NamedTuple):
    label: str

    def checked(self, name: str, value: object) -> bool:
        if value not in (True, False):
            raise AlpineError(f"{name} must be True or False, not {quoted(value)}.")
        return bool(value)


class NumberRule(NamedTuple):
    label: str
    subject: str  # What an error on the deal form calls it.
    low: int
    high: int

    def checked(self, name: str, value: object) -> int:
        return whole_number(value, name, self.low, self.high)


class _UnstatedGoal(int):
    """The goal of rules that name none. It is three in a deal, but a set-up position must ask."""

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)


UNSTATED_GOAL: Final = _UnstatedGoal(3)


@dataclass(frozen=True)
class Rules:
    """House rules. ``Rules()`` is the standard game.

    milestones: 'any' counts every milestone; 'higher' only one that is higher than the last
        that counted; 'longer' only one that has more cards.
    free_rest: resting with an empty fatigue pile discards the previous route, and does not lose.
    hand_size: the cards in the opening hand and in every fresh hand, 1 to 20.
    goal: the milestones that win, 1 to 10.
    set_aside: the cards from the bottom of the deck that take no part, up to 51 less the hand.
    face_down: the cards set aside are not shown, so they count as unseen in every probability.

    >>> Rules(milestones="higher", goal=4)
    Rules(milestones='higher', goal=4)
    """

    milestones: Literal["any", "higher", "longer"] = field(
        default="any",
        metadata={
            "rule": ChoiceRule(
                "A milestone counts",
                {
                    "any": "always",
                    "higher": "if higher than the last",
                    "longer": "if longer than the last",
                },
            )
        },
    )
    free_rest: bool = field(
        default=False,
        metadata={"rule": SwitchRule("Free rest: an empty fatigue pile does not lose")},
    )
    hand_size: int = field(
        default=10, metadata={"rule": NumberRule("Hand size", "The hand size", 1, 20)}
    )
    goal: int = field(
        default=UNSTATED_GOAL,
        metadata={"rule": NumberRule("Milestones to win", "Milestones to win", 1, 10)},
    )
    set_aside: int = field(
        default=0, metadata={"rule": NumberRule("Cards set aside", "The cards set aside", 0, 50)}
    )
    face_down: bool = field(
        default=False, metadata={"rule": SwitchRule("The cards set aside stay face down")}
    )

    def __post_init__(self) -> None:
        # Plain values from here on, so that NumPy's never reach a record or the browser.
        for name, rule in HOUSE_RULES.items():
            if (value := getattr(self, name)) is not UNSTATED_GOAL:
                object.__setattr__(self, name, rule.checked(name, value))
        if self.hand_size + self.set_aside >= DECK_SIZE:
            raise AlpineError(
                f"With a hand of {self.hand_size} and one fatigue card to deal, at most"
                f" {DECK_SIZE - 1 - self.hand_size} cards can be set aside, not {self.set_aside}."
            )

    @staticmethod
    def level(level: str | int) -> "Rules":
        """The rules of a level: 'standard', 'steep', 'icy', 'thin air' or 'storm'; or 1 to 5.

        'last card' and 'last two' are short rounds, with one or two cards left to draw.

        >>> Rules.level("storm")
        Rules(milestones='longer', set_aside=16)
        >>> Rules.level("last card")
        Rules(goal=1, set_aside=41, face_down=True)
        """
        name = (
            " ".join(re.split(r"[\s_-]+", level.strip().lower()))
            if isinstance(level, str)
            else None
        )
        if name is None:
            name = list(CLIMBS)[whole_number(level, "A level's number", 1, len(CLIMBS)) - 1]
        if name not in LEVELS:
            names = listed([repr(each) for each in LEVELS])
            raise AlpineError(f"There is no level {quoted(level)}. The levels are {names}.")
        return LEVELS[name]

    def __repr__(self) -> str:
        return rules_as_python(self)


HOUSE_RULES: Final[dict[str, ChoiceRule | SwitchRule | NumberRule]] = {
    each.name: each.metadata["rule"] for each in fields(Rules)
}

# Teachers cite these by name, so a level's rules never change. The whole games go easiest first.
CLIMBS: Final = {
    "standard": Rules(),
    "steep": Rules(milestones="higher"),
    "icy": Rules(milestones="longer"),
    "thin air": Rules(milestones="longer", set_aside=12),
    "storm": Rules(milestones="longer", set_aside=16),
}
ROUNDS: Final = {
    "last card": Rules(goal=1, set_aside=41, face_down=True),
    "last two": Rules(hand_size=7, goal=1, set_aside=43, face_down=True),
}
LEVELS: Final = CLIMBS | ROUNDS


def round_name(rules: Rules) -> str | None:
    """'last card' or 'last two', if these are its rules."""
    if not rules.face_down:  # Every move of every game asks.
        return None
    return next((name for name, each in ROUNDS.items() if each == rules), None)


def checked_round(level: str) -> str:
    """The name of a round's level, however it was typed."""
    if name := round_name(Rules.level(level)):
        return name
    names = " or ".join(map(repr, ROUNDS))
    raise AlpineError(f"The level of a round is {names}, not {quoted(level)}.")


def rules_name(rules: Rules) -> str:
    """'icy level' or 'house rules'. It is empty for the standard game."""
    level = next((name for name, each in LEVELS.items() if each == rules), None)
    return "" if level == "standard" else f"{level} level" if level else "house rules"


def changed_rules(rules: Rules) -> dict[str, Any]:
    """The fields that differ from the standard game."""
    values = ((each, getattr(rules, each.name)) for each in fields(rules))
    return {each.name: value for each, value in values if value != each.default}


def rules_as_python(rules: Rules, **stated: int) -> str:
    """With the fields that differ from the standard game, and those that are `stated`."""
    changes = (f"{name}={value!r}" for name, value in (changed_rules(rules) | stated).items())
    return f"Rules({', '.join(changes)})"


@cache
def settings_of(rules: Rules) -> turns.Settings:
    numbers = {}
    for name, rule in HOUSE_RULES.items():
        value = getattr(rules, name)
        numbers[name] = (
            list(rule.choices).index(value) if isinstance(rule, ChoiceRule) else int(value)
        )
    return turns.Settings(**numbers)


def checked_rules(rules: Rules | None) -> Rules:
    """The rules that a game is played under, whose goal is then settled."""
    if rules is not None and not isinstance(rules, Rules):
        raise AlpineError(
            "rules must be a Rules, like Rules(milestones='higher') or Rules.level('storm'), not"
            f" {quoted(rules)}."
        )
    return _with_goal_stated(rules or Rules())


@cache
def _with_goal_stated(rules: Rules) -> Rules:
    return replace(rules, goal=int(rules.goal))
