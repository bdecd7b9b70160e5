"""A tournament: the same deals for all, forfeits that harm no one else, and honest verdicts."""

import itertools
import os
import random
import signal
import sys
import threading

import psutil
import pytest
from matplotlib.figure import Figure
from scipy import stats

from alpine_widget import AlpineError, Game, Rules, compare, simulate, strategies, tournament
from alpine_widget.simulation.series import GameSeries
from alpine_widget.simulation.tournaments.entry import Played
from alpine_widget.simulation.tournaments.leaderboard import Leaderboard
from alpine_widget.stats.intervals import holm
from alpine_widget.support.progress import Progress

from ..helpers.tools import python

GAMES, SEED = 24, 1


def spoiled(misbehave):
    """The planner, except on the deals that begin with the ace of spades."""

    def strategy(position):
        if position.deck_size == 41 and len(position.hand) == 10 and "AS" in position.hand:
            return misbehave()
        return strategies.planner(position)

    return strategy


def for_ever(act):
    return lambda *_: any(act() and False for _ in itertools.count())


def entry_processes():
    children = psutil.Process().children(recursive=True)
    return {c for c in children if c.status() != "zombie" and "popen_loky" in " ".join(c.cmdline())}


def board_of(wins, level=0.95):
    played = {name: [Played(bool(won)) for won in games] for name, games in wins.items()}
    return Leaderboard(played, GameSeries.checked(1, None, None), level)


@pytest.mark.slow
def test_each_entry_plays_the_games_that_simulate_gives_it():
    rules = Rules.level("thin air")
    entries = {"scout": strategies.scout, "mine": lambda p, rng: strategies.random(p, rng)}
    board = tournament(entries, 60, seed=3, rules=rules)
    both = compare(*entries.values(), 60, seed=3, rules=rules)
    assert [each.win_rate for each in board] == [both.first.win_rate, both.second.win_rate]
    assert board[0].cards_to_spare == pytest.approx(both.first.mean("cards_to_spare").value)
    assert board.difference("scout", "mine") == both.difference
    assert board.p_value("mine", "scout") == both.p_value
    frame = board.to_frame()
    assert frame[["name", "won", "forfeits"]].values.tolist()[1] == ["mine", 0, 0]


@pytest.mark.slow
def test_without_a_seed_the_deals_are_fresh_and_too_many_to_try():
    seeds = [tournament({"a": strategies.cautious}, 1).seed for _ in range(2)]
    assert seeds[0] != seeds[1]
    assert min(seeds) >= 10**10


@pytest.mark.slow
def test_an_entry_forfeits_only_the_games_that_it_spoils(capfd):
    faults = {
        "ZeroDivisionError": lambda: 1 / 0,
        "not a legal move": lambda: "11H",
        "called exit()": sys.exit,
        "raised KeyboardInterrupt": lambda: signal.default_int_handler(2, None),
        "exited or crashed": lambda: os._exit(1),
        "printed more than": for_ever(lambda: print("x" * 50)),
    }
    entries = {reason: spoiled(fault) for reason, fault in faults.items()}
    chatty = {"chatty": lambda p: print(p) or (os.write(2, b"!") and strategies.planner(p))}
    board = tournament(entries | chatty, GAMES, SEED)
    rows = simulate(strategies.planner, GAMES, SEED)
    spared = [row for row in rows if "AS" not in Game(row.seed).hand]
    assert 0 < len(spared) < GAMES
    for reason in faults:
        standing = board[reason]
        assert (standing.won, standing.forfeits) == (
            sum(r.won for r in spared),
            GAMES - len(spared),
        )
        assert reason in standing.reason
        assert standing.reason in repr(board)
    assert (board[0].name, board[0].win_rate, board[0].forfeits) == ("chatty", rows.win_rate, 0)
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_a_hopeless_entry_forfeits_the_rest_and_leaves_no_process():
    lock, before = threading.Lock(), entry_processes()
    entries = {
        "ran out of time": spoiled(for_ever(int)),
        "could not be sent": lambda position: lock,
        "takes a position": lambda: None,
        "printed more than": for_ever(lambda: print("x" * 5_000)),
        "sound": strategies.cautious,
    }
    board = tournament(entries, GAMES, SEED, time_limit=3)
    rows = simulate(strategies.planner, GAMES, SEED)
    first = next(n for n, row in enumerate(rows) if "AS" in Game(row.seed).hand)
    assert first > 0
    assert [board[name].forfeits for name in entries] == [GAMES - first, *[GAMES] * 3, 0]
    assert "(5 forfeits) After 5 such games" in board["printed more than"].reason
    assert all(each.name in each.reason for each in board if each.forfeits)
    assert board["sound"].win_rate == simulate(strategies.cautious, GAMES, SEED).win_rate
    assert entry_processes() <= before


