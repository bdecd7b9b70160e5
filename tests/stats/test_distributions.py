"""Distributions of one's own, their sums, joint distributions and single trials."""

import pickle
import random
import statistics
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from alpine_widget import (
    AlpineError,
    Distribution,
    Draw,
    count_of,
    draws_until,
    highest_value,
    new_figure,
    total_value,
)

DIE = Distribution(dict.fromkeys(range(1, 7), 1 / 6))
HEARTS = count_of(suit="H")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize(
    "given",
    [
        {0: 0.7, 1: 0.1, 5: 0.2},
        {5: 2, 1: 1, 0: 7},
        {0: Fraction(7, 10), 1: 1 - 0.9, 5: np.float64(0.2)},
        Counter([0] * 7 + [1, 5, 5]),
        pd.Series([0] * 7 + [1, 5, 5]).value_counts(normalize=True),
    ],
)
def test_a_dictionary_of_chances_or_of_counts_is_read_exactly(given):
    law = Distribution(given)
    assert list(law.items()) == [(0, Fraction(7, 10)), (1, Fraction(1, 10)), (5, Fraction(1, 5))]
    assert law.mean == Fraction(11, 10)


def test_the_summaries_are_scipys():
    law, theirs = Draw(count=13).distribution(HEARTS), stats.hypergeom(52, 13, 13)
    shares = [0.001, 0.1, 0.25, 0.5, 0.9, 0.999]
    assert [law.quantile(share) for share in shares] == list(theirs.ppf(shares))
    assert [law.quantile(float(law.cdf(k))) for k in range(10)] == list(range(10))
    assert (law.quantile(0), law.quantile(1), law.median) == (0, 13, theirs.median())
    assert (law.mean(), law.variance(), law.median()) == (law.mean, law.variance, law.median)
    assert np.sqrt(law.variance) == pytest.approx(theirs.std()) == law.std()
    assert law.to_scipy().pmf(range(14)) == pytest.approx(theirs.pmf(range(14)))
    assert pickle.loads(pickle.dumps(law.mean)) == Fraction(13, 4)


@pytest.mark.parametrize("seed", range(20))
def test_sums_and_means_of_copies_are_those_of_listing(seed):
    rng = random.Random(seed)
    values = [Fraction(rng.randint(-9, 9), rng.choice([1, 1, 2, 3])) for _ in range(5)]
    law, n = Distribution(Counter(values)), rng.randint(1, 4)
    totals = Counter(map(sum, product(values, repeat=n)))
    assert dict(law.sum_of(n)) == {x: Fraction(ways, 5**n) for x, ways in totals.items()}
    assert dict(law.mean_of(n)) == {x / n: Fraction(ways, 5**n) for x, ways in totals.items()}
    assert dict(law.map(abs)) == dict(Distribution(Counter(map(abs, values))))


def test_a_sum_of_many_coins_is_binomial_and_shows_only_its_middle():
    heads = Distribution({0: 0.7, 1: 0.3}).sum_of(2_000)
    theirs = stats.binom(2_000, 0.3)
    assert [float(heads[k]) for k in (540, 600)] == pytest.approx(theirs.pmf([540, 600]))
    assert heads.median == theirs.median()
    shown = theirs.isf(1e-5) - theirs.ppf(1e-5) + 1
    assert f"{2_001 - shown:,.0f} very rare values" in repr(heads)
    assert len(heads.plot().patches) == shown


@pytest.mark.parametrize(("law", "spacing"), [(DIE.sum_of(30), 1), (DIE.mean_of(30), 1 / 30)])
def test_the_normal_curve_has_the_height_of_the_bars(law, spacing):
    ax = law.plot()
    places, heights = ax.lines[0].get_data()
    assert heights == pytest.approx(spacing * stats.norm(float(law.mean), law.std).pdf(places))
    assert max(heights) == pytest.approx(max(bar.get_height() for bar in ax.patches), rel=0.01)
    assert (len(DIE.plot().lines), len(DIE.plot(normal=True).lines)) == (0, 1)


def test_conditioning_and_correlation_are_those_of_numpy_on_every_hand():
    draw = Draw(count=3, unseen="AS 2H 3H 5C 8D 9H KS")
    pairs = np.array(
        [
            (sum(card.suit == "H" for card in hand), sum(card.value for card in hand))
            for hand in combinations(draw.unseen, 3)
        ]
    )
    joint = draw.distribution(HEARTS, total_value)
    assert joint.correlation == pytest.approx(np.corrcoef(pairs.T)[0, 1])
    means = {k: pairs[pairs[:, 0] == k, 1].mean() for k in range(4)}
    assert joint.mean_given(HEARTS) == joint.mean_given(0) == pytest.approx(means)
    assert joint.given(HEARTS, 1) == draw.distribution(total_value, given=HEARTS == 1)


