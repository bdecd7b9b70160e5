"""The coach plays itself, and each draw becomes an example with a target by TD(λ)."""

from typing import Any

import numba
import numpy
from numpy.random import randint, random

from alpine_widget.engine.cardsets import DECK_SIZE
from alpine_widget.engine.evaluation import CARD, CERTAIN, estimate, is_hopeless
from alpine_widget.engine.finding import legal_groups, lightest_route
from alpine_widget.engine.lines import best_line
from alpine_widget.engine.turns import (
    PLAYING,
    REST,
    WON,
    Settings,
    State,
    advance,
    before_draw,
    cards_to_draw,
    may_rest,
)

from .starts import compilable, reshuffled, start, unseen_cards

FIELDS = len(State._fields) + len(Settings._fields) + 2  # With the cards owed, and the unseen.
LAMBDA = 0.5
EXPLORING = 0.06  # The share of lines that end in some other move than the coach's.
ENDINGS = 500  # Fewer than the coach looks at, since huge hands would take most of the time.
REPLAYING = 0.7  # After a game in doubt, the share of games that go back to that doubt.
_LONGEST = 64  # No game has more draws.


def _any_move(state: State, settings: Settings) -> int:
    groups = legal_groups(state.hand, state.previous)
    if len(groups) == 0 or (may_rest(state, settings) and random() < 0.2):
        return REST
    size, kind, anchor = groups[randint(len(groups))]
    return lightest_route(state.hand, size, kind, anchor)


def _play(
    network: Any, state: State, settings: Settings, deck: Any, examples: Any, targets: Any
) -> tuple[int, list[State]]:
    """Writes a game's examples from the first row on. Gives their number, and its doubts."""
    doubts = [state][:0]
    # For each example, what the coach made of the position that followed, and whether it played on.
    followed = numpy.zeros((_LONGEST, 3))
    count, is_new = 0, False
    while state.status == PLAYING and not is_hopeless(state, settings):
        unseen = unseen_cards(state, deck)
        line = best_line(state, unseen, settings, network, ENDINGS)[1]
        before = state
        for move in line[:-1]:
            before = advance(before, move, deck, settings)
        move = line[-1]
        after, owed = before_draw(before, move, settings)
        if after.status == WON or is_hopeless(after, settings):
            if is_new and after.status == WON:
                followed[count - 1] = 1.0, float(cards_to_draw(after)), 0.0
            break
        chance, spare = estimate(after, owed, unseen, settings, network)
        if is_new:
            followed[count - 1] = chance / CERTAIN, spare / CARD, 0.0
        if owed and CERTAIN // 20 < chance < CERTAIN - CERTAIN // 20:
            doubts.append(state)
        if count and chance < CERTAIN // 200 and random() < 0.7:  # Little is left to learn.
            break
        if random() < EXPLORING:
            before, move = state, _any_move(state, settings)
            after, owed = before_draw(before, move, settings)
            if after.status == WON or is_hopeless(after, settings):
                break
        elif is_new:
            followed[count - 1, 2] = LAMBDA
        state, is_new = advance(before, move, deck, settings), owed > 0
        if is_new:
            for field, value in enumerate(after[:] + settings[:] + (owed, unseen)):
                examples[count, field] = value
            count += 1
    later = numpy.zeros(2)
    for row in range(count - 1, -1, -1):
        later = followed[row, :2] + followed[row, 2] * (later - followed[row, :2])
        targets[row] = later
    return count, doubts


def _fill(network: Any, seed: int, examples: Any, targets: Any) -> None:
    numpy.random.seed(seed)
    deck, done = numpy.arange(DECK_SIZE), 0
    game, aims = numpy.empty((_LONGEST, FIELDS), numpy.int64), numpy.empty((_LONGEST, 2))
    state, settings = start(deck)
    while done < len(examples):
        count, doubts = _play(network, state, settings, deck, game, aims)
        count = min(count, len(examples) - done)
        examples[done : done + count], targets[done : done + count] = game[:count], aims[:count]
        done += count
        # Most games are never in doubt, and teach little about the chance.
        if doubts and random() < REPLAYING:
            state = reshuffled(doubts[randint(len(doubts))], deck)
        else:
            state, settings = start(deck)


compilable(_any_move)
compilable(_play)
fill_with_examples = numba.njit(nogil=True)(_fill)
