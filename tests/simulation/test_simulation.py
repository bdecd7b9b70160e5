"""`simulate`: the same rows however they are computed, and what it does when things go wrong."""

import functools
import os
import pickle
import random
import signal
import threading
from collections import Counter
from itertools import count

import ipywidgets
import joblib
import pytest
from matplotlib.figure import Figure
from scipy import stats

import alpine_widget
from alpine_widget import (
    REST,
    AlpineError,
    AlpineGame,
    Estimate,
    Game,
    Rules,
    StrategyError,
    can_beat,
    compare,
    simulate,
    strategies,
)
from alpine_widget.support import progress

from ..helpers.games import BUILT_IN, ODDS_HAND, SEED, WINNING_MOVES, played
from ..helpers.tools import python
from .players import fussy, mine, with_a_built_in, with_rng, with_the_module

HOUSE_RULES = [Rules(), Rules("higher", True, 3, 2), Rules("longer", False, 20, 10)]


def row_of(game):
    counts = len(game.milestones), game.turn, game.history.count(REST), len(game.hand)
    return game.seed, game.status == "won", *counts


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("strategy", BUILT_IN)
def test_compiled_plain_and_real_games_agree(strategy, rules):
    plain = simulate(strategy, 60, 2**63 - 1, rules, compiled=False)
    assert simulate(strategy, 60, 2**63 - 1, rules, compiled=True) == plain
    assert simulate(functools.partial(strategy), 60, 2**63 - 1, rules) == plain
    for row in list(plain)[:5]:
        game = Game(row.seed, rules=rules)
        game.autoplay(strategy)
        assert row_of(game) == row


def test_a_seeds_rows_are_frozen():
    """Teachers keep seeds in their notes."""
    assert [tuple(simulate(each, 1, seed=7)[0]) for each in BUILT_IN] == [
        (700000000, False, 0, 25, 7, 11),
        (700000000, False, 0, 21, 9, 4),
        (700000000, True, 3, 42, 5, 0),
        (700000000, True, 3, 33, 3, 0),
    ]
    assert simulate(strategies.cautious, 1, seed=2**63 - 1)[0].seed == 2138155602500000000


def test_a_longer_run_begins_with_the_shorter_one():
    assert list(simulate(strategies.random, 500, 1))[:20] == list(
        simulate(strategies.random, 20, 1)
    )


@pytest.mark.slow
def test_thirty_students_share_no_deal_and_their_results_are_independent():
    runs = [simulate(strategies.cautious, 2_000, seed) for seed in range(1, 31)]
    assert len({row.seed for run in runs for row in run}) == 60_000
    assert len({Game(run[i].seed).hand for run in runs for i in range(30)}) == 900
    pairs = Counter(
        (a.won, b.won) for i in range(29) for a, b in zip(*runs[i : i + 2], strict=True)
    )
    table = [[pairs[a, b] for b in (False, True)] for a in (False, True)]
    assert stats.chi2_contingency(table).pvalue > 0.01


def test_no_widget_is_made_until_a_replay(monkeypatch):
    made = []
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", made.append)
    results = simulate(mine, 20, seed=1)
    assert made == []
    game = results.replay(3)
    assert game in made
    assert row_of(game) == results[3]
    assert AlpineGame(results.to_frame().seed[3]).hand == game._timeline.positions[0].hand


@pytest.mark.slow
@pytest.mark.parametrize("strategy", [with_rng, with_the_module, with_a_built_in])
def test_a_strategy_that_gambles_is_reproducible(strategy):
    before = random.getstate()
    results = simulate(strategy, 30, seed=1)
    assert results == simulate(strategy, 30, seed=1, workers=2)
    assert row_of(results.replay(-1)) == results[29]
    assert random.getstate() == before


def test_only_a_parameter_meant_for_it_gets_the_rng():
    given = []

    def tuned(position, threshold=3):
        given.append(threshold)
        return REST

    def named(position, threshold=3, *, rng=None):
        given.append(isinstance(rng, random.Random))
        return REST

    for strategy in tuned, named, lambda position, dice: named(position, rng=dice):
        Game(1).autoplay(strategy, moves=1)
    assert given == [3, True, True]


