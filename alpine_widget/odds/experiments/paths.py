"""`Paths`: runs a function that calls `pick`, along every path or along a random one.

Each run repeats the picks of the run before, up to the last that still has another option. So the
function needs to be nothing but a plain one, whose result follows from its picks.
"""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ...errors import AlpineError, EventError, TooManyHandsError
from ...stats.distribution_views import in_order
from ...support.checks import quoted
from ..counting.stock import Below
from ..questions.drawn_cards import DrawnCards
from ..questions.forms import Outcome
from ..questions.functions import as_value
from ..questions.order_watch import agree
from .experiment import seeded_below
from .options import (
    MAX_PATHS,
    Choices,
    has_no_order,
    options_of,
    own_copy,
    random_option,
    too_many_paths,
)

Pick: TypeAlias = Callable[..., Any]
"""It takes a list, a dict of weights or any experiment, and perhaps a `name` for the stage."""

MAX_PICKS, MAX_RANDOM_PICKS = 1_000, 1_000_000
_PROBED_AT, _PROBES = 3_000, 20
_ASSIGNED = re.compile(r"\s*(\w+)\s*=\s*\w+\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)?\s*(?:#.*)?")


class Fork(NamedTuple):
    """One pick on a path. The fractions are the chance of the path up to it, and with it."""

    value: Any
    place: int | None  # In the list that was given, if it must come from there.
    number: int  # Among the options.
    options: Choices
    name: str
    top: int
    bottom: int


class Trail(NamedTuple):
    value: Any
    forks: tuple[Fork, ...]

    @property
    def chance(self) -> tuple[int, int]:
        return self.forks[-1][-2:] if self.forks else (1, 1)


class Paths:
    def __init__(self, function: Callable[[Pick], Any], name: str) -> None:
        self._function, self._name = function, name
        self._known: dict[Any, Choices] = {}
        self._names: dict[tuple[int, int], str] = {}  # By the place of a pick in the code.

    def every(self, start: Sequence[Fork] = ()) -> Iterator[Trail]:
        """Those that begin with these picks."""
        forks, found = list(start), 0
        ahead: Iterator[Fork]

        def pick(options: Any, *more: Any, name: str = "") -> Any:
            for fork in ahead:
                return fork[0] if fork[1] is None else options[fork[1]]
            if more:
                _refuse_more()
            if len(forks) == MAX_PICKS:
                self._refuse_endless(MAX_PICKS)
            forks.append(
                fork := _fork(
                    options_of(options, self._known), 0, name or _stage_name(self._names), forks
                )
            )
            return fork[0] if fork[1] is None else options[fork[1]]

        while True:
            ahead = iter(forks)  # Once it has run out, it gives none of those that are added.
            value = self._result(pick)
            if next(ahead, None):
                self.refuse_other_chance()
            found += 1
            if found > MAX_PATHS or (found == _PROBED_AT and self._is_far_too_large()):
                raise too_many_paths()
            yield Trail(value, tuple(forks))
            while len(forks) > len(start):
                _, _, number, options, name, _, _ = forks.pop()
                if number + 1 < len(options.values):
                    forks.append(_fork(options, number + 1, name, forks))
                    break
            else:
                return

    def random(self, below: Below) -> Outcome:
        stages, names = list[Any](), list[str]()

        def pick(options: Any, *more: Any, name: str = "") -> Any:
            if more:
                _refuse_more()
            if len(stages) == MAX_RANDOM_PICKS:
                self._refuse_endless(MAX_RANDOM_PICKS)
            stages.append(own_copy(picked := random_option(options, below)))
            names.append(name or _stage_name(self._names))
            return picked

        return Outcome(self._result(pick), tuple(map(settled, stages)), tuple(names))

    def result_of(self, stages: Sequence[Any]) -> Any:
        """Of a run whose picks give these."""
        ahead = iter(stages)
        return self._result(lambda *_, **__: next(ahead))

    def repeats(self, path: Trail) -> bool:
        """Whether another run along the path meets the same options, and has the same result."""
        forks, is_same = iter(path.forks), True

        def pick(options: Any, *more: Any, name: str = "") -> Any:
            nonlocal is_same
            fork, read = next(forks, None), options_of(options, self._known)
            if fork is None or read.weights != fork.options.weights:
                self.refuse_other_chance()
            is_same &= (
                read is fork.options
                or read.places is not None
                or agree(read.values[fork.number], fork.value)
            )
            return fork.value if fork.place is None else options[fork.place]

        return agree(self._result(pick), path.value) and is_same

    def _is_far_too_large(self) -> bool:
        """A few paths show that, where to list them up to the limit would take long."""
        below, forks_seen = seeded_below(0), set[tuple[int, ...]]()
        taken, sizes, new_ends = list[int](), list[int](), list[int]()

        def pick(options: Any, *more: Any, name: str = "") -> Any:
            if len(taken) == MAX_PICKS:
                self._refuse_endless(MAX_PICKS)
            read = options_of(options, self._known)
            size = len(read.values)
            number = below(size)
            if tuple(taken) not in forks_seen:
                forks_seen.add(tuple(taken))
                new_ends[-1] += size - 1
            if len(new_ends) > _PROBES:  # The longest paths tend to lie near an edge.
                number = below(min(size, 8))
                number = size - 1 - number if len(new_ends) % 2 else number
            taken.append(number)
            sizes.append(size)
            return read.values[number] if read.places is None else options[read.places[number]]

        def probe() -> int:
            taken.clear()
            sizes.clear()
            new_ends.append(0)
            self._result(pick)
            return prod(sizes)

        # On a random path, the numbers of options multiply to the number of paths, on average. So
        # if those are few enough, each product is this large with a chance below a half.
        if min(probe() for _ in range(_PROBES)) > 2 * MAX_PATHS:
            return True
        while sum(new_ends) <= MAX_PATHS:  # Each other option of each fork has a path of its own.
            if len(new_ends) > 3 * _PROBES and sum(new_ends[_PROBES:]) < 40 * len(new_ends):
                return False
            probe()
        return True

    def _result(self, pick: Pick) -> Any:
        try:
            value = self._function(pick)
        except RecursionError:
            self._refuse_endless(None)
        if type(value) in (int, bool, str):
            return value
        value = settled(value)
        if not isinstance(value, Hashable) or value is None:
            fix = (
                "Is a `return` missing?"
                if value is None
                else "For a dict of weights, return pick(weights)."
            )
            raise EventError(
                f"{self._name} must return a number, a text or a tuple on every path, not"
                f" {quoted(value)}. {fix}"
            )
        return value if isinstance(value, tuple) else as_value(value, self._name)

    def _refuse_endless(self, picks: int | None) -> NoReturn:
        cause = f"was still picking after {picks:,} picks" if picks else "kept calling itself"
        other = "" if picks == MAX_RANDOM_PICKS else " Or use estimate(event) or simulate()."
        raise TooManyHandsError(
            f"On some path, {self._name} {cause}, so it seems to have no last stage. Write one step"
            f" of it as a Chain, like Chain(lambda x, pick: x + pick([1, -1]), start=0).{other}"
        ) from None

    def refuse_other_chance(self) -> NoReturn:
        raise EventError(
            f"{self._name} must take all its chance from pick, but it uses random numbers, or"
            " changes something outside itself. Write pick([1, 2, 3]) for random.choice([1, 2, 3]),"
            " and pick({True: 0.3, False: 0.7}) for random.random() < 0.3. Make any list that it"
            " changes inside the function."
        )


