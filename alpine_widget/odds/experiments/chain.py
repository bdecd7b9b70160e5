"""`Chain`: an experiment that has no last stage, as one step that is taken again and again."""

from __future__ import annotations

import inspect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd, inf, lcm
from typing import Any, NoReturn, SupportsIndex

from ...errors import AlpineError, EventError, TooManyHandsError
from ...pictures.cards import Picture
from ...pictures.pieces import walk_of
from ...pictures.sheets import Cell, Sheet
from ...stats.distribution_views import in_order, lie_on_a_line, value_label
from ...stats.numbers import as_summary
from ...support.checks import MAX_SEED, checked_seed, quoted, whole_number
from ...support.wording import numbered
from ..counting.absorbing import Absorption
from ..counting.pool import Effort
from ..counting.stock import Below
from ..explaining.outcome_pictures import picture_of
from ..questions.expressions import OutcomeFunction, Statistic
from ..questions.forms import Asked, Form, Outcome, rebuilt
from ..questions.of_values import leaf_of_values, require_no_near_miss, stages_of
from .chain_steps import MAX_WALK, Cases, Steps
from .distribution import Distribution
from .experiment import Experiment, seeded_below
from .paths import Pick, settled
from .walk_memory import Memory, is_waiting

_MOST_SHOWN = 12  # States.


