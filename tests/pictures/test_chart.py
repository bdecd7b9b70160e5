"""`chart`, read back from its picture."""

import pickle
import re
from fractions import Fraction
from math import inf, nan

import numpy
import pytest
from hypothesis import given, strategies as st

from alpine_widget import AlpineError, Coins, Dice, Difference, Estimate, chart, total_value

from ..helpers.charts import drawn_in, near


def drawn(*series, **options):
    (picture,) = drawn_in(chart(*series, **options)._repr_html_())
    return picture


@pytest.mark.parametrize(
    "series",
    [
        [0.5, 2, -1],
        {3: -1, 1: Fraction(1, 2), Fraction(2): 2},
        [(1, 0.5), (2, 2), (3, -1)],
        numpy.array([0.5, 2, -1]),
        (each for each in [0.5, 2, -1]),
    ],
    ids=lambda series: type(series).__name__,
)
def test_each_kind_of_series_gives_the_same_line_between_round_ticks(series):
    picture = drawn(series)
    assert picture.line(0) == picture.dots(0) == near([(1, 0.5), (2, 2), (3, -1)])
    assert list(picture.across) == ["1", "2", "3"]
    assert list(picture.up) == ["−1", "−0.5", "0", "0.5", "1", "1.5", "2"]


def test_named_series_have_a_legend_and_their_own_colours():
    picture = drawn({"a": [1, 2], "b": [4, 3]}, x="across", y="up", title="Both", level={"aim": 6})
    assert picture.words[:5] == ["Both", "a", "b", "aim", "up"]
    assert picture.words[-1] == "across"
    assert picture.line(1) == near([(1, 4), (2, 3)])
    assert picture.levels == near([6])
    assert picture.layers[0].get("fill") != picture.layers[1].get("fill")


def test_a_distribution_is_in_percent():
    picture = drawn(Dice(2).distribution(total_value))
    assert list(picture.up) == ["0%", "5%", "10%", "15%", "20%"]
    assert picture.line(0) == near([(k, 100 * (6 - abs(k - 7)) / 36) for k in range(2, 13)], 0.02)


def test_a_long_distribution_loses_only_its_far_tails():
    # P(X <= 28) is 6.3e-6 and P(X <= 29) is 1.6e-5, for 100 fair coins.
    heads = Coins(1).distribution().map(lambda side: int("heads" in str(side))).sum_of(100)
    assert [round(x) for x, _ in drawn(heads).line(0)] == list(range(29, 72))


def test_bars_start_at_zero_and_stand_side_by_side_behind_a_line():
    series = {"curve": [1, 1], "a": [5, 6], "b": [-2, 4]}
    picture = drawn(series, style={"a": "bars", "b": "bars"})
    assert picture.bars(0) == near([(0.6, 1, 0, 5), (1.6, 2, 0, 6)])
    assert picture.bars(1) == near([(1, 1.4, 0, -2), (2, 2.4, 0, 4)])
    assert picture.line(2) == near([(1, 1), (2, 1)])
    assert next(iter(drawn([100, 101], style="bars").up)) == "0"


def test_an_estimate_is_a_dot_with_its_interval():
    picture = drawn({"few": Estimate(5, 10), "many": Estimate(81, 263)})
    assert list(picture.across) == ["few", "many"]
    assert picture.dots(0) == near([(0, 50), (1, 30.8)], 0.05)
    assert picture.intervals(0) == near([(0, 23.66, 76.34), (1, 25.53, 36.62)], 0.05)


def test_differences_are_in_points_and_do_not_hide_one_another():
    both = dict.fromkeys("xy", Difference(0.02, -0.01, 0.05, 0.95))
    picture = drawn({"a": both, "b": both}, level=0)
    assert list(picture.up) == ["−1", "0", "1", "2", "3", "4", "5"]
    assert picture.intervals(0) == near([(-0.1, -1, 5), (0.9, -1, 5)])
    assert picture.intervals(1) == near([(0.1, -1, 5), (1.1, -1, 5)])


def test_a_log_axis_gives_each_power_of_ten_the_same_room():
    picture = drawn({1: 0, 10: 1, 1000: 2}, log_x=True)
    assert list(picture.across) == ["1", "10", "100", "1,000"]
    assert [(x - 1) / 999 for x, _ in picture.line(0)] == near([0, 1 / 3, 1])
    assert list(drawn({20: 0, 60: 1}, log_x=True).across) == ["20", "30", "40", "50", "60"]


