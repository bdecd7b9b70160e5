"""The whole-number weights behind a `Distribution`, from counts or from probabilities."""

from collections import Counter
from collections.abc import Mapping
from math import isfinite, lcm
from numbers import Real
from typing import Any

from ..errors import AlpineError
from ..support.checks import quoted
from .floats import as_written, plainest_roundings

_SLACK = 1e-9  # By which probabilities may miss a total of 1.


def checked_weights(given: Any) -> tuple[dict[Any, int], bool]:
    """The weights, and whether they were given as counts."""
    if not hasattr(given, "items") or not len(given):
        raise AlpineError(
            "A Distribution takes a dictionary from each value to its probability or its count,"
            f" like {{0: 0.5, 1: 0.5}}, not {quoted(given)}. For a list of data, give"
            " collections.Counter(data)."
        )
    weights = {_checked_value(value): weight for value, weight in given.items()}
    are_counts = True
    if not all(type(weight) is int and weight >= 0 for weight in weights.values()):
        exact = {value: _checked_weight(value, weight) for value, weight in weights.items()}
        scale = lcm(*(weight.denominator for weight in exact.values()))
        weights = {value: int(weight * scale) for value, weight in exact.items()}
        are_counts, total = scale == 1, sum(weights.values()) / scale
        if not are_counts and abs(total - 1) > _SLACK:
            raise AlpineError(
                f"These probabilities add up to {total:.10g}, not to 1. Write a third as 1/3 and"
                " not as 0.33, or give whole numbers as counts."
            )
    if not any(weights.values()):
        raise AlpineError("Every count is 0, so no value has a probability.")
    return _with_roundings_merged(weights), are_counts


def _checked_value(value: Any) -> Any:
    if type(value) is int:
        return value
    if isinstance(value, float) and value != value:
        raise AlpineError("A Distribution cannot have the value nan. Leave missing data out.")
    return value.item() if type(value).__module__ == "numpy" else value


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
