"""How near the coach's figures come to the truth."""

from statistics import fmean

import pytest

from alpine_widget import Game, Rules

from ..helpers.brute_force import chances_of_moves
from ..helpers.calibration import (
    FACE_DOWN,
    SORTS,
    against_best_play,
    against_playouts,
    coached_after,
    coverage,
    in_doubt,
    mean_error,
    played_out,
)
from ..helpers.games import played

pytestmark = pytest.mark.slow

STORM = Rules.level("storm")
# After these moves, a last hand is near that can nearly always be played out.
NEARLY_WON = {
    39: "6H / 10S / 8S 6S / KD KH / 10D 7D AD / rest / AH / QC / QH KC / 2C",
    283: "2S / JD 9D 7D 4D AD / rest / 8S / 7C AC / 3C 4H / AH / 8H / 6D 2D / AS 2C / 5S 4S 3S",
}


def test_estimates_are_near_the_coachs_playouts_and_their_intervals_cover():
    checks = [against_playouts(sort, seed, 300, doubt=0.03) for sort in SORTS for seed in range(30)]
    middle = in_doubt(checks)
    assert len(middle) > 60
    assert mean_error(middle) < 0.06
    assert mean_error(middle) < fmean(abs(check.unchecked - check.truth) for check in middle)
    assert fmean(abs(check.estimate.expected_spare - check.spare) for check in checks) < 0.5
    assert coverage(checks, 0.95) >= 0.9
    assert 0.68 <= coverage(checks, 0.8) <= 0.92
    assert coverage(checks, 0.5) < coverage(checks, 0.8) < coverage(checks, 0.95) < 1


@pytest.mark.parametrize(("positions", "doubt"), [(40, 0.03), (64, 0.01)])
def test_estimates_are_as_good_with_cards_face_down(positions, doubt):
    checks = [against_playouts(FACE_DOWN, seed, 300, doubt=doubt) for seed in range(positions)]
    assert mean_error(in_doubt(checks)) < 0.06
    assert coverage(checks, 0.95) >= 0.9


def test_an_estimates_interval_holds_where_cards_lie_face_down():
    checks = [against_playouts(FACE_DOWN, seed, 200, doubt=0.01) for seed in range(40)]
    assert coverage(checks, 0.95) >= 0.875


def test_the_chance_of_an_opening_is_true_on_average():
    openings = [Game(seed, rules=STORM).position for seed in range(200)]
    checks = [played_out(each, seed, 16, with_spare=False) for seed, each in enumerate(openings)]
    # The standard error of this mean is about 0.6 points.
    assert abs(fmean(check.estimate.value - check.truth for check in checks)) < 0.02


@pytest.mark.parametrize("seed", NEARLY_WON)
def test_a_game_that_is_nearly_won_is_not_called_even(seed):
    game = played(NEARLY_WON[seed].split(" / "), Game(seed, rules=STORM))
    check = played_out(game.position, seed, 300)
    assert check.truth > 0.95
    assert check.estimate.value == pytest.approx(check.truth, abs=0.1)


def test_figures_are_near_exact_best_play_in_endgames():
    checks = [against_best_play(seed) for seed in range(80)]
    assert len(in_doubt(checks)) > 10
    assert mean_error(in_doubt(checks)) < 0.05
    assert mean_error(checks) < 0.05
    assert fmean(check.truth in check.estimate for check in checks) >= 0.9
    exact = [check for check in checks if check.estimate.basis == "exact"]
    assert 20 < len(exact) < len(checks)
    assert mean_error(exact) == 0
    # That holds one search against itself, so brute force checks those that it can manage.
    small = [c for c in exact if len(c.position.hand) + len(c.position.unseen) <= 10]
    assert len(small) >= 10
    assert {0, 1} < {check.truth for check in small}
    for check in small:
        assert check.estimate.value == float(max(chances_of_moves(check.position).values()))
    assert mean_error(checks) < fmean(abs(check.unchecked - check.truth) for check in checks) / 2


def test_the_interval_of_a_hint_holds_the_coachs_own_win_rate():
    game = Game(173, rules=Rules("longer"))
    hint = game.hint()
    assert coached_after(game.position, hint.move, 1_000) in hint.chance
    assert hint.chance.high - hint.chance.low < 0.05
