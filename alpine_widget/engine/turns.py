"""How a game starts, moves on and ends.

A `State` holds no hidden card: it points into a deck, which is passed beside it. Cards that take no
part in a game lie at the front of that deck, as if they had been dealt.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .cardsets import ALL_CARDS, DECK_SIZE, highest
from .routes import NO_ROUTE, beats, draw_count, height, height_of, size_of

PLAYING, WON, LOST = range(3)
ANY, HIGHER, LONGER = range(3)  # In the order of that house rule's choices.
REST = 0  # Every other move is a route.
_BLANK_DECK = bytes(DECK_SIZE)


class PolicyError(RuntimeError):
    """A built-in strategy broke the rules."""


class Settings(NamedTuple):
    """The fields of `Rules`, as numbers."""

    milestones: int
    free_rest: int
    hand_size: int
    goal: int
    set_aside: int
    face_down: int


class State(NamedTuple):
    hand: int
    dealt: int  # How many cards have left the deck.
    fatigue: int  # A set of places in the deck; the highest is the top of the pile.
    previous: int
    milestones: int
    last_milestone: int
    status: int


def opening(deck: Sequence[int], settings: Settings) -> State:
    empty = State(0, settings.set_aside, 0, NO_ROUTE, 0, NO_ROUTE, PLAYING)
    return _fresh_hand(empty, deck, settings)


def with_piles(state: State, fatigue_size: int, deck_size: int) -> State:
    """With the fatigue pile next to the deck, so that the cards to draw are the end of it."""
    hand, _, _, previous, milestones, last, status = state
    dealt = DECK_SIZE - deck_size
    fatigue = ((1 << fatigue_size) - 1) << (dealt - fatigue_size)
    return State(hand, dealt, fatigue, previous, milestones, last, status)


def may_rest(state: State, settings: Settings) -> bool:
    """A free rest that would change nothing is illegal, so that every game ends."""
    idle = settings.free_rest != 0 and state.fatigue == 0 and state.previous == NO_ROUTE
    return state.status == PLAYING and not idle


def may_play(state: State, route: int) -> bool:
    held = (route & ALL_CARDS & ~state.hand) == 0
    return state.status == PLAYING and held and beats(route, state.previous)


def clears(state: State, move: int) -> bool:
    return move != REST and (move & ALL_CARDS) == state.hand


def cards_owed(state: State, move: int) -> int:
    """How many cards the move itself brings to the hand. A fresh hand is not among them."""
    return state.fatigue.bit_count() if move == REST else draw_count(state.hand, move)


def milestone_bar(state: State, settings: Settings) -> int:
    """The height that the next milestone must exceed in order to count."""
    if settings.milestones == ANY or state.milestones == 0:
        return 0
    if settings.milestones == HIGHER:
        return height_of(state.last_milestone)
    return height(size_of(state.last_milestone) + 1, 0, 0)


def face_down_count(settings: Settings) -> int:
    """The cards that are never drawn, but that the player cannot tell from those that may be."""
    return settings.set_aside if settings.face_down else 0


def cards_to_draw(state: State) -> int:
    """Those of the deck and the fatigue pile."""
    return DECK_SIZE - state.dealt + state.fatigue.bit_count()


def spare_cards(state: State, settings: Settings) -> int:
    """How many cards may yet be drawn, besides the fresh hands. Below 0, the game cannot be won."""
    return cards_to_draw(state) - max(settings.goal - state.milestones - 1, 0) * settings.hand_size


def advance(state: State, move: int, deck: Sequence[int], settings: Settings) -> State:
    """The state after a legal move."""
    if move == REST:
        return _rest(state, deck, settings)
    if clears(state, move):
        return _milestone(state, move, deck, settings)
    hand, dealt, fatigue, _, milestones, last, status = state
    played = State(hand & ~move, dealt, fatigue, move, milestones, last, status)
    count = draw_count(hand, move)
    return _draw(played, count, deck) if count else played


def before_draw(state: State, move: int, settings: Settings) -> tuple[State, int]:
    """The state after a legal move without the cards that come to hand, and how many they are."""
    # What a move costs does not depend on which cards come, so it is dealt blanks.
    after = advance(state, move, _BLANK_DECK, settings)
    _, dealt, fatigue, previous, milestones, last, status = after
    kept = State(state.hand & ~move, dealt, fatigue, previous, milestones, last, status)
    return kept, cards_to_draw(state) - cards_to_draw(after)


def with_blanks_drawn(state: State, count: int) -> State:
    """For the piles as a draw leaves them. Its hand means nothing."""
    return _draw(state, count, _BLANK_DECK)


def holding(state: State, drawn: int) -> State:
    """With these cards added to the hand."""
    hand, dealt, fatigue, previous, milestones, last, status = state
    return State(hand | drawn, dealt, fatigue, previous, milestones, last, status)


def advance_checked(state: State, move: int, deck: Sequence[int], settings: Settings) -> State:
    """For the loops that let a policy move: after an illegal move, a game might never end."""
    if not (may_rest(state, settings) if move == REST else may_play(state, move)):
        raise PolicyError("A built-in strategy chose an illegal move. This is a fault in Alpine.")
    return advance(state, move, deck, settings)


def _rest(state: State, deck: Sequence[int], settings: Settings) -> State:
    hand, dealt, fatigue, previous, milestones, last, status = state
    if fatigue == 0:
        if settings.free_rest:
            return State(hand, dealt, fatigue, NO_ROUTE, milestones, last, status)
        return State(hand, dealt, fatigue, previous, milestones, last, LOST)
    taken = fatigue.bit_count()
    while fatigue:
        top = highest(fatigue)
        hand |= 1 << deck[top]
        fatigue ^= 1 << top
    return _add_fatigue(State(hand, dealt, 0, NO_ROUTE, milestones, last, status), taken + 1)


def _milestone(state: State, route: int, deck: Sequence[int], settings: Settings) -> State:
    _, dealt, fatigue, _, milestones, last, status = state
    if height_of(route) > milestone_bar(state, settings):
        milestones += 1
        last = route
    if milestones == settings.goal:
        return State(0, dealt, fatigue, NO_ROUTE, milestones, last, WON)
    return _fresh_hand(State(0, dealt, fatigue, NO_ROUTE, milestones, last, status), deck, settings)


def _fresh_hand(state: State, deck: Sequence[int], settings: Settings) -> State:
    return _add_fatigue(_draw(state, settings.hand_size, deck), 1)


def _draw(state: State, count: int, deck: Sequence[int]) -> State:
    hand, dealt, fatigue, previous, milestones, last, status = state
    for _ in range(count):
        if dealt < DECK_SIZE:
            hand |= 1 << deck[dealt]
            dealt += 1
        elif fatigue:
            top = highest(fatigue)
            hand |= 1 << deck[top]
            fatigue ^= 1 << top
        else:
            status = LOST
    return State(hand, dealt, fatigue, previous, milestones, last, status)


def _add_fatigue(state: State, count: int) -> State:
    hand, dealt, fatigue, previous, milestones, last, status = state
    count = min(count, DECK_SIZE - dealt)
    fatigue |= ((1 << count) - 1) << dealt
    return State(hand, dealt + count, fatigue, previous, milestones, last, status)
