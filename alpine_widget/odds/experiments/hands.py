"""A few hands of a draw: how `Hands` shows them, and how to find some in which an event holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...engine.cardsets import members
from ...engine.shuffle import next_word, seeded, shuffle_front, stream
from ...errors import AlpineError
from ...model.cards import Cards, cards_from
from ...pictures.cards import hand_html
from ...stats.trials import Trials
from ...stats.unsettled import tidied
from ...support.extras import require
from ...support.progress import watched
from ..counting.count import count_hands
from ..counting.pool import Dealt, Hand, Pool
from ..questions.expressions import HandFunction, as_statistic
from ..questions.forms import Form
from .experiment import BATCH, MAX_LISTED

_SHOWN = 12
_CARDS_SHOWN = 52  # A draw with replacement can have a thousand.

_RARE = 5_000  # Past one in this many, waiting for a random hand is slower than building one.
_MAX_WAIT = 200_000
_USUAL_SIZE = 20  # A longer draw waits for fewer hands.


class Hands(tuple[Cards, ...]):
    """A tuple of hands. In a notebook the cards that were drawn stand above those kept.

    Each is sorted, unless the draw is ordered. Then the kept cards come first.

    >>> from alpine_widget import Draw
    >>> Draw(keep="3C 4D", count=1).sample(2, seed=1)
    3C 4D 8S
    3C 4D 6H
    """

    _keep = 0

    def to_numpy(self) -> Any:
        """A NumPy array of the cards as text, with a row for each hand."""
        return require("numpy").array([[str(card) for card in hand] for hand in self], str)

    def to_frame(self, *statistics: HandFunction) -> Any:
        """A pandas table with a row for each hand: its cards, and then any statistics of it."""
        columns = [f"card {place}" for place in range(1, len(self[0]) + 1)]
        frame = require("pandas").DataFrame(self.to_numpy(), columns=columns)
        for statistic in map(as_statistic, statistics):
            values = Trials(map(tidied, map(statistic, self)), [str(statistic)]).to_numpy()
            frame.insert(frame.shape[1], str(statistic), values, allow_duplicates=True)
        return frame.rename_axis("hand")

    def _more(self) -> list[str]:
        return [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []

    def __repr__(self) -> str:
        return "\n".join([*map(str, self[:_SHOWN]), *self._more()])

    def _repr_html_(self) -> str:
        kept = [str(card) for card in cards_from(self._keep)]
        hands = [[str(card) for card in hand][:_CARDS_SHOWN] for hand in self[:_SHOWN]]
        rows = [hand_html(hand, " ".join(hand), kept) for hand in hands]
        key = ["The raised cards were drawn."] if kept else []
        if any(len(hand) > _CARDS_SHOWN for hand in self[:1]):
            key.append(f"Only the first {_CARDS_SHOWN} cards of each hand are shown.")
        return "".join(f"<div>{row}</div>" for row in rows + self._more() + key)


def find_examples(event: Form, pool: Pool, seed: int) -> Iterator[Hand]:
    """Without end, and each as likely as it is in the draw."""
    hands = pool.random_hands(seed)
    if event.reader is not None and not (pool.replace or pool.order_is_asked):
        plain = pool.plain
        favourable = count_hands(event.reader, plain)[True]
        if favourable * _RARE >= plain.total:
            yield from filter(event.measure, hands)
        built = _by_number(event, favourable, seed, lambda n: _favourable(event.reader, plain, n))
        yield from _shuffled(built, pool, seed) if pool.ordered else built
    wait = min(_MAX_WAIT, 10 * pool.total)
    if pool.replace:
        wait = min(wait, _MAX_WAIT * _USUAL_SIZE // max(pool.size, 1))

    def next_example() -> Hand | None:
        return next(filter(event.measure, watched(hands, wait, "hand", BATCH)), None)

    while (found := next_example()) is not None:
        yield found
    if pool.total > MAX_LISTED:
        advice = "Write it with the built-in statistics, or keep some of its cards."
        raise AlpineError(
            f"No example of {event.text} came up in {wait:,} random hands: it is rare or"
            f" impossible. {'Try a smaller deck or draw.' if event.reader else advice}"
        )
    every = watched(pool.every_hand(), int(pool.different_hands), "hand", BATCH)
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
