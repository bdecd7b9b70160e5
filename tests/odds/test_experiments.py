"""Order, replacement and small decks, against listing, SciPy, icepool and published figures."""

import math
import operator
import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations

import pytest
from scipy import stats

from alpine_widget import (
    REST,
    AlpineError,
    Draw,
    Game,
    Route,
    Statistic,
    TooManyHandsError,
    can_beat,
    card_is,
    count_of,
    draws_until,
    highest_value,
    larger_of,
    largest_set,
    longest_route,
    longest_run,
    longest_suit,
    lowest_value,
    smaller_of,
    total_value,
)
from alpine_widget.odds.counting.pool import MAX_STEPS, Effort
from alpine_widget.odds.experiments import hands as examples

from ..helpers import by_hand
from ..helpers.by_hand import WAYS
from ..helpers.games import SORTED_DECK

FIRST_ACE = draws_until(value=1)
every_way = pytest.mark.parametrize("ways", WAYS, ids=str)


@pytest.fixture(autouse=True)
def counted_and_never_listed(monkeypatch):
    monkeypatch.setattr("alpine_widget.odds.counting.count._QUICK_LISTING", 0)


def counts(distribution):
    return {value: chance.favourable for value, chance in distribution.items()}


@every_way
@pytest.mark.parametrize("seed", range(12))
def test_every_count_agrees_with_listing(seed, ways):
    rng = random.Random(seed)
    draw = by_hand.small_draw(rng, **ways)
    without_order, with_order = by_hand.questions(rng, draw)
    pairs = without_order + with_order
    assert draw.total == len(by_hand.outcomes(draw))

    @cache
    def answers(slow, in_order):
        return [slow(draw.keep, drawn) for drawn in by_hand.outcomes(draw, in_order=in_order)]

    groups = [[pair] for pair in pairs] + [rng.sample(pairs, rng.randint(2, 4)) for _ in range(12)]
    for group in [*groups, without_order[5:7], with_order, pairs]:
        in_order = any(pair[0] is each for pair in group for each, _ in with_order)
        rows = zip(*(answers(slow, in_order) for _, slow in group), strict=True)
        expected = Counter(row if len(row) > 1 else row[0] for row in rows)
        fast = [question for question, _ in group]
        assert counts(draw.distribution(*fast)) == expected, group
        # A function among them has every hand listed and measured.
        assert counts(draw.distribution(*fast, given=lambda hand: True)) == expected, group


