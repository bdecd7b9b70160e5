"""Read a built-in event back from a record, without `eval`.

docs/reference/formats.md has the grammar.
"""

import copyreg
import re
from fractions import Fraction
from typing import Any

from ..errors import AlpineError
from ..model.notation import spaced, squeezed
from ..support.checks import quoted
from .expressions import Event, Question, Statistic, operate
from .forms import OPERATORS, form_of
from .measures import can_beat, count_of, largest_set, longest_route, longest_run, longest_suit

MAX_SPELLING = 500

_NAMED = {form_of(s).spelling: s for s in (longest_run, longest_suit, largest_set, longest_route)}
_SYMBOLS = {word: symbol for symbol, (_, word) in OPERATORS.items()}
_OF_TEXT: dict[str, Any] = {
    "of-suit": lambda text: count_of(suit=text),
    "of-value": lambda text: count_of(value=int(text) if re.fullmatch(r"\d\d?", text) else text),
    "of-cards": lambda text: count_of(spaced(text)),
    "beat": lambda text: can_beat(spaced(text)),
}


def read_event(text: str) -> Event:
    """The event of a spelling that has lost its white space and its capitals."""
    event = read_question(text) if len(text) <= MAX_SPELLING else None
    if not isinstance(event, Event):
        raise AlpineError(f"{quoted(text)} is not an event.")
    return event


def read_question(text: str) -> Any:
    word, parts = _split(text)
    if not parts and word in _NAMED:
        return _NAMED[word]
    if not parts and re.fullmatch(r"-?\d+(/[1-9]\d*)?", word):
        return Fraction(word)
    if len(parts) == 1 and word in _OF_TEXT:
        return _OF_TEXT[word](parts[0])
    if word in _SYMBOLS and len(parts) == (1 if word == "not" else 2):
        operands = [read_question(part) for part in parts]
        if any(isinstance(operand, Question) for operand in operands):
            kind = Statistic if _SYMBOLS[word] in "+-*" else Event
            return operate(kind, _SYMBOLS[word], *operands)
    raise AlpineError(f"Cannot read {quoted(text)} as part of an event.")


def _pickled(question: Question) -> Any:
    """A built-in question is stored as its spelling, since its form holds lambdas."""
    spelling = form_of(question).spelling
    return (read_question, (squeezed(spelling),)) if spelling else question.__reduce_ex__(2)


copyreg.pickle(Statistic, _pickled)
copyreg.pickle(Event, _pickled)


def _split(text: str) -> tuple[str, list[str]]:
    """'word(a)(b(c))' as 'word' and ['a', 'b(c)']."""
    word = text.partition("(")[0]
    parts, depth, start = [], 0, len(word)
    for place in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[place], 0)
        if depth <= 0:
            parts.append(text[start + 1 : place])
            start = place + 1
    if word + "".join(f"({part})" for part in parts) != text:
        raise AlpineError(f"The brackets of {quoted(text)} do not match.")
    return word, parts
