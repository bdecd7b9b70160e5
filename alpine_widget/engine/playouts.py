"""Games played out over reshuffled unseen cards. Nothing here is given the real deck."""

from .cardsets import DECK_SIZE, members
from .scout import scout, work_of_a_move
from .shuffle import shuffle_front, stream
from .turns import (
    PLAYING,
    WON,
    Settings,
    State,
    advance,
    advance_checked,
    spare_cards,
    unseen_count,
    with_piles,
)

LOSS = -1
WORK_OF_A_GAME = 1_200  # A whole one, under the default rules. It is the unit of effort.


def play_out(
    state: State,
    move: int,
    unseen: int,
    settings: Settings,
    seed: int,
    series: int,
    games: int,
    losses_allowed: int,
) -> tuple[list[int], int]:
    """Make the move and let the scout play on, once for each shuffle of a series.

    Gives each game's cards to spare, or LOSS, and the work that it all took. Every move meets the
    same shuffles. It stops early at one loss too many.
    """
    cards, generator = members(unseen), stream(seed, series)
    deck = [0] * DECK_SIZE
    first = DECK_SIZE - len(cards)
    start = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)

    outcomes: list[int] = []
    work = 0
    while len(outcomes) < games and losses_allowed >= 0:
        generator = shuffle_front(cards, len(cards) - 1, generator)
        for place, card in enumerate(cards):
            deck[first + place] = card
        state = advance(start, move, deck, settings)
        work += len(cards) // 2 + 1
        while state.status == PLAYING and spare_cards(state, settings) >= 0:
            work += work_of_a_move(state, settings)
            state = advance_checked(state, scout(state, settings), deck, settings)
        outcomes.append(unseen_count(state) if state.status == WON else LOSS)
        losses_allowed -= state.status != WON
    return outcomes, work
