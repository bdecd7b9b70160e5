"""Random hands in which an event holds, each such hand as likely as any other."""

from collections.abc import Callable, Iterator

from ..engine.shuffle import next_word, seeded
from ..errors import AlpineError
from .counting.sweep import count_hands
from .forms import Form
from .listing import MAX_LISTED, Pool, watched

_RARE = 5_000  # Past one in this many, waiting for a random hand is slower than building one.
_MAX_WAIT = 200_000


def find_examples(event: Form, pool: Pool, seed: int) -> Iterator[int]:
    """Without end, and with replacement."""
    hands = pool.random_hands(seed)
    if event.reader is not None:
        favourable = count_hands(event.reader, *pool)[True]
        if favourable * _RARE >= pool.total:
            yield from filter(event.measure, hands)
        yield from _by_number(
            event, favourable, seed, lambda n: pool.favourable_hand(event.reader, n)
        )
    while True:
        wait = min(_MAX_WAIT, 10 * pool.total)
        found = next(filter(event.measure, watched(hands, wait)), None)
        if found is None:
            break
        yield found
    if pool.total > MAX_LISTED:
        raise AlpineError(
            f"No example of {event.text} came up in {_MAX_WAIT:,} random hands: it is rare or"
            " impossible. Write it with the built-in statistics, or keep some of its cards."
        )
    listed = list(filter(event.measure, watched(pool.every_hand(), pool.total)))
    yield from _by_number(event, len(listed), seed, listed.__getitem__)


def _by_number(event: Form, count: int, seed: int, hand: Callable[[int], int]) -> Iterator[int]:
    if count == 0:
        raise AlpineError(f"{event.text} is impossible in this draw, so it has no examples.")
    generator = seeded(seed)
    while True:
        high, generator = next_word(generator)
        low, generator = next_word(generator)
        number = ((high << 32) | low) >> (64 - count.bit_length())
        if number < count:
            yield hand(number)
