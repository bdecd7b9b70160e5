"""Counts the draws from a `Stock` by a reader's answer, where sums and extremes cannot."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, reduce
from itertools import groupby
from math import comb
from typing import Any

from .pool import Effort, Pool
from .readers import Clue, Longest, Total, answer_from, different_leaves, is_reader, size_of, tell

_LARGEST_SET = Longest(runs=False, sets=True)


def count_by_kinds(reader: Any, pool: Pool, effort: Effort) -> Counter[Any]:
    """From the highest value to the lowest, by the reader's state and how many are left to draw."""
    assert pool.stock
    leaves = different_leaves(reader)
    if leaves == [_LARGEST_SET]:
        return _by_largest_set(reader, pool, effort)
    asks_for_runs = any(isinstance(leaf, Longest) and leaf.runs for leaf in leaves)
    asks_for_total = any(isinstance(leaf, Total) for leaf in leaves)
    copies, values, slowness = pool.stock.copies, pool.stock.values, _slowness(pool)
    lower, answers = sum(copies), Counter[Any]()
    states: dict[tuple[Any, int], int] = {(reader, pool.size): 1}
    for value in reversed(pool.values):
        card, number = 4 * (value - 1), copies[value - 1]
        lower -= number
        here, later = (pool.size if each and pool.replace else each for each in (number, lower))
        steps = sum(min(here, left) + 1 - max(left - later, 0) for _, left in states)
        effort.spend(steps * (slowness + 1.5 * size_of(reader)), min(value, 20))
        has_gap = asks_for_runs and value > 1 and values[value - 2] != values[value - 1] - 1
        points = pool.points_of(card) if asks_for_total else 0
        following: dict[tuple[Any, int], int] = defaultdict(int)
        for (state, left), ways in states.items():
            for more in range(max(left - later, 0), min(here, left) + 1):
                choices = comb(left, more) * number**more if pool.replace else comb(number, more)
                told = state.told(Clue(value, 0, more, ((card, more),), (), points))
                told = tell(told, Clue(value)) if has_gap else told
                if is_reader(told):
                    following[told, left - more] += ways * choices
                else:
                    rest = lower ** (left - more) if pool.replace else comb(lower, left - more)
                    answers[told] += ways * choices * rest
        states = following
    return answers


def _slowness(pool: Pool) -> float:
    """The steps that it takes to multiply two counts."""
    return 1 + float((pool.total.bit_length() / 700) ** 1.6)


def _by_largest_set(reader: Any, pool: Pool, effort: Effort) -> Counter[Any]:
    """The draws with at most so many of each value are counted only where the answer changes."""
    answers: Counter[Any] = Counter()
    sizes = range((pool.size if pool.replace else min(pool.size, max(pool.numbers))) + 1)
    groups = groupby(sizes, lambda size: answer_from(reader, {_LARGEST_SET: size}))
    *earlier, (last, _) = [(answer, max(group)) for answer, group in groups]
    alike, counted = Counter(filter(None, pool.numbers)), 0
    products = sum(most + 1 for _, most in earlier) * len(alike)
    products += len(earlier) * (len(alike) - 1) * pool.size // 2
    effort.spend(products * pool.size * _slowness(pool) / 2)
    # Counts of sequences are joined in every order.
    orders: Callable[[int, int], int] = cache(comb) if pool.replace else lambda *_: 1

    def joined(first: list[int], second: list[int]) -> list[int]:
        return [
            sum(orders(n, k) * first[k] * second[n - k] for k in range(n + 1))
            for n in range(pool.size + 1)
        ]

    def by_size(number: int, kinds: int, most: int) -> list[int]:
        """For kinds with as many copies each. It is a power, by Miller's recurrence."""
        one = [number**k if pool.replace else comb(number, k) for k in range(most + 1)]
        ways = [1]
        for n in range(1, pool.size + 1):
            terms = (
                (k * (kinds + 1) - n) * orders(n, k) * one[k] * ways[n - k]
                for k in range(1, min(most, n) + 1)
            )
            ways.append(sum(terms) // n)
        return ways

    for answer, most in earlier:
        at_most = reduce(joined, [by_size(*each, most) for each in alike.items()])[-1]
        answers[answer] += at_most - counted
        counted = at_most
    answers[last] += pool.total - counted
    return +answers
