"""`Chance`: its intervals, its words and its comparisons, on each basis."""

import pickle
from math import sqrt

import pytest
from scipy import stats

from alpine_widget import AlpineError, Chance, Estimate

EXACT, ESTIMATED = Chance(11 / 24, 0.9, "exact"), Chance(0.724, 0.8, "estimated")


def simulated(wins, games, spare=0.0):
    return Chance._simulated(Estimate(wins, games), spare)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_each_basis_has_its_own_interval(level):
    def ends(chance):
        return chance.at_level(level).low, chance.at_level(level).high

    assert ends(EXACT) == (11 / 24, 11 / 24)
    margin = stats.lomax(4, scale=0.34).ppf(level) * sqrt(0.724 * 0.276)
    assert ends(ESTIMATED) == pytest.approx((0.724 - margin, min(0.724 + margin, 1)))
    wilson = stats.binomtest(150, 200).proportion_ci(level, "wilson")
    assert ends(simulated(150, 200)) == pytest.approx((wilson.low, wilson.high))


def test_a_level_is_checked():
    with pytest.raises(AlpineError, match="level must be a number between 0 and 1"):
        ESTIMATED.at_level(95)


@pytest.mark.parametrize(
    ("chance", "text", "in_a_notebook"),
    [
        (EXACT, "45.83% (exact)", "45.8% (exact), and you can expect 0.9 cards to spare."),
        (Chance(0.0, 0.0, "exact"), "0% (exact)", "is 0% (exact)."),
        (ESTIMATED, "72% (estimated)", "72% (estimated), and you can expect 0.8 cards to spare."),
        (Chance(0.9997, 0.0, "estimated"), ">99.9% (estimated)", "99.9% (estimated)."),
        (
            simulated(150, 200, 2.5),
            "75.00% (simulated; 95% interval 68.57% to 80.49%; 150 of 200 trials)",
            "75.0% (simulated: 150 wins in 200 games), and you can expect 2.5 cards to spare.",
        ),
        (
            simulated(300, 300),
            "100% (simulated; 95% interval 98.74% to 100%; 300 of 300 trials)",
            "≈100% (simulated: 300 wins in 300 games).",
        ),
    ],
)
def test_a_chance_says_how_it_was_found(chance, text, in_a_notebook):
    for each in chance, pickle.loads(pickle.dumps(chance)):
        assert repr(each) == text
        assert each._repr_html_().endswith(f"{in_a_notebook}</p>")


def test_only_a_simulated_chance_has_games():
    games = [(each.successes, each.trials) for each in (EXACT, ESTIMATED, simulated(150, 200))]
    assert games == [(None, None), (None, None), (150, 200)]


def test_a_chance_compares_as_its_value_and_equals_only_its_like():
    assert EXACT < 0.5 < ESTIMATED < simulated(150, 200) == 0.75
    assert (0.7 in ESTIMATED, 0.5 in EXACT, f"{ESTIMATED:.1%}") == (True, False, "72.4%")
    assert len({EXACT, Chance(11 / 24, 3.0, "exact")}) == 1
    assert len({ESTIMATED, Chance(0.724, 0.8, "exact"), Chance(0.724, 3.0, "estimated")}) == 3
    assert simulated(150, 200) != simulated(300, 400)
