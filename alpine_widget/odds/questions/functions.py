"""Users' own functions of a hand, checked for slips that would give a silently wrong answer."""

from collections.abc import Callable, Hashable, Iterator
from math import isfinite
from typing import Any, TypeVar

from ...errors import EventError, warn
from ...support.checks import quoted
from ..counting.readers import NEVER
from ..dealt import Hand, as_cards
from .forms import Form, HasForm
from .order_watch import OrderWatch
from .slips import misspelt_lookups

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

_QUESTION_MAKERS: list[tuple[object, str]] = []
_SORTED = (
    "{} goes by the order of the cards, but this hand is sorted: hand[0] is its lowest card, and"
    " not the first that was drawn. For the order of the draws, write Draw(..., ordered=True). If"
    " you do mean the lowest, write min(hand) or sorted(hand)[0]."
)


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
    text = str(name or ("your function" if own_name == "<lambda>" else own_name))
    for slip in misspelt_lookups(function):
        warn(slip)
    order = OrderWatch(function, lambda cards: checked(function(cards), text))

    def measure(hand: Hand) -> Any:
        cards = as_cards(hand)
        answer = checked(function(cards), text)
        if order.first_matters(cards, answer):
            warn(_SORTED.format(text.replace("your function", "Your function")))
        return answer

    return Form(text, measure)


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
    if isinstance(answer, int) or answer is NEVER:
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
