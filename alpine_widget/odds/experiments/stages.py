"""`experiment`: a plain function that calls `pick`, as an experiment in stages."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from math import lcm
from operator import itemgetter
from typing import Any

from ...errors import AlpineError, EventError
from ...model.cards import Card
from ...stats.distribution_views import value_label
from ...support.checks import quoted
from ...support.progress import watched
from ...support.wording import shortened
from ..counting.stock import Below
from ..explaining.probability_tree import Branching
from ..questions.drawn_cards import DrawnCards, as_hand, ordered_cards
from ..questions.drawn_values import Drawn
from ..questions.expressions import OutcomeFunction, require_for_cards
from ..questions.forms import Form, Outcome, rebuilt
from ..questions.loose_cards import LooseCardChecker
from ..questions.of_values import leaf_of_values
from ..questions.order_watch import agree
from .experiment import Experiment, seeded_below
from .options import MAX_PATHS, has_no_order, own_copy
from .path_checks import HandChecks, require_repeatable, without_random_numbers
from .paths import Paths, Pick, settled

_CHECKED_AFTER = (1, 10, 100, 1_000, 10_000, 100_000)  # Paths.
_ALL_CHECKED = 200  # Of the paths after these, ever fewer are.
_VALUE, _NAME = itemgetter(0), itemgetter(4)  # Of a `Fork`.


def experiment(function: Callable[..., Any]) -> Stages:
    """Turns a function of `pick` into an experiment, whose outcome is what the function returns.

    `pick` takes a list of equally likely options, a dict of weights, or any experiment. In a
    tree, a stage has the name of the variable that gets it, or the `name` given to `pick`.

    >>> @experiment
    ... def screening(pick):
    ...     ill = pick({True: 1, False: 99})
    ...     positive = pick({True: 95, False: 5} if ill else {True: 5, False: 95})
    ...     return ill, positive
    >>> screening.probability(lambda ill, positive: ill, given=lambda ill, positive: positive)
    95/590 ≈ 16.10%
    """
    is_generator = inspect.isgeneratorfunction(function)
    if not callable(function) or isinstance(function, Experiment | type) or is_generator:
        raise AlpineError(
            "@experiment goes above a function that takes pick and returns the outcome, not"
            f" {quoted(function)}."
        )
    name = getattr(function, "__name__", "<lambda>")
    return Stages(function, "your experiment" if name == "<lambda>" else name)


class Stages(Experiment[tuple[Any, ...]]):
    """What `@experiment` gives. If its function takes more than `pick`, call it with the rest.

    The built-in statistics read the tuple or the hand that it returns, or else its picks.

    >>> @experiment
    ... def best_of(pick, rolls):
    ...     return max(pick(range(1, 7)) for _ in range(rolls))
    >>> best_of(2).distribution().mean
    161/36 ≈ 4.4722
    """

    def __init__(self, function: Callable[..., Any], name: str) -> None:
        self._function, self._name = function, name

    def __call__(self, *arguments: Any, **named: Any) -> Stages:
        if arguments and getattr(arguments[0], "__name__", "") == "pick":
            raise AlpineError(f"To run one experiment inside another, write pick({self._name}).")
        if not (arguments or named):
            raise AlpineError(
                f"{self._name} is an experiment, so it is not called. Write"
                f" {self._name}.sample(1) to run it, or {self._name}.distribution()."
            )
        given = [*map(quoted, arguments), *(f"{k}={quoted(v)}" for k, v in named.items())]
        function = partial(_with_arguments, self._function, arguments, named)
        _require_arguments(self._function, self._name, arguments, named)
        return Stages(function, f"{self._name}({', '.join(given)})")

    @property
    def _description(self) -> str:
        name, bracket, arguments = self._name.partition("(")
        return name.replace("_", " ") + f" {bracket}{arguments}".rstrip()

    @property
    def _size(self) -> int:
        return len(self._counted)

    def _fitted_to(self, form: Form) -> Stages:
        """A copy, so that no count outlives a change to what the function reads."""
        return Stages(self._function, self._name)

    @cached_property
    def _paths(self) -> Paths:
        _require_arguments(self._function, self._name, (), {})
        return Paths(self._function, self._name)

    @cached_property
    def _counted(self) -> list[tuple[Outcome, int]]:
        paths, found, some, names_seen = self._paths, [], [], dict[Any, Any]()
        with without_random_numbers(self._function, paths) as check:
            for number, path in enumerate(watched(paths.every(), MAX_PATHS + 1, "path", 10), 1):
                stages, names = tuple(map(_VALUE, path.forks)), tuple(map(_NAME, path.forks))
                found.append(
                    (path.value, stages, names_seen.setdefault(names, names), *path.chance)
                )
                if number <= _ALL_CHECKED or number % (number // _ALL_CHECKED * 8 + 1) == 0:
                    some.append(path)
                if number in _CHECKED_AFTER:
                    check()
        require_repeatable(paths, some)
        hands = HandChecks(paths, self._name)
        for path in some:
            hands.check(path)
        total = lcm(*{each[-1] for each in found})
        return [
            (Outcome(value, stages, names), top * (total // bottom))
            for value, stages, names, top, bottom in found
        ]

    def _every_outcome(self) -> Iterator[tuple[Outcome, int]]:
        return iter(self._counted)

    def _values_met(self) -> Iterator[Any]:
        return (value for outcome, _ in self._counted for value in _values_in(outcome))

    def _random_outcome(self, below: Below) -> Outcome:
        return self._paths.random(below)

    def _random_outcomes(self, seed: int) -> Iterator[Outcome]:
        paths = self._paths
        cards = LooseCardChecker(paths.result_of, self._name)
        with without_random_numbers(self._function, paths):
            for number in range(5):
                first, again = (paths.random(seeded_below(number)) for _ in range(2))
                if not agree(first.value, again.value) or len(first.stages) != len(again.stages):
                    paths.refuse_other_chance()
                cards.check(first.stages, first.value)
        yield from super()._random_outcomes(seed)

    def _asked(self, form: Form) -> Form:
        return rebuilt(form, lambda part: _of_cards_or_values(part) if part.asked else None)

    def _branching(self, by: OutcomeFunction | str | None, conditions: list[Form]) -> Branching:
        plain = super()._branching(by, conditions)
        path = plain.path._replace(measure=lambda o: tuple(map(_label_of, o.stages, o.names)))
        return plain._replace(path=path, label=str)

    def __repr__(self) -> str:
        return f"The experiment {self._name}"

    def _repr_html_(self) -> str | None:
        """Its tree, if that is small."""
        try:
            is_small = len(list(islice(self._fitted_to(self._itself)._paths.every(), 33))) <= 32
            return self.tree()._repr_html_() if is_small else None
        except Exception:  # It is for a question to say what is wrong.
            return None


def _with_arguments(function: Callable[..., Any], arguments: Any, named: Any, pick: Pick) -> Any:
    return function(pick, *map(own_copy, arguments), **{k: own_copy(v) for k, v in named.items()})


def _require_arguments(function: Callable[..., Any], name: str, arguments: Any, named: Any) -> None:
    try:
        inspect.signature(function).bind(None, *arguments, **named)
    except TypeError as error:
        raise AlpineError(
            f"{name} cannot be run: {error}. An experiment's function takes pick first. If it"
            f" takes more, give those before you ask, as in story(3).distribution()."
        ) from None


def _label_of(value: Any, name: str) -> str:
    if isinstance(value, bool) and name:
        return name if value else f"not {name}"
    value = settled(value)
    if isinstance(value, Card | DrawnCards):
        label = value.symbol if isinstance(value, Card) else value.symbols
    else:
        label = ", ".join(map(value_label, value)) if type(value) is Drawn else value_label(value)
    return f"{shortened(name, 14)} = {label}" if name else label


def _of_cards_or_values(leaf: Form) -> Form:
    """Whether an outcome holds cards is known only once there is one."""
    assert leaf.asked
    form = leaf._replace(reader=None, spelling=None, counts=None, finish_above=None)
    of_values = None if leaf.asked.needs_cards else leaf_of_values(leaf, "value", _values_in)

    def measure(outcome: Outcome) -> Any:
        values = _values_in(outcome)
        if leaf.last_place and any(len(each) > 1 for each in _unordered_in(outcome)):
            raise EventError(
                f"{leaf.text} asks which came when, but this experiment picks a draw that has no"
                " order. Give that draw ordered=True."
            )
        if values and all(isinstance(value, Card) for value in values):
            require_for_cards(leaf)
            cards = values if isinstance(values, DrawnCards) else ordered_cards(values)
            return leaf.measure(as_hand(cards, asks_order=leaf.last_place > 0))
        if of_values is None or any(isinstance(value, Card | DrawnCards) for value in values):
            raise EventError(
                f"{leaf.text} cannot be asked of {quoted(tuple(values))}. For a question about"
                " cards, let the experiment return only the hand, or ask with a function, as in"
                " lambda o: longest_run(o[0]) >= 3."
            )
        return of_values.measure(outcome)

    return (of_values or form)._replace(measure=measure, marks=None)


def _unordered_in(outcome: Outcome) -> list[Any]:
    parts = [outcome.value] if isinstance(outcome.value, tuple) else outcome.stages
    return list(filter(has_no_order, parts))


def _values_in(outcome: Outcome) -> Sequence[Any]:
    if isinstance(outcome.value, tuple):
        return outcome.value
    stages = outcome.stages
    if len(stages) == 1 and isinstance(stages[0], Drawn | DrawnCards):
        return stages[0]
    return [
        value
        for stage in stages
        for value in (stage if isinstance(stage, Drawn | DrawnCards) else [stage])
    ]
