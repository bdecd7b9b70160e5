"""`Choices`: what a call of `pick` chooses from, read from a list, a dict or an experiment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import accumulate, islice
from typing import Any, NamedTuple

from ...errors import AlpineError, TooManyHandsError
from ...stats.distribution_views import in_order
from ...stats.weights import whole_weights
from ...support.checks import quoted
from ..counting.stock import Below
from ..questions.drawn_cards import DrawnCards
from ..questions.drawn_values import Drawn
from .experiment import Experiment, weighted_place
from .pooled import Pooled

MAX_PATHS = 500_000


class Choices(NamedTuple):
    values: Sequence[Any]
    weights: Sequence[int]  # Each is above 0.
    total: int
    # In a list that may hold lists. A path takes them from its own list, since it may change them.
    places: Sequence[int] | None = None


def too_many_paths() -> TooManyHandsError:
    return TooManyHandsError(
        f"This experiment has more than {MAX_PATHS:,} paths, which is the limit for an exact"
        " answer. Use estimate(event) or simulate(statistic). Or pick only what matters, as in"
        " pick(Dice(10).distribution(total_value)), or make it a Chain if its stages repeat."
    )


def options_of(given: Any, known: dict[Any, Choices]) -> Choices:
    """`known` keeps the outcomes of draws, which are slow to list."""
    if type(given) is dict:
        return _of_weights(given)
    if isinstance(given, list | tuple | range | str):
        return _of_sequence(given)
    if isinstance(given, Pooled):
        return known.get(given) or known.setdefault(given, _of_experiment(given))
    if isinstance(given, Experiment):
        return _of_experiment(given._fitted_to(given._itself))
    if isinstance(given, Mapping) or hasattr(given, "items"):
        return _of_weights(dict(given.items()))
    return _of_sequence(_as_list(given))._replace(places=None)


def random_option(given: Any, below: Below) -> Any:
    if isinstance(given, Experiment):
        value = given._shown(given._random_outcome(below))
        return _shuffled(value, below) if has_no_order(value) else value
    if isinstance(given, Mapping) or hasattr(given, "items"):
        values, weights, *_ = options_of(given, {})
        return values[weighted_place(list(accumulate(weights)), below)]
    values = given if isinstance(given, list | tuple | range | str) else _as_list(given)
    _require_some(values)
    return values[below(len(values))]


def own_copy(value: Any) -> Any:
    """Of a list or the like, which a run may change."""
    return value.copy() if isinstance(value, list | dict | set) else value


def has_no_order(value: Any) -> bool:
    return isinstance(value, Drawn | DrawnCards) and not value._is_ordered


def _shuffled(hand: Any, below: Below) -> Any:
    """As it might have been drawn, so that a function that goes by places is not misled."""
    left = list(hand)
    return hand._like([left.pop(below(size)) for size in range(len(left), 0, -1)])


def _as_list(given: Any) -> list[Any]:
    if not isinstance(given, Iterable):
        raise AlpineError(
            "pick takes a list like [1, 2, 3], a dict of weights like {'rain': 0.3, 'sun': 0.7}, or"
            f" an experiment like Dice(2), not {quoted(given)}."
        )
    values = list(islice(given, MAX_PATHS + 1))
    if len(values) > MAX_PATHS:
        raise too_many_paths()
    return in_order(values) if isinstance(given, Set) else values


def require_letters(given: Any) -> None:
    if isinstance(given, str) and "," in given:
        words = [word.strip() for word in given.split(",")]
        raise AlpineError(f"A text gives its letters one by one. Write a list: {quoted(words)}.")


def _require_some(values: Sequence[Any]) -> None:
    require_letters(values)
    if not values:
        raise AlpineError(f"pick was given {quoted(values)}, which has nothing to pick.")


def _of_sequence(values: Sequence[Any]) -> Choices:
    _require_some(values)
    if len(values) > MAX_PATHS and isinstance(values, range):
        raise too_many_paths()
    try:
        weights = Counter(values)
    except TypeError:
        return Choices(
            list(map(own_copy, values)), [1] * len(values), len(values), range(len(values))
        )
    if _PLAIN.issuperset(map(type, weights)):
        return Choices(list(weights), list(weights.values()), len(values))
    first = {value: place for place, value in reversed(list(enumerate(values)))}
    return Choices(list(weights), list(weights.values()), len(values), [first[v] for v in weights])


_PLAIN = {int, str, bool, float}


def _of_weights(given: dict[Any, Any]) -> Choices:
    _require_some(values := list(given))
    try:
        weights, total = _whole(tuple(given.values()))
    except (AlpineError, TypeError):  # Again, for a message that names the value.
        whole_weights(list(given.values()), values)
        raise
    if 0 in weights:
        values = [value for value, weight in zip(values, weights, strict=True) if weight]
        weights = [weight for weight in weights if weight]
    return Choices(values, weights, total)


@lru_cache(maxsize=1024)
def _whole(weights: tuple[Any, ...]) -> tuple[list[int], int]:
    whole, _ = whole_weights(weights, weights)
    return whole, sum(whole)


def _of_experiment(experiment: Experiment[Any]) -> Choices:
    if experiment._size > MAX_PATHS:
        raise too_many_paths()
    values, weights = [], dict[Any, int]()
    for outcome, ways in experiment._every_outcome():
        value = experiment._shown(outcome)
        # A hand of cards hashes as a set does, and is slow to compare.
        key = outcome if isinstance(experiment, Pooled) else value
        if key not in weights:
            values.append(value)
        weights[key] = weights.get(key, 0) + ways
    return Choices(values, list(weights.values()), sum(weights.values()))
