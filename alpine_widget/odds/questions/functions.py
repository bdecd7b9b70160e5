"""Users' own functions of an outcome, checked for slips that would give a silently wrong answer."""

import builtins
import dis
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise, permutations
from math import isfinite
from types import CodeType, FunctionType
from typing import Any, TypeVar

from ...errors import EventError, warn
from ...model import notation
from ...model.cards import Card
from ...stats.numbers import are_same
from ...support.checks import quoted
from ..counting.readers import NEVER
from .drawn_cards import DrawnCards, as_cards
from .forms import Form, Outcome

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

_QUESTION_MAKERS: list[tuple[object, str]] = []
_SORTED = (
    "{} goes by the order of the cards, but this hand is sorted: hand[0] is its lowest card, and"
    " not the first that was drawn. For the order of the draws, write Draw(..., ordered=True). If"
    " you do mean the lowest, write min(hand) or sorted(hand)[0]."
)

_EXTRA_CALLS = 2_000
_FEW_CARDS = 3  # A hand of no more is tried in every order.
_RIGHT = {"suit": "suits are 'C', 'D', 'H' and 'S'", "value": "values are the numbers 1 to 13"}
_HARMLESS = (
    *(abs, all, any, len, max, min, round, sum),
    *(enumerate, iter, next, range, reversed, sorted, zip),
    *(bool, dict, float, frozenset, int, list, set, str, tuple),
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
    for slip in _misspelt_lookups(function):
        warn(slip)
    order = _OrderWatch(function, lambda cards: checked(function(cards), text))

    def measure(outcome: Any) -> Any:
        if type(outcome) is Outcome:
            return checked(function(outcome.value), text)
        cards = as_cards(outcome)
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
    if isinstance(getattr(answer, "_form", None), Form):
        raise EventError(
            f"{name} returned {answer}, which is still a question. Call it on the hand, as in"
            " longest_run(hand) >= 5, or pass it without a function around it."
        )
    return answer


class _OrderWatch:
    """Notices a function that goes by the order of a sorted hand.

    It tries the first hands in other orders, if extra calls of the function cannot be noticed.
    Where that does not settle it, picking a card by its place counts as going by the order.
    """

    def __init__(self, function: object, answer_for: Callable[[DrawnCards], Any]) -> None:
        self._answer_for = answer_for
        self._numbers_its_cards = _numbers_its_cards(function)
        self._calls_left = _EXTRA_CALLS if _has_no_effects(function) else 0
        self._has_mattered = False

    def first_matters(self, cards: DrawnCards, answer: Any) -> bool:
        """True once at most."""
        by_place = self._numbers_its_cards or cards._was_read_by_place
        if self._has_mattered or not (by_place or self._calls_left > 0):
            return False
        if len(cards) < 2 or cards._is_ordered:
            return False
        tried = self._order_changes(cards, answer) if self._calls_left > 0 else None
        self._has_mattered = by_place if tried is None else tried
        return self._has_mattered

    def _order_changes(self, cards: DrawnCards, answer: Any) -> bool | None:
        """None if the orders that were tried do not tell."""
        hand, is_small = list(cards), len(cards) <= _FEW_CARDS
        orders: list[list[Card]] = [hand[::-1], hand[1:] + hand[:1]]
        if is_small:
            orders = list(map(list, permutations(hand)))[1:]
        self._calls_left -= len(orders)
        if isinstance(answer, tuple | str):  # It may be the hand itself, rightly sorted.
            return None
        try:
            if not all(are_same(self._answer_for(DrawnCards(each)), answer) for each in orders):
                return True
        except Exception:  # It may fail on a hand that the draw never gives it.
            return None
        return False if is_small else None


# Slips that cannot be seen as a function runs, but can in its compiled code


def _numbers_its_cards(function: Any) -> bool:
    """Whether it has `first, second = hand` or `enumerate(hand)`."""
    code = getattr(function, "__code__", None)
    if code is None or not code.co_argcount:
        return False
    hand = code.co_varnames[0]
    return any(
        (one.argval == hand and other.opname.startswith("UNPACK"))
        or (one.argval == "enumerate" and other.argval == hand)
        for one, other in pairwise(_instructions(code))
    )


def _has_no_effects(function: Any) -> bool:
    """Whether it plainly uses nothing but its hand, plain values and Python's own arithmetic."""
    if type(function) is not FunctionType:
        return False
    outside = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    try:
        outside += [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # A variable that has no value yet.
        return False
    for each in _instructions(function.__code__):
        if each.opname in ("STORE_GLOBAL", "DELETE_GLOBAL", "IMPORT_NAME"):
            return False
        if each.opname == "STORE_DEREF" and each.argval in function.__code__.co_freevars:
            return False
        if each.opname == "LOAD_GLOBAL":
            built_in = getattr(builtins, each.argval, None)
            outside.append(function.__globals__.get(each.argval, built_in))
    return all(
        isinstance(each, int | float | str) or any(each is known for known in _HARMLESS)
        for each in outside
    )


def _misspelt_lookups(function: Any) -> Iterator[str]:
    """`card.suit == "hearts"` is true of a heart, but a set or a string cannot be told so."""
    code = getattr(function, "__code__", None)
    for one, other in pairwise(_instructions(code) if code else ()):
        is_lookup = one.opname == "LOAD_ATTR" and one.argval in _RIGHT
        if is_lookup and other.opname == "LOAD_CONST" and _is_misspelt(other.argval, one.argval):
            shown = set(other.argval) if isinstance(other.argval, frozenset) else other.argval
            yield (
                f"No card's {one.argval} is in {shown!r}: {_RIGHT[one.argval]}. Write those, or put"
                " your own spellings in a list, between [ and ]."
            )


def _is_misspelt(group: Any, field: str) -> bool:
    is_text_of_suits = isinstance(group, str) and len(group) > 1 and field == "suit"
    if not (isinstance(group, frozenset) or is_text_of_suits):
        return False
    names = [each for each in group if isinstance(each, str) and each not in notation.SUITS]
    if is_text_of_suits and len(names) < len(group):
        return False
    return bool(names) and all(notation.meaning_of(name)[0] == field for name in names)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """With those of its comprehensions."""
    yield from (each for each in dis.get_instructions(code) if each.opname != "PUSH_NULL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
