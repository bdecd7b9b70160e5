"""Puts a question to a draw's hands: to all of them, or to some at random."""

from collections import Counter
from collections.abc import Iterator
from math import isfinite
from typing import Any

from ...errors import AlpineError, EventError, TooManyHandsError
from ...stats.distribution import Distribution
from ...stats.joint import JointDistribution
from ...support.wording import counted
from ..counting.count import count_hands
from ..counting.readers import NEVER, size_of
from ..questions.expressions import HandFunction, as_event
from ..questions.forms import Form, provided
from .listing import MAX_LISTED, Pool, count_by_listing, watched

_QUICK_LISTING = 1_000_000  # Hands, times the parts of the question.
# A question of more parts than this is quicker to try on every hand, if they are not too many.
_MANY_PARTS, _MANY_PARTS_LISTING = 200, 100_000_000


def with_condition(form: Form, given: HandFunction | None) -> Form:
    return form if given is None else provided(form, as_event(given)._form)


def pool_for(form: Form, pool: Pool) -> Pool:
    """The outcomes that the question needs to tell apart."""
    if form.last_place > pool.size:
        raise EventError(
            f"This asks about card {form.last_place}, but the draw has"
            f" {counted(pool.size, 'card')}. Places count the cards that are drawn, from 1, so"
            f" it needs count={form.last_place} or more."
        )
    return pool._replace(order_is_asked=True) if form.last_place else pool


def exact_counts(form: Form, pool: Pool, given: HandFunction | None = None) -> Counter[Any]:
    """For each answer, the number of outcomes that give it and meet the condition."""
    form = with_condition(form, given)
    counts: Counter[Any] = Counter()
    for answer, ways in _every_answer(form, pool_for(form, pool)).items():
        if answer is not None:
            counts[tidied(answer) if form.last_place else answer] += ways
    if not counts:
        raise AlpineError(
            f"The condition {as_event(given)} is impossible in this draw, so there is no"
            " probability given it. Choose a condition that some hand meets."
        )
    return counts


def random_answers(
    form: Form, pool: Pool, given: HandFunction | None, trials: int, seed: int
) -> Iterator[Any]:
    """The answer for each random hand that meets the condition."""
    form = with_condition(form, given)
    answers = map(form.measure, watched(pool_for(form, pool).random_hands(seed), trials))
    met = (answer for answer in answers if answer is not None)
    if (first := next(met, None)) is None:
        raise AlpineError(
            f"None of the {trials:,} hands met the condition {as_event(given)}: it is rare or"
            " impossible. Use more trials, or ask for its exact probability."
        )
    yield tidied(first)
    yield from map(tidied, met) if form.last_place else met


def tidied(answer: Any) -> Any:
    """Arithmetic on a card that never comes gives inf or nan, which both mean 'never'."""
    if type(answer) is tuple:
        return tuple(map(tidied, answer))
    if not isinstance(answer, float) or isfinite(answer):
        return answer
    if answer < 0:
        raise EventError(
            "In some hands this subtracts the place of a card that never comes, so it has no value"
            " there. Draw enough cards to be sure of the card, or keep to the hands where it comes,"
            " with given= and a draws_until that is at most the draw's count."
        )
    return NEVER


def names_of(form: Form) -> list[str]:
    return [part.text for part in form.parts] if form.symbol == "," else [form.text]


def distribution_of(counts: Counter[Any], form: Form, source: str, unit: str) -> Distribution:
    if form.symbol == ",":
        return JointDistribution(counts, names_of(form), source, unit)
    return Distribution(counts, form.text, source, unit)


def _every_answer(form: Form, pool: Pool) -> Counter[Any]:
    hands = pool.different_hands
    if form.reader is not None:
        parts = size_of(form.reader)
        if not (parts > _MANY_PARTS and hands * parts <= _MANY_PARTS_LISTING):
            try:
                return count_hands(form.reader, pool)
            except TooManyHandsError:
                if hands * max(parts, pool.size) > _QUICK_LISTING:
                    raise
    elif hands > MAX_LISTED:
        many = f"{hands:,}" if hands < 10**20 else f"more than 10^{len(str(hands)) - 1}"
        raise TooManyHandsError(
            f"A Python function must be tried on every hand, and this draw has {many}; the limit"
            f" is {MAX_LISTED:,}. Use estimate(event, trials=10_000) or simulate(statistic), or"
            " ask with the built-in statistics, which are counted without listing."
        )
    return count_by_listing(form.measure, pool)
