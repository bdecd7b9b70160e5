"""The coach plays itself, and each draw becomes an example with a target by TD(λ).

A target is what the coach makes of the position after the draw, with its full search and its
endgames counted. The targets of a weaker, quicker player would make every figure too low.
"""

from typing import Any, NamedTuple

import numba
import numpy
from numpy.random import randint, random

from alpine_widget.engine.cardsets import DECK_SIZE
from alpine_widget.engine.endgames import orders_of
from alpine_widget.engine.evaluation import CARD, CERTAIN, chance_in, estimate, is_doomed, spare_in
from alpine_widget.engine.lines import ESTIMATED, best_line, counted_worth, endings_for
from alpine_widget.engine.turns import PLAYING, Settings, State, advance, before_draw, with_piles

from .starts import Situation, compilable, reshuffled, start, weak_move, weak_policy

FIELDS = len(State._fields) + len(Settings._fields) + 2  # With the cards owed, and the unseen.
TARGETS = 3  # The chance after the move, the expected cards to spare, and the verdict.
NO_VERDICT = -1.0  # For a move that the network did not choose.
LAMBDA = 0.5
EXPLORING = 0.12  # The share of lines that a weak player makes in the coach's place.
SAFE, SAFE_ENDINGS = 0.998, 400  # Where the game is so safe, a shorter search saves much time.
STEPS = 8_000  # Of counting. A count that fails takes as long as ten searches.
REPLAYING = 0.75  # After a game in doubt, the share of games that go back to that doubt.
_AS_THE_MOVE = -2.0  # A verdict that is to be the chance after the move, once that is known.
_LONGEST = 64  # No game has more draws.


class _Choice(NamedTuple):
    """The end of the line that the network likes best."""

    state: State
    move: int
    wins: float  # The chance after that move if it was counted, or else less than 0.
    chance: float  # The coach's, who may count a better line.
    spare: float  # In a game that is won.


def _choice(situation: Situation, network: Any, most: int) -> _Choice:
    state, unseen, settings = situation
    value, line, basis, _ = best_line(state, unseen, settings, network, most, 0)
    last, move, chance = state, line[-1], chance_in(value)
    for free in line[:-1]:
        last = before_draw(last, free, settings)[0]
    own, basis, _ = counted_worth(last, move, unseen, settings, network, STEPS)
    if basis == ESTIMATED:
        after, owed = before_draw(last, move, settings)
        chance = estimate(after, owed, unseen, settings, network)[2]  # However near to certainty.
        return _Choice(last, move, -1.0, chance / CERTAIN, spare_in(value) / CARD)
    chance = chance_in(own)
    if chance < CERTAIN and chance_in(value) and orders_of(state, unseen):
        chance = chance_in(best_line(state, unseen, settings, network, most, STEPS)[0])
    return _Choice(last, move, chance_in(own) / CERTAIN, chance / CERTAIN, spare_in(value) / CARD)


def _weak_ending(state: State, settings: Settings) -> tuple[State, int]:
    policy = weak_policy()
    while True:
        move = weak_move(policy, state, settings)
        after, owed = before_draw(state, move, settings)
        if owed or after.status != PLAYING:
            return state, move
        state = after


def _play(
    network: Any, situation: Situation, choice: _Choice, deck: Any, examples: Any, targets: Any
) -> tuple[int, list[tuple[Situation, _Choice]]]:
    """Writes a game's examples from the first row on. Gives their number, and its doubts."""
    doubts, (state, unseen, settings) = [(situation, choice)][:0], situation
    # The share of each example's target that comes from the next one's, in place of its own.
    carried = numpy.zeros(_LONGEST)
    count, chance = 0, 0.0
    while not is_doomed(state, unseen, settings):
        situation = Situation(state, unseen, settings)
        if count:
            most = SAFE_ENDINGS if chance > SAFE else endings_for(state.hand)
            choice = _choice(situation, network, most)
        last, move, wins, chance, spare = choice
        if 0.05 < chance < 0.95:
            doubts.append((situation, choice))
        is_counted, explores = wins >= 0, random() < EXPLORING
        if explores:
            last, move = _weak_ending(state, settings)
        after, owed = before_draw(last, move, settings)
        is_over = after.status != PLAYING or is_doomed(after, unseen, settings)
        is_over |= count > 0 and random() < _dullness(chance, is_counted)
        if count:
            if targets[count - 1, 0] < 0:
                targets[count - 1, 0] = chance
                carried[count - 1] = 0.0 if is_counted or explores or is_over else LAMBDA
            targets[count - 1, 1] = chance * spare
        if is_over:
            break
        for field, value in enumerate(after[:] + settings[:] + (owed, unseen)):
            examples[count, field] = value
        targets[count] = (-1.0 if explores else wins), 0.0, (chance if is_counted else _AS_THE_MOVE)
        if explores:
            targets[count, 2] = NO_VERDICT
        state = advance(last, move, deck, settings)
        count, unseen = count + 1, unseen & ~state.hand
    for row in range(count - 1, -1, -1):
        targets[row, 0] = max(targets[row, 0], 0.0)  # The last draw may have doomed the game.
        if carried[row]:
            targets[row, :2] += carried[row] * (targets[row + 1, :2] - targets[row, :2])
        if targets[row, 2] == _AS_THE_MOVE:
            targets[row, 2] = targets[row, 0]
    return count, doubts


def _dullness(chance: float, is_counted: bool) -> float:
    """How often a game is left here, since the rest of it has little to teach."""
    if chance < 0.005 or (is_counted and chance > SAFE):
        return 0.7
    return 0.25 if chance > SAFE else 0.0


def _new_game(deck: Any) -> Situation:
    situation = start(deck)
    while is_doomed(situation.state, situation.unseen, situation.settings):
        situation = start(deck)
    return situation


def _fill(network: Any, seed: int, examples: Any, targets: Any) -> None:
    numpy.random.seed(seed)
    deck, done = numpy.arange(DECK_SIZE), 0
    game, aims = numpy.empty((_LONGEST, FIELDS), numpy.int64), numpy.empty((_LONGEST, TARGETS))
    situation = _new_game(deck)
    choice = _choice(situation, network, endings_for(situation.state.hand))
    while done < len(examples):
        count, doubts = _play(network, situation, choice, deck, game, aims)
        count = min(count, len(examples) - done)
        examples[done : done + count], targets[done : done + count] = game[:count], aims[:count]
        done += count
        # Most games are never in doubt, and teach little about the chance.
        if doubts and random() < REPLAYING:
            situation, (last, move, wins, chance, spare) = doubts[randint(len(doubts))]
            situation = reshuffled(situation, deck)
            last = with_piles(last, last.fatigue.bit_count(), DECK_SIZE - last.dealt)
            choice = _Choice(last, move, wins, chance, spare)
        else:
            situation = _new_game(deck)
            choice = _choice(situation, network, endings_for(situation.state.hand))


for _function in _choice, _weak_ending, _dullness, _new_game:
    compilable(_function)
compilable(inline="always")(_play)  # Each layer of calls would compile the whole search again.
fill_with_examples = numba.njit(nogil=True)(_fill)
