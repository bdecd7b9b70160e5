"""A whole number for every hand that some cards can make, and arithmetic on all of them at once.

The cards are given places from 0, and a hand is numbered by the places that it holds: hand 0b101
holds the first card and the third. A *set of hands* is one integer, with a bit for each hand. A
*table* is a list of such sets, one for each binary digit of its numbers, lowest first.

With two cards, this table gives 0 to the empty hand, 3 and 1 to the single cards, and 2 to both:

>>> table = [0b0110, 0b1010]
>>> [number_at(table, hand) for hand in range(4)]
[0, 3, 1, 2]
>>> [number_at(added(table, table), hand) for hand in range(4)]
[0, 6, 2, 4]

So one step of Python works on thousands of hands. No table is changed once it has been made, and
none ends in an empty set.
"""

from functools import cache
from itertools import zip_longest
from typing import TypeAlias

Table: TypeAlias = list[int]


def number_at(table: Table, hand: int) -> int:
    return sum(((digits >> hand) & 1) << place for place, digits in enumerate(table))


def for_empty_hand(number: int) -> Table:
    return [(number >> place) & 1 for place in range(number.bit_length())]


def added(first: Table, second: Table) -> Table:
    if not (first and second):
        return first or second
    total, carry = [], 0
    for a, b in zip_longest(first, second, fillvalue=0):
        either = a ^ b
        total.append(either ^ carry)
        carry = (a & b) | (either & carry)
    return [*total, carry] if carry else total


def larger(first: Table, second: Table) -> Table:
    if not (first and second):
        return first or second
    if len(first) == len(second) == 1:
        return [first[0] | second[0]]
    digits, second_wins = [], 0
    for a, b in zip_longest(first, second, fillvalue=0):
        differ = a ^ b
        second_wins ^= (second_wins ^ b) & differ  # The highest digit that differs decides.
        digits.append((a, differ))
    return [a ^ (differ & second_wins) for a, differ in digits] if second_wins else first


def filled_in(whole: Table, hands: int, part: Table) -> Table:
    """With the numbers of `part` for a set of hands that had 0."""
    return _trimmed([a | (b & hands) for a, b in zip_longest(whole, part, fillvalue=0)])


def before_playing(table: Table, place: int, cards: int) -> Table:
    """For each hand that holds this card, the number of that hand without it. Otherwise 0."""
    without, offset = _hands_without(cards)[place], 1 << place
    return _trimmed([(digits & without) << offset for digits in table])


def before_drawing(table: Table, place: int, cards: int) -> Table:
    """For each hand of the other cards, the number of that hand with this one added.

    The table is for so many `cards`. In the result, those after this one move down a place.
    """
    without, result = _hands_without(cards), []
    for digits in table:
        digits = (digits >> (1 << place)) & without[place]
        for later in range(place + 1, cards):
            digits = (digits | (digits >> (1 << (later - 1)))) & without[later]
        result.append(digits)
    return _trimmed(result)


def holding_at_least(places: list[int], most: int, cards: int) -> list[int]:
    """The sets of hands that hold at least none of these cards, one, and so on up to `most`."""
    every = (1 << (1 << cards)) - 1
    at_least = [every] + [0] * most
    for place in places:
        holding = every ^ _hands_without(cards)[place]
        for count in range(most, 0, -1):
            at_least[count] |= at_least[count - 1] & holding
    return at_least


@cache
def _hands_without(cards: int) -> tuple[int, ...]:
    """For each place, the set of the hands that lack its card."""
    if not cards:
        return ()
    half = 1 << (cards - 1)
    return *(each | (each << half) for each in _hands_without(cards - 1)), (1 << half) - 1


def _trimmed(table: Table) -> Table:
    while table and not table[-1]:
        table.pop()
    return table
