"""Read a built-in event back from a record, without `eval`.

docs/reference/formats.md has the grammar.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ...errors import AlpineError
from ...model.notation import read_value, spaced
from ...support.checks import quoted
from .card_questions import Chosen, card_at, count_of, value_at, waiting_for
from .expressions import Event, Question, Statistic, operate, require_for_cards
from .finish import can_finish
from .forms import COMPARISONS, LOGICAL, OPERATORS
from .measures import NAMED_STATISTICS, can_beat

MAX_SPELLING = 500

_NAMED = {statistic._form.spelling: statistic for statistic in NAMED_STATISTICS}
_SYMBOLS = {word: symbol for symbol, (_, word) in OPERATORS.items()}
_ONE_OPERAND = ("not", "abs")
# The words whose arguments are not questions, with the number of each one's arguments.
_OF_TEXT: dict[tuple[str, int], Callable[..., Question]] = {
    ("of-suit", 1): lambda text: count_of(suit=text),
    ("of-value", 1): lambda text: count_of(value=int(text) if text.isdecimal() else text),
    ("of-cards", 1): lambda text: count_of(spaced(text)),
    ("of-kind", 2): lambda suits, ranks: count_of(
        suit=None if suits.upper() == "CDHS" else list(suits),
        value=[read_value(rank) for rank in re.findall("10|.", ranks)],
    ),
    ("value-at", 1): lambda text: value_at(int(text) if text.isdecimal() else text),
    ("beat", 1): lambda text: can_beat(spaced(text)),
    ("finish", 1): lambda text: can_finish(spaced(text)),
}
_OF_COUNT: dict[str, Callable[[Chosen, int], Question]] = {"until": waiting_for, "card": card_at}


@lru_cache(maxsize=4_096)
def read_event(text: str) -> Event:
    """The event of a spelling that has lost its white space and its capitals."""
    event = read_question(text) if len(text) <= MAX_SPELLING else None
    if not isinstance(event, Event):
        raise AlpineError(f"{quoted(text)} is not an event.")
    return event


def read_question(text: str) -> Any:
    """With a stack of its own, since a pickled chain of events is nested as deep as it is long."""
    open_words: list[tuple[str, list[Any]]] = []
    word, arguments = "", list[Any]()
    for token in re.findall(r"[()]|[^()]+", text):
        if token == "(":
            open_words.append((word, arguments))
            word, arguments = "", []
        elif token == ")" and open_words:
            inner = _applied(word, arguments) if arguments else word
            word, arguments = open_words.pop()
            arguments.append(inner)
        elif token == ")" or arguments:
            raise AlpineError(f"The brackets of {quoted(text)} do not match.")
        else:
            word = token
    if open_words:
        raise AlpineError(f"The brackets of {quoted(text)} do not match.")
    return _operand(_applied(word, arguments) if arguments else word)


def _applied(word: str, arguments: list[Any]) -> Question:
    if (word, len(arguments)) in _OF_TEXT and all(isinstance(each, str) for each in arguments):
        question = _OF_TEXT[word, len(arguments)](*arguments)
        require_for_cards(question._form)
        return question
    if word in _SYMBOLS and len(arguments) == (1 if word in _ONE_OPERAND else 2):
        operands, symbol = list(map(_operand, arguments)), _SYMBOLS[word]
        if any(isinstance(operand, Question) for operand in operands):
            kind = Event if symbol in (*COMPARISONS, *LOGICAL) else Statistic
            return operate(kind, symbol, *operands)
    if word in _OF_COUNT and len(arguments) == 2:
        number, count = arguments
        form = count._form if isinstance(count, Question) else None
        asked = form.asked if form and form.counts is not None else None
        if form and asked and re.fullmatch(r"[1-9]\d{0,4}", str(number)):
            text, typed = (each.removeprefix("count_of(")[:-1] for each in (form.text, asked.typed))
            which = Chosen(asked.cards, text, form.spelling, asked.values, typed)
            return _OF_COUNT[word](which, int(number))
    raise AlpineError(f"Cannot read {quoted(word)} with these arguments as part of an event.")


def _operand(argument: Question | str) -> Question | Fraction:
    if not isinstance(argument, str):
        return argument
    if argument in _NAMED:
        return _NAMED[argument]
    if re.fullmatch(r"-?\d+(/[1-9]\d*)?", argument):
        return Fraction(argument)
    raise AlpineError(f"Cannot read {quoted(argument)} as part of an event.")
