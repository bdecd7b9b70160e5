"""Urns, dice and coins, against brute force, icepool and SciPy."""

import copy
import pickle
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import inf

import icepool
import pytest
from hypothesis import given, settings, strategies as st
from scipy import stats

from alpine_widget import (
    AlpineError,
    Coins,
    Dice,
    Draw,
    Statistic,
    TooManyHandsError,
    Urn,
    can_beat,
    card_is,
    count_of,
    draws_until,
    highest_value,
    largest_set,
    longest_run,
    longest_suit,
    lowest_value,
    smaller_of,
    total_value,
    value_at,
)


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def run_in(values):
    return max(n for v in values for n in range(1, 9) if set(range(v, v + n)) <= set(values))


def wait_in(values):
    return next((place for place, value in enumerate(values, 1) if value == 1), inf)


# Each built-in question, with the same thing in plain Python.
QUESTIONS = [
    (total_value, sum),
    (highest_value, max),
    (lowest_value, min),
    (largest_set, lambda v: max(map(v.count, v))),
    (largest_set == 2, lambda v: max(map(v.count, v)) == 2),
    (longest_run, run_in),
    (count_of(value=[1, 4]), lambda v: v.count(1) + v.count(4)),
    (value_at(2), lambda v: v[1]),
    (value_at(1) != 2, lambda v: v[0] != 2),
    (value_at(2) - value_at(1), lambda v: v[1] - v[0]),
    (card_is(2, value=[-2, 0]), lambda v: v[1] in (-2, 0)),
    (smaller_of(draws_until(value=1), 3), lambda v: min(wait_in(v), 3)),
    (total_value >= 3, lambda v: sum(v) >= 3),
    (highest_value - lowest_value, lambda v: max(v) - min(v)),
]


@settings(max_examples=250)
@given(
    st.dictionaries(st.integers(-2, 5), st.integers(0, 2), min_size=2, max_size=4),
    st.integers(2, 4),
    st.booleans(),
    st.booleans(),
    st.lists(st.sampled_from(QUESTIONS), min_size=1, max_size=3),
)
def test_any_questions_together_are_counted_as_by_brute_force(
    contents, count, ordered, replace, asked
):
    contents[1] = contents.get(1, 0) + 2
    balls = [value for value, copies in contents.items() for _ in range(copies)]
    count = count if replace else min(count, len(balls))
    draws = list(product(balls, repeat=count) if replace else permutations(balls, count))
    urn = Urn(contents, count, ordered=ordered, replace=replace)
    built_in, plain = zip(*asked, strict=True)
    rows = [tuple(function(draw) for function in plain) for draw in draws]
    expected = shares(rows if len(asked) > 1 else [row[0] for row in rows])
    assert urn.distribution(*built_in) == expected
    # A function in the question makes it try every outcome.
    assert urn.distribution(*built_in, given=lambda _: True) == expected
    assert set(urn.simulate(*built_in, trials=20, seed=1)) <= set(expected)
    assert urn.outcomes() == shares(draw if ordered else tuple(sorted(draw)) for draw in draws)
    assert tuple(question(draws[-1]) for question in built_in) == rows[-1]


def as_shares(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items()}


def test_pools_of_dice_agree_with_icepool():
    assert Dice(40).distribution(total_value) == as_shares(40 @ icepool.d6)
    pool, loaded = icepool.d8.pool(9), {1: 1, 2: 2, 5: 4}
    assert Dice(9, 8).distribution(largest_set) == as_shares(pool.largest_count())
    assert Dice(9, 8).distribution(longest_run) == as_shares(pool.largest_straight())
    pool = icepool.Die(loaded).pool(12)
    assert Dice(12, loaded).distribution(largest_set) == as_shares(pool.largest_count())
    deal = icepool.Deck({1: 5, 2: 3, 3: 3, 7: 9}).deal(10)
    assert Urn({1: 5, 2: 3, 3: 3, 7: 9}, 10).distribution(largest_set) == as_shares(
        deal.largest_count()
    )


@pytest.mark.parametrize(
    ("experiment", "statistic", "law"),
    [
        (Coins(2_000, 0.3), count_of(value="heads"), stats.binom(2_000, 0.3)),
        (Urn({"a": 400, "b": 9_000}, 300), count_of(value="a"), stats.hypergeom(9_400, 400, 300)),
        (Dice(200), draws_until(value=6), stats.geom(1 / 6)),
        (Dice(200), draws_until(value=6, nth=3) - 3, stats.nbinom(3, 1 / 6)),
        (
            Urn({"a": 5, "b": 40}, 45),
            draws_until(value="a", nth=2) - 2,
            stats.nhypergeom(45, 40, 2),
        ),
        (Urn({"a": 0.2, "b": 0.8}, 9, replace=True), count_of(value="a"), stats.binom(9, 0.2)),
    ],
)
def test_the_named_laws_agree_with_scipy(experiment, statistic, law):
    exact = experiment.distribution(statistic)
    for value in range(int(law.ppf(0.001)), int(law.ppf(0.999))):
        assert float(exact[value]) == pytest.approx(law.pmf(value), rel=1e-9)


