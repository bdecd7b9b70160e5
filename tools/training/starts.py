"""Where the training games begin: on every level, under odd house rules, and in set-up positions.

A weak player often makes the first moves, since the evaluator must judge positions like theirs.
"""

from typing import Any

from numba.extending import register_jitable
from numpy.random import randint, random, shuffle

from alpine_widget.engine import policies
from alpine_widget.engine.cardsets import DECK_SIZE, members
from alpine_widget.engine.evaluation import is_hopeless
from alpine_widget.engine.routes import ASCEND, DESCEND, NO_ROUTE, pack
from alpine_widget.engine.shuffle import seeded
from alpine_widget.engine.turns import (
    ANY,
    LONGER,
    PLAYING,
    REST,
    Settings,
    State,
    advance,
    cards_to_draw,
    may_rest,
    opening,
    with_piles,
)

compilable: Any = register_jitable
_WEAK = (policies.CAUTIOUS,) * 4 + (
    policies.RANDOM,
    policies.GREEDY,
    policies.PLANNER,
    policies.SCOUT,
)


def _rules() -> Settings:
    sort, milestones, free_rest = random(), randint(3), int(random() < 0.15)
    if sort < 0.15:
        return Settings(ANY, 0, 10, 3, 0, 0)
    if sort < 0.45:
        return Settings(LONGER, 0, 10, 3, randint(19), 0)
    if sort < 0.75:
        return Settings(milestones, free_rest, 10, 3, randint(21), 0)
    hand_size = 1 + randint(20)
    goal = 1 + randint(min(10, (DECK_SIZE - 1) // hand_size))
    return Settings(
        milestones, free_rest, hand_size, goal, randint(min(DECK_SIZE - hand_size * goal, 41)), 0
    )


def _any_route(most_cards: int) -> int:
    """Only its height matters, so its cards need not make a route."""
    size = 1 + min(randint(most_cards), randint(most_cards))
    kind = 2 if size == 1 else randint(DESCEND, ASCEND + 1)
    return pack((1 << size) - 1, kind, randint(DECK_SIZE))


def _set_up(deck: Any) -> tuple[State, Settings]:
    """A late position, of any cards."""
    size = 1 + randint(8 if random() < 0.4 else 16 if random() < 0.95 else 30)
    unseen = 1 + randint(8 if random() < 0.7 else 18)
    fatigue = unseen if random() < 0.2 else min(randint(6), unseen)
    hand = 0
    for card in deck[:size]:
        hand |= 1 << int(card)
    previous = _any_route(4) if random() < 0.7 else NO_ROUTE
    state = State(hand, 0, 0, previous, 1, _any_route(6), PLAYING)
    hand_size, goal = (10, 2) if random() < 0.6 else (1 + randint(6), 2 + randint(2))
    settings = Settings(max(randint(-1, 3), ANY), int(random() < 0.15), hand_size, goal, 0, 0)
    return with_piles(state, fatigue, unseen - fatigue), settings


def _after_weak_play(state: State, deck: Any, settings: Settings) -> State:
    policy, generator = _WEAK[randint(len(_WEAK))], seeded(int(randint(1 << 30)))
    stop = randint(cards_to_draw(state) + 1)
    while cards_to_draw(state) > stop:
        move, generator = policies.choose(policy, state, settings, generator)
        if random() < 0.05 and may_rest(state, settings):
            move = REST
        after = advance(state, move, deck, settings)
        if after.status != PLAYING or is_hopeless(after, settings):
            break
        state = after
    return state


def start(deck: Any) -> tuple[State, Settings]:
    """Shuffles the deck, and gives a game on it."""
    shuffle(deck)
    if random() < 0.2:
        return _set_up(deck)
    settings = _rules()
    state = opening(deck, settings)
    return (_after_weak_play(state, deck, settings) if random() < 0.45 else state), settings


def unseen_cards(state: State, deck: Any) -> int:
    """Those of the deck and the fatigue pile. No training game has cards face down."""
    cards = 0
    for place in range(DECK_SIZE):
        if place >= state.dealt or (state.fatigue >> place) & 1:
            cards |= 1 << deck[place]
    return cards


def reshuffled(state: State, deck: Any) -> State:
    """The same position, with its unseen cards in a new order."""
    cards = members(unseen_cards(state, deck))
    for place, card in enumerate(cards):
        deck[DECK_SIZE - len(cards) + place] = card
    shuffle(deck[DECK_SIZE - len(cards) :])
    return with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)


for _function in _rules, _any_route, _set_up, _after_weak_play, start, unseen_cards, reshuffled:
    compilable(_function)