@pytest.mark.parametrize("ways", [{}, {"ordered": True}, {"replace": True}], ids=str)
def test_trials_and_samples_come_as_arrays_and_frames(ways):
    draw = Draw(count=3, **ways)
    hands = draw.sample(50, seed=2)
    rows = [[max(card.value for card in hand), sum(card.value for card in hand)] for hand in hands]
    trials = draw.simulate(highest_value, total_value, trials=50, seed=2).trials
    assert np.array(trials).tolist() == trials.to_frame().to_numpy().tolist() == rows
    assert list(trials.to_frame()) == ["highest_value", "total_value"]
    assert hands.to_numpy().tolist() == [str(hand).split() for hand in hands]
    assert hands.to_frame(total_value)["total_value"].tolist() == [total for _, total in rows]
    halves = draw.simulate(total_value / 2, trials=50, seed=2).trials.to_numpy()
    assert (halves.dtype, list(2 * halves)) == (float, [total for _, total in rows])


def test_a_plot_has_no_background_unless_the_user_chose_one():
    ax = DIE.plot()
    assert (ax.figure.get_frameon(), ax.get_facecolor()[3]) == (False, 0)
    with plt.style.context("dark_background"):
        ax = DIE.plot()
    assert (ax.figure.get_frameon(), ax.get_facecolor()) == (True, (0, 0, 0, 1))
    with plt.style.context("alpine_widget.plots"):
        assert not plt.figure().get_frameon()


@pytest.mark.parametrize("style", ["dark_background", "ggplot", {"figure.facecolor": "black"}])
def test_a_background_that_is_chosen_after_our_style_is_drawn(style):
    assert not new_figure()[0].get_frameon()
    assert not DIE.plot().figure.get_frameon()
    plt.style.use(style)
    figures = [new_figure()[0], DIE.plot().figure, plt.figure()]
    assert [figure.get_frameon() for figure in figures] == [True, True, True]


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Distribution({0: 0.33, 1: 0.33, 2: 0.33}), "add up to 0.99"),
        (lambda: Distribution({0: -0.5, 1: 1.5}), "0 or more"),
        (lambda: Distribution([1, 2, 2]), "Counter"),
        (lambda: DIE.quantile(90), "0.9"),
        (lambda: DIE.sum_of(10_001), "from 1 to 10000"),
        (lambda: Distribution({n**3: 1 for n in range(99)}).sum_of(500), "normal curve"),
        (lambda: DIE.map(print), "returned None"),
        (lambda: DIE.trials, "simulate"),
        (lambda: Distribution({"a": 1}).median, "not all numbers"),
        (lambda: Draw(count=2).distribution(draws_until(value=1)).to_scipy(), "never comes"),
        (lambda: Draw(count=2).distribution(HEARTS, total_value).given(0, 3), "never happens"),
        (lambda: Draw(count=0).distribution(HEARTS, total_value).correlation, "never varies"),
    ],
)
def test_a_mistake_names_its_cause(mistake, advice):
    with pytest.raises(AlpineError, match=advice):
        mistake()


@pytest.mark.parametrize("count", [2, 9, 11, 12, 13, 26])
def test_the_counts_in_a_frame_never_overflow(count):
    draw = Draw(count=count, ordered=True)
    frame = draw.distribution(total_value).to_frame()
    assert frame.sequences.sum() == draw.total
    assert (frame.sequences * frame.index).sum() == 7 * count * draw.total


def test_whole_numbers_in_frames_and_arrays_are_wide():
    draw = Draw(count=3)
    for statistic in total_value, lambda hand: np.int8(total_value(hand)):
        law, hands = draw.simulate(statistic, trials=50, seed=1), draw.sample(50, seed=1)
        columns = law.trials.to_frame(), hands.to_frame(statistic)
        for column in law.trials.to_numpy(), *(frame.iloc[:, -1] for frame in columns):
            assert (column**8).sum() == sum(total_value(hand) ** 8 for hand in hands)
        assert law.to_frame().index.dtype == law.to_frame().hands.dtype == np.int64
    large = draw.simulate(lambda hand: total_value(hand) * 10**17, trials=50, seed=1).trials
    assert large.to_numpy().sum() == sum(large)


@pytest.mark.parametrize("name", ["mean", "fmean", "median", "mode", "pvariance", "stdev"])
def test_the_statistics_module_is_not_left_to_ignore_the_probabilities(name):
    law, summary = Draw(count=3).simulate(HEARTS, trials=99, seed=1), getattr(statistics, name)
    with pytest.raises(AlpineError, match=r"ignore the probabilities. Write d\.mean"):
        summary(law)
    assert summary(law.trials) == summary(list(map(HEARTS, Draw(count=3).sample(99, seed=1))))