def test_a_line_is_cut_where_it_leaves_the_range_and_broken_at_a_gap():
    picture = drawn([0, 4, 8, 0, None, 2, 2], y_range=(1, 3), level=9)
    cut = [(1.25, 1), (1.75, 3), (3.625, 3), (3.875, 1), (6, 2), (7, 2)]
    assert (picture.line(0), picture.strokes(0)) == (near(cut), 3)
    assert (picture.dots(0), picture.levels) == (near([(6, 2), (7, 2)]), [])


def test_long_words_are_turned_on_end_and_none_is_left_out():
    names = [f"strategy{letter}" for letter in "abcdefghijkl"]
    bars = chart(dict.fromkeys(names, 1), style="bars")
    assert list(drawn_in(bars._repr_html_())[0].across) == names
    assert bars._as_picture().svg().count("rotate(-90)") == 12


def test_users_text_stays_text():
    text = '<b a="1">$&'
    series, options = {text: {text: 1, "b": 2}}, {"x": text, "y": text, "title": text}
    assert drawn(series, level={text: 1}, **options).words.count(text) == 6
    assert chart(series, **options)._repr_html_().count("<") == 1


def test_the_description_gives_a_short_series_whole_and_sums_up_a_long_one():
    series = {"guess": {1: Estimate(5, 10)}, "arch": [k * (14 - k) / 100 for k in range(1, 14)]}
    made = chart(series, x="k", y="chance", title="Two", level={"aim": 0.25})
    spoken = (
        "Two. Chart of chance by k. guess: 50% (23.66% to 76.34%) at 1. arch: 13 points from 13%"
        " at 1 to 13% at 13; lowest 13% at 1; highest 49% at 7. Dashed line at 25%: aim."
    )
    assert repr(made) == repr(pickle.loads(pickle.dumps(made))) == spoken
    assert f'alt="{spoken}"' in made._repr_html_()


@pytest.mark.parametrize(
    ("series", "options", "message"),
    [
        (3, {}, "must be a distribution, a dictionary like .* not 3"),
        ({1, 2}, {}, "must be a distribution"),
        ({"a": [1], "b": "23"}, {}, "The series 'b' must be"),
        ({}, {}, "is empty. Give it"),
        ({"a": [1], "b": [None]}, {}, "The series 'b' is empty"),
        ([1, "2"], {}, "The value at 2 must be a finite number, like 0.5, not '2'"),
        ([nan], {}, "finite number"),
        ([10**400], {}, "not a number that large"),
        ({1: (0.1, 0.3)}, {}, "For an interval, give an Estimate"),
        ({n: [1] for n in range(9)}, {}, "colours for 8 series. Make several"),
        ({str(n): 1 for n in range(27)}, {}, "room for 26 labels across, not 27"),
        ([1], {"style": "bar"}, 'must be "line", "bars" or "dots", not \'bar\''),
        ({"a": [1]}, {"style": {"b": "bars"}}, r"names 'b', but the series are \['a'\]"),
        ([1], {"level": inf}, "level must be a finite number"),
        ({0: 1, 1: 1}, {"log_x": True}, "above 0, not 0"),
        ({"a": 1}, {"log_x": True}, "above 0, not 'a'"),
        ([1], {"y_range": (1, 0)}, r"like \(0, 1\)"),
        ([1], {"y_range": 1}, r"like \(0, 1\)"),
    ],
)
def test_bad_input_is_explained(series, options, message):
    with pytest.raises(AlpineError, match=message):
        chart(series, **options)


NUMBERS = st.floats(-1e200, 1e200) | st.integers(-3, 3)


@given(
    st.dictionaries(NUMBERS, NUMBERS, min_size=1), st.sampled_from(["dots", "bars"]), st.booleans()
)
def test_any_finite_numbers_are_drawn_inside_the_picture(series, style, log_x):
    log_x = log_x and min(series) > 0
    made = chart(series, style=style, log_x=log_x)._as_picture()
    assert made.drawing.count("<circle" if style == "dots" else "z") >= len(series)
    for x, y in re.findall(r'(?:cx="|M)([^" ]+)(?:" cy="| )([^"HVv]+)', made.drawing):
        assert 0 <= float(x) <= made.width
        assert 0 <= float(y) <= made.height
