"""Users' own functions of an outcome, checked for slips that would give a silently wrong answer."""

from collections.abc import Callable, Hashable, Iterator
from math import isfinite
from typing import Any, TypeVar

from ...errors import EventError
from ...stats.unsettled import Unsettled
from ...support.checks import quoted
from .checking import Checker
from .drawn_cards import DrawnCards, as_cards
from .drawn_values import Drawn
from .forms import UNNAMED, Form, Outcome

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

_QUESTION_MAKERS: list[tuple[object, str]] = []


def makes_question(example: str) -> Callable[[AnyFunction], AnyFunction]:
    """Marks a function like `can_beat`, which a student may pass by mistake without calling it."""

    def mark(function: AnyFunction) -> AnyFunction:
        _QUESTION_MAKERS.append((function, example))
        return function

    return mark


def function_form(function: Any, name: str | None, checked: Callable[[Any, str], Any]) -> Form:
    if not callable(function) or isinstance(function, type):
        raise EventError(
            "Expected an event like longest_run >= 5, a statistic like longest_run, or a function"
            f" of a hand, not {quoted(function)}."
        )
    own_name = getattr(function, "__name__", "<lambda>")
    for example in (example for maker, example in _QUESTION_MAKERS if function is maker):
        raise EventError(f"Call {own_name} first, as in {own_name}({example}), to get a question.")
    text = str(name or (UNNAMED if own_name == "<lambda>" else own_name))

    def answer_for(given: Any) -> Any:
        return checked(function(given), text)

    checkers: dict[tuple[str, int, bool], Checker] = {}

    def measure(outcome: Any) -> Any:
        given = outcome.value if type(outcome) is Outcome else as_cards(outcome)
        answer = checked(function(given), text)
        if type(given) is DrawnCards or (type(given) is Drawn and not given._is_ordered):
            sort = given._noun, len(given), given._is_ordered
            if sort not in checkers:
                checkers[sort] = Checker(answer_for, text, given)
            checkers[sort].check(given, answer)
        return answer

    return Form(text, measure, may_be_unsettled=checked is as_value)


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
    if isinstance(answer, int | Unsettled):
        return answer
    if answer is None or isinstance(answer, Iterator) or not isinstance(answer, Hashable):
        raise EventError(
            f"{name} must return a number, a text or a tuple every time, not {quoted(answer)}."
        )
    if type(answer) is Drawn:
        return tuple(answer)
    if type(answer).__module__ == "numpy":
        answer = answer.item()  # type: ignore[attr-defined]
    if isinstance(answer, float) and not isfinite(answer):
        raise EventError(f"{name} must return a finite number every time, not {answer}.")
    return _as_answer(answer, name)


def _as_answer(answer: Any, name: str) -> Any:
    if isinstance(getattr(answer, "_form", None), Form):
        raise EventError(
            f"{name} returned {answer}, which is still a question. Call it on the hand, as in"
            " longest_run(hand) >= 5, or pass it without a function around it."
        )
    return answer