class Chain(Experiment[tuple[Any, ...]]):
    """A Markov chain. Its function takes a state and `pick`, and returns the next state.

    It ends at a state that the function gives back for certain, and that state is its outcome.
    The built-in statistics read the states on the way, so `value_at(3)` is the one after 3 steps.

    >>> ruin = Chain(lambda x, pick: x if x in (0, 10) else x + pick([1, -1]), start=3)
    >>> ruin.ends[10], ruin.mean_steps, ruin.after(2)[3], ruin.probability(ruin.steps <= 3)
    (3/10 = 30.00%, 21, 2/4 = 50.00%, 1/8 = 12.50%)
    """

    _kind, _noun, _verb = "chain", "walk", "walk"

    def __init__(self, function: Callable[[Any, Pick], Any], start: Any) -> None:
        try:
            is_usable = (
                next(iter(inspect.signature(function).bind(start, None).arguments)) != "pick"
            )
        except (TypeError, ValueError):
            is_usable = False
        if not is_usable:
            raise AlpineError(
                "A Chain takes a function of a state and pick, in that order, which returns the"
                " next state, as in Chain(lambda x, pick: x + pick([1, -1]), start=0)."
            )
        self._function, self.start = function, settled(start)
        if start is None or not isinstance(self.start, Hashable):
            raise AlpineError(f"A state is a number, a text or a tuple, not {quoted(start)}.")
        self._question = self._itself

    @property
    def steps(self) -> Statistic:
        """The statistic that counts the steps of a walk to its end."""
        return Statistic._of(Form("steps", len, asked=_STEPS))

    @property
    def ends(self) -> Distribution:
        """The chance of each end. That of never ending has the value `math.inf`."""
        cases, absorption = self._fitted_to(self._itself)._solved
        _require_an_end(cases)
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        for case, chance in absorption.chances.items():
            chances[cases.states[case] if case in cases.ends else inf] += chance
        return self._distribution_of(_whole(chances), self._itself, None, "Exact", "ways")

    @property
    def mean_steps(self) -> Fraction | float:
        """The expected number of steps to an end. It is infinite if the chain may never end."""
        return self.mean(self.steps)

    def mean(
        self, statistic: OutcomeFunction, given: OutcomeFunction | None = None
    ) -> Fraction | float:
        """The expected value of a statistic, even of one that has no largest value.

        It is infinite if what it waits for may never come.
        """
        form, condition = self._statistic(statistic), self._event(given)
        asked = form.asked
        if not asked or asked.sort not in ("steps", "until", "count"):
            return self._distribution(form, condition).mean
        is_wait, chosen = asked.sort == "until", set(asked.values or ())
        followed = form._replace(asked=asked._replace(sort="arrival" if is_wait else "outcome"))
        cases, absorption = self._fitted_to(followed.provided(condition))._solved
        require_no_near_miss(chosen, cases.states)
        if not is_wait:
            _require_an_end(cases)
        if not cases.ends >= set(absorption.chances):
            return _refuse_no_outcome() if condition or asked.sort == "count" else as_summary(inf)
        ends = [end for end in cases.ends if not condition or condition.measure(cases.walk_to(end))]
        self._require_possible(condition, bool(ends))
        if is_wait and any(is_waiting(cases.memories[end]) for end in ends):
            return as_summary(inf)

        def counts(case: int, following: int) -> bool:
            if is_wait:
                return is_waiting(cases.memories[case])
            return asked.sort == "steps" or cases.states[following] in chosen

        return as_summary(absorption.mean(counts, ends))

    @property
    def stationary(self) -> Distribution:
        """For a chain with no end, the share of its time in each state in the long run."""
        cases, absorption = self._fitted_to(self._itself)._solved
        if cases.ends >= set(absorption.chances):
            raise AlpineError(
                "This chain always comes to an end, and stays there. For the chance of each end,"
                " use .ends."
            )
        shares = {cases.states[case]: share for case, share in absorption.shares_of_time().items()}
        return self._of_states(_whole(shares), "In the long run")

    def after(self, steps: SupportsIndex) -> Distribution:
        """The distribution of the state after so many steps."""
        count = whole_number(steps, "The number of steps", 0, MAX_WALK)
        rows, ways, effort = Steps(self._function, self.start), {self.start: 1}, Effort()
        for step in range(count):
            found = [(rows.row(state), number) for state, number in ways.items()]
            total, length = lcm(*{row.reached[-1] for row, _ in found}), found[0][1].bit_length()
            work = sum(len(row.states) for row, _ in found) * (0.4 + length / 5_000)
            effort.spend(work, count - step)
            ways = defaultdict(int)
            for row, number in found:
                share = number * (total // row.reached[-1])
                for state, weight in row.weights.items():
                    ways[state] += share * weight
        return self._of_states(ways, f"After {numbered(count, 'step')}")

    def walk(
        self, steps: SupportsIndex | None = None, seed: SupportsIndex | None = None
    ) -> tuple[Any, ...]:
        """The states of one random walk, from the start to its end, or for so many steps."""
        below, form = seeded_below(checked_seed(seed)), self._itself
        if steps is not None:
            last = whole_number(steps, "The number of steps", 1, MAX_WALK)
            form = Form("", len, asked=Asked("at", last))
        return (self.start, *self._fitted_to(form)._random_outcome(below).stages)

    def _of_states(self, ways: Mapping[Any, int], when: str) -> Distribution:
        source = f"{when}: {self._description}"
        return Distribution(ways, "state", source, "ways")._worded("the state", source)

    # What it supplies as an experiment

    @property
    def _description(self) -> str:
        return f"a chain that starts at {value_label(self.start) or quoted(self.start)}"

    @property
    def _own_name(self) -> tuple[str, str]:
        return "end", "the state at the end"

    def _asked(self, form: Form) -> Form:
        return rebuilt(form, lambda part: self._of_walks(part, part.asked) if part.asked else None)

    def _of_walks(self, leaf: Form, asked: Asked) -> Form:
        start, values = self.start, asked.values or ()
        if values and isinstance(start, tuple) and not any(isinstance(v, tuple) for v in values):
            raise EventError(
                f"The states of this chain are tuples, so put one in a list: value=[{values}]."
            )

        def with_start(outcome: Outcome) -> Sequence[Any]:
            return (start, *outcome.stages)

        def staying(outcome: Outcome) -> Sequence[Any]:
            return (*outcome.stages, *[outcome.value] * (asked.number - len(outcome.stages)))

        readings = {"highest": with_start, "lowest": with_start, "at": staying, "is": staying}
        return leaf_of_values(leaf, "state", readings.get(asked.sort, stages_of))

    def _fitted_to(self, form: Form) -> Chain:
        fitted = Chain(self._function, self.start)
        fitted._question = form
        return fitted

    @cached_property
    def _walking(self) -> tuple[Steps, Memory]:
        return Steps(self._function, self.start), Memory(self._question, self.start)

    @cached_property
    def _solved(self) -> tuple[Cases, Absorption]:
        (steps, memory), effort = self._walking, Effort()
        cases = steps.cases(memory, effort)
        return cases, Absorption(cases.rows, effort)

    @property
    def _size(self) -> int:
        return len(self._solved[1].chances)

    def _every_outcome(self) -> Iterator[tuple[Outcome, int]]:
        """For each end, one of the walks that the question cannot tell apart."""
        cases, absorption = self._solved
        _require_an_end(cases)
        if not cases.ends >= set(absorption.chances):
            _refuse_no_outcome()
        return ((cases.walk_to(case), ways) for case, ways in _whole(absorption.chances).items())

    def _exact_counts(self, form: Form, condition: Form | None = None) -> Counter[Any]:
        """In lowest terms, since the ways of a chain count nothing."""
        counts = super()._exact_counts(form, condition)
        shared = gcd(*counts.values())
        return Counter({answer: ways // shared for answer, ways in counts.items()})

    def _values_met(self) -> list[Any]:
        return self._solved[0].states

    def _random_outcome(self, below: Below) -> Outcome:
        steps, memory = self._walking
        return steps.random_walk(memory, below)

    def _random_outcomes(self, seed: int) -> Iterator[Outcome]:
        """Each has a seed of its own, so a question that stops early still sees the same walks."""
        below, fresh = seeded_below(seed), self._fitted_to(self._question)
        while True:
            yield fresh._random_outcome(seeded_below(below(MAX_SEED)))

    def _picture_of(self, outcome: Outcome, form: Form | None) -> Picture:
        walk = (self.start, *outcome.stages)
        if not lie_on_a_line(walk):
            return picture_of(walk if len(walk) <= 12 else (walk[0], "…", *walk[-10:]))
        return walk_of(list(map(float, walk)), [value_label(walk[0]), value_label(walk[-1])])

    def _likely_chances(
        self, form: Form, condition: Form | None
    ) -> tuple[Mapping[Any, float], float] | None:
        if condition or form.parts or not form.asked or form.asked.sort != "steps":
            return None
        mean, steps, effort = self.mean_steps, Steps(self._function, self.start), Effort()
        walking, chances = {self.start: 1.0}, dict[int, float]()
        while sum(walking.values()) > 1e-4:
            effort.spend(4 * len(walking))
            chances[len(chances)] = sum(p for state, p in walking.items() if steps.is_end(state))
            earlier, walking = walking, defaultdict(float)
            for state, chance in earlier.items():
                row = steps.row(state)
                for following, weight in () if steps.is_end(state) else row.weights.items():
                    walking[following] += chance * (weight / row.reached[-1])
        return chances, float(mean)

    def __repr__(self) -> str:
        return f"Chain({getattr(self._function, '__name__', 'function')}, start={self.start!r})"

    def _sheet(self) -> Sheet:
        """The chance of each step, for a small chain."""
        steps, states = Steps(self._function, self.start), [self.start]
        for state in states:
            states += [each for each in steps.row(state).states if each not in states]
            if len(states) > _MOST_SHOWN:
                raise TooManyHandsError(
                    f"Only a chain of up to {_MOST_SHOWN} states has a picture."
                )
        states = in_order(states)

        def cell(state: Any, following: Any) -> Cell:
            row = steps.row(state)
            chance = Fraction(row.weights.get(following, 0), row.reached[-1])
            return Cell(str(chance or "·"), shade=float(chance))

        labels = [value_label(state) or quoted(state) for state in states]
        rows = [
            [Cell(label, bold=True), *(cell(state, each) for each in states)]
            for state, label in zip(states, labels, strict=True)
        ]
        return Sheet(
            f"The chance of each step, in {self._description}", ["to →\nfrom ↓", *labels], rows
        )

    def _as_picture(self) -> Picture:
        return self._sheet().picture()

    def _repr_html_(self) -> str | None:
        try:
            return self._sheet().html()
        except Exception:  # It is for a question to say what is wrong.
            return None


_STEPS = Asked("steps", not_for_cards=EventError("steps counts the steps of a Chain, not cards."))


def _refuse_no_outcome() -> NoReturn:
    raise AlpineError(
        "This chain may go on for ever, and then has no outcome. For the chance of each end and of"
        " none, use .ends. Or ask about a number of steps, with value_at(10)."
    )


def _require_an_end(cases: Cases) -> None:
    if not cases.ends:
        raise AlpineError(
            "This chain has no end, which is a state that its function gives back for certain. Ask"
            " about a number of steps, with after(10) or value_at(10), or about the long run, with"
            " .stationary."
        )


def _whole(chances: Mapping[Any, Fraction]) -> dict[Any, int]:
    total = lcm(*(chance.denominator for chance in chances.values()))
    return {key: chance.numerator * total // chance.denominator for key, chance in chances.items()}
