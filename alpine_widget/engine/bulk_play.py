"""The loop that plays a built-in strategy on many deals."""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from .cardsets import DECK_SIZE
from .policies import RANDOM, choose
from .shuffle import Generator, bring_to_front, shuffle, stream
from .turns import PLAYING, REST, WON, Settings, State, advance_checked, cards_to_draw, opening

COLUMNS = ("won", "milestones", "turns", "rests", "cards_left", "cards_to_spare")  # A byte each.
WIDTH = len(COLUMNS)
HIDDEN = -1


class Start(NamedTuple):
    """Where every game begins. With nothing seen, that is a new deal."""

    state: State
    seen: int
    turns: int
    rests: int


NEW_DEAL = Start(State(0, 0, 0, 0, 0, 0, 0), 0, 0, 0)


def deal(
    deck: MutableSequence[int], seed: int, seen: int, known: Sequence[int], set_aside: int
) -> None:
    """The known cards in their places, and the others between them in the seed's order."""
    for card in range(DECK_SIZE):
        deck[card] = card
    shuffle(deck, seed)
    if seen:
        unseen = [card for card in deck if not (seen >> card) & 1]
        for place in range(DECK_SIZE - 1, -1, -1):
            deck[place] = unseen.pop() if known[place] == HIDDEN else known[place]
    elif set_aside:
        bring_to_front(deck, set_aside)


def own_generator(seed: int, turn: int) -> Generator:
    """The random numbers of a strategy that takes up a game at this turn."""
    return stream(seed, turn + 1)


def row_of(state: State, turns: int, rests: int) -> tuple[int, int, int, int, int, int]:
    won = int(state.status == WON)
    return won, state.milestones, turns, rests, state.hand.bit_count(), cards_to_draw(state)


def play_games(
    policy: int,
    first_seed: int,
    rows: MutableSequence[int],
    deck: MutableSequence[int],
    known: Sequence[int],
    start: Start,
    settings: Settings,
) -> None:
    """Fill `rows` with the games of consecutive seeds. `deck` is room to deal in."""
    generator = own_generator(0, 0)
    for game in range(len(rows) // WIDTH):
        deal(deck, first_seed + game, start.seen, known, settings.set_aside)
        state = start.state if start.seen else opening(deck, settings)
        turns, rests = start.turns, start.rests
        if policy == RANDOM:
            generator = own_generator(first_seed + game, turns)
        while state.status == PLAYING:
            move, generator = choose(policy, state, settings, generator)
            state = advance_checked(state, move, deck, settings)
            turns += 1
            rests += move == REST
        for column, value in enumerate(row_of(state, turns, rests)):
            rows[WIDTH * game + column] = value
