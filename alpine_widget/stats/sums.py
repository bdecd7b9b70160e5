"""The exact sum of independent copies of a whole number."""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import comb, gcd, log2


def sum_of_copies(weights: Mapping[int, int], copies: int) -> dict[int, int]:
    """The weight of each sum. Every given weight is above 0.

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
