"""The working of any event: by counting outcomes under a condition, or along a tree's paths."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...errors import EventError
from ...pictures.tree import Branch
from ...stats.numbers import Probability, is_readable
from ..questions.forms import UNNAMED, Form
from .laws import Step, Working, equation, joined, over, ratio, same
from .probability_tree import ProbabilityTree

_MOST_PATHS = 12
_GIVEN = [
    Step("P(A | B)", r"P(A \mid B)"),
    over(Step("P(A and B)", r"P(A \cap B)"), same("P(B)")),
]


def work_out_given(event: Form, condition: Form, counts: Counter[Any]) -> Working:
    """From the outcomes for each pair of answers, the event's and the condition's."""
    both, met, total = counts[True, True], counts[True, True] + counts[False, True], counts.total()
    if not met:
        raise EventError(
            f"{condition.as_condition} is impossible in this draw, so there is no"
            " probability given it."
        )
    setting, steps = _naming(event, condition), list(_GIVEN)
    if is_readable(total):
        setting += (
            f" Of the {total:,} equally likely outcomes, {met:,} are in B and {both:,} are in both."
        )
        steps.append(over(*(Step(f"({n}/{total})", f"{n}/{total}") for n in (both, met))))
    else:
        shares = (f"{float(Probability(n, total)):.6g}" for n in (both, met))
        steps.append(over(*map(same, shares)))
    return Working(setting, *equation(steps, Probability(both, met)))


def work_out_paths(tree: ProbabilityTree, event: Form, condition: Form | None) -> Working:
    """The law of total probability and, with a condition, Bayes' rule."""
    assert tree.probability is not None
    paths = [(end, chances) for end, chances in _paths_of(tree._forks, []) if not end.is_ruled_out]
    marked = [chances for end, chances in paths if end.share]
    if len(paths if condition else marked) > _MOST_PATHS:
        raise EventError(
            f"working() adds up to {_MOST_PATHS} paths, and this takes more. tree() shows them, and"
            " probability() gives their sum."
        )
    setting = "Multiply the chances along each path of the tree, and add up the paths."
    if not condition:
        return Working(setting, *equation([same("P"), _sum_of(marked)], tree.probability))
    top, bottom = _sum_of(marked), _sum_of([chances for _, chances in paths])
    bayes = over(*(Step(f"({each.text})", each.latex) for each in (top, bottom)))
    setting = f"{_naming(event, condition)} {setting}"
    return Working(setting, *equation([*_GIVEN, bayes], tree.probability))


def _naming(event: Form, condition: Form) -> str:
    first, second = (re.sub(r"[`\s]+", " ", form.text) for form in (event, condition))
    if first == second == UNNAMED:
        return "Let A be the event, and let B be the condition."
    return f"Let A be `{first}`, and let B be `{second}`."


def _paths_of(branches: list[Branch], before: list[Step]) -> Iterator[tuple[Branch, list[Step]]]:
    for branch in branches:
        top, bottom = map(int, branch.chance.split("/"))
        chances = before if top == bottom else [*before, ratio(top, bottom)]
        yield from _paths_of(branch.children, chances) if branch.children else [(branch, chances)]


def _sum_of(paths: list[list[Step]]) -> Step:
    products = [joined(" × ", path or [same("1")], latex=r" \times ") for path in paths]
    return joined(" + ", products or [same("0")])
