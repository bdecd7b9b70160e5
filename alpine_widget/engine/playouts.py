"""The coach's games over reshuffled unseen cards. Nothing here is given the real deck."""

from typing import Any

from .cardsets import DECK_SIZE, members
from .evaluation import is_doomed
from .lines import MAX_STEPS, best_line, endings_for
from .shuffle import shuffle_front, stream
from .turns import (
    PLAYING,
    WON,
    Settings,
    State,
    advance,
    advance_checked,
    cards_to_draw,
    with_piles,
)

LOSS = -1


def play_out(
    state: State,
    move: int,
    unseen: int,
    settings: Settings,
    network: Any,
    seed: int,
    series: int,
    games: int,
) -> list[int]:
    """Make the move and let the coach play on, once for each shuffle of a series.

    Gives each game's cards to spare, or LOSS. Every move meets the same shuffles.
    """
    cards, generator = members(unseen), stream(seed, series)
    deck = [0] * DECK_SIZE
    first = DECK_SIZE - len(cards)
    start = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)

    outcomes = []
    for _ in range(games):
        generator = shuffle_front(cards, len(cards) - 1, generator)
        for place, card in enumerate(cards):
            deck[first + place] = card
        state, left = advance(start, move, deck, settings), unseen
        while state.status == PLAYING and not is_doomed(state, left, settings):
            left, most = left & ~state.hand, endings_for(state.hand)
            for step in best_line(state, left, settings, network, most, MAX_STEPS)[1]:
                state = advance_checked(state, step, deck, settings)
        outcomes.append(cards_to_draw(state) if state.status == WON else LOSS)
    return outcomes
