"""An experiment with no cards, defined by the hooks of `Experiment` alone, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from scipy import stats

from alpine_widget import AlpineError, Event, Statistic, TooManyHandsError
from alpine_widget.odds.experiments.experiment import Experiment
from alpine_widget.odds.questions.forms import Outcome

WEIGHTS = {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 3}


class LoadedDice(Experiment):
    _description, _size = "roll two loaded dice", 36

    def _every_outcome(self):
        for roll in product(WEIGHTS, repeat=2):
            yield Outcome(roll, roll), prod(map(WEIGHTS.get, roll))

    def _random_outcome(self, below):
        roll = tuple(min(below(8) + 1, 6) for _ in range(2))
        return Outcome(roll, roll)


class TossesToAHead(Experiment):
    """Up to three. Its paths differ in length, two end in one value, and its values are ints."""

    _description, _size = "toss until a head", 4

    def _every_outcome(self):
        for path, ways in {"H": 4, "TH": 2, "TTH": 1, "TTT": 1}.items():
            yield Outcome(len(path), tuple(path)), ways

    def _random_outcome(self, below):
        raise NotImplementedError


DICE = LoadedDice()
ROLLS = list(product([1, 2, 3, 4, 5, 6, 6, 6], repeat=2))  # Equally likely.


def is_high(roll):
    return sum(roll) >= 9


def rises(roll):
    """It goes by order, which on a sorted hand of cards would be an error."""
    return roll[0] < roll[1]


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


with_and_without_a_condition = pytest.mark.parametrize("given", [None, rises])


@with_and_without_a_condition
def test_the_exact_answers_are_those_of_brute_force(given):
    rolls = list(filter(given, ROLLS))
    high = shares(map(is_high, rolls))[True]
    assert DICE.probability(is_high, given) == high
    assert DICE.probability((Statistic(sum) >= 9) & ~Event(lambda _: False), given) == high
    assert DICE.distribution(sum, given=given) == shares(map(sum, rolls))
    assert DICE.distribution(min, max, given=given) == shares((min(r), max(r)) for r in rolls)
    assert DICE.outcomes(given=given) == shares(rolls)
    assert sum(DICE.outcomes(is_high, given).values()) == high
    tree = DICE.tree(is_high, given)
    assert (tree.paths, tree.probability) == (shares((str(a), str(b)) for a, b in rolls), high)


@with_and_without_a_condition
def test_every_call_that_simulates_uses_the_outcomes_of_the_sample(given):
    rolls = list(filter(given, DICE.sample(500, seed=1)))
    totals = list(map(sum, rolls))
    estimate = DICE.estimate(is_high, 500, 1, given=given)
    assert (estimate.successes, estimate.trials) == (sum(map(is_high, rolls)), len(rolls))
    assert list(DICE.simulate(sum, trials=500, seed=1, given=given).trials) == totals
    both = DICE.side_by_side(sum, 500, 1, given=given)
    assert (both.exact, both.simulated) == (shares(map(sum, filter(given, ROLLS))), shares(totals))
    live = DICE.live(sum, seed=1, given=given)
    live.deal(500)
    live.reveal()
    assert (list(live.distribution.trials), live.exact) == (totals, both.exact)
    assert live.hand == DICE.sample(500, seed=1)[-1]
    assert f"mean {sum(totals) / len(totals):.2f}" in repr(live)
    assert "<img" in live._repr_html_()


def test_a_sample_follows_the_exact_chances():
    seen, exact = Counter(DICE.sample(6400, seed=1)), DICE.outcomes()
    expected = [6400 * float(exact[roll]) for roll in seen]
    assert stats.chisquare(list(seen.values()), expected).pvalue > 0.01


def test_nothing_that_it_shows_speaks_of_cards():
    shown = DICE.distribution(sum), DICE.simulate(sum, trials=9), DICE.outcomes(), DICE.tree(rises)
    for each in shown:
        text = (repr(each) + each._repr_html_().partition("base64")[0]).lower()
        assert not [word for word in ("card", "hand", "draw") if word in text]
    assert repr(shown[0]).startswith("Exact: roll two loaded dice\nsum  ways of 64")


def test_paths_may_differ_in_length_and_share_a_value():
    tosses = TossesToAHead()
    assert tosses.outcomes() == tosses.distribution(lambda n: n) == {1: 1 / 2, 2: 1 / 4, 3: 1 / 4}
    assert repr(tosses.outcomes()).startswith("3 outcomes, which are not equally likely")
    assert repr(tosses.tree(lambda n: n == 2)).splitlines()[:-1] == [
        "Toss until a head",
        "├─ 1/2 H: 4/8",
        "└─ 1/2 T",
        "   ├─ 1/2 H: 2/8 ✓",
        "   └─ 1/2 T",
        "      ├─ 1/2 H: 1/8",
        "      └─ 1/2 T: 1/8",
    ]


def test_a_faster_count_is_used_where_there_are_too_many_outcomes_to_try():
    class Many(LoadedDice):
        _size = 10**9

        def _quick_count(self, form):
            return Counter({True: 1, False: 6}) if form.text == "rises" else None

    assert Many().probability(rises) == Fraction(1, 7)
    with pytest.raises(TooManyHandsError, match="every trial, and this experiment has 1,000,"):
        Many().probability(is_high)
    with pytest.raises(TooManyHandsError, match="too many outcomes to list"):
        Many().outcomes()


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: DICE.probability(is_high, lambda _: False), "impossible in this experiment"),
        (lambda: DICE.estimate(is_high, 9, given=lambda _: False), "None of the 9 trials"),
        (lambda: DICE.tree(by="suit"), "no by="),
    ],
)
def test_bad_input_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()
