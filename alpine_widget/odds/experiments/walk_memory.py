"""`Memory`: the little that a walk along a chain must remember to answer one question.

Two walks that are in one state and remember the same have the same answer, however they go on. So
a state and a memory are together a state of a larger chain, whose ends give the answer.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from ..questions.forms import COMPARISONS, Asked, Form, Outcome
from ..questions.of_values import NEED_NUMBERS, exactly, require_numbers


class _Settled(NamedTuple):
    """What a part remembers once no later step can change its answer."""

    known: Any
    tag: str = "settled"


class _Part(NamedTuple):
    first: Any
    step: Callable[[Any, Any], Any]  # From what it remembers and the next state.


class Memory:
    def __init__(self, form: Form, start: Any) -> None:
        leaves, self._condition = list(form.leaves()), form.condition
        sorts = [_sort_of(leaf) for leaf, _ in leaves]
        self._parts = [
            _part_for(leaf.asked, leaf.text, _compared_with(parent), start)
            for leaf, parent in leaves
            if leaf.asked and leaf.asked.sort not in ("outcome", "path")
        ]
        self._needs_the_end, self._keeps_path = (
            "outcome" in sorts or not self._parts,
            "path" in sorts,
        )
        self.first: tuple[Any, ...] = (*(part.first for part in self._parts), ())
        # The first parts are those of the condition, which may fail before the walk ends.
        given = [_sort_of(leaf) for leaf, _ in form.condition.leaves()] if form.condition else []
        self._deciding = 0 if "outcome" in given else len(given)
        self._holds: dict[tuple[Any, ...], bool] = {}

    def after(self, memory: tuple[Any, ...], state: Any) -> tuple[Any, ...]:
        known = [
            each if type(each) is _Settled else part.step(each, state)
            for part, each in zip(self._parts, memory, strict=False)
        ]
        return (*known, (*memory[-1], state) if self._keeps_path else ())

    def is_enough(self, memory: tuple[Any, ...], walk: Callable[[], Outcome]) -> bool:
        """Whether the walk so far has the answer."""
        if self._condition and (known := memory[: self._deciding]) and _are_settled(known):
            if known not in self._holds:
                self._holds[known] = self._condition.measure(walk())
            if not self._holds[known]:
                return True
        return not self._needs_the_end and _are_settled(memory[:-1])


def is_waiting(memory: tuple[Any, ...]) -> bool:
    """Whether the last part of the question has no answer yet."""
    return type(memory[-2]) is not _Settled


def _sort_of(leaf: Form) -> str:
    return leaf.asked.sort if leaf.asked else "outcome"


def _are_settled(parts: tuple[Any, ...]) -> bool:
    return all(type(each) is _Settled for each in parts)


def _compared_with(parent: Form | None) -> float | Fraction:
    """A number that only grows need not be followed past the one that it is compared with."""
    if parent and parent.symbol in (*COMPARISONS, "smaller_of"):
        for other in parent.parts:
            if other.is_constant and isinstance(other.reader, int | Fraction):
                return other.reader
    return inf


def _part_for(asked: Asked, text: str, limit: float | Fraction, start: Any) -> _Part:
    sort, number, chosen = asked.sort, asked.number, set(asked.values or ())

    def capped(count: Any) -> Any:
        return _Settled(None) if count > limit else count

    def at(steps: int, state: Any) -> Any:
        known = state in chosen if sort == "is" else state
        return _Settled(known) if steps + 1 == number else steps + 1

    def until(known: tuple[int, int], state: Any) -> Any:
        steps, found = known[0] + 1, known[1] + (state in chosen)
        if found == number:
            return _Settled(steps)
        return _Settled(None) if steps + 1 > limit else (steps, found)

    def of_numbers(known: Any, state: Any) -> Any:
        require_numbers([state], text, sort)
        if sort == "total":
            return known + exactly(state)
        if sort == "run":
            return known | {state}
        if sort == "highest":
            return capped(max(known, exactly(state)))
        return min(known, exactly(state))

    def arrivals(found: int, state: Any) -> Any:
        found += state in chosen
        return _Settled(None) if found == number else found

    if sort in NEED_NUMBERS:
        require_numbers([start], text, sort)
        return _Part({"total": 0, "run": frozenset()}.get(sort, exactly(start)), of_numbers)
    return {
        "at": _Part(0, at),
        "is": _Part(0, at),
        "until": _Part((0, 0), until),
        "arrival": _Part(0, arrivals),  # A wait, without its length.
        "steps": _Part(0, lambda steps, _: capped(steps + 1)),
        "count": _Part(0, lambda count, state: capped(count + (state in chosen))),
        "set": _Part((), lambda states, state: tuple(sorted((*states, state), key=repr))),
    }[sort]
