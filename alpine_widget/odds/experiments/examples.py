"""Random hands in which an event holds, each as likely as it is in the draw."""

from collections.abc import Callable, Iterator
from typing import Any

from ...engine.cardsets import members
from ...engine.shuffle import next_word, seeded, shuffle_front, stream
from ...errors import AlpineError
from ..counting.count import count_hands
from ..dealt import Dealt, Hand
from ..questions.forms import Form
from .listing import MAX_LISTED, Pool, watched

_RARE = 5_000  # Past one in this many, waiting for a random hand is slower than building one.
_MAX_WAIT = 200_000
_USUAL_SIZE = 20  # A longer draw waits for fewer hands.


def find_examples(event: Form, pool: Pool, seed: int) -> Iterator[Hand]:
    """Without end, and with replacement."""
    hands = pool.random_hands(seed)
    if event.reader is not None and not (pool.replace or pool.order_is_asked):
        plain = Pool(pool.keep, pool.unseen, pool.size)
        favourable = count_hands(event.reader, plain)[True]
        if favourable * _RARE >= plain.total:
            yield from filter(event.measure, hands)
        built = _by_number(event, favourable, seed, lambda n: _favourable(event.reader, plain, n))
        yield from _shuffled(built, pool, seed) if pool.ordered else built
    wait = min(_MAX_WAIT, 10 * pool.total)
    if pool.replace:
        wait = min(wait, _MAX_WAIT * _USUAL_SIZE // max(pool.size, 1))
    while (found := next(filter(event.measure, watched(hands, wait)), None)) is not None:
        yield found
    if pool.total > MAX_LISTED:
        advice = "Write it with the built-in statistics, or keep some of its cards."
        raise AlpineError(
            f"No example of {event.text} came up in {wait:,} random hands: it is rare or"
            f" impossible. {'Try a smaller deck or draw.' if event.reader else advice}"
        )
    every = watched(pool.every_hand(), pool.different_hands)
    listed = [hand for hand, ways in every if event.measure(hand) for _ in range(ways)]
    yield from _by_number(event, len(listed), seed, listed.__getitem__)


def _favourable(reader: Any, pool: Pool, number: int) -> int:
    """Hand `number` among those for which the reader answers True."""
    keep, unseen, size = pool.keep, pool.unseen, pool.size
    while size:
        card = unseen & -unseen
        unseen ^= card
        with_card = count_hands(reader, Pool(keep | card, unseen, size - 1))[True]
        if number < with_card:
            keep, size = keep | card, size - 1
        else:
            number -= with_card
    return keep


def _shuffled(hands: Iterator[Any], pool: Pool, seed: int) -> Iterator[Dealt]:
    generator = stream(seed, 1)
    for hand in hands:
        drawn = members(hand & ~pool.keep)
        generator = shuffle_front(drawn, len(drawn), generator)
        yield Dealt(pool.keep, tuple(drawn), is_ordered=True)


def _by_number(event: Form, count: int, seed: int, hand: Callable[[int], Hand]) -> Iterator[Hand]:
    if count == 0:
        raise AlpineError(f"{event.text} is impossible in this draw, so it has no examples.")
    generator = seeded(seed)
    while True:
        high, generator = next_word(generator)
        low, generator = next_word(generator)
        number = ((high << 32) | low) >> (64 - count.bit_length())
        if number < count:
            yield hand(number)