def _fork(options: Choices, number: int, name: str, before: list[Fork]) -> Fork:
    values, weights, total, places = options
    top, bottom = before[-1][-2:] if before else (1, 1)
    place = None if places is None else places[number]
    fields = values[number], place, number, options, name, top * weights[number], bottom * total
    return tuple.__new__(Fork, fields)


def settled(value: Any) -> Any:
    """As an outcome holds it: a list as a tuple, and a hand that has no order sorted."""
    if type(value) in (tuple, list):
        return tuple([each if type(each) in (int, bool, str) else settled(each) for each in value])
    if has_no_order(value):
        return value._like(sorted(value) if isinstance(value, DrawnCards) else in_order(value))
    if type(value).__module__ == "numpy":
        return settled(value.tolist())
    return frozenset(value) if type(value) is set else value


def _refuse_more() -> NoReturn:
    raise AlpineError(
        "pick takes one list, as in pick(['H', 'T']). Give weights as a dict, as in"
        " pick({'rain': 3, 'sun': 7}), and the stage's name as name='toss'."
    )


def _stage_name(names: dict[tuple[int, int], str]) -> str:
    """The variable that the pick is assigned to."""
    caller = sys._getframe(2)
    place = id(caller.f_code), caller.f_lasti
    if place not in names:
        names[place] = _name_on(linecache.getline(caller.f_code.co_filename, caller.f_lineno))
    return names[place]


def _name_on(line: str) -> str:
    found = _ASSIGNED.fullmatch(line[:300].rstrip())
    is_one_pick = found and found[0].count("pick(") == 1 and re.search(r"=\s*pick\(", found[0])
    return found[1].replace("_", " ").strip() if found and is_one_pick else ""
