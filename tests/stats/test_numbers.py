"""Probabilities, percentages and estimates."""

import copy
import pickle
import statistics
from fractions import Fraction

import pytest
from scipy import stats

from alpine_widget import (
    Estimate,
    Probability,
)
from alpine_widget.stats.numbers import trimmed_percent


def test_a_probability_is_a_fraction_that_shows_its_counts():
    chance = Probability(3636, 11480)
    assert isinstance(chance, Fraction)
    for same in chance, pickle.loads(pickle.dumps(chance)), copy.deepcopy(chance):
        assert repr(same) == str(same) == f"{same}" == "3636/11480 ≈ 31.67%"
    assert (1 - chance, chance > 0.3, f"{chance:.3f}") == (Fraction(1961, 2870), True, "0.317")
    assert statistics.mean([chance, chance]) == chance
    assert repr(Probability(1, 4)) == "1/4 = 25.00%"
    assert repr(Probability(1, 10**7)).endswith(" 0.000010%")
    assert repr(Probability(10**7 - 1, 10**7)).endswith(" 99.999990%")


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (1, 1), (3, 1000), (81, 263)])
def test_the_interval_is_scipys_wilson_interval(successes, trials, level):
    expected = stats.binomtest(successes, trials).proportion_ci(level, "wilson")
    estimate = Estimate(successes, trials, level)
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected))


def test_a_percentage_is_marked_as_rounded_just_when_it_is():
    for total in 1, 3, 8, 400, 3_200, 10**5, 2**20:
        for favourable in {0, 1, total // 7, total // 2, total - 1, total}:
            sign, shown = repr(Probability(favourable, total)).split()[1:]
            assert (sign == "=") == (Fraction(shown[:-1]) == Fraction(100 * favourable, total))


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        (0, "0%"),
        (0.1, "10%"),
        (0.125, "12.5%"),
        (0.9996, "99.96%"),
        (1e-9, "0.0000001%"),
        (1, "100%"),
    ],
)
def test_a_trimmed_percentage_has_no_zeros_at_its_end(share, shown):
    assert trimmed_percent(share, 1) == shown