def test_a_strategy_that_changes_is_not_replayed_wrongly():
    habit = [mine]
    results = simulate(lambda position: habit[0](position), 1, seed=1)
    habit[0] = lambda position: REST
    with pytest.raises(AlpineError, match="differently the second time"):
        results.replay(0)


@pytest.mark.parametrize("strategy", [strategies.random, strategies.planner, mine])
@pytest.mark.parametrize("turn", [0, 4, 9, 20])
@pytest.mark.slow
def test_games_can_start_from_a_position(strategy, turn):
    game = played(WINNING_MOVES[:turn])
    results = simulate(strategy, 40, seed=1, start=game.position, compiled=False)
    assert results == simulate(strategy, 40, seed=1, start=game, compiled=strategy is not mine)
    replay = results.replay(7)
    assert row_of(replay) == results[7]
    replay.go_to(turn)
    assert (replay.position, replay.history) == (game.position, game.history)


def test_a_start_reshuffles_the_unseen_cards_fairly_and_peeks_at_none():
    hits = []

    def probe(position):
        if not position.previous_route:
            return "AS 2D 3H" if position.deck_size == 41 else REST
        hits.append(bool(position.legal_routes))
        return REST

    one, other = (simulate(probe, 1_000, 1, start=Game(seed, deck=ODDS_HAND)) for seed in (1, 2))
    assert list(one) == list(other)
    exact = Game(deck=ODDS_HAND).odds("AS 2D 3H").probability(can_beat("AS 2D 3H"))
    assert exact in Estimate(sum(hits[:1_000]), 1_000, 0.99)


@pytest.mark.slow
@pytest.mark.parametrize("compiled", [True, False])
def test_workers_give_the_same_rows(compiled):
    alone = simulate(strategies.random, 1_000, seed=1, compiled=compiled)
    for workers in 2, -1:
        assert simulate(strategies.random, 1_000, 1, workers=workers, compiled=compiled) == alone


def in_another_process(parent):
    """It rests for ever in this process, and plays in any other."""
    return lambda position: REST if os.getpid() == parent else strategies.cautious(position)


@pytest.mark.slow
def test_lambdas_really_run_in_other_processes():
    results = simulate(in_another_process(os.getpid()), 100, seed=1, workers=2)
    assert list(results)[5:] == list(simulate(strategies.cautious, 100, seed=1))[5:]


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_rows():
    from distributed import Client, LocalCluster

    spread = functools.partial(simulate, games=200, seed=1)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            gambler = spread(lambda p, rng: rng.choice(p.legal_routes[:3] or [REST]), workers=-1)
            built_in = spread(strategies.planner, workers=-1, compiled=True)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(tasks.values()) > 2
    assert gambler == spread(with_rng)
    assert built_in == spread(strategies.planner, compiled=False)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_joblibs_other_back_ends_give_the_same_rows_and_errors(backend):
    expected = simulate(strategies.cautious, 300, seed=1)
    with joblib.parallel_config(backend=backend):
        for strategy in strategies.cautious, lambda position: mine(position):
            assert simulate(strategy, 300, seed=1, workers=2) == expected
        with pytest.raises(StrategyError, match="returned None"):
            simulate(lambda p: None if len(p.hand) > 12 else mine(p), 300, seed=1, workers=2)


def test_the_multiprocessing_back_end_says_when_a_strategy_cannot_travel():
    lock = threading.Lock()
    config = joblib.parallel_config(backend="multiprocessing")
    with config, pytest.raises(AlpineError, match="cannot be sent"):
        simulate(lambda position: lock and mine(position), 40, workers=2)


def test_a_strategy_that_cannot_travel_says_so():
    game = AlpineGame()
    with pytest.raises(AlpineError, match="cannot be sent to other processes"):
        simulate(lambda position: game and REST, 100, workers=2)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("start", [None, played(WINNING_MOVES[:3])], ids=["deal", "position"])
