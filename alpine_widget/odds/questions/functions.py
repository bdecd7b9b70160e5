"""Users' own functions of an outcome, checked for slips that would give a silently wrong answer."""

import inspect
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import isfinite
from typing import Any, TypeAlias, TypeVar

from ...errors import EventError
from ...stats.unsettled import Unsettled
from ...support.checks import quoted
from ...support.wording import capitalised
from .checking import Checker
from .drawn_cards import DrawnCards, as_cards
from .drawn_values import Drawn
from .forms import UNNAMED, Form, Outcome
from .loose_cards import LooseCardChecker
from .order_watch import AnyHand

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])
Places: TypeAlias = tuple[int, ...]

_HANDS = Drawn, DrawnCards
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
            f" of a hand or other outcome, not {quoted(function)}."
        )
    own_name = getattr(function, "__name__", "<lambda>")
    for example in (example for maker, example in _QUESTION_MAKERS if function is maker):
        raise EventError(f"Call {own_name} first, as in {own_name}({example}), to get a question.")
    text = str(name or (UNNAMED if own_name == "<lambda>" else own_name))

    call = _taking_one(function, text)
    checkers: dict[tuple[Places, str, int, bool], Checker] = {}
    latest: list[Any] = [None]  # The outcome that is being checked.
    loose = LooseCardChecker(lambda given: checked(call(given), text), text)

    def answer_with(places: Places, hand: AnyHand) -> Any:
        return checked(call(_with(latest[0], places, hand)), text)

    def measure(outcome: Any) -> Any:
        given = outcome.value if type(outcome) is Outcome else as_cards(outcome)
        answer = checked(call(given), text)
        for places, hand in _hands_in(given) if isinstance(given, tuple) else ():
            sort, latest[0] = (places, hand._noun, len(hand), hand._is_ordered), given
            if sort not in checkers:
                checkers[sort] = Checker(partial(answer_with, places), text, hand)
            checkers[sort].check(hand, answer)
        if type(outcome) is Outcome:
            loose.check(given, answer)
        return answer

    return Form(text, measure, may_be_unsettled=checked is as_value)


def _taking_one(function: Callable[..., Any], name: str) -> Callable[[Any], Any]:
    """A function of several arguments gets the values of the outcome, one for each."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Such as `max`, which does not say.
        return function
    needed = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)

    def spread(outcome: Any) -> Any:
        if not isinstance(outcome, tuple) or len(outcome) != needed:
            raise EventError(
                f"{capitalised(name)} takes {needed} arguments, but an outcome is like"
                f" {quoted(outcome)}. Give it one argument, or one for each value."
            )
        return function(*outcome)

    return spread if needed > 1 else function


def _hands_in(value: tuple[Any, ...], places: Places = ()) -> list[tuple[Places, AnyHand]]:
    """Those that a function might misread, with where they lie in the outcome."""
    if isinstance(value, _HANDS):
        return [] if value._is_ordered and value._noun in ("ball", "die") else [(places, value)]
    inner = ((at, part) for at, part in enumerate(value) if isinstance(part, tuple))
    return [found for at, part in inner for found in _hands_in(part, (*places, at))]


def _with(value: Any, places: Places, hand: AnyHand) -> Any:
    if not places:
        return hand
    parts = list(value)
    parts[places[0]] = _with(parts[places[0]], places[1:], hand)
    return value._make(parts) if hasattr(value, "_make") else tuple(parts)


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
    if type(answer) is Drawn and answer._is_ordered:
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