def test_three_share_a_birthday_among_88_people_and_not_among_87():
    triple = [Urn(range(365), n, replace=True).probability(largest_set >= 3) for n in (87, 88)]
    assert [round(float(chance), 4) for chance in triple] == [0.4995, 0.5111]


def test_a_function_may_take_each_value_or_compare_them_with_a_list():
    assert Dice(2).probability(lambda a, b: a < b) == Fraction(15, 36)
    assert Dice(2).probability(lambda roll: roll == [5, 6]) == Fraction(1, 36)
    assert Dice(2, ordered=False).probability(lambda roll: roll == [6, 5]) == Fraction(2, 36)
    letters = Coins(4).probability(lambda t: "HH" in "".join(side[0].upper() for side in t))
    assert letters == Fraction(1, 2)


def test_decimals_add_up_as_they_are_written():
    purse = Urn([0.1, 0.2, 0.3, -0.5], 2)
    assert purse.probability(total_value == 0.3) == Fraction(1, 6)
    assert purse.probability(total_value == 0.3, given=lambda _: True) == Fraction(1, 6)
    assert purse.distribution(total_value).mean == Fraction(1, 20)
    assert purse.probability(value_at(1) == 0.1) == purse.distribution(value_at(1))[0.1] == 0.25


@pytest.mark.parametrize("replace", [False, True])
def test_a_sample_follows_the_exact_chances(replace):
    urn = Urn({"a": 1, "b": 2, "c": 4}, 3, ordered=True, replace=replace)
    seen, exact = Counter(urn.sample(6_000, seed=1)), urn.outcomes()
    assert (
        stats.chisquare([seen[k] for k in exact], [6_000 * float(p) for p in exact.values()]).pvalue
        > 0.01
    )


def test_a_seed_gives_the_same_outcomes_for_ever():
    assert Dice(5).sample(1, seed=1) == ((2, 5, 1, 3, 1),)
    assert Urn("abcdef", 3, ordered=True).sample(1, seed=1) == (("b", "e", "d"),)


def test_the_value_at_a_place_is_that_of_a_card_too():
    two = Draw(count=2)
    assert two.probability(value_at(1) < value_at(2)) == Fraction(8, 17)
    assert two.distribution(value_at(2), given=card_is(1, value=1))[1] == Fraction(3, 51)
    assert value_at(2)("9S QH") == pickle.loads(pickle.dumps(value_at(2)))("9S QH") == 12


def test_experiments_and_their_questions_can_be_copied_and_pickled():
    urn, low = Urn({1: 2, 2: 1, 9: 1}, 2), count_of(value=[1, 2]) == 2
    for again in pickle.loads(pickle.dumps((urn, low))), copy.deepcopy((urn, low)):
        assert again[0] == urn
        assert again[0].probability(again[1]) == Fraction(1, 2)
    assert pickle.loads(pickle.dumps(urn.outcomes()))[2, 1] == Fraction(1, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Urn({'blue': 5, 'red': 3}, count=2, replace=True)",
        "Urn(range(1, 50), count=6)",
        "Dice(2)",
        "Dice(3, sides=20)",
        "Dice(1, sides={0: 1, 4: 2})",
        "Coins(3, heads=1/3)",
        "Coins(3, heads=0.6, ordered=False)",
    ],
)
def test_it_shows_as_it_is_typed_and_has_a_picture(text):
    assert repr(eval(text)) == text
    assert "<img" in eval(text)._repr_html_()
    assert eval(text).sample(2, seed=1)._repr_html_().count("<img") == 2


RED, URN = count_of(value="red"), Urn({"red": 3, "blue": 5}, 2)


@pytest.mark.parametrize(
    ("experiment", "event", "formula"),
    [
        (URN, RED == 1, "C(3, 1) C(5, 1) / C(8, 2)"),
        (URN, (value_at(1) == "red") & (value_at(2) != "red"), "3/8 × 5/7"),
        (URN, draws_until(value="red") == 2, "C(6, 2) / C(8, 3)"),
        (Coins(5, 0.6), count_of(value="heads") == 2, "C(5, 2) (3/5)^2 (2/5)^3"),
        (Dice(9), draws_until(value=[5, 6]) == 3, "(4/6)^2 (2/6)"),
        (Dice(5), largest_set == 5, "6 × (1/6)^5"),
        (Dice(4), largest_set == 1, "6/6 × 5/6 × 4/6 × 3/6"),
        (Dice(7), largest_set >= 2, "× … × 0/6"),
        (
            Urn(range(365), 23, replace=True),
            largest_set >= 2,
            "1 - 365/365 × 364/365 × 363/365 × … × 343/365",
        ),
        (Draw(count=4), largest_set > 1, "1 - 52/52 × 48/51 × 44/50 × 40/49"),
    ],
)
def test_the_working_is_the_textbooks_and_ends_in_the_probability(experiment, event, formula):
    working = experiment.working(event)
    assert formula in working.text
    assert working.text.split()[-1] == repr(experiment.probability(event)).split()[-1]
    assert isinstance(experiment, Draw) or "card" not in repr(working)


