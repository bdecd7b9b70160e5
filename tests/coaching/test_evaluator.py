"""The evaluator: its integer arithmetic, and its training."""

import random

import numpy
import pytest

from alpine_widget import Game, Rules
from alpine_widget.coaching.coach import plain_kernels, weights_file
from alpine_widget.engine import network
from alpine_widget.engine.cardsets import DECK_SIZE, members
from alpine_widget.engine.features import PHASES, READINGS, SETS, SLOTS, features_of
from alpine_widget.engine.network import FIRST_READING, NARROW, ROWS, WIDE
from alpine_widget.engine.turns import PLAYING, before_draw
from alpine_widget.model.rules import settings_of

from ..helpers.calibration import SORTS, positions_of_a_game
from ..helpers.truth import compiled_kernels


def layers():
    weights = numpy.frombuffer(weights_file(), "<i2").astype(numpy.int64)
    return weights[: ROWS * WIDE].reshape(ROWS, WIDE), weights[ROWS * WIDE :].reshape(PHASES, -1)


def by_matrices(features):
    """The network as a textbook writes it, in 64 bits."""
    phase, sets, readings = features
    first, phases = layers()
    rows = [n * DECK_SIZE + card for n, cards in enumerate(sets) for card in members(cards)]
    rows += [
        FIRST_READING + n * SLOTS + numpy.clip(r, 0, SLOTS - 1) for n, r in enumerate(readings)
    ]
    second, last = numpy.split(phases[phase], [(WIDE + 1) * NARROW])
    wide = numpy.append(first[rows].sum(0).clip(0), 256)
    narrow = numpy.append((wide @ second.reshape(-1, NARROW)).clip(0), 256 * 1024)
    return tuple(last.reshape(3, -1) @ narrow // 1024**2)


def test_the_weights_fill_the_layers_and_are_under_800_kb():
    for_each_phase = (128 + 1) * 32 + (32 + 1) * 3  # The manual's layers, each with its bias.
    assert len(weights_file()) == 2 * (ROWS * 128 + PHASES * for_each_phase) < 800_000


def test_no_sum_can_overflow_whatever_the_position():
    first, phases = layers()
    readings = first[FIRST_READING:].reshape(READINGS, SLOTS, WIDE)
    for sign in -1, 1:  # The second gives the most that a unit passes on.
        cards = (sign * first[: SETS * DECK_SIZE]).clip(0).sum(0)
        most = cards + (sign * readings).max(1).sum(0)
        assert most.max() < 2**15
    second = abs(phases[:, : (WIDE + 1) * NARROW]).reshape(PHASES, WIDE + 1, NARROW)
    assert (numpy.append(most.clip(0), 256) @ second).max() < 2**31


@pytest.mark.slow
@pytest.mark.parametrize("sort", SORTS)
def test_plain_python_numba_and_matrices_agree(sort):
    rng, plain, compiled = random.Random(sort), plain_kernels(), compiled_kernels()
    games = [positions_of_a_game(sort, rng) for _ in range(12)]
    huge = Game(1, rules=Rules(goal=1))
    games.append([huge.rest() and huge.position for _ in range(9)])
    checked = 0
    for position in (position for game in games for position in game[::3]):
        state, settings = position._state, settings_of(position.rules)
        unseen = position._unseen
        for move in (each._code for each in position.candidate_moves[:8]):
            after, owed = before_draw(state, move, settings)
            if owed and after.status == PLAYING:
                features = features_of(after, owed, unseen, settings)
                assert network.outputs(plain.network, features) == by_matrices(features)
                worths = {
                    each.counted_worth(state, move, unseen, settings, each.network, 500)
                    for each in (plain, compiled)
                }
                assert len(worths) == 1
                checked += 1
    assert checked > 30


@pytest.mark.slow
def test_training_learns_and_its_seed_gives_the_same_weights_again(monkeypatch):
    from tools.training import __main__ as training
    from tools.training.learning import SIZE, rounded

    # With no opinion yet, the coach draws as few cards as it can.
    blank = 0.03 * numpy.random.default_rng(1).standard_normal(SIZE)
    blank[ROWS * WIDE :].reshape(PHASES, -1)[:, network.OUTPUTS_AT :] = 0
    monkeypatch.setattr(training, "SHARES", 1)
    monkeypatch.setattr(training, "RATE", 0.002)
    saved = rounded(blank).tobytes()
    assert training.train(saved, 4).tobytes() == training.train(saved, 4).tobytes()
    weights = training.train(saved, 40)
    assert weights.nbytes == len(weights_file())
    compiled, start = compiled_kernels(), Game(0, rules=Rules.level("thin air")).position
    state, settings = start._state, settings_of(start.rules)
    known = state, start.candidate_moves[0]._code, start._unseen, settings

    def wins(weights):
        fixed = numpy.frombuffer(weights.tobytes(), "<i2")
        return sum(spare >= 0 for spare in compiled.play_out(*known, fixed, 0, 0, 200))

    assert wins(weights) > wins(0 * weights) + 50


@pytest.mark.slow
def test_training_starts_from_the_very_weights_that_it_is_given():
    from tools.training.learning import rounded, weights_from

    assert rounded(weights_from(weights_file())).tobytes() == weights_file()
