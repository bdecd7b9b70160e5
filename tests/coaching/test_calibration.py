"""How near the coach's figures come to the truth."""

from statistics import fmean

import pytest

from alpine_widget import Game, Rules

from ..helpers.brute_force import chances_of_moves
from ..helpers.calibration import (
    SORTS,
    against_best_play,
    against_playouts,
    coached_after,
    coverage,
    in_doubt,
    mean_error,
)

pytestmark = pytest.mark.slow


def test_estimates_are_near_the_coachs_playouts_and_their_intervals_cover():
    checks = [against_playouts(sort, seed, 300, doubt=0.03) for sort in SORTS for seed in range(30)]
    middle = in_doubt(checks)
    assert len(middle) > 60
    # So few positions and games give a rough figure. The benchmark measures it properly.
    assert mean_error(middle) < 0.075
    assert mean_error(middle) < fmean(abs(check.unchecked - check.truth) for check in middle)
    assert fmean(abs(check.estimate.expected_spare - check.spare) for check in checks) < 0.5
    assert coverage(checks, 0.95) >= 0.9
    assert coverage(checks, 0.5) < coverage(checks, 0.8) < coverage(checks, 0.95) < 1


def test_figures_are_near_exact_best_play_in_endgames():
    checks = [against_best_play(seed) for seed in range(40)]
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