def test_a_tree_has_a_branch_for_each_value_or_for_what_the_event_tells_apart():
    assert URN.tree().paths == shares(permutations(["red"] * 3 + ["blue"] * 5, 2))
    sixes = Dice(4).tree(count_of(value=6) >= 1)
    assert sixes.paths[("not 6",) * 4] == 1 - sixes.probability == Fraction(5, 6) ** 4
    assert Dice(2).tree(by=total_value).paths["6", "12"] == Fraction(1, 36)


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: Dice(2).distribution(count_of(suit="H")), "dice have no suits"),
        (lambda: Dice(2).estimate(longest_suit >= 2), "dice have no suits"),
        (lambda: Coins(2).live(can_beat("5C")), "coins have no suits"),
        (lambda: Coins(2).distribution(total_value), "needs values that are numbers"),
        (lambda: Coins(9).distribution(longest_run), "For a streak"),
        (lambda: Coins(2).probability(value_at(1) < value_at(2)), "needs values that are numbers"),
        (lambda: Coins(2).probability(value_at(1) == "H"), "'heads' and 'tails'"),
        (lambda: Coins(2).distribution(count_of(value=1)), "'heads' and 'tails'"),
        (lambda: Dice(2).distribution(count_of(value="6")), "no die here has"),
        (lambda: Dice(2).distribution(value_at(3)), "needs count=3"),
        (lambda: Dice(3).distribution(draws_until(value=6)).mean, "use Chain"),
        (lambda: Dice(1).probability(lambda roll: roll == 6), r"outcome\[0\]"),
        (lambda: Dice(2).probability(), "Give an event"),
        (lambda: Dice(2).tree(by="suit"), "by takes 'value'"),
        (lambda: URN.probability(lambda b: b[0] == "red"), r"Urn\(\.\.\., ordered=True"),
        (lambda: URN.estimate(lambda b: b in {("red", "blue")}, seed=1), "order of the balls"),
        (lambda: URN.distribution().probability(lambda a, b: a == "red"), "order of the balls"),
        (lambda: Coins(3).probability(lambda t: t.count("H") == 2), "'heads' and 'tails'"),
        (lambda: Coins(3).estimate(lambda t: t[0] == "head", seed=1), "'heads' and 'tails'"),
        (lambda: Dice(1).probability(lambda roll: roll > 3), r"outcome\[0\]"),
        (lambda: Dice(2).distribution(total_value)[2:5], "For a range"),
        (lambda: Urn("red, blue"), "Write a list"),
        (lambda: URN.distribution(Statistic(lambda b: value_at(1)(b))), "are sorted"),
        (lambda: Draw(count=2).distribution(RED), "Cannot read 'red' as a value"),
        (lambda: Draw(count=2).probability(value_at(1) == "A"), "write 1 for 'A'"),
        (lambda: Urn({"red": 0.3, "blue": 0.7}), "replace=True"),
        (lambda: Urn({"red": -1}), "0 or more"),
        (lambda: Urn("abc", 4), "three balls and no replacement"),
        (lambda: Urn(5), "Give what there is to draw"),
        (lambda: Urn([]), "from 1 to 10,000"),
        (lambda: Urn(range(10**9)), "from 1 to 10,000"),
        (lambda: Urn([[1], [2]]), "a number, a text or a tuple"),
        (lambda: Dice(10_001), "from 0 to 10000"),
        (lambda: Coins(3, heads=60), "from 0 to 1"),
    ],
)
def test_bad_input_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()


@pytest.mark.parametrize(
    "question",
    [
        lambda: Coins(10_000).probability(lambda _: True),
        lambda: Dice(10_000, 10_000).distribution(total_value),
        lambda: Dice(10_000, 10_000).distribution(largest_set),
        lambda: Dice(10_000, 10_000).distribution(highest_value, lowest_value),
        lambda: Urn(range(10_000), 5_000).distribution(longest_run),
        lambda: Urn(range(10_000), 5_000).distribution(total_value),
        lambda: Urn(range(10_000), 50).probability(value_at(1) < value_at(2)),
    ],
)
def test_a_count_that_is_too_large_is_refused_and_points_to_estimate(question):
    with pytest.raises(TooManyHandsError, match="estimate"):
        question()
