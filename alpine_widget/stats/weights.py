"""The whole-number weights behind a `Distribution`: as given, and for a sum of copies."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from math import comb, gcd, isfinite, lcm, log2
from numbers import Real
from typing import Any

from ..errors import AlpineError
from ..support.checks import quoted
from .numbers import as_written, plainest_roundings
from .unsettled import require_apart, tidied

_SLACK = 1e-9  # By which probabilities may miss a total of 1.


def checked_weights(given: Any) -> tuple[dict[Any, int], bool]:
    """The weights, and whether they were given as counts."""
    if not hasattr(given, "items") or not len(given):
        raise AlpineError(
            "A Distribution takes a dictionary from each value to its probability or its count,"
            f" like {{0: 0.5, 1: 0.5}}, not {quoted(given)}. For a list of data, give"
            " collections.Counter(data)."
        )
    weights = {checked_value(value): weight for value, weight in given.items()}
    require_apart(weights)
    whole, are_counts = whole_weights(list(weights.values()), weights)
    return _with_roundings_merged(dict(zip(weights, whole, strict=True))), are_counts


def whole_weights(weights: Sequence[Any], values: Iterable[Any]) -> tuple[list[int], bool]:
    """Whole numbers in the ratio of these counts or probabilities, and whether they are counts."""
    scale = 1
    if not all(type(weight) is int and weight >= 0 for weight in weights):
        exact = list(map(_checked_weight, values, weights))
        if any(weight.denominator > 1 for weight in exact):
            exact = _adding_up_to_one(exact)
        scale = lcm(*(weight.denominator for weight in exact))
        weights = [int(weight * scale) for weight in exact]
    if not any(weights):
        raise AlpineError("Every count is 0, so no value has a probability.")
    return list(weights), scale == 1


def _adding_up_to_one(chances: list[Any]) -> list[Any]:
    """In floats, 1 - 0.9999 is not quite 0.0001, so the longest fraction takes what is left."""
    missing = 1 - sum(chances)
    if abs(missing) > _SLACK:
        raise AlpineError(
            f"These probabilities add up to {float(1 - missing):.10g}, not to 1. Write a third as"
            " 1/3 and not as 0.33, or give whole numbers as counts."
        )
    longest = max(chances, key=lambda chance: chance.denominator)
    if abs(missing) < longest * _SLACK * 1000:
        chances[chances.index(longest)] += missing
    return chances


def checked_value(value: Any) -> Any:
    if type(value) is int:
        return value
    if isinstance(value, float) and value != value:
        raise AlpineError("A value cannot be nan. Leave missing data out.")
    return value.item() if type(value).__module__ == "numpy" else tidied(value)


def _checked_weight(value: Any, weight: Any) -> Any:
    if not (isinstance(weight, Real) and isfinite(weight) and float(weight) >= 0):
        raise AlpineError(
            f"The probability or count of {quoted(value)} must be a number, 0 or more, not"
            f" {quoted(weight)}."
        )
    return as_written(weight)


def _with_roundings_merged(weights: Mapping[Any, int]) -> dict[Any, int]:
    """6.6 and 6.6000000000000005 are one value."""
    parts = (part for value in weights for part in (value if type(value) is tuple else [value]))
    plainest = plainest_roundings(parts)
    if not plainest:
        return dict(weights)
    merged: Counter[Any] = Counter()
    for value, weight in weights.items():
        if type(value) is tuple:
            merged[tuple(plainest.get(part, part) for part in value)] += weight
        else:
            merged[plainest.get(value, value)] += weight
    return merged


def sum_of_copies(weights: Mapping[int, int], copies: int) -> dict[int, int]:
    """The weight of each sum. The values are whole numbers, and every given weight is above 0.

    With the weights as the coefficients of a polynomial P, these are those of Q = P ** copies.
    Since P Q' = copies P' Q, each of them follows from those before it (Miller's recurrence).
    """
    lowest = min(weights)
    first = weights[lowest]
    steps = [(value - lowest, weight) for value, weight in weights.items() if value != lowest]
    found: dict[int, int] = {}
    owed, waiting = {0: 0}, [0]
    while waiting:
        place = heappop(waiting)
        ways = owed.pop(place) // (place * first) if place else first**copies
        if not ways:
            continue
        found[place + copies * lowest] = ways
        for step, weight in steps:
            if place + step not in owed:
                owed[place + step] = 0
                heappush(waiting, place + step)
            owed[place + step] += weight * (copies * step - place) * ways
    return found


def most_sums(weights: Mapping[int, int], copies: int) -> int:
    """A bound on the number of different sums."""
    lowest = min(weights)
    spacing = gcd(*(value - lowest for value in weights)) or 1
    in_range = copies * (max(weights) - lowest) // spacing + 1
    return min(in_range, comb(copies + len(weights) - 1, copies))


def steps_for_each_sum(weights: Mapping[int, int], copies: int) -> float:
    """A step takes about a microsecond, and longer on long numbers."""
    bits = copies * log2(sum(weights.values()))
    return len(weights) * (0.5 + bits * (1 + max(weights.values()).bit_length() / 30) / 8_000)