@every_way
@pytest.mark.parametrize("seed", range(12))
def test_combinations_and_conditions_agree_with_listing(seed, ways):
    rng = random.Random(seed)
    draw = by_hand.small_draw(rng, **ways)
    without_order, with_order = by_hand.questions(rng, draw)
    outcomes = by_hand.outcomes(draw, in_order=True)
    table = [(q, [f(draw.keep, d) for d in outcomes]) for q, f in without_order + with_order]
    arithmetic = [
        (operator.add, operator.add),
        (larger_of, max),
        (smaller_of, min),
        (lambda a, b: abs(a - b),) * 2,
        (lambda a, b: a % 3 + b // 2,) * 2,
    ]

    def event(depth):
        if depth:
            (a, of_a), (b, of_b) = event(depth - 1), event(rng.randrange(depth))
            join = rng.choice([operator.and_, operator.or_])
            return join(a, ~b), [join(x, not y) for x, y in zip(of_a, of_b, strict=True)]
        statistic, values = rng.choice(table)
        if rng.random() < 0.5:
            (a, of_a), (b, of_b) = rng.sample(table[:-2], 2)
            ours, pythons = rng.choice(arithmetic)
            statistic, values = ours(a, b), list(map(pythons, of_a, of_b))
        compare = rng.choice([operator.lt, operator.eq, operator.ge])
        number = rng.choice(values)
        number = draw.count if number == float("inf") else number
        return compare(statistic, number), [compare(value, number) for value in values]

    for depth in 0, 0, 1, 1, 2, 2:
        (asked, truths), (condition, met) = event(depth), event(1)
        assert draw.probability(asked) == Fraction(sum(truths), len(truths)), asked
        again = pickle.loads(pickle.dumps(asked))
        assert pickle.loads(pickle.dumps(draw)).probability(again) == draw.probability(asked)
        if any(met):
            both = Fraction(sum(map(operator.and_, truths, met)), sum(met))
            assert draw.probability(asked, given=condition) == both


@pytest.mark.parametrize("route", ["9S", "4C 4D", "2C 3D", "5H 3H", "AS 2D 3H", "5S 4S 2S"])
def test_a_card_drawn_twice_counts_twice_in_a_route(route):
    draw = Draw("4H", 3, unseen="2H 3H 3S 4S 5S 6D", replace=True)
    beats = can_beat(route)
    assert draw.probability(beats) == draw.probability(lambda hand: beats(hand))
    distinct = Statistic(lambda hand: len(set(hand))) == 4
    assert draw.probability(beats, given=distinct) == Draw("4H", 3, unseen=draw.unseen).probability(
        beats
    )
    assert Draw(count=len(Route(route)) + 1, unseen="AC", replace=True).probability(beats) == 1


def test_published_figures():
    deck = Draw(count=52, ordered=True)
    assert deck.distribution(FIRST_ACE).mean == Fraction(53, 5)
    assert deck.distribution(draws_until(value=1, nth=4)).mean == Fraction(4 * 53, 5)
    assert deck.probability(card_is(52, value=1)) == Fraction(1, 13)
    assert deck.probability(draws_until(value=[11, 12, 13]) > FIRST_ACE) == Fraction(1, 4)
    # Montmort's treize: there are 2,290,792,932 derangements of 13 cards.
    spades = Draw(count=13, unseen=SORTED_DECK[3::4], ordered=True)
    match = reduce(operator.or_, (card_is(value, value=value) for value in range(1, 14)))
    assert spades.probability(~match).favourable == 2_290_792_932
    # De Méré's dice, and Galileo's.
    die = "AS 2S 3S 4S 5S 6S"
    assert Draw(count=4, unseen=die, replace=True).probability(highest_value == 6) == 671 / 1296
    three = Draw(count=3, unseen=die, replace=True).distribution(total_value)
    assert (three[9].favourable, three[10].favourable) == (25, 27)


def matches(distribution, law, values):
    assert [float(distribution[k]) for k in values] == pytest.approx(law.pmf(values), rel=1e-9)


@pytest.mark.parametrize("count", [1, 5, 60, 1000])
def test_replacement_follows_scipys_laws(count):
    draw = Draw(count=count, replace=True)
    hearts = draw.distribution(count_of(suit="H"))
    matches(hearts, stats.binom(count, 1 / 4), range(count // 5, count // 3 + 2))
    assert (hearts.mean, hearts.variance) == (Fraction(count, 4), Fraction(3 * count, 16))
    places = range(1, min(count, 200) + 1)
    matches(draw.distribution(FIRST_ACE), stats.geom(1 / 13), places)
    matches(draw.distribution(draws_until(suit="H", nth=3)), stats.nbinom(3, 1 / 4, 3), places)
    assert draw.probability(count < FIRST_ACE) == Fraction(12, 13) ** count
    assert draw.distribution(total_value).variance == 14 * count


def test_several_counts_with_replacement_are_multinomial():
    joint = Draw(count=30, replace=True).distribution(count_of(suit="H"), count_of(colour="black"))
    law = stats.multinomial(30, [1 / 4, 1 / 2, 1 / 4])
    assert list(map(float, joint.values())) == pytest.approx(
        [law.pmf([h, b, 30 - h - b]) for h, b in joint]
    )


@pytest.mark.parametrize(("wanted", "good", "nth"), [({"value": 1}, 4, 1), ({"suit": "H"}, 13, 5)])
def test_waiting_without_replacement_is_scipys_negative_hypergeometric_law(wanted, good, nth):
    waits = Draw(count=52).distribution(draws_until(**wanted, nth=nth))
    matches(waits, stats.nhypergeom(52, 52 - good, nth, loc=nth), range(1, 53))


@pytest.mark.parametrize("count", [1, 2, 5, 10, 26])
def test_icepool_agrees_on_the_new_statistics(count, peers):
    for name, (ours, theirs) in peers.new_questions(count).items():
        assert ours() == theirs(), name


def test_order_and_the_whole_hand_together_on_a_whole_deck():
    draw = Draw(count=13, ordered=True)
    joint = draw.distribution(FIRST_ACE, count_of(value=1))
    assert joint.margin(0) == draw.distribution(FIRST_ACE)
    assert joint.margin(1) == Draw(count=13).distribution(count_of(value=1))
    assert joint.given(1, 1) == dict.fromkeys(range(1, 14), Fraction(1, 13))
    flush = Draw(count=5).probability(longest_suit == 5, given=card_is(3, suit="H"))
    assert flush == Fraction(5148, 2598960)


def test_a_card_that_never_comes_has_no_mean():
    draw = Draw(count=3, replace=True)
    waits = draw.distribution(FIRST_ACE)
    assert (list(waits), waits[math.inf]) == ([1, 2, 3, math.inf], Fraction(12, 13) ** 3)
    assert "never" in repr(waits)
    assert list(draw.distribution(FIRST_ACE // 2))[-1] == math.inf
    with pytest.raises(
        AlpineError, match="never comes"
    ):  # A late ace is at an odd or an even place.
        draw.simulate(FIRST_ACE % 2, seed=1)
    with pytest.raises(AlpineError, match=r"never comes.*given="):
        _ = waits.mean
    assert draw.distribution(FIRST_ACE, given=FIRST_ACE <= 3).mean == Fraction(913, 469)


@pytest.mark.parametrize(
    "question",
    [
        lambda: Draw(count=40, replace=True).distribution(longest_route),
        lambda: Draw(count=1000, replace=True).distribution(longest_suit),
        lambda: Draw(count=26).distribution(total_value, longest_route),
        lambda: Draw(count=52).distribution(*(draws_until(value=v) for v in range(1, 14))),
    ],
)
def test_what_would_take_long_is_refused_early_in_the_work(question, monkeypatch):
    spent, spend = [], Effort.spend

    def watch(self, steps, *stages):
        spend(self, steps, *stages)
        spent.append(steps)

    monkeypatch.setattr(Effort, "spend", watch)
    with pytest.raises(TooManyHandsError, match="estimate"):
        question()
    assert sum(spent) < MAX_STEPS / 3


@every_way
def test_simulation_is_uniform_and_shares_its_hands_with_samples(ways):
    draw = Draw("KS", 2, unseen="AS 2S 3H 4H", **ways)
    hands = draw.sample(4000, seed=1)
    exact, seen = draw.outcomes(), Counter(hands)
    assert set(seen) == set(exact)
    expected = [4000 * float(exact[hand]) for hand in seen]
    assert stats.chisquare(list(seen.values()), expected).pvalue > 0.01
    assert list(draw.simulate(total_value, trials=4000, seed=1).trials) == list(
        map(total_value, hands)
    )
    assert all((hand[0] == "KS") == ways["ordered"] for hand in hands)
    second, first = card_is(2, suit="H"), card_is(1, suit="H")
    assert draw.probability(second, given=first) in draw.estimate(second, seed=1, given=first)
    if ways["ordered"]:
        assert draw.estimate(second, 4000, 1).successes == sum(h[2].suit == "H" for h in hands)
        assert draw.estimate(second, 4000, 1).successes == sum(map(second, hands))


def test_a_seed_gives_these_hands_for_ever():
    plain, ordered = (Draw(count=4, ordered=o).sample(2, seed=1) for o in (False, True))
    assert [tuple(sorted(hand)) for hand in ordered] == list(plain)
    assert repr(ordered) == "7S KH JC 9D\nKH AH 2D JS"
    assert (
        repr(Draw(count=4, ordered=True, replace=True).sample(2, seed=1))
        == "7S 2C AC 3H\nAD 2D AD 5C"
    )


@every_way
@pytest.mark.parametrize("rare", [False, True])
def test_examples_are_as_likely_as_in_the_draw(ways, rare, monkeypatch):
    if rare:
        monkeypatch.setattr(examples, "_RARE", 0)
        monkeypatch.setattr(examples, "_MAX_WAIT", 0)
    draw, event = Draw(count=2, unseen="AS 2S 3H 4H", **ways), total_value >= 5
    seen = Counter(hand for seed in range(4) for hand in draw.examples(event, 100, seed))
    exact = draw.outcomes(given=event)
    assert set(seen) == set(exact)
    assert (
        stats.chisquare(list(seen.values()), [400 * float(exact[h]) for h in seen]).pvalue > 0.001
    )
    assert str(draw.outs(highest_value >= 3)) == "3H 4H"


def test_a_function_gets_the_hand_in_the_order_drawn():
    assert Draw(count=2, ordered=True).probability(lambda c: c[0].value == 1) == Fraction(1, 13)
    twice = Draw(count=2, ordered=True, replace=True)
    assert twice.probability(lambda hand: hand[0] == hand[1]) == Fraction(1, 52)
    assert twice.probability(lambda hand: largest_set(hand[:2]) == 2) == Fraction(1, 13)


@pytest.mark.parametrize("join", [operator.or_, operator.and_, operator.add, larger_of])
@pytest.mark.parametrize("from_the_left", [True, False])
@pytest.mark.slow
def test_a_thousand_events_can_be_joined(join, from_the_left):
    pairs = list(combinations(SORTED_DECK, 2))[:1000]
    events = [count_of(pair) == (0 if join is operator.and_ else 2) for pair in pairs]
    joined = reduce(join if from_the_left else lambda a, b: join(b, a), events) >= 1
    draw = Draw(count=2)
    chance = 0 if join is operator.and_ else Fraction(1000, 1326)
    assert draw.probability(joined) == chance
    assert chance in draw.estimate(joined, 200, seed=1)
    assert repr(pickle.loads(pickle.dumps(joined))) == repr(joined)


def test_new_events_can_be_forecast_and_recorded():
    game = Game(1)
    spread = abs(lowest_value - highest_value) // 2
    reds = count_of(colour="red", value=[10, 11]) + count_of(suit=["C", "H"])
    game.predict(0.5, REST, longest_run >= 2)
    assert game.record().startswith("alpine v2")
    game.predict(0.5, REST, larger_of(spread, reds) > smaller_of(total_value % 7, 5))
    game.rest()
    assert game.record().startswith("alpine v4")
    again = Game.from_record(game.record().upper())
    assert (again.forecasts, repr(again.forecasts)) == (game.forecasts, repr(game.forecasts))
    with pytest.raises(AlpineError, match="has no order"):
        game.predict(0.5, REST, card_is(1, value=1))


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: Draw(2), r"Draw\(count=2\)"),
        (lambda: Draw(count=3, unseen="AS 2S"), "2 cards unseen"),
        (lambda: Draw(count=1, unseen="", replace=True), "0 cards unseen"),
        (lambda: Draw(count=1001, replace=True), "0 to 1000"),
        (lambda: Draw("AS", 1, unseen="AS 2S"), "A♠ cannot be unseen and also kept"),
        (lambda: Draw(count=1, ordered="no"), "True or False"),
        (lambda: Draw(count=2).probability(card_is(3, value=1)), "card 3, but the draw has two"),
        (lambda: Draw(count=2).estimate(longest_run > 1, given=card_is(3, value=1)), "card 3"),
        (lambda: Draw(count=2).distribution(draws_until), r"draws_until\(value=1\)"),
        (lambda: Draw(count=2).outs(card_is(1, value=1)), "cannot ask for order"),
        (lambda: card_is(0, value=1), "first is 1"),
        (lambda: card_is(1, "hearts"), r"card_is\(1, suit='hearts'\)"),
        (lambda: card_is(3, value=1)("AS"), "needs 3 cards"),
        (lambda: Draw(count=1).distribution(count_of(colour="green")), "'red' or 'black'"),
        (lambda: count_of(colour="red", suit="S"), "No card"),
        (lambda: count_of(value=[]), "from 1 to 10,000"),
        (lambda: max(longest_run, longest_suit), "larger_of"),
        (lambda: total_value % 0, "other than 0"),
        (lambda: highest_value == "K", "write 13"),
    ],
)
def test_bad_input_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()


def test_a_draw_shows_how_it_was_made():
    text = "Draw(keep='KS', count=3, unseen='AS 2H', ordered=True, replace=True)"
    assert repr(Draw("KS", 3, unseen="2H AS", ordered=True, replace=True)) == text
    assert len({Draw(count=2, **ways) for ways in WAYS}) == 4
    assert "8.07e+67 equally likely sequences" in Draw(count=52, ordered=True)._repr_html_()
    assert (
        repr(count_of(color="red", value=["K", "queens"]))
        == "count_of(colour='red', value=[12, 13])"
    )
