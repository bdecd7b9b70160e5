"""A wait that the draw cuts short gives the answer of the whole deck, or an error."""

import math
import operator
import pickle
import random
from fractions import Fraction
from itertools import permutations

import pytest

from alpine_widget import AlpineError, Draw, count_of, draws_until, larger_of, smaller_of

ACE, TWO = draws_until(value=1), draws_until(value=2)
THREE, WHOLE = Draw(count=3), Draw(count=52)


def refused():
    return pytest.raises(AlpineError, match=r"never comes.*count=52.*given=")


@pytest.mark.parametrize(
    "ask",
    [
        lambda d: d[5],
        lambda d: d[4],
        lambda d: d.get(5),
        lambda d: 5 in d,
        lambda d: d.cdf(10),
        lambda d: d.median,
        lambda d: d.quantile(0.9),
        lambda d: d.map(lambda wait: wait <= 10),
        lambda d: d.map(lambda wait: 1 / wait),
        lambda d: d.map(lambda wait: 2 * wait)[10],
        lambda d: sum(chance for wait, chance in d.items() if wait <= 10),
    ],
)
def test_a_distribution_says_nothing_of_places_beyond_the_draw(ask):
    exact, joint = THREE.distribution(ACE), THREE.distribution(TWO, ACE)
    simulated, stored = THREE.simulate(ACE, trials=99, seed=1), pickle.loads(pickle.dumps(exact))
    for waits in exact, simulated, stored, joint.margin(1), joint.given(0, 1):
        with refused():
            ask(waits)
    ask(WHOLE.distribution(ACE))


def test_a_distribution_gives_all_that_the_draw_settles():
    short, whole = THREE.distribution(ACE), WHOLE.distribution(ACE)
    for place in 0, 1, 2.5, 3, 3.5:
        assert (short[place], short.cdf(place)) == (whole[place], whole.cdf(place))
    assert short.quantile(0.2) == whole.quantile(0.2) == 3
    assert short[math.inf] == short.map(lambda wait: wait > 3)[True] == 1 - whole.cdf(3)
    assert short.cdf(math.inf) == 1
    assert short == THREE.distribution(TWO)
    assert list(short.to_frame().index) == [1, 2, 3, math.inf]
    assert THREE.side_by_side(ACE, 99, seed=1).to_frame().exact.sum() == pytest.approx(1)


@pytest.mark.slow
def test_a_joint_distribution_of_two_waits():
    joint = THREE.distribution(ACE, TWO)
    assert joint[math.inf, math.inf] == THREE.probability(count_of(value=[1, 2]) == 0)
    assert joint.to_frame().loc[math.inf, "total"] == pytest.approx(THREE.probability(ACE > 3))
    assert "never" in repr(joint) + repr(joint.to_frame()) + str(joint.plot())
    for ask in lambda: joint[5, 1], lambda: joint.map(lambda pair: pair[0] == pair[1]):
        with refused():
            ask()


@pytest.mark.parametrize(
    "question",
    [
        ACE == TWO,
        ACE < TWO,
        ACE + 1 == 6,
        ACE % 2 == 0,
        count_of(suit="H") * 3 / 2 < ACE,
        smaller_of(ACE, 10),
        draws_until(value=1, nth=2) - ACE,
        lambda hand: ACE(hand) == TWO(hand),
        lambda hand: ACE(hand) <= 5,
    ],
    ids=range(9),
)
def test_a_question_that_the_draw_does_not_settle_is_refused(question):
    draw = Draw(count=3, ordered=True)
    for ask in draw.distribution, draw.simulate, lambda x: draw.live(x, seed=1).deal(1_000):
        with refused():
            ask(question)


def test_both_ways_that_the_error_offers_give_their_value():
    assert (WHOLE.probability(ACE == TWO), WHOLE.probability(ACE < TWO)) == (0, Fraction(1, 2))
    assert THREE.probability(ACE < TWO, given=smaller_of(ACE, TWO) <= 3) == Fraction(1, 2)
    assert THREE.probability((ACE < TWO) & (ACE <= 3)) == WHOLE.probability(
        (ACE < TWO) & (ACE <= 3)
    )
    with refused():
        THREE.probability(ACE == 1, given=ACE < TWO)


DECK = "AS AH 2S 2H 3S"
ORDERS = list(permutations([1, 1, 2, 2, 3]))


def some_statistic(rng, depth):
    """With the same function of the whole deck's values."""
    if not depth:
        value = rng.randint(1, 3)
        return draws_until(value=value), lambda order: order.index(value) + 1
    (a, of_a), (b, of_b) = some_statistic(rng, depth - 1), some_statistic(rng, rng.randrange(depth))
    number = rng.choice([-2, 1, 2, 3, Fraction(5, 2)])
    ours, *pythons = rng.choice(
        [
            *([each] for each in (operator.add, operator.sub, operator.mul)),
            *([each] for each in (operator.lt, operator.le, operator.eq, operator.ne, operator.gt)),
            [larger_of, max],
            [smaller_of, min],
            [lambda x, _: smaller_of(x, number), lambda x, _: min(x, number)],
            [lambda x, _: x * number >= 4],
            [lambda x, _: abs(x // number)],
            [lambda x, _: x % number],
            [lambda x, y: (x + 0 <= 2) & (y > x)],
            [lambda x, y: ~(y <= x) | (x + 0 > 2), lambda x, y: y > x or x > 2],
        ]
    )
    return ours(a, b), lambda order: (pythons or [ours])[0](of_a(order), of_b(order))


@pytest.mark.parametrize("count", [2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_whatever_is_answered_is_the_answer_of_the_whole_deck(count):
    rng, draw, answered = random.Random(count), Draw(count=count, unseen=DECK), 0
    for _ in range(80):
        statistic, slow = some_statistic(rng, rng.randint(1, 2))
        values, laws = list(map(slow, ORDERS)), []
        for given in None, lambda _: True:  # Counted, and then listed.
            try:
                laws.append(draw.distribution(statistic, given=given))
            except AlpineError:
                laws.append(None)
        assert laws[0] == laws[1], statistic
        answered += laws[0] is not None
        for value, chance in (laws[0] or {}).items():
            if value != math.inf:
                assert chance == Fraction(values.count(value), len(values)), statistic
    assert answered == 80 if count == 5 else answered > 8


def test_the_gap_between_two_cards_that_never_come_is_no_number():
    gap = draws_until(value=1, nth=2) - ACE
    with refused():
        THREE.distribution(gap)[math.inf]
    with refused():
        THREE.probability((gap > 1) | (gap <= 1), given=ACE > 3)
    # Two aces and another card come in 4 * 3 * 48 ways for each of three patterns, and three in 24.
    both = THREE.distribution(gap, given=count_of(value=1) >= 2)
    assert (both[1], both[2]) == (Fraction(2 * 576 + 24, 1752), Fraction(576, 1752))
