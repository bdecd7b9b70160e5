"""Exact best play, against a separate brute force and against its own arithmetic."""

import pickle
import re
from fractions import Fraction
from functools import cache

import pytest

from alpine_widget import (
    REST,
    Game,
    IllegalMoveError,
    Position,
    Route,
    Rules,
    TooManyHandsError,
    simulate,
)
from alpine_widget.coaching.exact.explanation import MAX_BRANCHES
from alpine_widget.pictures.tree import every_branch

from ..helpers import brute_force
from ..helpers.endgames import example, late_positions, random_set_ups

BUSY = Position.set_up("2D 2H 3H 6S 7D 8C 8S 9C 9D JH", "AD AH 5S 8H 10D QC", fatigue=6)


@pytest.fixture(scope="module")
def busy():
    return BUSY.best_play()


def test_the_worked_example():
    best = example().best_play()
    assert isinstance(best.chance, Fraction)
    assert best.chance == Fraction(11, 24)
    quarter = Fraction(1, 4)
    assert best.moves == {Route("6C"): Fraction(11, 24), Route("KS"): quarter, REST: quarter}
    assert (best.moves["6♣"], "4D" in best.moves, "nonsense" in best.moves) == (best.chance, 0, 0)
    shown, stored = repr(best), pickle.dumps(best)
    assert b"Branch" not in stored  # Its tree is only a cache.
    assert (pickle.loads(stored), repr(pickle.loads(stored))) == (best, shown)


@pytest.mark.parametrize(
    ("count", "held", "unseen"),
    [
        (120, range(1, 5), range(5)),
        pytest.param(200, range(1, 6), range(2, 6), marks=pytest.mark.slow),
        pytest.param(25, range(2, 5), [6, 7], marks=pytest.mark.slow),
        pytest.param(12, range(7, 10), [1, 2, 3], marks=pytest.mark.slow),
    ],
    ids=["tiny", "small", "many unseen", "many held"],
)
def test_every_move_agrees_with_brute_force_under_all_house_rules(count, held, unseen):
    open_ones = 0
    for position in random_set_ups(count, held, unseen, seed=count):
        moves = position.best_play().moves
        found = {brute_force.plain_move(move): chance for move, chance in moves.items()}
        assert found == brute_force.chances_of_moves(position), (position, position.rules)
        assert list(moves.values()) == sorted(moves.values(), reverse=True)
        open_ones += any(0 < chance < 1 for chance in found.values())
    assert open_ones >= count // 20


@pytest.mark.slow
def test_positions_of_real_games_agree_with_brute_force():
    games = [(game, won) for game, won in late_positions() if len(game.position.unseen) <= 5]
    assert len(games) > 40
    for game, can_be_won in games:
        chance = game.position.best_play().chance
        assert chance == max(brute_force.chances_of_moves(game.position).values())
        assert chance > 0 if can_be_won else chance < 1


def test_a_moves_chance_is_the_average_over_its_outcomes():
    for position in random_set_ups(15, [2, 3], [3, 4], seed=3):
        for move, chance in position.best_play().moves.items():
            outcomes = position.outcomes(move).items()
            assert chance == sum(share * after.best_play().chance for after, share in outcomes)


@pytest.mark.slow
def test_best_play_wins_as_often_as_it_says():
    best_play = cache(Position.best_play)
    results = simulate(lambda position: best_play(position), 600, seed=1, start=example())
    assert 11 / 24 in results.win_rate
    assert 1 / 4 not in results.win_rate


def test_a_game_plays_it_and_notes_the_help():
    game = Game(1, start=example())
    assert game.play(game.best_play()).move == Route("6C")
    assert game.assistance == ("hints",)


def test_a_finished_game_has_a_chance_and_no_move():
    won, lost = Position.set_up("AS").after("AS"), Position.set_up("AS", "").after(REST)
    assert [(each.best_play().chance, each.best_play().moves) for each in (won, lost)] == [
        (1, {}),
        (0, {}),
    ]
    assert "you have won" in won.best_play()._repr_html_()
    with pytest.raises(IllegalMoveError, match="game is over"):
        _ = lost.best_play().move


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [Rules(goal=1), Rules("longer", True, 2, 1), Rules("higher", False, 1, 1)]
)
def test_the_hardest_last_hand_is_within_the_limit(rules):
    hearts = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H", "JH QH KH 3S 6S 9S"
    assert len(Position.set_up(*hearts, fatigue=1, rules=rules).best_play().moves) == 1069


def nine_rests():
    game = Game(1, rules=Rules(goal=1))
    for _ in range(9):
        game.rest()
    return game.position


@pytest.mark.parametrize(
    "position",
    [
        Game(1).position,
        nine_rests(),
        pytest.param(
            Position.set_up("4D 6C KS", "AH 10D 10H QC 2S 7C 8D 9S JC 3H 5H KD 4C 4H"),
            marks=pytest.mark.slow,
        ),
    ],
    ids=["opening", "52 cards", "out of work"],
)
def test_too_much_is_refused_and_points_to_simulate(position):
    with pytest.raises(TooManyHandsError, match=r"simulate\(strategies.coach, start=position\)"):
        position.best_play()


def test_the_tree_shows_the_sum_that_a_student_would_do():
    best = example().best_play()
    assert "The 4 draws average (1 + 1/2 + 1/3 + 0) ÷ 4 = 11/24." in repr(best)
    assert "Draw 10♦ (1/4): wins for certain. You hold 4♦ 10♦ K♠. Finish with K♠, then" in repr(
        best
    )
    assert best._repr_html_().count("<details") == sum(
        bool(branch.children) for branch in every_branch(best._tree)
    )


@pytest.mark.slow
def test_every_fork_of_the_tree_adds_up(busy):
    forks = 0
    for best in [busy, *map(Position.best_play, random_set_ups(80, [2, 3, 4], [3, 4, 5], seed=5))]:
        for branch in every_branch(best._tree):
            if not branch.children or branch.kind == "group":
                continue
            forks += 1
            if branch.children[0].kind == "decision":
                assert branch.share == max(child.share for child in branch.children)
                continue
            shares = [
                Fraction(re.search(r"\((.*?)\)", f"{c.label} (1)")[1]) for c in branch.children
            ]
            total = sum(p * child.share for p, child in zip(shares, branch.children, strict=True))
            assert (sum(shares), total) == (1, pytest.approx(branch.share))
    assert forks > 300


@pytest.mark.slow
def test_a_large_tree_is_folded_and_cut_off(busy):
    assert len(repr(busy).splitlines()) < 35
    assert busy._repr_html_().count("<details open") == 1
    assert len(list(every_branch(busy._tree))) < 2 * MAX_BRANCHES
    assert "call best_play() on this position" in busy._repr_html_()
