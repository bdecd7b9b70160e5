"""A set-up position as a part of a record, and as Python. See docs/reference/formats.md."""

import re

from ..errors import AlpineError
from ..model.notation import SQUEEZED_CARD, spaced, squeezed
from ..model.position import Position
from ..model.rules import Rules, checked_rules, rules_as_python

_CARDS = rf"(?:{SQUEEZED_CARD})+"
_START = re.compile(
    rf"hand(?P<hand>{_CARDS})(?:unseen(?P<unseen>{_CARDS}))?fatigue(?P<fatigue>\d{{1,2}})"
    rf"(?:previous(?P<previous>{_CARDS}))?(?:milestones(?P<milestones>{_CARDS}(?:/{_CARDS})*))?"
)


def write_start(position: Position) -> str:
    parts = {
        "hand": position.hand,
        "unseen": position.unseen,
        "fatigue": str(position.fatigue_size),
        "previous": position.previous_route,
        "milestones": " / ".join(map(str, position.milestones)),
    }
    return " ".join(f"{name} {value}" for name, value in parts.items() if value)


def read_start(text: str, rules: Rules | None) -> Position:
    fields = _START.fullmatch(squeezed(text))
    if not fields:
        raise AlpineError("Its start does not read 'hand 4D 6C unseen AH fatigue 1' or the like.")
    return Position.set_up(
        spaced(fields["hand"]),
        spaced(fields["unseen"] or ""),
        fatigue=int(fields["fatigue"]),
        previous=spaced(fields["previous"]) if fields["previous"] else None,
        milestones=spaced(fields["milestones"] or ""),
        rules=rules and checked_rules(rules),  # What is stored leaves out a goal of three.
    )


def start_as_python(position: Position) -> str:
    arguments = [
        f'hand="{position.hand}"',
        f'unseen="{position.unseen}"',
        f"fatigue={position.fatigue_size}",
    ]
    if position.previous_route:
        arguments.append(f'previous="{position.previous_route}"')
    if position.milestones:
        arguments.append(f"milestones={[str(route) for route in position.milestones]}")
    if position.rules != Rules(goal=len(position.milestones) + 1):
        arguments.append(f"rules={rules_as_python(position.rules, goal=position.rules.goal)}")
    return f"Position.set_up({', '.join(arguments)})"
