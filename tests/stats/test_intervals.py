"""Intervals and tests for the difference between two rates."""

from itertools import product
from math import sqrt

import pytest
from scipy import optimize, special, stats

from alpine_widget import Estimate
from alpine_widget.stats.intervals import mcnemar, paired_difference, unpaired_difference


@pytest.mark.parametrize(
    "split", [(0, 1), (0, 9), (3, 3), (4, 3), (12, 2), (400, 500), (0, 900), (10**7, 10**7 + 9_000)]
)
def test_mcnemar_is_scipys_exact_binomial_test(split):
    assert mcnemar(*split) == pytest.approx(
        stats.binomtest(split[0], sum(split)).pvalue, rel=1e-6, abs=0
    )


@pytest.mark.parametrize(
    ("first", "second", "games"), [(12, 2, 50), (3, 40, 200), (0, 5, 30), (0, 0, 9)]
)
def test_the_paired_interval_ends_where_the_score_test_rejects(first, second, games):
    interval = paired_difference(first, second, games, 0.95)
    for end in interval.low, interval.high:

        def misfit(chance, end=end):
            cells = chance + end, chance, 1 - 2 * chance - end
            return -special.xlogy([first, second, games - first - second], cells).sum()

        bounds = max(0, -end), (1 - end) / 2
        chance = optimize.minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-12}).x
        score = (interval.value - end) / sqrt((2 * chance + end - end**2) / games)
        assert abs(score) == pytest.approx(stats.norm.ppf(0.975), abs=1e-4)


@pytest.mark.parametrize(("first", "second"), [(0.2, 0.1), (0.05, 0.04), (0.6, 0.03)])
def test_both_intervals_cover_about_as_often_as_they_claim(first, second):
    """Summed exactly over every outcome of 60 games."""
    outcomes = list(product(range(61), repeat=2))
    joint = stats.multinomial(60, [first, second, 1 - first - second])
    paired = sum(
        joint.pmf([a, b, 60 - a - b])
        for a, b in outcomes
        if a + b <= 60 and first - second in paired_difference(a, b, 60, 0.95)
    )
    one, other = (stats.binom.pmf(range(61), 60, chance) for chance in (first, second))
    unpaired = sum(
        one[a] * other[b]
        for a, b in outcomes
        if first - second in unpaired_difference(Estimate(a, 60), Estimate(b, 60), 0.95)
    )
    assert 0.94 < paired < 0.985
    assert 0.94 < unpaired < 0.985
