"""Experiments in stages, and distributions as experiments, against sums worked out by hand."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy
import pytest
from scipy import stats

from alpine_widget import (
    AlpineError,
    Coins,
    Dice,
    Distribution,
    Draw,
    Game,
    TooManyHandsError,
    Urn,
    count_of,
    draws_until,
    experiment,
    largest_set,
    longest_run,
    total_value,
    value_at,
)


@experiment
def screening(pick):
    ill = pick({True: 1 - 0.99, False: 0.99})
    positive = pick({True: 0.95, False: 0.05} if ill else {True: 5, False: 95})
    return ill, positive


@experiment
def polya(pick, urn, draws):
    for _ in range(draws):
        urn.append(pick(urn, name="ball"))
    return urn.count("red")


@experiment
def two_urns(pick):
    side = pick(["left", "right"])
    return side, pick(Urn({"red": 3, "blue": 5} if side == "left" else {"red": 6, "blue": 2}, 2))


def test_a_draw_inside_an_outcome_equals_its_values_in_any_order():
    mixed = (Fraction(15, 28) + Fraction(12, 28)) / 2
    assert two_urns.probability(lambda _, balls: balls == ["red", "blue"]) == mixed
    assert two_urns.distribution(lambda _, balls: balls)["red", "blue"] == mixed
    assert two_urns.distribution()["left", ("red", "blue")] == Fraction(15, 56)


def test_weights_are_taken_as_typed():
    assert screening.probability(value_at(1) == 1, given=lambda o: o[1]) == Fraction(19, 118)
    thirds = experiment(lambda pick: pick({"a": 1 / 3, "b": 2 / 3, "c": 0}))
    assert dict(thirds.distribution()) == {"a": Fraction(1, 3), "b": Fraction(2, 3)}


def test_polyas_urn_follows_the_beta_binomial_law_and_leaves_its_argument_alone():
    start = ["red", "red", "blue"]
    exact, law = polya(start, 9).distribution(), stats.betabinom(9, 2, 1, loc=2)
    assert [float(p) for p in exact.values()] == pytest.approx(law.pmf(list(exact)))
    seen = polya(start, 9).simulate(trials=3_000, seed=1).trials
    expected = [3_000 * float(p) for p in exact.values()]
    assert stats.chisquare([list(seen).count(x) for x in exact], expected).pvalue > 0.01
    assert start == ["red", "red", "blue"]


def test_a_list_that_is_picked_may_be_changed():
    @experiment
    def two_balls(pick):
        urn = pick([["r", "r", "b"], ["b", "b"]])
        urn.remove(first := pick(urn))
        return [first, pick(urn)]

    sixth = Fraction(1, 6)
    expected = {("r", "r"): sixth, ("r", "b"): sixth, ("b", "r"): sixth, ("b", "b"): 3 * sixth}
    assert two_balls.distribution() == two_balls.outcomes() == expected
    assert two_balls.tree().paths["urn = (r, r, b)", "r", "b"] == sixth


def test_it_picks_from_any_experiment():
    bet, inner = Distribution({-1: 0.75, 3: 0.25}), experiment(lambda pick: pick(Dice(1))[0])
    total = experiment(lambda pick: pick(bet) + pick(inner) + pick(Coins(2)).count("heads"))
    sums = Counter(map(sum, product([-1, -1, -1, 3], range(1, 7), [0, 1, 1, 2])))
    assert total.distribution() == Distribution(sums)
    assert float(total.distribution()[3]) in total.estimate(lambda x: x == 3, 2_000, seed=1)


def test_a_story_can_begin_at_the_players_position():
    draw = Game(48213).odds("5C")
    next_hand = experiment(lambda pick: pick(draw))
    assert next_hand.distribution(longest_run) == draw.distribution(longest_run)

    @experiment
    def one_of_two(pick):
        return pick(pick(Draw(count=2, unseen="AS 2S 2H KD"))).value

    pairs = list(combinations([1, 2, 2, 13], 2))
    assert one_of_two.distribution() == Distribution(Counter(v for pair in pairs for v in pair))


def test_the_built_in_statistics_read_the_picks_of_a_single_value():
    @experiment
    def to_a_head(pick):
        return next((n for n in (1, 2, 3) if pick(["heads", "tails"]) == "heads"), 0)

    assert to_a_head.probability(draws_until(value="heads") <= 5) == Fraction(7, 8)
    assert to_a_head.distribution(count_of(value="tails")).mean == Fraction(7, 8)
    assert experiment(lambda pick: max(pick(Dice(2)))).distribution(total_value)[7] == Fraction(
        1, 6
    )


def test_an_answer_follows_a_change_to_what_the_function_reads():
    sides = [1, 2]
    die = experiment(lambda pick: pick(sides) == 1)
    assert die.probability() == Fraction(1, 2)
    sides.append(3)
    assert die.probability() == Fraction(1, 3)


def test_the_tree_names_its_stages_and_shows_bayes_rule():
    tree = screening.tree(lambda o: o[0], given=lambda o: o[1])
    assert tree.paths == {
        ("ill", "positive"): Fraction(19, 118),
        ("not ill", "positive"): Fraction(99, 118),
    }
    assert "1/20 not positive: 5/10000 (ruled out)" in repr(tree)
    assert "(95/10000) ÷ (95/10000 + 495/10000) = 95/590" in tree._repr_html_()
    assert "given “positive”" in tree._repr_html_()
    working = screening.working(lambda o: o[0], given=lambda o: o[1])
    assert "(1/100 × 19/20) / (1/100 × 19/20 + 99/100 × 1/20) = 95/590" in working.text
    assert "P = 1/100 × 19/20 + 99/100 × 1/20" in screening.working(lambda o: o[1]).text
    assert ("ball = red", "ball = red") in polya(["red", "blue"], 2).tree().paths


def test_the_last_path_within_the_limit_is_counted_and_one_more_is_refused(monkeypatch):
    for module in "paths", "stages":
        monkeypatch.setattr(f"alpine_widget.odds.experiments.{module}.MAX_PATHS", 40)
    assert len(experiment(lambda pick: pick(range(40))).distribution()) == 40
    with pytest.raises(TooManyHandsError, match="estimate"):
        experiment(lambda pick: pick(range(41))).distribution()


def test_a_function_with_no_end_can_still_be_simulated():
    @experiment
    def wait(pick):
        return 1 if pick([True, False]) else 1 + wait_on(pick)

    def wait_on(pick):
        return 1 if pick([True, False]) else 1 + wait_on(pick)

    with pytest.raises(TooManyHandsError, match=r"Chain.*estimate"):
        wait.distribution()
    assert 0.25 in wait.estimate(lambda n: n == 2, 2_000, seed=1)


GENERATOR, SHARED = numpy.random.default_rng(1), ["red", "blue"]


def grows(pick):
    SHARED.append(pick(SHARED))
    return SHARED[-1]


def boarding(pick):
    """Most random paths are short, and yet there are 2 ** 99."""
    free = list(range(100))
    free.remove(pick(free))
    for own in range(1, 99):
        free.remove(own if own in free else pick(free))
    return free == [99]


def endless(pick):
    while pick([True, False]):
        pass
    return 0


@pytest.mark.parametrize("call", ["distribution", "simulate"])
@pytest.mark.parametrize(
    "function",
    [
        lambda pick: pick([1, 2]) + random.randint(0, 1),
        lambda pick: random.random() < 1e-9,
        lambda pick: pick([1, 2]) + numpy.random.randint(2),
        lambda pick: pick([1, 2]) + GENERATOR.integers(2),
        lambda pick: pick([1, 2]) + numpy.random.default_rng().random(),
    ],
)
def test_other_chance_than_pick_is_refused(function, call):
    with pytest.raises(AlpineError, match=r"pick\(\[1, 2, 3\]\) for random.choice"):
        getattr(experiment(function), call)()


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (grows, "changes something outside itself"),
        (endless, "after 1,000 picks.*Chain"),
        (lambda pick: [pick(range(10)) for _ in range(9)], "500,000 paths.*estimate"),
        (lambda pick: pick(Draw(count=10)), "500,000 paths.*estimate"),
        (lambda pick: pick(Draw(count=2))[0].value, "ordered=True"),
        (lambda pick: pick(Urn("ab", 2, replace=True))[0], "ordered=True"),
        (lambda pick: pick(Draw(count=1))[0].suit in {"hearts"}, "Write 'H'"),
        (lambda pick: pick("H", "T"), "one list"),
        (lambda pick: pick("red, blue"), r"\['red', 'blue'\]"),
        (lambda pick: pick(Coins(2)).count("H"), "'heads' and 'tails'"),
        (lambda pick: 1 + pick(Dice(1)), r"outcome\[0\]"),
        (boarding, "500,000 paths"),
        (lambda pick: None, "`return` missing"),
        (lambda pick: {"a": pick([1])}, r"pick\(weights\)"),
        (lambda pick: pick([]), "nothing to pick"),
        (lambda pick: pick(6), "pick takes a list"),
        (lambda pick: pick([1, 2], [0.3, 0.7]), "weights as a dict"),
        (lambda pick: pick({1: 0.5, 2: 0.4}), "add up to 0.9"),
        (lambda pick: pick({"a": -1, "b": 2}), "of 'a' must be a number, 0 or more"),
        (lambda: 1, "takes pick first"),
        (lambda pick, n: n, r"\(3\).distribution"),
    ],
)
def test_a_slip_in_the_function_names_its_cause(function, reason):
    with pytest.raises(AlpineError, match=reason):
        experiment(function).distribution()


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: screening(), "is not called"),
        (lambda: screening.probability(), "neither True nor False"),
        (lambda: screening.distribution(count_of(suit="H")), "return only the hand"),
        (lambda: screening.distribution(value_at(3)), "needs a value at place 3"),
        (lambda: screening.tree(given=lambda o: False), "impossible"),
        (
            lambda: experiment(lambda pick: pick(Urn("ab", 2))).distribution(value_at(1)),
            "ordered=True",
        ),
        (lambda: two_urns.probability(lambda o: o[1][0] == "red"), "ordered=True"),
        (lambda: two_urns.estimate(lambda _, balls: balls[0] == "red", seed=1), "ordered=True"),
        (lambda: two_urns.distribution().probability(lambda o: o[1][0] == "red"), "ordered=True"),
        (lambda: two_urns.probability(value_at(1) == "Left"), "but 'left' does"),
        (lambda: two_urns.probability(lambda a, b, c: True), "takes 3 arguments"),
        (lambda: experiment(5), "goes above a function"),
    ],
)
def test_a_bad_question_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()


def test_a_distribution_answers_as_the_experiment_that_it_came_from():
    dice, sixes = Dice(4), count_of(value=6)
    law, joint = dice.distribution(sixes), dice.distribution(sixes, largest_set)
    assert law.probability(sixes >= 2, sixes >= 1) == dice.probability(sixes >= 2, sixes >= 1)
    assert law.given(lambda n: n >= 1) == dice.distribution(sixes, given=sixes >= 1)
    assert joint.probability(sixes == largest_set) == dice.probability(sixes == largest_set)
    assert joint.given(sixes >= 1).margin(1) == dice.distribution(largest_set, given=sixes >= 1)
    assert float(law[0]) in law.estimate(lambda n: n == 0, seed=1)
    assert "given that the number of 6s is at least 1" in repr(law.given(sixes >= 1).live())
    live = law.live(seed=1)
    live.deal(50)
    assert (tuple(live.distribution.trials), live.exact) == (law.sample(50, seed=1), law)
    with pytest.raises(AlpineError, match=r"holds only count_of\(value=6\)"):
        law.probability(count_of(value=1) >= 1)
