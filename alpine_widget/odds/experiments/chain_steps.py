"""`Steps`: the steps of a chain, each worked out when it is first needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from math import lcm
from typing import Any, NamedTuple

from ...errors import TooManyHandsError
from ..counting.pool import Effort
from ..counting.stock import Below
from ..questions.forms import Outcome
from .experiment import weighted_place
from .path_checks import HandChecks, require_repeatable, without_random_numbers
from .paths import Paths, Pick
from .walk_memory import Memory

MAX_STATES = 20_000
MAX_WALK = 100_000
_MAX_CASES = 100_000
_NAME = "the chain's function"
_CHECKED_STATES = 30


class NextStates(NamedTuple):
    weights: dict[Any, int]  # Of each next state.
    states: list[Any]
    reached: list[int]  # The running totals of those weights.


class Cases(NamedTuple):
    """A chain's states, each with what a walk to it remembers, numbered from the start."""

    states: list[Any]
    rows: list[dict[int, int]]
    earlier: list[int]  # The case before each, on the first walk that reached it.
    ends: set[int]
    memories: list[tuple[Any, ...]]

    def walk_to(self, case: int) -> Outcome:
        walk, end = [], self.states[case]
        while case:
            walk.append(self.states[case])
            case = self.earlier[case]
        return Outcome(end, tuple(walk[::-1]))


class Steps:
    """It serves one question, so that none is answered from before a change to the function."""

    def __init__(self, function: Callable[[Any, Pick], Any], start: Any) -> None:
        self._function, self._start = function, start
        self._rows: dict[Any, NextStates] = {}
        self._paths_run = 0

    def row(self, state: Any) -> NextStates:
        if state not in self._rows:
            paths = Paths(partial(self._function, state), _NAME)
            with self._checking(paths) as is_checked:
                found = list(paths.every())
            if is_checked:
                require_repeatable(paths, found, 8)
                HandChecks(paths, _NAME).check(found[0])
            total = lcm(*{path.chance[1] for path in found})
            weights: dict[Any, int] = defaultdict(int)
            for path in found:
                weights[path.value] += path.chance[0] * total // path.chance[1]
            self._rows[state] = NextStates(
                dict(weights), list(weights), list(accumulate(weights.values()))
            )
            self._paths_run += len(found)
        return self._rows[state]

    @contextmanager
    def _checking(self, paths: Paths) -> Iterator[bool]:
        if len(self._rows) < _CHECKED_STATES or len(self._rows) % 100 == 0:
            with without_random_numbers(self._function, paths):
                yield True
        else:
            yield False

    def is_end(self, state: Any) -> bool:
        following = self.row(state).states
        return len(following) == 1 and bool(following[0] == state)

    def cases(self, memory: Memory, effort: Effort) -> Cases:
        keys = [(self._start, memory.first)]
        numbers, cases = {keys[0]: 0}, Cases([self._start], [], [0], set(), [memory.first])
        for case, (state, known) in enumerate(keys):
            run_before, row = self._paths_run, dict[int, int]()
            if memory.is_enough(known, partial(cases.walk_to, case)) or self.is_end(state):
                cases.ends.add(case)
            for following, weight in () if case in cases.ends else self.row(state).weights.items():
                key = following, memory.after(known, following)
                if key not in numbers:
                    numbers[key] = len(keys)
                    keys.append(key)
                    cases.states.append(following)
                    cases.earlier.append(case)
                    cases.memories.append(key[1])
                row[numbers[key]] = weight
            cases.rows.append(row or {case: 1})
            effort.spend(4 * (self._paths_run - run_before) + 3 * len(row))
            if len(self._rows) > MAX_STATES:
                raise TooManyHandsError(
                    f"This chain has more than {MAX_STATES:,} states, which is the limit for an"
                    " exact answer. Give it an end on every side, or ask about a number of steps,"
                    " with after(10) or value_at(10). Or use estimate(event) or simulate()."
                )
            if len(keys) > _MAX_CASES or len(known[-1]) > 60:
                raise TooManyHandsError(
                    "This question has no last case, since a walk can take any number of steps."
                    " Compare it with a number, as in probability(chain.steps <= 10) or"
                    " tree(value_at(3) == 1), or cut it off, as in smaller_of(chain.steps, 30)."
                    " Or use chain.mean(statistic), estimate(event) or simulate(statistic)."
                )
        return cases

    def random_walk(self, memory: Memory, below: Below) -> Outcome:
        state, known, walk = self._start, memory.first, list[Any]()

        def so_far() -> Outcome:
            return Outcome(state, tuple(walk))

        while not (memory.is_enough(known, so_far) or self.is_end(state)):
            if len(walk) == MAX_WALK:
                raise TooManyHandsError(
                    f"A walk had not ended after {MAX_WALK:,} steps. A chain ends at a state that"
                    " its function gives back for certain. If it has no end, ask about a number of"
                    " steps, with value_at(10), after(10) or walk(10)."
                )
            row = self.row(state)
            state = row.states[weighted_place(row.reached, below)]
            walk.append(state)
            known = known if len(known) == 1 else memory.after(known, state)
        return so_far()
