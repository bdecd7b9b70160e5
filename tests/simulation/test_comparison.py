"""`compare`, and its statistics against SciPy and against their definitions."""

from itertools import product

import pytest
from matplotlib.figure import Figure

from alpine_widget import AlpineError, Rules, compare, simulate, strategies


@pytest.mark.slow
def test_a_comparison_is_two_simulations_of_the_same_deals():
    rules = Rules("higher")
    both = compare(strategies.cautious, strategies.planner, 300, seed=1, rules=rules)
    assert both.first == simulate(strategies.cautious, 300, 1, rules)
    assert both.second == simulate(strategies.planner, 300, 1, rules)
    counts = both.to_frame().value_counts(["won_first", "won_second"])
    assert list(both.table) == [counts[pair] for pair in product([True, False], repeat=2)]
    gap = both.first.win_rate.value - both.second.win_rate.value
    assert (both.difference.value, both.unpaired.value) == pytest.approx((gap, gap))
    assert "planner wins more" in repr(both)
    assert both._repr_html_().count("<table") == 2
    paired = both.plot(Figure().subplots()).lines[2].get_xdata()
    assert list(paired) == [100 * both.difference.low, 100 * both.difference.high]


def test_pairing_helps_when_the_strategies_are_alike():
    both = compare(strategies.cautious, lambda position: strategies.cautious(position), 300, seed=1)
    assert (both.difference.value, both.p_value) == (0, 1)
    assert 0 < both.difference.high < both.unpaired.high / 4
    assert "do not show which is better" in repr(both)


def test_three_strategies_are_refused():
    with pytest.raises(AlpineError, match="two strategies"):
        compare(strategies.cautious, strategies.greedy, strategies.planner)
