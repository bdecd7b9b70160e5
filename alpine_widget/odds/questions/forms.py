"""`Form`: what lies behind a statistic or an event, and how forms are put together."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from typing import Any, NamedTuple

from ...errors import AlpineError
from ...stats.numbers import as_written, without_rounding
from ...stats.unsettled import Unsettled, on_ranges, tidied
from ..counting.readers import combined
from .drawn_values import drawn

# For each symbol, its function and its word in a record.
OPERATORS: dict[str, tuple[Callable[..., Any], str]] = {
    "<": (operator.lt, "below"),
    "<=": (operator.le, "at-most"),
    "==": (operator.eq, "equal"),
    "!=": (operator.ne, "unequal"),
    ">=": (operator.ge, "at-least"),
    ">": (operator.gt, "above"),
    "+": (operator.add, "plus"),
    "-": (operator.sub, "minus"),
    "*": (operator.mul, "times"),
    "//": (operator.floordiv, "quotient"),
    "%": (operator.mod, "remainder"),
    "abs": (abs, "abs"),
    "larger_of": (max, "larger"),
    "smaller_of": (min, "smaller"),
    "&": (operator.and_, "and"),
    "|": (operator.or_, "or"),
    "~": (operator.not_, "not"),
}
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
UNNAMED = "your function"
MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
LOGICAL = ("&", "|", "~")
# A chain of one of these is one form with many parts, so that a long one needs no deep recursion.
_CHAINED = ("&", "|", "+", "*", "larger_of", "smaller_of")


class Outcome(NamedTuple):
    """One outcome of an experiment. Only a draw has a quicker sort of its own, the `Hand`."""

    value: Any  # What users see, and what their functions get.
    stages: tuple[Any, ...]  # What came at each stage, which is its path in a tree.
    names: tuple[str, ...] = ()  # Of the stages, if they have any.

    @property
    def drawn(self) -> tuple[Any, ...]:
        return self.stages

    def first(self, count: int) -> Outcome:
        """Of an urn, dice or coins."""
        stages = drawn(self.stages[:count], "", is_ordered=True)
        return Outcome(stages, stages)


class Asked(NamedTuple):
    """What a built-in question asks, from which come its words and its form for any values."""

    sort: str  # Like 'count' or 'total'. It is 'cards' for any that makes sense only of cards.
    number: int = 0  # A place, or which of the chosen values it waits for.
    cards: int = 0  # Those that it chooses.
    values: tuple[Any, ...] | None = None  # The same as they were typed, if it goes by value alone.
    typed: str = ""  # Its text, with those values.
    words: str = ""  # If they do not follow from its sort.
    noun: str = "card"
    not_for_cards: AlpineError | None = None  # Why it cannot be asked of cards.

    @property
    def needs_cards(self) -> bool:
        return self.sort == "cards" or (self.sort in ("count", "until", "is") and not self.values)


class Form(NamedTuple):
    """One question in all its forms. A Python function has no reader and no spelling."""

    text: str  # As it is typed.
    measure: Callable[[Any], Any]  # The answer for one `Outcome`, or for a draw's `Hand`.
    reader: Any = None  # For counting.
    spelling: str | None = None  # For records.
    symbol: str = ""
    parts: tuple[Form, ...] = ()
    counts: int | None = None  # The cards, if it is a count of cards.
    last_place: int = 0  # If it asks about order, the fewest cards that must be drawn.
    marks: Callable[[Any], Iterable[int]] | None = None  # The places of the cards that count.
    finish_above: int | None = None  # If it is `can_finish`, the height to beat.
    asks_for_a_finish: bool = False  # In any of its parts.
    may_be_unsettled: bool = False  # If it rests on the place of a card that need not come.
    asked: Asked | None = None  # If it is built in, and has no parts.
    condition: Form | None = None  # If it is `provided` with one.
    is_constant: bool = False

    @property
    def names(self) -> list[str]:
        """Of each statistic, if it is several `jointly`."""
        return [part.text for part in self.parts] if self.symbol == "," else [self.text]

    @property
    def as_condition(self) -> str:
        return "Your condition" if self.text == UNNAMED else f"The condition {self.text}"

    @property
    def final_measure(self) -> Callable[[Any], Any]:
        """Its answers as a distribution holds them."""
        measure = self.measure
        return (lambda outcome: tidied(measure(outcome))) if self.may_be_unsettled else measure

    def provided(self, condition: Form | None) -> Form:
        """The same question, answered with None wherever the condition fails."""
        if condition is None:
            return self
        return self._replace(
            measure=lambda outcome: self.measure(outcome) if condition.measure(outcome) else None,
            reader=_reader_of(lambda met, value: value if met else None, (condition, self)),
            last_place=max(self.last_place, condition.last_place),
            condition=condition,
            finish_above=None,
            asks_for_a_finish=self.asks_for_a_finish or condition.asks_for_a_finish,
        )

    def leaves(self, parent: Form | None = None) -> Iterator[tuple[Form, Form | None]]:
        """Each part that has no parts and is no constant, with the form that it is a part of."""
        if self.condition:
            yield from self.condition.leaves()
        for part in self.parts:
            yield from part.leaves(self)
        if not self.parts and not self.is_constant:
            yield self, parent

    def marked_places(self, hand: Any) -> set[int]:
        """The places in `cards_in(hand)` of the cards that its answer rests on."""
        if self.marks:
            return set(self.marks(hand))
        parts = self.parts
        if self.symbol == "|" and self.measure(hand) is True:
            parts = tuple(part for part in parts if part.measure(hand) is True)
        return {place for part in parts for place in part.marked_places(hand)}


def number_form(given: Any) -> Form:
    exact = as_written(given)
    number = int(exact) if exact.denominator == 1 else exact
    is_decimal = isinstance(given, float) and Fraction(str(given)) == exact
    text = str(given if is_decimal or isinstance(given, bool) else number)
    return Form(text, lambda _: number, number, str(number), is_constant=True)


def operated(symbol: str, operands: tuple[Form, ...]) -> Form:
    function, word = OPERATORS[symbol]
    built_in = all(each.spelling for each in operands)
    place = _place_compared(symbol, operands)
    takes_ranges = any(each.may_be_unsettled for each in operands)
    parts = tuple(
        part
        for each in operands
        for part in (each.parts if each.symbol == symbol and symbol in _CHAINED else [each])
    )
    return Form(
        text=_text(symbol, operands, [each.text for each in operands]),
        measure=_measure(symbol, [part.measure for part in parts], built_in, takes_ranges),
        reader=_reader_of(on_ranges(function) if takes_ranges else function, operands),
        spelling=word + "".join(f"({each.spelling})" for each in operands) if built_in else None,
        symbol=symbol,
        parts=parts,
        last_place=max(place or 0, *(each.last_place for each in operands)),
        asks_for_a_finish=any(each.asks_for_a_finish for each in operands),
        may_be_unsettled=takes_ranges and place is None,
    )


def _place_compared(symbol: str, operands: tuple[Form, ...]) -> int | None:
    """How many cards it takes to settle a comparison of a `draws_until` with a number."""
    wait_is_first = not operands[0].is_constant
    wait, other = (operands[0], operands[-1]) if wait_is_first else (operands[-1], operands[0])
    is_wait, number = wait.asked and wait.asked.sort == "until", other.reader
    if symbol in COMPARISONS and is_wait and isinstance(number, int | Fraction):
        stops_short = symbol in (("<", ">=") if wait_is_first else (">", "<="))
        return ceil(number) - 1 if stops_short else floor(number)
    return None


def _measure(
    symbol: str, measures: list[Callable[[Any], Any]], built_in: bool, takes_ranges: bool
) -> Callable[[Any], Any]:
    plain, first, last = OPERATORS[symbol][0], measures[0], measures[-1]
    function = on_ranges(plain) if takes_ranges else plain
    if len(measures) == 1:
        return lambda hand: function(first(hand))
    if symbol in LOGICAL:
        return _until_decided(function, measures, decisive=symbol == "|")
    if len(measures) > 2:
        return lambda hand: reduce(function, [measure(hand) for measure in measures])
    if not built_in and symbol in (*COMPARISONS, "-"):  # Only a function can give a float.
        tolerant = without_rounding(plain)

        def allowing_for_rounding(hand: Any) -> Any:
            one, other = first(hand), last(hand)
            return (function if Unsettled in (type(one), type(other)) else tolerant)(one, other)

        return allowing_for_rounding
    return lambda hand: function(first(hand), last(hand))


def _until_decided(
    function: Callable[[Any, Any], Any], measures: list[Callable[[Any], Any]], *, decisive: bool
) -> Callable[[Any], Any]:
    """Like Python's `and` and `or`, so that an earlier part can guard a later one."""

    def measure(hand: Any) -> Any:
        answer = not decisive
        for part in measures:
            if (answer := function(answer, part(hand))) is decisive:
                break
        return answer

    return measure


