"""Checks a doubtful estimate against *glimpses*: the coach's next few draws, on sample cards.

The network judges the end of each glimpse. Its errors there partly cancel, and many glimpses end in
a result that is plain. Nothing here is given the real deck.
"""

from collections.abc import Sequence
from typing import Any

from .cardsets import DECK_SIZE, members
from .evaluation import CERTAIN, DOUBT, chance_in, is_hopeless, spare_in, worth, worth_of_move
from .lines import best_line
from .shuffle import shuffle_front, stream
from .turns import Settings, State, advance, before_draw, cards_to_draw, with_piles

ENDINGS = 800  # That are evaluated after each draw. Far fewer would make the coach look worse.
CLEAR = CERTAIN // 50  # An estimate so near to a certainty is left as it is.
FEWEST, MOST = 8, 150  # Glimpses, at a chance near certainty and at an even chance.


def checked_worth(
    state: State, move: int, unseen: int, settings: Settings, network: Any, most: int
) -> int:
    """As `worth_of_move`, but nearer the truth where that is in doubt.

    The glimpse that passes `most` evaluations is the last.
    """
    own = worth_of_move(state, move, unseen, settings, network)
    if is_clear(own):
        return own
    (kept, owed), cards = before_draw(state, move, settings), members(unseen)
    generator, pool = stream(unseen | kept.hand, 0), len(cards)
    start = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)
    deck = [0] * DECK_SIZE

    # The fewer the cards to draw, the more each matters, and the less the network is to be trusted.
    left = cards_to_draw(state)
    own_weight = max(left // 3, 1)  # In glimpses.
    draws = 4 if left <= 10 else 3 if left <= 15 else 2
    chances, spares = own_weight * chance_in(own), own_weight * spare_in(own)
    count = work = 0
    while work < most and count < _enough(chances // (count + own_weight)):
        # One shuffle is cut at each place in turn, so that every card comes first equally often.
        cut = count % (pool // owed) * owed
        if cut == 0:
            generator = shuffle_front(cards, pool - 1, generator)
        for place in range(pool):
            deck[DECK_SIZE - pool + place] = cards[(place + cut) % pool]
        after = advance(start, move, deck, settings)
        seen, cost = _glimpse(after, unseen, deck, settings, network, draws)
        chances, spares = chances + chance_in(seen), spares + spare_in(seen)
        count, work = count + 1, work + cost
    count += own_weight
    return worth(min(max(chances // count, DOUBT), CERTAIN - DOUBT), spares // count)


def _glimpse(
    state: State, unseen: int, deck: Sequence[int], settings: Settings, network: Any, draws: int
) -> tuple[int, int]:
    """The worth at its end, and the work that it took."""
    seen = work = 0
    for _ in range(draws):
        if is_hopeless(state, settings):
            return 0, work
        unseen &= ~state.hand
        seen, line, cost = best_line(state, unseen, settings, network, ENDINGS)
        work += cost
        if is_clear(seen):
            break
        for move in line:
            state = advance(state, move, deck, settings)
    return seen, work


def is_clear(packed: int) -> bool:
    return not CLEAR < chance_in(packed) < CERTAIN - CLEAR


def _enough(chance: int) -> int:
    """In proportion to the variance of a game's result."""
    return FEWEST + 4 * (MOST - FEWEST) * chance * (CERTAIN - chance) // CERTAIN**2
