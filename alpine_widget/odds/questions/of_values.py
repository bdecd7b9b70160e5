"""The built-in questions, asked of any values: balls, dice, coins, picks or a chain's states."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import inf
from numbers import Integral, Real
from typing import Any

from ...errors import EventError
from ...stats.numbers import Exact, as_written
from ...stats.unsettled import Unsettled
from ...support.checks import quoted
from ...support.wording import plural
from .forms import Asked, Form, Outcome, rebuilt

NEED_NUMBERS = ("total", "highest", "lowest", "run")
_NEVER = 10**18  # The earliest that a value can come once the experiment is over.


def stages_of(outcome: Outcome) -> Sequence[Any]:
    return outcome.stages


def of_values(form: Form) -> Form:
    """The question for the values of an experiment that is over when they end."""
    return rebuilt(form, lambda p: leaf_of_values(p, "value", stages_of) if p.asked else None)


def leaf_of_values(
    form: Form, noun: str, values_in: Callable[[Outcome], Sequence[Any]], *, goes_on: bool = False
) -> Form:
    """goes_on: whether a value that has not come might have come in a longer experiment."""
    assert form.asked
    asked = form.asked._replace(noun=noun, cards=0, not_for_cards=None)
    if asked.needs_cards:
        raise EventError(
            f"{form.text} asks about cards, and {plural(noun, 2)} have no suits and make no routes."
            " Ask about their values, with count_of(value=...), value_at, total_value or"
            " largest_set."
        )
    text = asked.typed or form.text
    answer, places = _MEASURES[asked.sort](asked, text)
    is_wait = asked.sort == "until"

    def measure(outcome: Outcome) -> Any:
        found = answer(values := values_in(outcome))
        if found is None:
            low = len(values) + 1 if goes_on else _NEVER
            return Unsettled(low, inf, (asked.values, asked.number))
        return found

    return Form(
        text,
        measure,
        last_place=form.last_place,
        marks=lambda outcome: places(values_in(outcome)),
        may_be_unsettled=is_wait,
        asked=asked,
    )


def exactly(value: Any) -> Any:
    """A float as the fraction that was meant, so that sums and comparisons are exact."""
    return _as_fraction(value) if isinstance(value, float) and abs(value) < inf else value


@lru_cache(maxsize=4096)
def _as_fraction(value: float) -> int | Fraction:
    return whole_if_it_is(as_written(value))


def whole_if_it_is(number: Fraction) -> int | Fraction:
    return int(number) if number.denominator == 1 else Exact(number)


def require_numbers(values: Iterable[Any], text: str, sort: str) -> None:
    kind, name = (Integral, "whole numbers") if sort == "run" else (Real, "numbers")
    for value in values:
        if type(value) is not int and not isinstance(value, kind):
            streak = " A run is of values like 3, 4, 5. For a streak, use Chain or a function."
            raise EventError(
                f"{text} needs values that are {name}, and {quoted(value)} is not one. To count"
                f" such values, write count_of(value={quoted(value)})."
                + (streak if sort == "run" else "")
            )


def require_no_near_miss(sought: Iterable[Any], values: Iterable[Any]) -> None:
    """A text that never comes may be a slip for one that does."""
    known = {value for value in values if isinstance(value, str)}
    for text in sought:
        if isinstance(text, str) and text not in known:
            for near in (each for each in known if _plain(each) == _plain(text) != ""):
                raise EventError(
                    f"{quoted(text)} never comes here, but {quoted(near)} does. Write that."
                )


def texts_sought(form: Form) -> list[str]:
    sought: list[Any] = []
    for leaf, parent in form.leaves():
        if leaf.asked:
            sought += [*(leaf.asked.values or ()), *(p.reader for p in (parent or leaf).parts)]
    return [each for each in sought if isinstance(each, str)]


def _plain(text: str) -> str:
    """A letter or two may well differ only in case, as genes do."""
    return text.strip().casefold().removesuffix("s") if len(text) > 2 else ""


# Each of these gives two functions of the values: the answer, and the places that it rests on.
Measures = tuple[Callable[[Sequence[Any]], Any], Callable[[Sequence[Any]], Iterable[int]]]


def _places_of(values: Sequence[Any], chosen: Any) -> Iterable[int]:
    return (place for place, value in enumerate(values) if value in chosen)


def _count(asked: Asked, _: str) -> Measures:
    chosen = set(asked.values or ())
    return (
        lambda values: sum(map(chosen.__contains__, values)),
        lambda values: _places_of(values, chosen),
    )


def _until(asked: Asked, _: str) -> Measures:
    chosen, nth = set(asked.values or ()), asked.number

    def answer(values: Sequence[Any]) -> int | None:
        place = next(islice(_places_of(values, chosen), nth - 1, None), None)
        return None if place is None else place + 1

    return answer, lambda values: islice(_places_of(values, chosen), nth)


def _at(asked: Asked, text: str) -> Measures:
    place, chosen = asked.number, set(asked.values or ())

    def answer(values: Sequence[Any]) -> Any:
        if place > len(values) or values[place - 1] is None:
            raise EventError(
                f"{text} needs a value at place {place}, and {quoted(tuple(values))} has none."
                " Places count from 1. If the outcomes differ in length, ask with a function."
            )
        return values[place - 1] in chosen if asked.sort == "is" else exactly(values[place - 1])

    return answer, lambda _: [place - 1]


def _of_numbers(asked: Asked, text: str) -> Measures:
    function: Any = {"total": sum, "highest": max, "lowest": min}[asked.sort]

    def answer(values: Sequence[Any]) -> Any:
        if set(map(type, values)) == {int}:
            return function(values)
        require_numbers(values, text, asked.sort)
        return whole_if_it_is(Fraction(function([*map(exactly, values)] or [0])))

    def places(values: Sequence[Any]) -> Iterable[int]:
        return _places_of(values, [function(values)]) if values and function is not sum else ()

    return answer, places


def _largest_set(_: Asked, __: str) -> Measures:
    def places(values: Sequence[Any]) -> Iterable[int]:
        return _places_of(values, [value for value, n in Counter(values).most_common(1) if n > 1])

    return lambda values: max(Counter(values).values(), default=0), places


def _longest_run(_: Asked, text: str) -> Measures:
    def places(values: Sequence[Any]) -> list[int]:
        require_numbers(values, text, "run")
        best: list[int] = []
        run: list[int] = []
        for value in sorted(set(values)):
            run = run if run and values[run[-1]] == value - 1 else []
            run.append(values.index(value))
            best = run if len(run) >= len(best) else best
        return best

    return lambda values: len(places(values)), places


def _steps(_: Asked, __: str) -> Measures:
    return len, lambda _: ()


_MEASURES: dict[str, Callable[[Asked, str], Measures]] = {
    "count": _count,
    "until": _until,
    "is": _at,
    "at": _at,
    "total": _of_numbers,
    "highest": _of_numbers,
    "lowest": _of_numbers,
    "set": _largest_set,
    "run": _longest_run,
    "steps": _steps,
}