@pytest.mark.slow
def test_a_notebooks_functions_go_to_other_processes_with_their_caches():
    code = """
import functools
@functools.cache
def choice(position): return strategies.planner(position)
def mine(position): return choice(position)
print(tournament({"mine": mine}, 20, 1)[0].won, simulate(mine, 20, 1, workers=2).win_rate.successes)
"""
    won = simulate(strategies.planner, 20, 1).win_rate.successes
    assert python(code).stdout == f"{won} {won}\n"


@pytest.mark.slow
def test_an_entry_that_always_crashes_is_given_up_on():
    standing = tournament({"crash": lambda position: os._exit(1)}, 1_000)[0]
    assert standing.forfeits == 1_000
    assert "(5 forfeits) After 5 such games in a row" in standing.reason


@pytest.mark.slow
def test_an_interrupt_stops_every_process(tmp_path, monkeypatch):
    before, playing = entry_processes(), tmp_path / "playing"
    monkeypatch.setattr(Progress, "advance", lambda *_: playing.exists() and signal.raise_signal(2))
    with pytest.raises(KeyboardInterrupt):
        tournament(dict.fromkeys("abc", for_ever(playing.touch)), time_limit=3_600)
    assert entry_processes() <= before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entries": [strategies.planner]}, "Give each strategy a name"),
        ({"entries": {}}, "1 to 200 entries"),
        ({"entries": {1: strategies.planner}}, "name must be text"),
        ({"entries": {"Ada": "planner"}}, "'Ada' must be a function"),
        ({"games": 10**7}, "from 1 to 1000000"),
        ({"time_limit": float("nan")}, "time_limit must be"),
        ({"time_limit": "60"}, "time_limit must be"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, message):
    with pytest.raises(AlpineError, match=message):
        tournament(**{"entries": {"a": strategies.planner}} | arguments)


def test_holms_correction_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


def test_a_difference_that_one_test_would_show_is_not_clear_among_many():
    pair = {"a": [1] * 7 + [0] * 3, "b": [0] * 10}
    assert board_of(pair)["a"].clearly_beats == ("b",)
    crowd = board_of(pair | {"c": [1] * 4 + [0] * 6, "d": [1] * 3 + [0] * 7})
    assert crowd.p_value("a", "b") == pytest.approx(6 * stats.binomtest(0, 7).pvalue)
    assert crowd["a"].clearly_beats == ()


@pytest.mark.slow
def test_equal_entries_seldom_show_any_clear_difference():
    rng = random.Random(1)
    boards = [
        board_of({name: [rng.random() < 0.5 for _ in range(200)] for name in "abcdefgh"})
        for _ in range(300)
    ]
    wrong = sum(any(each.clearly_beats for each in board) for board in boards)
    assert 0 < wrong <= 0.05 * len(boards)


def test_names_stay_text_in_the_table_and_the_plot():
    names = ["<b>Ada</b>", r"$\nonsense$", "c", "d"]
    board = board_of({name: [1] * (60 - 20 * n) + [0] * 20 * n for n, name in enumerate(names)})
    assert "&lt;b&gt;Ada" in board._repr_html_()
    assert "no. 2–4" in repr(board)
    ax = board.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_yticklabels()] == names
    with pytest.raises(AlpineError, match="No entry is named 'Ben'"):
        board.p_value("c", "Ben")
