"""Users' own functions of a hand, checked for slips that would give a silently wrong answer."""

from collections.abc import Callable, Hashable, Iterator
from math import isfinite
from typing import Any, TypeVar

from ..errors import EventError
from ..model import bridge
from ..support.checks import quoted
from .forms import Form, HasForm

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

_QUESTION_MAKERS: list[object] = []


def makes_question(function: AnyFunction) -> AnyFunction:
    """Marks a function like `can_beat`, which a student may pass by mistake without calling it."""
    _QUESTION_MAKERS.append(function)
    return function


def function_form(function: Any, name: str | None, checked: Callable[[Any, str], Any]) -> Form:
    if not callable(function) or isinstance(function, type):
        raise EventError(
            "Expected an event like longest_run >= 5, a statistic like longest_run, or a function"
            f" of a hand, not {quoted(function)}."
        )
    own_name = getattr(function, "__name__", "<lambda>")
    if any(function is maker for maker in _QUESTION_MAKERS):
        raise EventError(f"Call {own_name} first, as in {own_name}('3C 4D 5H'), to get a question.")
    text = str(name or ("your function" if own_name == "<lambda>" else own_name))
    return Form(text, lambda hand: checked(function(bridge.cards_from(hand)), text))


def as_truth(answer: Any, name: str) -> bool:
    if answer is True or answer is False:
        return answer
    truths = isinstance(answer, list | tuple) and answer and isinstance(answer[0], bool)
    if answer is None or truths or isinstance(answer, Iterator | str):
        fix = "Is any() or all() missing?" if truths or isinstance(answer, Iterator) else ""
        fix = "Is a `return` missing?" if answer is None else fix
        raise EventError(f"{name} must return True or False, not {quoted(answer)}. {fix}".strip())
    return bool(_as_answer(answer, name))


def as_value(answer: Any, name: str) -> Any:
    if type(answer) is int:
        return answer
    if answer is None or isinstance(answer, Iterator) or not isinstance(answer, Hashable):
        raise EventError(
            f"{name} must return a number, a text or a tuple for every hand, not {quoted(answer)}."
        )
    if type(answer).__module__ == "numpy":
        answer = answer.item()  # type: ignore[attr-defined]
    if isinstance(answer, float) and not isfinite(answer):
        raise EventError(f"{name} must return a finite number for every hand, not {answer}.")
    return _as_answer(answer, name)


def _as_answer(answer: Any, name: str) -> Any:
    if isinstance(answer, HasForm):
        raise EventError(
            f"{name} returned {answer}, which is still a question. Call it on the hand, as in"
            " longest_run(hand) >= 5, or pass it without a function around it."
        )
    return answer
