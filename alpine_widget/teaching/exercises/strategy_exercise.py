"""The exercise whose answer is a strategy."""

from __future__ import annotations

import sys
from contextlib import suppress
from inspect import signature
from types import FrameType
from typing import Any

from ... import strategies
from ...coaching.coach import Coach
from ...engine.policies import planner
from ...engine.scout import scout
from ...errors import AlpineError, StrategyError
from ...game.game import Game
from ...simulation.comparison import Comparison
from ...simulation.simulate import compare
from .answers import NOT_A_FUNCTION, AnswerForm
from .kinds import Attempt, Exercise

_STRONGER = {planner.__code__, scout.__code__, Coach.plan.__code__}


class StrategyExercise(Exercise):
    """A strategy must beat `cautious` beyond doubt, on deals that the lesson does not use."""

    _form = AnswerForm(cases=[()])  # A function, so it has no box.

    def _attempt(self, answer: Any) -> Attempt | None:
        if answer is ... or _returns_dots(answer):
            return None
        fault = _fault_in(answer)
        return Attempt(None, not fault, fault or "Correct.")


def _returns_dots(strategy: Any) -> bool:
    with suppress(Exception):  # The comparison reports it better.
        return len(signature(strategy).parameters) == 1 and strategy(Game(0).position) is ...
    return False


def _fault_in(strategy: Any) -> str:
    if not callable(strategy):
        return NOT_A_FUNCTION
    try:
        if _asks_a_stronger_strategy(strategy):
            return "That leaves the thinking to a built-in strategy. Try an idea of your own."
        result = _against_cautious(strategy)
    except StrategyError as error:
        return f"Your strategy did not finish its games.\n{error}"
    except AlpineError as error:
        return str(error)
    if result.difference.low > 0:
        return ""
    if not result.table.only_first and not result.table.only_second:
        return "It wins the very deals that cautious wins. Does your change ever alter a move?"
    verdict = "clearly worse" if result.difference.high < 0 else "not clearly better"
    return (
        f"Against cautious, on {len(result.first)} new deals, it is {result.difference}: {verdict}."
        " Watch it with autoplay, and look for a move that you would not have made."
    )


def _against_cautious(strategy: Any) -> Comparison:
    """A first few deals are enough for a strategy that is far ahead, by a stricter interval."""
    early = _on_new_deals(strategy, 100, 0.99)
    return early if early.difference.low > 0 else _on_new_deals(strategy, 500, 0.95)


def _on_new_deals(strategy: Any, games: int, level: float) -> Comparison:
    result = compare(strategy, strategies.cautious, games, 6001, level=level, compiled=False)
    if result.interrupted:  # A part of the games is no ground for a mark.
        raise KeyboardInterrupt
    return result


def _asks_a_stronger_strategy(strategy: Any) -> bool:
    """Watches what it calls in a few games, since a name can be changed."""
    calls = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code in _STRONGER:
            calls.append(frame.f_code)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        for game in map(Game, range(3)):
            while game.status == "playing" and not calls:
                game.autoplay(strategy, moves=1)
    finally:
        sys.setprofile(before)
    return bool(calls)
