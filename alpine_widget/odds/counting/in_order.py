"""Counts the outcomes of a draw when the question asks about their order.

Such a question tells only a few classes of cards apart, like the aces and the rest. So the count
goes through the places, keeping just how many cards of each class have come, until every part
about order is answered. Any other part is counted without order, together with the number of cards
of each class in the hand. Given those numbers, every arrangement of the classes is equally likely,
whatever the other parts say, and that joins the two counts.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from math import factorial, inf, perm, prod
from typing import Any

from ...engine.cardsets import of_value
from ...stats.unsettled import Unsettled, tidied
from .pool import Effort, Pool
from .readers import (
    ABOUT_ORDER,
    Among,
    Apply,
    Aside,
    Fold,
    Place,
    Until,
    ValueAt,
    answer_from,
    classes_of,
    combined,
    different_leaves,
    is_reader,
    size_of,
    tell,
)

Used = tuple[int, ...]  # For each class, how many of the places looked at hold one of its cards.
Beginnings = dict[Any, Counter[Used]]  # For each state of the reader, the ways to fill them.


def asks_order(reader: Any) -> bool:
    return bool(_order_leaves(reader))


def count_in_order(
    reader: Any, pool: Pool, effort: Effort, count_without_order: Callable[[Any], Counter[Any]]
) -> Counter[Any]:
    parts: dict[Any, Aside] = {}
    outline = _with_parts_aside(reader, parts)
    classes, leaves = [pool.unseen], _order_leaves(reader)
    if any(isinstance(leaf, ValueAt) for leaf in leaves):
        classes = [cards for value in pool.values if (cards := of_value(pool.unseen, value))]
    lists = {leaf.cards for leaf in leaves if not isinstance(leaf, ValueAt)}
    classes = [part for cards in classes for part in classes_of(cards, lists)]
    # With replacement, the cards that have come change nothing for a question about order alone.
    by_class = bool(parts) or not pool.replace
    beginnings = _beginnings(outline, classes, pool, effort, by_class=by_class)
    if not parts:
        return _with_any_ending(beginnings, pool)
    together = combined(lambda *values: values, *parts, *map(Among, classes[:-1]))
    return _joined(beginnings, count_without_order(together), classes, pool, effort)


def _order_leaves(reader: Any) -> list[Any]:
    return [leaf for leaf in different_leaves(reader) if isinstance(leaf, ABOUT_ORDER)]


def _with_parts_aside(reader: Any, parts: dict[Any, Aside]) -> Any:
    if not is_reader(reader) or isinstance(reader, ABOUT_ORDER):
        return reader
    if not asks_order(reader):
        return parts.setdefault(reader, Aside(len(parts)))
    inner = reader.parts
    if isinstance(reader, Fold):  # Its other parts go aside as one, which has few answers.
        others = [part for part in inner if is_reader(part) and not asks_order(part)]
        if len(others) > 1:
            inner = [part for part in inner if not is_reader(part) or asks_order(part)]
            inner.append(combined(reader.function, *others))
    assert isinstance(reader, Apply | Fold)
    return reader._replace(parts=tuple(_with_parts_aside(part, parts) for part in inner))


def _beginnings(
    outline: Any, classes: list[int], pool: Pool, effort: Effort, *, by_class: bool
) -> Beginnings:
    states: Beginnings = {outline: Counter({(0,) * (len(classes) if by_class else 1): 1})}
    finished: Beginnings = defaultdict(Counter)
    sizes, length = list(map(pool.number_of, classes)), 1 + by_class * (len(classes) // 40)
    for number in range(1, pool.size + 1):
        steps = sum(
            len(ways) * length + 2 * size_of(state)
            for state, ways in states.items()
            if _is_told(state, number)
        )
        effort.spend(steps * len(classes), min(pool.size - number + 1, 4))
        following: Beginnings = defaultdict(Counter)
        for state, ways in states.items():
            if not asks_order(state):
                finished[state].update(ways)
            elif not _is_told(state, number):
                following[state].update(ways)  # This place is filled later, with any card left.
            else:
                for which, cards in enumerate(classes):
                    more = _one_more(ways, which if by_class else 0, sizes[which], pool)
                    if more:
                        following[tell(state, Place(number, cards))].update(more)
        states = following
    for state, ways in states.items():
        finished[state].update(ways)
    return finished


def _is_told(state: Any, place: int) -> bool:
    return any(isinstance(leaf, Until) or leaf.place == place for leaf in _order_leaves(state))


def _one_more(ways: Counter[Used], which: int, cards: int, pool: Pool) -> dict[Used, int]:
    return {
        (*used[:which], used[which] + 1, *used[which + 1 :]): count * left
        for used, count in ways.items()
        if (left := cards if pool.replace else cards - used[which])
    }


def _answer(state: Any, pool: Pool, of_parts: tuple[Any, ...] = ()) -> Any:
    """Once the last card is drawn. A card that is still awaited would come later."""
    known = {
        leaf: of_parts[leaf.part]
        if isinstance(leaf, Aside)
        else Unsettled(pool.size + 1, inf, leaf[:2])
        for leaf in different_leaves(state)
    }
    return answer_from(state, known)


def _with_any_ending(beginnings: Beginnings, pool: Pool) -> Counter[Any]:
    answers: Counter[Any] = Counter()
    cards = pool.number_of(pool.unseen)
    for state, ways in beginnings.items():
        answer = tidied(_answer(state, pool))
        for used, count in ways.items():
            rest = pool._replace(size=pool.size - sum(used))
            answers[answer] += count * rest.ways_from(cards if pool.replace else cards - sum(used))
    return answers


def _joined(
    beginnings: Beginnings, hands: Counter[Any], classes: list[int], pool: Pool, effort: Effort
) -> Counter[Any]:
    by_holding: dict[Used, list[tuple[tuple[Any, ...], int]]] = defaultdict(list)
    for values, outcomes in hands.items():
        held = values[len(values) + 1 - len(classes) :]
        by_holding[(*held, pool.size - sum(held))].append((values, outcomes))
    length = 1 + pool.size / 40  # Of the numbers, which makes each step slower.
    steps = len(by_holding) * len(classes) * sum(map(len, beginnings.values()))
    effort.spend(length * (steps + 2 * len(hands) * sum(map(size_of, beginnings))))

    choices = pow if pool.replace else perm
    sizes, all_orders = list(map(pool.number_of, classes)), factorial(pool.size)
    answers: Counter[Any] = Counter()
    for state, ways in beginnings.items():
        # The patterns of classes that lead to this state, each with every order of the other cards.
        patterns = {
            used: count // prod(map(choices, sizes, used)) * factorial(pool.size - sum(used))
            for used, count in ways.items()
        }
        for held, cases in by_holding.items():
            orders = sum(count * prod(map(perm, held, used)) for used, count in patterns.items())
            for values, outcomes in cases if orders else ():
                answers[tidied(_answer(state, pool, values))] += outcomes * orders // all_orders
    return answers