def test_a_failure_can_be_reproduced(workers, start):
    with pytest.raises(StrategyError) as caught:
        simulate(fussy, 2_000, seed=1, workers=workers, start=start)
    error = caught.value
    assert isinstance(error.__cause__, KeyError)
    for part in error.seed, f"turn {error.turn}", error.position, "raise KeyError", error.reproduce:
        assert str(part) in str(error)
    assert len(simulate(fussy, error.seed % 1_000, seed=1, start=start)) > 0
    names = {name: getattr(alpine_widget, name) for name in alpine_widget.__all__}
    names["fussy"] = fussy
    with pytest.raises(StrategyError, match="two aces"):
        exec(error.reproduce, names)
    assert (names["game"].position, names["game"].turn) == (error.position, error.turn)


@pytest.mark.parametrize(
    ("strategy", "reason"),
    [
        (lambda position: Game(1).rest(), "Return the move instead"),
        (lambda position: (yield REST), "Use `return`"),
        (lambda position: None, "returned None"),
        (lambda position: position.hand[0], "not a legal move.*does not beat"),
        (lambda position: position.legal_routes, "not a legal move"),
        (lambda position: min(position.legal_routes), "default=REST"),
    ],
)
def test_a_slip_in_a_strategy_is_named(strategy, reason):
    with pytest.raises(StrategyError, match=reason):
        simulate(strategy, 10, seed=1, rules=Rules("higher"))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 10**9}, "to 100000000"),
        ({"workers": 0}, "workers, if not -1, must be"),
        ({"seed": -1}, "A seed must be"),
        ({"rules": "higher"}, "must be a Rules"),
        ({"level": 95}, "like 0.95"),
        ({"compiled": "yes"}, "True, False or None"),
        ({"start": SEED}, "start must be"),
        ({"start": played(WINNING_MOVES)}, "game is over"),
        ({"start": Game(), "rules": Rules(goal=2)}, "leave rules out"),
    ],
)
def test_bad_arguments_are_refused(options, reason):
    with pytest.raises(AlpineError, match=reason):
        simulate(strategies.cautious, **options)


def test_ordinary_slips_with_results_work_or_say_why_not():
    results = simulate(functools.partial(mine), 20, seed=1)
    rate, turns = results.win_rate, results.mean("turns")
    assert results.name == "mine"
    assert (rate < 0.9, rate >= rate, round(rate, 1)) == (True, True, round(rate.value, 1))
    assert f"{turns:.1f}" == f"{turns.value:.1f}"
    with pytest.raises(IndexError, match="0 to 19"):
        results[20]
    with pytest.raises(AlpineError, match="matplotlib axes"):
        results.plot_win_rate(0.3)
    with pytest.raises(AlpineError, match="use win_rate"):
        results.mean("won")
    with pytest.raises(AlpineError, match="Only the built-in"):
        simulate(mine, compiled=True)


@pytest.mark.slow
def test_the_coach_takes_a_simulations_compiled():
    plain = simulate(strategies.coach, 2, seed=1, compiled=False)
    assert simulate(strategies.coach, 2, seed=1, compiled=True) == plain
    assert compare(strategies.coach, mine, 2, seed=1, compiled=True).first == plain
    code = "simulate(strategies.coach, 1, compiled=False); print('numba' in sys.modules)"
    assert python(code).stdout == "False\n"
    done = python(
        "sys.modules['numba'] = None\n"
        "try: simulate(strategies.coach, 1, compiled=True)\n"
        "except ImportError as error: print(error)"
    )
    assert "pip install numba" in done.stdout