def jointly(parts: tuple[Form, ...]) -> Form:
    """Several questions as one, whose answers are tuples."""
    return Form(
        ", ".join(part.text for part in parts),
        lambda hand: tuple([part.measure(hand) for part in parts]),
        _reader_of(lambda *values: values, parts),
        symbol=",",
        parts=parts,
        last_place=max(part.last_place for part in parts),
        asks_for_a_finish=any(part.asks_for_a_finish for part in parts),
        may_be_unsettled=any(part.may_be_unsettled for part in parts),
    )


def rebuilt(form: Form, replacement: Callable[[Form], Form | None]) -> Form:
    """The same question with other parts. Where `replacement` gives None, it looks inside."""
    if (replaced := replacement(form)) or not form.parts:
        return replaced or form
    parts = tuple(rebuilt(part, replacement) for part in form.parts)
    return jointly(parts) if form.symbol == "," else operated(form.symbol, parts)


def _reader_of(function: Callable[..., Any], parts: tuple[Form, ...]) -> Any:
    readers = [part.reader for part in parts]
    return None if any(reader is None for reader in readers) else combined(function, *readers)


def text_with(form: Form, names: Mapping[str | None, str]) -> str:
    """The form's text, in which a part whose spelling is among `names` goes by that name."""
    if form.spelling in names or form.symbol not in OPERATORS:
        return names.get(form.spelling, form.text)
    return _text(form.symbol, form.parts, [text_with(part, names) for part in form.parts])


def _text(symbol: str, parts: tuple[Form, ...], texts: list[str]) -> str:
    if symbol.isidentifier():
        return f"{symbol}({', '.join(texts)})"
    bracketed = []
    for place, (part, text) in enumerate(zip(parts, texts, strict=True)):
        chained = part.symbol == symbol and symbol in _CHAINED and place == 0
        is_closed = part.symbol in ("", "~") or part.symbol.isidentifier()
        bracketed.append(text if is_closed or chained else f"({text})")
    return f"~{bracketed[0]}" if symbol == "~" else f" {symbol} ".join(bracketed)
