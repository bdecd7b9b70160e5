"""Checks a doubtful estimate against *glimpses*: the coach's next few draws, on sample cards.

The network judges the end of each glimpse. Its errors there partly cancel, and many glimpses end in
a result that is plain. Nothing here is given the real deck.
"""

from collections.abc import Sequence
from typing import Any

from .cardsets import DECK_SIZE, members
from .endgames import orders_of
from .evaluation import CERTAIN, chance_in, estimated, is_doomed, spare_in
from .lines import PROVED, best_line, endings_for
from .shuffle import shuffle_front, stream
from .turns import Settings, State, advance, before_draw, cards_to_draw, with_piles

ENDINGS = 1_000  # That are evaluated after each draw. Far fewer would make the coach look worse.
STEPS = 2_400  # An endgame is counted, if so many will do.
# An estimate so near to a certainty is left as it is. With few cards to draw, it must be nearer.
CLEAR, CLEAR_WHEN_LATE, LATE = CERTAIN // 50, CERTAIN // 500, 12
FEWEST, MOST = 8, 250  # Glimpses, at a chance near certainty and at an even chance.
# A glimpse goes on to another draw until it has had one such part of all the work. Early in a game
# the network is near the truth, and a further draw adds more noise than it takes away error.
SHARE, SHARE_WHEN_EARLY, EARLY = 30, 60, 22


def checked_worth(
    state: State, move: int, unseen: int, settings: Settings, network: Any, own: int, most: int
) -> int:
    """The worth of a move that draws, nearer the truth than the network's `own`.

    The glimpse that passes `most` evaluations is the last.
    """
    (kept, owed), cards = before_draw(state, move, settings), members(unseen)
    generator, pool = stream(unseen | kept.hand, 0), len(cards)
    start = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)
    deck = [0] * DECK_SIZE

    # The fewer the cards to draw, the more each matters, and the less the network is to be trusted.
    own_weight = max(cards_to_draw(state) // 2, 1)  # In glimpses.
    each = most // (SHARE_WHEN_EARLY if cards_to_draw(state) > EARLY else SHARE)
    chances = own_weight * chance_in(own)
    spares = chances * spare_in(own)
    count = work = 0
    while work < most and count < _enough(chances // (count + own_weight)):
        # One shuffle is cut at each place in turn, so that every card comes first equally often.
        cut = count % (pool // owed) * owed
        if cut == 0:
            generator = shuffle_front(cards, pool - 1, generator)
        for place in range(pool):
            deck[DECK_SIZE - pool + place] = cards[(place + cut) % pool]
        after = advance(start, move, deck, settings)
        seen, cost = _glimpse(after, unseen, deck, settings, network, each)
        chances, spares = chances + chance_in(seen), spares + chance_in(seen) * spare_in(seen)
        count, work = count + 1, work + cost
    return estimated(chances // (count + own_weight), spares // chances)


def _glimpse(
    state: State, unseen: int, deck: Sequence[int], settings: Settings, network: Any, most: int
) -> tuple[int, int]:
    """The worth at its end, and the work that it took."""
    work = 0
    while True:
        unseen &= ~state.hand
        if is_doomed(state, unseen, settings):
            return 0, work
        endings = min(ENDINGS, endings_for(state.hand))
        seen, line, _, cost = best_line(state, unseen, settings, network, endings, 0)
        work += cost + 1
        if is_clear(chance_in(seen), state):
            return seen, work
        if orders_of(state, unseen):
            counted, _, basis, more = best_line(state, unseen, settings, network, endings, STEPS)
            # The coach counts for longer, and may find a better line than an unfinished count.
            return counted if basis == PROVED else max(counted, seen), work + more - cost
        if work > most:
            return seen, work
        for move in line:
            state = advance(state, move, deck, settings)


def is_clear(chance: int, state: State) -> bool:
    margin = CLEAR if cards_to_draw(state) > LATE else CLEAR_WHEN_LATE
    return not margin < chance < CERTAIN - margin


def _enough(chance: int) -> int:
    """In proportion to the variance of a game's result."""
    return FEWEST + 4 * (MOST - FEWEST) * chance * (CERTAIN - chance) // CERTAIN**2
