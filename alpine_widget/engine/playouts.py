"""The coach's games over reshuffled unseen cards. Nothing here is given the real deck."""

from collections.abc import Sequence
from typing import Any

from .cardsets import DECK_SIZE, members
from .evaluation import is_hopeless
from .lines import best_line, endings_for
from .shuffle import shuffle_front, stream
from .turns import PLAYING, WON, Settings, State, advance, advance_checked, unseen_count, with_piles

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
        state = advance(start, move, deck, settings)
        while state.status == PLAYING and not is_hopeless(state, settings):
            unseen, most = unseen_cards(state, deck), endings_for(state.hand)
            for step in best_line(state, unseen, settings, network, most)[1]:
                state = advance_checked(state, step, deck, settings)
        outcomes.append(unseen_count(state) if state.status == WON else LOSS)
    return outcomes


def unseen_cards(state: State, deck: Sequence[int]) -> int:
    """Which they are, as the player knows, and not their order."""
    cards = 0
    for place in range(DECK_SIZE):
        if place >= state.dealt or (state.fatigue >> place) & 1:
            cards |= 1 << deck[place]
    return cards
