"""What becomes of the coach's games, measured with less noise than a count of wins would have."""

import random
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from alpine_widget.coaching import coach
from alpine_widget.engine.cardsets import DECK_SIZE, members
from alpine_widget.engine.evaluation import CERTAIN, chance_in, is_doomed
from alpine_widget.engine.lines import MAX_STEPS, PROVED, endings_for
from alpine_widget.engine.turns import WON, advance, before_draw, cards_to_draw, with_piles
from alpine_widget.model.rules import settings_of


class Truth(NamedTuple):
    chance: float
    noise: float  # Half the gap between two independent halves: as large as the chance's own error.
    spare: float


def compiled_kernels():
    return coach.kernels_for(True, is_long=True)


@lru_cache(maxsize=20_000)
def searched(state, unseen, settings, steps=MAX_STEPS):
    """The chance that the coach's search gives, its line, and whether that chance is proved."""
    if state.status == WON or is_doomed(state, unseen, settings):
        return float(state.status == WON), (), True
    kernels = compiled_kernels()
    known = state, unseen, settings, kernels.network
    found, line, basis, _ = kernels.best_line(*known, endings_for(state.hand), steps)
    return chance_in(found) / CERTAIN, tuple(line), basis == PROVED


def after_shuffles(position, move, count, rng):
    """States after the move, with their decks. Each card is drawn about equally often."""
    state, settings = position._state, settings_of(position.rules)
    cards, owed = members(position._unseen), before_draw(state, move, settings)[1]
    start = with_piles(state, state.fatigue.bit_count(), DECK_SIZE - state.dealt)
    for number in range(count):
        cut = number % max(len(cards) // max(owed, 1), 1) * owed
        if cut == 0:
            rng.shuffle(cards)
        deck = [0] * (DECK_SIZE - len(cards)) + cards[cut:] + cards[:cut]
        yield advance(start, move, deck, settings), deck


def _game(state, unseen, deck, settings, to_the_end):
    """Its first exact chance, which is the mean of all that can follow, and its cards to spare."""
    exact = None
    while True:
        unseen &= ~state.hand
        chance, line, is_proved = searched(state, unseen, settings)
        exact = chance if exact is None and is_proved else exact
        if not line or (is_proved and not (chance and to_the_end)):
            return exact, cards_to_draw(state) * (state.status == WON)
        for move in line:
            state = advance(state, move, deck, settings)


def truth_after(position, move, seed, games, *, with_spare=True):
    rng, settings = random.Random(seed), settings_of(position.rules)
    halves = [
        [
            _game(state, position._unseen, deck, settings, with_spare)
            for state, deck in after_shuffles(position, move, games // 2, rng)
        ]
        for _ in range(2)
    ]
    first, second = (fmean(chance for chance, _ in half) for half in halves)
    spare = fmean(cards for half in halves for _, cards in half)
    return Truth((first + second) / 2, abs(first - second) / 2, spare if with_spare else None)


def steady_luck(game, shuffles):
    """A review's luck, less a sum that is near it in each game but is sure to average 0.

    Each term of that sum is the search's figure after the real draw, less its mean after other
    draws. The real draw is a random one too, so the term averages 0 however wrong the figures are.
    """
    review, rng = game.review(compiled=True), random.Random(game.seed)
    positions, settings, luck = game._timeline.positions, settings_of(game.rules), review.draws

    def figure(state, unseen):
        return searched(state, unseen & ~state.hand, settings)[0]

    for row, before, after in zip(review, positions, positions[1:], strict=False):
        doubt = row.decided.value * (1 - row.decided.value)
        if before.cards_to_draw > after.cards_to_draw and doubt > 0.002:
            count = 2 + round(2 * shuffles * doubt**0.5)
            others = after_shuffles(before, row.move._code, count, rng)
            luck -= figure(after._state, before._unseen)
            luck += fmean(figure(state, before._unseen) for state, _ in others)
    return luck
