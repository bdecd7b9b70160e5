"""The solver, against a search that knows only the public interface."""

from collections import Counter

import pytest

from alpine_widget import AlpineError, Game, IllegalMoveError, Rules, longest_run
from alpine_widget.engine import search
from alpine_widget.model.rules import settings_of

from ..helpers.endgames import HOUSE_RULES, late_positions
from ..helpers.games import SEED, WINNING_MOVES, can_win, played


def assert_wins(game, moves):
    assert played(moves, game.copy()).status == "won"


@pytest.mark.slow
@pytest.mark.parametrize("compiled", [False, True])
def test_late_positions_agree_with_brute_force(compiled):
    verdicts = Counter(truth for _, truth in late_positions())
    assert min(verdicts[True], verdicts[False]) >= 20
    for game, truth in late_positions():
        solution = game.solve(compiled=compiled)
        assert solution.winnable is truth
        assert bool(solution.moves) is truth
        if truth:
            assert_wins(game, solution.moves)


@pytest.mark.slow
@pytest.mark.parametrize("memory", [40, search.MAX_REMEMBERED])
def test_the_exhaustive_search_needs_neither_the_scout_nor_its_memory(memory, monkeypatch):
    monkeypatch.setattr(search, "MAX_REMEMBERED", memory)
    for game, truth in late_positions():
        known = game.position._state, game._timeline.deck, settings_of(game.rules)
        verdict, line, _ = search.exhaust(*known, 10**7, 0)
        assert verdict == (search.FOUND if truth else search.NONE_EXISTS)
        if truth:
            end = game.copy()
            for move in line:
                end.play(end.position._move(move))
            assert end.status == "won"


@pytest.mark.slow
def test_small_whole_games_agree_with_brute_force():
    # Ten hands of five leave two cards to draw.
    verdicts = Counter()
    for seed in range(12):
        game = Game(seed, rules=Rules(free_rest=seed % 2 == 0, hand_size=5, goal=10))
        truth = can_win(game, counting=True)
        verdicts[truth] += 1
        assert game.solve().winnable is truth
    assert min(verdicts[True], verdicts[False]) >= 2


@pytest.mark.slow
def test_giving_up_is_never_taken_for_no():
    seen = Counter()
    for game, truth in late_positions()[:120]:
        for limit in 1, 3, 10, 30, 100, 300:
            winnable = game.solve(limit=limit).winnable
            assert winnable in (truth, None)
            seen[truth, winnable] += 1
    assert len(seen) == 4


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_whole_deals_are_solved_alike_with_and_without_numba(rules):
    for seed in range(4):
        game = Game(seed, rules=rules)
        solution = game.solve(limit=100_000, compiled=True)
        assert solution == game.solve(limit=100_000, compiled=False)
        assert game.turn == 0
        if solution.winnable is not None:
            assert_wins(game, solution.moves)
    assert any(Game(seed, rules=rules).solve().winnable for seed in range(4))


def test_a_hand_of_52_cards_is_searched_within_the_limit():
    no_fresh_hand, last_hand = played(["rest"] * 9), Game(1, rules=Rules(goal=1))
    assert no_fresh_hand.solve(compiled=False).winnable is False
    solution = played(["rest"] * 9, last_hand).solve(limit=20_000, compiled=False)
    assert solution.winnable is None
    assert 20_000 <= solution.steps < 21_000
    assert "may or may not" in repr(solution)
    with pytest.raises(AlpineError, match="neither yes nor no"):
        bool(solution)


def test_a_finished_game_needs_no_search():
    won, lost = played(WINNING_MOVES), played(["rest"] * 10)
    solution = won.solve(compiled=False)
    assert (solution.winnable, solution.moves, won.assistance) == (True, (), ())
    assert lost.solve(compiled=False).winnable is False


@pytest.mark.parametrize("limit", [0, 10**9, 1.5, "9", True])
def test_a_bad_limit_is_refused_and_leaves_no_mark(limit):
    game = Game(SEED)
    with pytest.raises(AlpineError, match="limit must be a whole number from 1 to"):
        game.solve(limit=limit)
    assert game.assistance == ()


def test_a_line_is_stepped_through_with_redo():
    game = played(WINNING_MOVES[:3])
    moves = game.solve(compiled=False).moves
    game.predict(0.5, moves[0], longest_run >= 3)
    game.line_up(moves)
    assert (game.turn, game.forecasts[0].happened) == (3, None)
    assert tuple(game.redo().move for _ in moves) == moves
    assert game.status == "won"
    assert game.forecasts[0].happened is not None


def test_a_bad_line_changes_nothing():
    game = played(WINNING_MOVES[:3])
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.line_up(["rest", "AC"])
    with pytest.raises(AlpineError, match=r"like game.solve\(\).moves"):
        game.line_up(game.solve(compiled=False))
    assert str(game.redo().move) == WINNING_MOVES[2]


@pytest.mark.parametrize("stretch", [1, 37, 900])
@pytest.mark.parametrize("seed", [1, 6, 26])
def test_pausing_changes_no_answer(monkeypatch, seed, stretch):
    game = Game(seed, rules=Rules.level("storm"))
    known = game.position._state, bytes(game._timeline.deck), settings_of(game.rules)
    verdict, line, steps = search.solve(*known, 6_000)
    monkeypatch.setattr("alpine_widget.coaching.solution._STRETCH", stretch)
    paused = game.solve(limit=6_000, compiled=False)
    assert ([move._code for move in paused.moves], paused.steps) == (line, steps)
    assert (paused.winnable is None) == (verdict == search.GAVE_UP)
