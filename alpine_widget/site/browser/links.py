"""Links to the Play page: `?deal=48213`, `?level=last+card` and `?puzzle=3`."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ...errors import AlpineError
from ...game.deal import Deal
from ...model.rules import HOUSE_RULES, LEVELS, Rules, changed_rules, round_name
from ...support.checks import MAX_SEED, whole_number
from ...widget.table.alpine_game import AlpineGame

_NAMES = ("deal", "level", "puzzle", *HOUSE_RULES)
_SWITCH = {"yes": True, "true": True, "no": False, "false": False}


def link_to(deal: Deal) -> str | None:
    """What follows the question mark. A set-up position or a chosen deck has none."""
    if deal.top or (deal.start and not deal.puzzle):
        return None
    if deal.puzzle:
        return urlencode({"puzzle": deal.puzzle})
    changes = changed_rules(deal.rules)
    if changes and (levels := [name for name, each in LEVELS.items() if each == deal.rules]):
        changes = {"level": levels[0]}
    words = {name: "yes" if value is True else value for name, value in changes.items()}
    return urlencode({"deal": deal.seed, **words})


def linked_table(query: str, **options: Any) -> AlpineGame | None:
    """None if the link asks for nothing. Other words, such as a mail program adds, are ignored."""
    asked: dict[str, Any] = {}
    for word, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        name = word.strip().lower().replace("-", "_")
        if name in _NAMES and asked.setdefault(name, _value(text)) != _value(text):
            raise AlpineError(f"It gives {name} twice.")
    if not asked:
        return None
    if "puzzle" in asked:
        if others := asked.keys() - {"puzzle"}:
            raise AlpineError(f"A puzzle has its own cards and rules, so leave out {min(others)}.")
        return AlpineGame.puzzle(asked["puzzle"], **options)
    seed = whole_number(asked.pop("deal"), "The deal", 0, MAX_SEED) if "deal" in asked else None
    rules = replace(Rules.level(asked.pop("level", "standard")), **asked)
    if seed is None and (level := round_name(rules)):
        return AlpineGame.round(level, **options)
    return AlpineGame(seed, rules=rules, **options)


def _value(text: str) -> int | bool | str:
    text = text.strip().lower()
    return int(text) if text.isdecimal() and len(text) <= 30 else _SWITCH.get(text, text)
