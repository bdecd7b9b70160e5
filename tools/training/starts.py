"""Where the training games begin: on every level, under odd house rules, and in set-up positions.

A weak player often makes the first moves, since the evaluator must judge positions like theirs.
"""

from typing import Any, NamedTuple

from numba.extending import register_jitable
from numpy.random import permutation, randint, random, shuffle

from alpine_widget.engine import policies
from alpine_widget.engine.cardsets import ALL_CARDS, ALL_CLUBS, DECK_SIZE, members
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
    face_down_count,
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
_FACE_DOWN = 0.2  # The share of the games under house rules, and of the set-up positions.


class Situation(NamedTuple):
    state: State
    unseen: int
    settings: Settings


def _rules() -> Settings:
    sort, milestones, free_rest = random(), randint(3), int(random() < 0.2)
    face_down = int(random() < _FACE_DOWN)
    if sort < 0.12:
        return Settings(max(randint(-1, 3), ANY), 0, 10, 3, 0, 0)
    if sort < 0.47:
        return Settings(LONGER, 0, 10, 3, 12 if random() < 0.4 else 16, 0)
    if sort < 0.6:
        return Settings(milestones, free_rest, 10, 3, randint(6, 21), int(random() < 0.4))
    hand_size = 1 + randint(20)
    goal = 1 + randint(min(10, (DECK_SIZE - 1) // hand_size))
    room = DECK_SIZE - hand_size * goal
    # With many cards to spare, the game is seldom in doubt.
    set_aside = randint(room) if random() < 0.5 else room - 1 - randint(min(room, 10))
    return Settings(milestones, free_rest, hand_size, goal, set_aside, face_down)


def _any_route(most_cards: int) -> int:
    """Only its height matters, so its cards need not make a route."""
    size = 1 + min(randint(most_cards), randint(most_cards))
    kind = 2 if size == 1 else randint(DESCEND, ASCEND + 1)
    return pack((1 << size) - 1, kind, randint(DECK_SIZE))


def _some_cards(deck: Any, count: int, among: int) -> int:
    cards = 0
    for card in deck:
        if cards.bit_count() < count:
            cards |= among & (1 << int(card))
    return cards


def _set_up(deck: Any) -> Situation:
    """A late position. Its cards may be of few values or of two suits, which makes long routes."""
    sort, among = random(), ALL_CARDS
    size = 1 + randint(12 if random() < 0.8 else 16 if random() < 0.9 else 30)
    if sort < 0.4 and size <= 12:
        suits = (1 << randint(2)) | (4 << randint(2)) if random() < 0.67 else 3 << (2 * randint(2))
        among = ALL_CLUBS * suits if sort < 0.2 else 0xFFFFFF << (4 * randint(8))
    hand = _some_cards(deck, size, among)
    unseen = _some_cards(deck, 1 + randint(13 if random() < 0.8 else 20), among & ~hand)
    face_down = randint(unseen.bit_count()) if random() < _FACE_DOWN else 0
    to_draw = unseen.bit_count() - face_down
    fatigue = to_draw if random() < 0.3 else randint(to_draw + 1)
    previous = _any_route(4) if random() < 0.7 else NO_ROUTE
    reached = int(random() < 0.7)
    state = State(hand, 0, 0, previous, reached, _any_route(6) * reached, PLAYING)
    hand_size, needed = (10, 1) if random() < 0.4 else (1 + randint(5), 1 + randint(3))
    free_rest = int(random() < 0.2)
    settings = Settings(randint(3), free_rest, hand_size, reached + needed, face_down, 1)
    return reshuffled(
        Situation(with_piles(state, fatigue, to_draw - fatigue), unseen, settings), deck
    )


def weak_move(policy: int, state: State, settings: Settings) -> int:
    if random() < 0.05 and may_rest(state, settings):
        return REST
    return policies.choose(policy, state, settings, seeded(int(randint(1 << 30))))[0]


def weak_policy() -> int:
    return int(_WEAK[randint(len(_WEAK))])


def start(deck: Any) -> Situation:
    """Shuffles the deck, and gives a game on it."""
    deck[:] = permutation(DECK_SIZE)
    if random() < 0.25:
        return _set_up(deck)
    settings = _rules()
    state, unseen = opening(deck, settings), ALL_CARDS
    for card in deck[face_down_count(settings) : settings.set_aside]:
        unseen ^= 1 << int(card)
    policy, stop = weak_policy(), randint(cards_to_draw(state) + 1) if random() < 0.4 else DECK_SIZE
    while cards_to_draw(state) > stop:
        after = advance(state, weak_move(policy, state, settings), deck, settings)
        if after.status != PLAYING or is_hopeless(after, settings):
            break
        state, unseen = after, unseen & ~state.hand
    return Situation(state, unseen & ~state.hand, settings)


def reshuffled(situation: Situation, deck: Any) -> Situation:
    """The same position, with its unseen cards at the end of the deck in a new order."""
    state, unseen, settings = situation
    cards = members(unseen)
    for place, card in enumerate(cards):
        deck[DECK_SIZE - len(cards) + place] = card
    shuffle(deck[DECK_SIZE - len(cards) :])
    state = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)
    return Situation(state, unseen, settings)


for _function in (
    _rules,
    _any_route,
    _some_cards,
    _set_up,
    weak_move,
    weak_policy,
    start,
    reshuffled,
):
    compilable(_function)
