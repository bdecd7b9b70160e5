"""The form for a deal number and house rules: its fields, and what was typed into them."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ...model.rules import HOUSE_RULES, LEVELS, ChoiceRule, NumberRule, Rules
from ...support.checks import MAX_SEED, whole_number
from .protocol import Level, RuleField

LEVEL_CHOICES: list[Level] = [
    {"label": f"{number}. {name}", "rules": rules}
    for number, (name, rules) in enumerate(LEVELS.items(), 1)
]


@cache
def rule_fields(rules: Rules) -> list[RuleField]:
    found: list[RuleField] = []
    for name, rule in HOUSE_RULES.items():
        found.append({"name": name, "label": rule.label, "value": getattr(rules, name)})
        if isinstance(rule, ChoiceRule):
            found[-1]["choices"] = dict(rule.choices)
        elif isinstance(rule, NumberRule):
            found[-1]["label"] += f" ({rule.low} to {rule.high})"
    return found


def typed_seed(text: str) -> int | None:
    return _typed_number(text, "The deal number", 0, MAX_SEED) if text.strip() else None


def typed_rules(form: Mapping[str, object]) -> Rules:
    values: dict[str, Any] = {name: form.get(name) for name in HOUSE_RULES}
    for name, rule in HOUSE_RULES.items():
        if isinstance(rule, NumberRule):
            values[name] = _typed_number(values[name], rule.subject, rule.low, rule.high)
    return Rules(**values)


def _typed_number(text: object, subject: str, low: int, high: int) -> int:
    digits = text.strip() if isinstance(text, str) else ""
    readable = digits.isdecimal() and len(digits) <= 30
    return whole_number(int(digits) if readable else text, subject, low, high)
