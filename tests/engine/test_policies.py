"""The built-in strategies keep the rules, and the loops that call them stop if one does not."""

import itertools
import random

import pytest

from alpine_widget import Game, IllegalMoveError, Route, Rules, simulate, strategies
from alpine_widget.engine import bulk_play, playouts, search, turns

from ..helpers.games import BUILT_IN, WINNING_MOVES, played, random_moves
from ..helpers.tools import python

POLICIES = [*BUILT_IN, strategies.scout]
EVERY_SORT_OF_RULES = [
    Rules(*values)
    for values in itertools.product(
        ["any", "higher", "longer"], [False, True], [1, 2, 5, 10, 20], [1, 3, 10]
    )
]


@pytest.mark.slow
def test_the_scout_does_not_rest_where_resting_is_illegal():
    rules = Rules(milestones="higher", free_rest=True)
    game = Game(100000105, rules=rules)
    game.autoplay(strategies.scout)
    row = simulate(strategies.scout, 106, seed=1, rules=rules, compiled=False)[105]
    assert (row.seed, row.won, row.turns) == (game.seed, False, game.turn)


@pytest.mark.slow
@pytest.mark.parametrize("strategy", POLICIES)
def test_whole_games_are_legal_under_all_house_rules(strategy):
    """The loop raises at an illegal move, and the test below shows that it does."""
    for rules in EVERY_SORT_OF_RULES:
        assert len(simulate(strategy, 1_000, 1, rules, compiled=True, progress=False)) == 1_000


@pytest.mark.slow
def test_every_strategy_has_a_legal_move_after_careless_play():
    def coach(position):
        return strategies.coach(position)

    for seed, rules in enumerate(EVERY_SORT_OF_RULES):
        game = Game(seed, rules=rules)
        for _ in random_moves(game, random.Random(seed)):
            position = game.position
            for strategy in [*POLICIES, coach] if game.status == "playing" else ():
                move = strategy(position)
                assert move in position.legal_routes or (str(move) == "rest" and position.can_rest)


@pytest.mark.parametrize("strategy", [*POLICIES, strategies.coach])
@pytest.mark.parametrize("moves", [WINNING_MOVES, ["rest"] * 10], ids=["won", "lost"])
def test_a_finished_game_has_no_move_to_give(strategy, moves):
    options = {"compiled": False} if strategy is strategies.coach else {}
    with pytest.raises(IllegalMoveError, match="game is over"):
        strategy(played(moves).position, **options)


ALWAYS_ILLEGAL = {"an idle rest": turns.REST, "a card played twice": Route("AS")._code}


@pytest.mark.parametrize("move", ALWAYS_ILLEGAL.values(), ids=ALWAYS_ILLEGAL)
def test_no_loop_goes_on_after_an_illegal_move(monkeypatch, move):
    monkeypatch.setattr(bulk_play, "choose", lambda *arguments: (move, arguments[-1]))
    monkeypatch.setattr(search, "scout", lambda *_: move)
    monkeypatch.setattr(playouts, "best_line", lambda *_: (0, [move], 0))
    game = Game(0, rules=Rules(free_rest=True, goal=1))
    for ask in (
        lambda: simulate(strategies.scout, 1, 1, game.rules, compiled=False),
        lambda: game.chance(games=350, compiled=False),
        lambda: game.solve(compiled=False),
    ):
        with pytest.raises(turns.PolicyError):
            ask()


@pytest.mark.slow
def test_the_compiled_loop_stops_at_an_illegal_move_and_says_where(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_OPT", "0")
    code = """
from numba.extending import register_jitable
from alpine_widget.engine import bulk_play, policies
policies.greedy = lambda hand, previous: 0
bulk_play.choose = register_jitable(lambda policy, state, settings, generator: (0, generator))
try: simulate(strategies.greedy, 1000, 1, Rules(free_rest=True), compiled=True)
except StrategyError as error: print(error.summary)
"""
    said = python(code, timeout=300).stdout
    assert said.startswith("greedy failed at turn 9 of the game with seed 100000000")
