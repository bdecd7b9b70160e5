"""Chains, against formulas, linear algebra in floats, icepool and every walk of a few steps."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, inf

import icepool
import numpy
import pytest
from hypothesis import given, strategies as st

from alpine_widget import (
    AlpineError,
    Chain,
    Draw,
    TooManyHandsError,
    count_of,
    draws_until,
    experiment,
    highest_value,
    largest_set,
    longest_run,
    lowest_value,
    smaller_of,
    total_value,
    value_at,
)


def gambler(goal, start, win=1, lose=1):
    return Chain(lambda x, pick: x if x in (0, goal) else x + pick({1: win, -1: lose}), start)


RUIN, LINE = gambler(10, 3), Chain(lambda x, pick: x + pick([1, -1]), 0)
TOMORROW = {"sun": {"sun": 0.9, "rain": 0.1}, "rain": ["sun", "rain"]}
WEATHER = Chain(lambda today, pick: pick(TOMORROW[today]), "sun")


def test_ruin_at_roulette_follows_the_formula():
    chain, ratio = gambler(100, 50, 18, 20), Fraction(20, 18)
    wins = (1 - ratio**50) / (1 - ratio**100)
    assert chain.ends == {0: 1 - wins, 100: wins}
    assert chain.mean_steps == (50 - 100 * wins) * 19


WEIGHTS = st.lists(st.lists(st.integers(0, 3), min_size=6, max_size=6), min_size=6, max_size=6)


@given(WEIGHTS, st.sets(st.integers(0, 5), max_size=2))
def test_any_small_chain_agrees_with_powers_of_its_matrix(weights, ends):
    for state, row in enumerate(weights):
        if state in ends or not any(row):
            row[:] = [int(other == state) for other in range(6)]
    ends = [state for state, row in enumerate(weights) if row[state] == sum(row)]
    chain = Chain(lambda state, pick: pick(dict(enumerate(weights[state]))), 0)
    step = numpy.array([[w / sum(row) for w in row] for row in weights])
    power = numpy.linalg.matrix_power

    def floats(distribution):
        return [float(distribution[state]) for state in range(6)]

    assert floats(chain.after(4)) == pytest.approx(power(step, 4)[0])
    assert chain.distribution(value_at(4)) == chain.after(4)
    limit = power((step + numpy.eye(6)) / 2, 2**17)[0]  # Lazy, so that no cycle is left in it.
    ending = limit[ends].sum()
    if ending < 1 - 1e-7:
        assert floats(chain.stationary) == pytest.approx(limit, abs=1e-7)
    if ending > 1e-7:
        assert [float(chain.ends[end]) for end in ends] == pytest.approx(limit[ends], abs=1e-7)
        assert float(chain.ends[inf]) == pytest.approx(1 - ending, abs=1e-7)
        inner = [s for s in range(6) if s not in ends and power(step + numpy.eye(6), 6)[0, s]]
        if ending < 1 - 1e-7:
            assert chain.mean_steps == inf
        elif inner:
            visits = numpy.linalg.inv(numpy.eye(len(inner)) - step[numpy.ix_(inner, inner)])
            assert float(chain.mean_steps) == pytest.approx(visits[0].sum())


def test_a_board_game_ends_as_in_icepool():
    def move(square, roll):
        return square if square >= 20 else {7: 2, 11: 17, 18: 5}.get(square + roll, square + roll)

    theirs = icepool.Die([0]).map(move, icepool.d6, repeat="inf")
    ours = Chain(lambda square, pick: move(square, pick(range(1, 7))), 0).ends
    assert ours == {end: Fraction(ways, theirs.denominator()) for end, ways in theirs.items()}


@pytest.mark.parametrize(
    ("question", "plain"),
    [
        (highest_value, lambda w: max(0, *w)),
        (highest_value >= 2, lambda w: max(w) >= 2),
        (lowest_value, lambda w: min(0, *w)),
        (total_value, sum),
        (largest_set, lambda w: max(map(w.count, w))),
        (longest_run, lambda w: max(w) - min(w) + 1),
        (count_of(value=0), lambda w: w.count(0)),
        (count_of(value=[0, 1]) > 2, lambda w: w.count(0) + w.count(1) > 2),
        (draws_until(value=0) == 4, lambda w: 0 in w and w.index(0) == 3),
        (draws_until(value=1, nth=2) <= 5, lambda w: w[:5].count(1) >= 2),
        (smaller_of(draws_until(value=-2), 5), lambda w: w.index(-2) + 1 if -2 in w[:4] else 5),
        (value_at(2) * value_at(7), lambda w: w[1] * w[6]),
    ],
)
def test_a_question_about_the_way_agrees_with_every_walk(question, plain):
    """It ends three from the start. The question is asked of the walks that end within 7 steps."""
    chain = Chain(lambda x, pick: x if abs(x) == 3 else x + pick([1, -1]), 0)
    answers = Counter()
    for steps in product([1, -1], repeat=7):
        walk = [sum(steps[:n]) for n in range(1, 8)]
        if ends := [n for n, x in enumerate(walk, 1) if abs(x) == 3]:
            walk = walk[: ends[0]]
            stays = walk + walk[-1:] * 7 if "value_at" in str(question) else walk
            answers[plain(stays)] += 1
    expected = {answer: Fraction(n, answers.total()) for answer, n in answers.items()}
    assert chain.distribution(question, given=chain.steps <= 7) == expected
    assert set(chain.simulate(question, given=chain.steps <= 7, trials=99, seed=1)) <= set(expected)


def test_the_end_and_the_way_can_be_asked_together():
    assert RUIN.probability(value_at(1) == 4, given=lambda end: end == 10) == Fraction(2, 3)
    assert RUIN.probability(highest_value >= 6) == Fraction(3, 6)
    assert RUIN.outcomes() == RUIN.distribution() == RUIN.ends
    assert experiment(lambda pick: pick(RUIN) + pick(RUIN)).distribution()[20] == Fraction(9, 100)


def test_what_has_no_largest_value_still_has_an_exact_mean():
    ehrenfest = Chain(lambda x, pick: x + pick({1: 6 - x, -1: x}), 3)
    assert ehrenfest.mean(draws_until(value=3)) == 1 / ehrenfest.stationary[3] == Fraction(16, 5)
    assert ehrenfest.mean(draws_until(value=3, nth=5)) == 16
    assert RUIN.mean(RUIN.steps, given=lambda end: end == 10) == Fraction(10**2 - 3**2, 3)
    assert RUIN.mean(count_of(value=5)) == Fraction(2 * 3 * 5, 10)
    assert (RUIN.mean(draws_until(value=10)), RUIN.mean(value_at(4))) == (inf, 3)
    wait = Chain(lambda last, pick: 6 if last == 6 else pick(range(1, 7)), 0)
    assert wait.mean(wait.steps, given=count_of(value=[1, 3, 5]) == 0) == Fraction(3, 2)
    short = RUIN.steps <= 9
    assert RUIN.mean(RUIN.steps, short) == RUIN.distribution(RUIN.steps, given=short).mean


def test_a_chain_with_no_end_answers_what_some_step_settles():
    assert LINE.probability(value_at(60) == 0) == Fraction(comb(60, 30), 2**60)
    assert LINE.probability(draws_until(value=0) > 10) == Fraction(comb(10, 5), 2**10)
    assert WEATHER.tree(value_at(2) == "rain").paths["rain", "rain"] == Fraction(1, 20)
    assert 0.14 in WEATHER.estimate(value_at(2) == "rain", 3_000, seed=1)
    assert 9 < WEATHER.simulate(draws_until(value="rain"), trials=2_000, seed=1).mean < 11
    assert "9/10" in WEATHER._repr_html_()
    assert LINE._repr_html_() is None


def test_walks_follow_the_steps_and_one_seed_gives_the_same_whatever_is_asked():
    walk = RUIN.walk(seed=1)
    assert (walk[0], walk[-1] in (0, 10), set(numpy.diff(walk))) == (3, True, {1, -1})
    assert len(LINE.walk(20, seed=1)) == 21
    both = RUIN.simulate(value_at(2), lambda end: end, trials=200, seed=1).trials
    assert list(RUIN.simulate(value_at(2), trials=200, seed=1).trials) == [x for x, _ in both]
    assert RUIN.sample(200, seed=1) == tuple(end for _, end in both)


def test_the_dealer_shows_the_exact_law_of_the_steps():
    wait = Chain(lambda last, pick: 6 if last == 6 else pick(range(1, 7)), 0)
    live = wait.live(wait.steps, seed=1)
    live.deal(300)
    live.reveal()
    assert live._live["exact"] == "exact mean 6.00"
    assert [bar["exactFigure"] for bar in live._live["chart"]["bars"][:2]] == ["16.7%", "13.9%"]


TRAP = Chain(lambda x, pick: {0: pick(["end", 1]), 1: 2, 2: 1}.get(x, x), 0)


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: WEATHER.ends, "no end.*stationary"),
        (lambda: WEATHER.mean_steps, "no end"),
        (lambda: WEATHER.probability(lambda today: today == "sun"), r"value_at\(10\)"),
        (lambda: WEATHER.sample(1), "100,000 steps"),
        (lambda: WEATHER.distribution(total_value), "needs values that are numbers"),
        (lambda: RUIN.stationary, r"use \.ends"),
        (lambda: RUIN.distribution(count_of(suit="H")), "states have no suits"),
        (lambda: TRAP.distribution(), "may go on for ever"),
        (lambda: Draw(count=2).distribution(RUIN.steps), "steps of a Chain"),
        (lambda: Chain(lambda pick, x: x, 0), "in that order"),
        (lambda: WEATHER.probability(draws_until(value="Rain") <= 3), "but 'rain' does"),
        (lambda: WEATHER.stationary["Rain"], "but 'rain' does"),
        (lambda: Chain(lambda x: x, 0), "a state and pick"),
        (lambda: Chain(lambda x, pick: x, {}), "a number, a text or a tuple"),
        (lambda: Chain(lambda x, pick: None, 0).ends, "`return` missing"),
        (lambda: Chain(lambda x, pick: random.choice([0, 1]), 0).after(2), "chance from pick"),
        (
            lambda: Chain(lambda x, pick: x, (0, 0)).distribution(count_of(value=(0, 0))),
            "in a list",
        ),
    ],
)
def test_bad_input_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()


@pytest.mark.parametrize(
    "question",
    [
        lambda: LINE.ends,
        lambda: LINE.after(100_000),
        lambda: RUIN.distribution(RUIN.steps),
        RUIN.tree,
    ],
)
def test_what_has_no_bound_is_refused_and_points_to_estimate(question):
    with pytest.raises(TooManyHandsError, match="estimate"):
        question()
