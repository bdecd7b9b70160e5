"""One seed gives one result, whichever generator a strategy uses, and that is left as it was."""

import random
import threading
from functools import partial

import joblib
import numpy as np
import pytest

from alpine_widget import REST, Draw, Game, StrategyError, compare, count_of, simulate

from ..helpers.tools import python

DICE, OLD_DICE, PLAIN_DICE = np.random.default_rng(), np.random.RandomState(), random.Random()


def gambler(draw):
    def strategy(position):
        routes = position.legal_routes[:3] or [REST]
        return routes[int(draw() * len(routes))]

    return strategy


class Holder:
    def __init__(self):
        self.dice = {"main": np.random.default_rng()}

    def __call__(self):
        return self.dice["main"].random()


def by_default(dice=PLAIN_DICE):
    return dice.random()


DRAWS = {
    "np.random": lambda: np.random.random(),
    "a function of np.random": np.random.random,
    "a function of random": random.random,
    "both ways": lambda first=random.random: (first() + random.random()) % 1,
    "a fresh default_rng": lambda: np.random.default_rng().random(),
    "a global Generator": lambda: next(DICE.random() for _ in "1"),
    "a global RandomState": lambda: OLD_DICE.random(),
    "a default": by_default,
    "a partial": partial(by_default, dice=DICE),
    "an object": Holder(),
}
each_draw = pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)


def states():
    legacy = [repr(each.get_state()[1:3]) for each in (np.random, OLD_DICE)]
    return random.getstate(), PLAIN_DICE.getstate(), DICE.bit_generator.state, legacy


@each_draw
def test_a_seed_gives_the_same_games_and_leaves_the_generators_alone(draw):
    strategy, before = gambler(draw), states()
    results = simulate(strategy, 6, seed=1)
    assert states() == before
    draw()
    before = states()
    both = compare(strategy, strategy, 6, seed=1)
    assert both.first == both.second == results
    game = Game(results[5].seed)
    game.autoplay(strategy)
    assert (results.replay(5).history, game.turn) == (game.history, results[5].turns)
    assert states() == before


def test_the_generators_are_uniform_and_independent_of_each_other_and_between_games():
    rows = []
    draws = random.random, np.random.random, DICE.random, OLD_DICE.random, PLAIN_DICE.random

    def probe(position):
        rows.append([draw() for draw in draws])
        return REST

    simulate(probe, 100, seed=1)
    table = np.array(rows)
    assert len(np.unique(table)) == table.size
    assert abs(table.mean(axis=0) - 0.5).max() < 4 * (12 * len(rows)) ** -0.5
    assert abs(np.corrcoef(table.T) - np.eye(5)).max() < 4 * len(rows) ** -0.5


def test_a_failure_leaves_the_generators_alone_and_fresh_ones_unseeded():
    before = states()
    for play in partial(simulate, games=1), Game(1).autoplay:
        with pytest.raises(StrategyError):
            play(lambda position: np.random.random() + DICE.random())
    assert states() == before
    np.random.default_rng()
    assert states() == before


def test_runs_that_overlap_on_two_threads_leave_the_generators_alone():
    before, second_began, first_ended = states(), threading.Event(), threading.Event()

    def second(position):
        second_began.set()
        first_ended.wait(30)
        return REST

    thread = threading.Thread(target=simulate, args=(second, 1))

    def first(position):
        if thread.ident is None:
            thread.start()
            second_began.wait(0.2)
        return REST

    simulate(first, 1)
    first_ended.set()
    thread.join()
    np.random.default_rng()
    assert states() == before


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_workers_give_the_same_rows(backend):
    before = states()
    for name, draw in DRAWS.items():
        with joblib.parallel_config(backend=backend):
            apart = simulate(gambler(draw), 300, seed=1, workers=2)
        assert apart == simulate(gambler(draw), 300, seed=1), name
    assert states() == before


@pytest.mark.slow
def test_a_strategy_on_a_thread_can_itself_simulate_with_workers():
    def nested(position):
        simulate(lambda position: REST, 3, seed=1, workers=2)
        return REST

    with joblib.parallel_config(backend="threading"):
        assert simulate(nested, 4, seed=1, workers=2) == simulate(lambda _: REST, 4, seed=1)


@pytest.mark.slow
def test_a_notebooks_entries_play_as_in_simulate_even_if_numpy_is_imported_late():
    code = """
def late(position):
    import numpy
    return strategies.planner(position) if numpy.random.random() < 0.8 else REST
first = simulate(late, 30, 1)
from numpy.random import default_rng, random
dice = default_rng()
def held(position):
    return strategies.planner(position) if dice.random() + random() < 1.4 else REST
for results in first, simulate(held, 30, 1):
    entry = tournament({"a": globals()[results.name]}, 30, 1)[0]
    assert entry.win_rate == results.win_rate
    assert abs(entry.cards_to_spare - results.mean("cards_to_spare").value) < 1e-9
    print(list(results))
"""
    assert python(code).stdout == python(code).stdout


@pytest.mark.slow
def test_numpy_is_not_needed():
    code = "sys.modules['numpy'] = None; print(len(simulate(lambda position: REST, 3)))"
    assert python(code).stdout == "3\n"


def test_the_packages_own_sampling_repeats_inside_a_strategy_and_not_outside():
    def share_of_reds():
        return 0.99 * Draw(count=1).estimate(count_of(colour="red") == 1, trials=3).value

    first, second = (simulate(gambler(share_of_reds), 3, seed=1, compiled=False) for _ in range(2))
    assert first.replay(0).history == second.replay(0).history
    assert first.to_frame().equals(second.to_frame())
    random.seed(1)
    seeds = [Game().seed for _ in range(3)]
    random.seed(1)
    assert seeds != [Game().seed for _ in range(3)]
