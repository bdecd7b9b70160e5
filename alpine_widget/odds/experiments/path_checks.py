"""Checks a function that calls `pick` for the slips that would make a count of its paths wrong."""

from __future__ import annotations

import pickle
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ...support.generators import Generators
from ..questions.checking import Checker
from ..questions.drawn_cards import DrawnCards
from ..questions.drawn_values import Drawn
from ..questions.loose_cards import LooseCardChecker, loose_cards
from .paths import Fork, Paths, Trail

_REPEATS = 60
_HANDS = 150  # Of each pick, spread over its options.
_RUNS = 30_000  # For all the checks of hands.


@contextmanager
def without_random_numbers(
    function: Callable[..., Any], paths: Paths
) -> Iterator[Callable[[], None]]:
    """Refuses a function that moves a generator, at the end and whenever the check is called."""
    generators = Generators(function, with_numpy="numpy" in sys.modules)
    before = pickle.dumps(generators.states())

    def check() -> None:
        if pickle.dumps(generators.states()) != before:
            paths.refuse_other_chance()

    try:
        yield check
    except (IndexError, KeyError):  # A run that strays from its path may fail in any way.
        check()
        raise
    check()


def require_repeatable(paths: Paths, found: Sequence[Trail], repeats: int = _REPEATS) -> None:
    for number in range(repeats):
        if not paths.repeats(found[number * len(found) // repeats]):
            paths.refuse_other_chance()


class HandChecks:
    """Puts the hands that a function picks through the checks of a draw's own functions.

    What the function answers for a hand is the chance of each result that can follow from it.
    """

    def __init__(self, paths: Paths, name: str) -> None:
        self._paths, self._name, self._runs = paths, name, 0
        self._seen: set[tuple[int, int]] = set()

    def check(self, path: Trail) -> None:
        for depth, fork in enumerate(path.forks):
            is_checked = _is_hand(fork) or loose_cards(fork.value)
            if is_checked and (depth, id(fork.options)) not in self._seen:
                self._seen.add((depth, id(fork.options)))
                self._check_hands(path.forks[:depth], fork)

    def _check_hands(self, before: Sequence[Fork], fork: Fork) -> None:
        def answer_for(hand: Any) -> _Results:
            chances: dict[str, Fraction] = defaultdict(Fraction)
            picked = fork._replace(value=hand, place=None, top=1, bottom=1)
            for path in self._paths.every([*before, picked]):
                chances[_text_of(path.value)] += Fraction(*path.chance)
                self._runs += 1
            return _Results(sorted(chances.items()))

        hands = [hand for hand in fork.options.values if type(hand) is type(fork.value)]
        checker = Checker(answer_for, self._name, fork.value) if _is_hand(fork) else None
        loose, last_run = LooseCardChecker(answer_for, self._name), self._runs + _RUNS // 4
        for number in range(min(len(hands), _HANDS)):
            hand = hands[number * _SPREAD % len(hands)]
            if self._runs < min(last_run, _RUNS):
                loose.check(hand, answer := answer_for(hand))
                if checker and len(hand) == len(fork.value):
                    checker.check(hand, answer)


def _is_hand(fork: Fork) -> bool:
    return isinstance(fork.value, DrawnCards | Drawn) and fork.place is None


_SPREAD = 1_000_003  # A prime above any number of options.


class _Results(tuple[tuple[str, Fraction], ...]):
    def __repr__(self) -> str:
        return self[0][0] if len(self) == 1 else ", ".join(f"{v}: {p}" for v, p in self)


def _text_of(value: Any) -> str:
    """It hashes no card, which the check of spellings would take for a look-up."""
    if isinstance(value, tuple | frozenset):
        parts = list(map(_text_of, value))
        return f"({', '.join(parts if isinstance(value, tuple) else sorted(parts))})"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
