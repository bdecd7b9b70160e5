"""The cards that an imagined move draws: named, picked at random, or each possibility in turn."""

import random
from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any

from ..engine.cardsets import members, nth_lowest
from ..errors import AlpineError, TooManyHandsError
from ..support.checks import quoted
from ..support.wording import counted, listed
from .cards import Cards, CardsLike, bits_of, cards_from
from .routes import Move

MAX_OUTCOMES = 150_000  # Enough for any draw of four cards from 42.


def named_draw(drawn: CardsLike, move: Move, count: int, unseen: int) -> int:
    cards = bits_of(Cards(drawn))
    if strangers := cards_from(cards & ~unseen):
        raise AlpineError(
            f"{listed([card.symbol for card in strangers])} cannot be drawn. Only the cards in"
            " position.unseen can."
        )
    if cards.bit_count() != count:
        raise AlpineError(
            f"{move.label} brings {counted(count, 'card')} to the hand, but drawn= names"
            f" {counted(cards.bit_count(), 'card')}."
        )
    return cards


def random_draw(rng: Any, count: int, unseen: int) -> int:
    """`random()` is the one method that Python's generators and NumPy's have in common."""
    pick = getattr(random if rng is None else rng, "random", None)
    if pick is None:
        raise AlpineError(
            f"rng must be a random number generator, like random.Random(1), not {quoted(rng)}."
        )
    left = unseen
    for _ in range(count):
        left ^= 1 << nth_lowest(left, int(pick() * left.bit_count()))
    return unseen ^ left


def every_draw(count: int, unseen: int) -> Iterator[int]:
    return map(sum, combinations([1 << card for card in members(unseen)], count))


def checked_outcome_count(move: Move, count: int, unseen: int) -> int:
    ways = comb(unseen.bit_count(), count)
    if ways > MAX_OUTCOMES:
        raise TooManyHandsError(
            f"{move.label} can lead to {ways:,} positions, and outcomes lists at most"
            f" {MAX_OUTCOMES:,}. Sample them with after(move, rng=rng), or ask odds(move) about"
            " the next hand."
        )
    return ways