def test_an_interrupt_keeps_every_finished_game(capsys):
    started = []

    def impatient(position):
        started.extend([1] * (position.deck_size == 41 and len(position.hand) == 10))
        if len(started) > 25:
            raise KeyboardInterrupt
        return mine(position)

    results = simulate(impatient, 1_000, seed=1)
    assert results.interrupted
    assert results == simulate(mine, 25, seed=1)
    assert "25 of 1,000" in "".join(capsys.readouterr())
    with pytest.raises(KeyboardInterrupt):
        simulate(impatient, 1_000, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("strategy", [strategies.cautious, mine])
@pytest.mark.usefixtures("interruptible")
def test_a_real_interrupt_ends_a_long_run(strategy, workers, monkeypatch):
    simulate(strategies.cautious, 1, compiled=True)
    timer, stretches = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]), count(1)

    def advance(*_):
        done = next(stretches)
        assert done < 600, "The interrupt was swallowed."
        if done == 12:  # They have their full size by now, and have gone to any workers.
            timer.start()

    monkeypatch.setattr(progress.Progress, "advance", advance)
    try:
        both = compare(strategy, strategies.cautious, 100_000_000, seed=1, workers=workers)
    finally:
        timer.cancel()
    assert both.interrupted
    assert both.first == both.second == simulate(strategies.cautious, len(both.first), seed=1)


def test_a_long_run_shows_a_progress_bar_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    simulate(mine, 20, progress=False)
    assert capsys.readouterr() == ("", "")
    simulate(mine, 20)
    assert "/20" in "".join(capsys.readouterr())


@pytest.mark.slow
def test_without_numba_it_works_and_says_once_how_to_be_fast():
    done = python(
        "sys.modules['numba'] = None\n"
        "from alpine_widget.simulation import job\n"
        "simulate(strategies.cautious, 30); print('short', file=sys.stderr)\n"
        "job.WORTH_LOADING = job.WORTH_INSTALLING = 0\n"
        "for _ in range(2): print(list(simulate(strategies.random, 50, 1)))\n"
        "try: simulate(strategies.random, compiled=True)\n"
        "except ImportError as error: print(error)"
    )
    rows, again, refusal = done.stdout.splitlines()
    assert rows == again == str(list(simulate(strategies.random, 50, 1, compiled=True)))
    assert done.stderr.startswith("short")
    assert done.stderr.count("pip install numba") == refusal.count("pip install numba") == 1


@pytest.fixture(scope="module")
def results():
    return simulate(strategies.cautious, 1e3, seed=1, level=0.9, compiled=False)


def test_the_summary_agrees_with_the_frame(results):
    frame = results.to_frame()
    assert list(frame) == ["seed", "won", "milestones", "turns", "rests", "cards_left"]
    assert list(frame.itertuples(index=False)) == list(results)
    assert results.win_rate == Estimate(frame.won.sum(), 1_000, 0.9)
    turns = results.mean("turns")
    expected = stats.norm.interval(0.9, frame.turns.mean(), frame.turns.sem())
    assert (turns.low, turns.high) == pytest.approx(expected)
    assert results.distribution("rests")[5].favourable == (frame.rests == 5).sum()
    assert "90% interval" in results._repr_html_()
    assert pickle.loads(pickle.dumps(results)) == results
    assert "1 game," in repr(simulate(mine, 1))


def test_the_plots_show_the_rows(results):
    frame, axes = results.to_frame(), Figure().subplots(4)
    games, rates = results.plot_win_rate(axes[0]).lines[0].get_data()
    labels = axes[0].xaxis.get_major_formatter().format_ticks([1e5, 1e6, 1e7])
    assert labels == ["100,000", "1M", "10M"]
    assert list(rates) == pytest.approx([frame.won[:end].mean() for end in games])
    assert games[-1] == 1_000

    title = results.plot_intervals(axes[1], reference=0.2, batches=20).get_title("left")
    wins = frame.won.to_numpy().reshape(20, 50).sum(axis=1)
    misses = sum(0.2 not in Estimate(won, 50, 0.9) for won in wins)
    assert title.startswith(f"{misses} of 20")
    assert len(axes[1].collections[1].get_segments()) == misses > 0

    for ax, column in (
        (results.plot_turns(axes[2]), "turns"),
        (results.plot_milestones(axes[3]), "milestones"),
    ):
        mean = sum(bar.get_center()[0] * bar.get_height() for bar in ax.patches)
        assert mean == pytest.approx(frame[column].mean())
