"""A `Draw` as a student meets it: slips, simulation, and what is shown."""

import pickle
import sys
from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

from alpine_widget import (
    REST,
    AlpineError,
    Draw,
    Estimate,
    EventError,
    Statistic,
    TooManyHandsError,
    can_beat,
    count_of,
    largest_set,
    longest_run,
    longest_suit,
    opening_hand,
)
from alpine_widget.odds.experiments import hands as examples
from alpine_widget.support import progress

from ..helpers.games import SORTED_DECK

DRAW = Draw(keep="3C 4D 6H 7H 9S QH QC", count=3, seen="AS 2D 3H")


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: longest_run >= 5 and longest_suit >= 5, r"\(a\) & \(b\)"),
        (lambda: longest_run >= 5 or longest_suit >= 5, r"\(a\) \| \(b\)"),
        (lambda: not can_beat("9S"), r"~\(a\)"),
        (lambda: 3 <= longest_run <= 5, r"\(3 <= x\) & \(x <= 5\)"),
        (lambda: 1 if longest_run == 5 else 0, "give a hand"),
        (lambda: longest_run >= 5 & longest_suit >= 5, "in brackets"),
        (lambda: (longest_run >= 5) | longest_suit >= 5, "in brackets"),
        (lambda: ~longest_run >= 5, "in brackets"),
        (lambda: longest_run >= "5", "goes with a number"),
        (lambda: longest_run >= float("nan"), "goes with a number"),
        (lambda: DRAW.probability(longest_run), "Compare it"),
        (lambda: DRAW.probability("longest_run >= 5"), "Expected an event"),
        (lambda: DRAW.probability(longest_run(DRAW.keep) >= 5), "Expected an event"),
        (lambda: DRAW.probability(can_beat), "Call can_beat first"),
        (lambda: DRAW.probability(lambda hand: None), "`return` missing"),
        (lambda: DRAW.probability(lambda hand: (c.value == 5 for c in hand)), r"any\(\)"),
        (lambda: DRAW.probability(lambda hand: longest_run >= 5), "Call it on the hand"),
        (lambda: DRAW.distribution(lambda hand: list(hand)), "a number, a text or a tuple"),
        (lambda: DRAW.probability(lambda hand: [c.value == 5 for c in hand]), r"any\(\)"),
        (lambda: DRAW.probability(lambda hand: "no"), "True or False"),
        (lambda: DRAW.simulate(longest_run, 1000), "trials="),
        (lambda: longest_run / longest_suit, "divided by a number"),
        (lambda: DRAW.distribution(), "Give a statistic"),
        (lambda: DRAW.working(longest_run >= 5), "cannot show the steps"),
    ],
)
def test_a_misspelt_question_shows_the_right_spelling(slip, advice):
    with pytest.raises(EventError, match=advice):
        slip()


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda: Draw(keep="3C", count=52), "51 cards unseen, count must be .* 0 to 51"),
        (lambda: Draw("3C"), "count must be"),
        (lambda: Draw(keep="3C 3C", count=1), "twice"),
        (lambda: count_of(suit="X"), "as a suit"),
        (lambda: Draw(count=1).distribution(count_of(value=14)), "from 1 to 13"),
        (lambda: count_of(value=14)("AS"), "from 1 to 13"),
        (lambda: count_of("hearts"), "suit='hearts'"),
        (lambda: count_of("5H", value=5), "in one way"),
        (lambda: can_beat(REST), "needs a route"),
        (lambda: can_beat(None), "needs a route"),
        (lambda: DRAW.probability(longest_run >= 5, given=longest_run > 10), "impossible"),
        (lambda: DRAW.distribution(longest_run, given=lambda hand: False), "impossible"),
        (lambda: DRAW.estimate(longest_run >= 5, 10, given=longest_run > 10), "None of the 10"),
        (lambda: DRAW.estimate(longest_run >= 5, trials=10**9), "trials must be"),
        (lambda: DRAW.estimate(longest_run >= 5, level=95), "like 0.95"),
        (lambda: DRAW.examples(longest_run > 10), "no examples"),
        (lambda: DRAW.distribution(lambda hand: min(hand).suit).mean, "not all numbers"),
        (lambda: Estimate(3, 2), "successes must be"),
    ],
)
def test_bad_input_names_its_cause(mistake, reason):
    with pytest.raises(AlpineError, match=reason):
        mistake()


def test_a_function_past_the_limit_is_refused_without_being_called():
    calls = []
    with pytest.raises(TooManyHandsError, match=r"15,820,024,220.*3,000,000.*estimate"):
        opening_hand().probability((longest_run >= 5) & calls.append)
    assert not calls


def test_slow_listing_shows_a_progress_bar(monkeypatch, capsys):
    DRAW.probability(lambda hand: True)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    DRAW.probability(lambda hand: True)
    assert "/11.5k" in "".join(capsys.readouterr())


def test_functions_numbers_and_built_ins_mix():
    pips = Statistic(lambda hand: np.sum([card.value for card in hand]))
    assert Draw(count=2).distribution(pips).mean == 14
    assert Draw(count=2).probability((pips == 26) & (largest_set == 2)).favourable == 6
    assert repr(np.int64(5) <= longest_run) == "longest_run >= 5"
    assert Draw(count=1).distribution(0.1 * count_of(suit="H")).mean == Fraction(1, 40)


def test_arithmetic_and_decimals_stay_exact():
    hearts = count_of(suit="H")
    three = DRAW.probability(hearts == 3)
    tenths, plain = DRAW.distribution(hearts * 0.1), DRAW.distribution(hearts)
    assert tenths[0.3] == tenths.cdf(0.3) == DRAW.probability(hearts / 3 == 1) == three > 0
    assert (
        DRAW.distribution(hearts**2).mean - DRAW.distribution(-hearts).mean ** 2 == plain.variance
    )
    assert (f"{three:.3}", f"{plain.mean:>6}") == ("0.475", " 51/14")
    for key in hearts >= 4, "3", (3, 4):
        with pytest.raises(KeyError, match="no sort of value"):
            plain[key]
    assert Draw(count=1).probability(Statistic(lambda hand: min(hand).suit) == "H") == 0.25
    assert DRAW.probability(pickle.loads(pickle.dumps(hearts == 3))) == three


def test_an_event_shows_as_it_is_typed():
    event = ~((longest_run >= 5) | can_beat("9S")) & (count_of(suit="H") + 1 < longest_suit)
    assert repr(event) == (
        "~((longest_run >= 5) | can_beat('9S')) & ((count_of(suit='H') + 1) < longest_suit)"
    )


def test_simulation_is_seeded_and_uniform():
    draw = Draw("KS", 2, seen=SORTED_DECK[8:])
    hands = draw.sample(5600, seed=1)
    assert hands == draw.sample(5600, seed=1) != draw.sample(5600, seed=2)
    assert len(set(hands)) == draw.total == 28
    assert stats.chisquare(list(Counter(hands).values())).pvalue > 0.01
    pairs = sum(largest_set(hand) == 2 for hand in hands)
    assert draw.estimate(largest_set == 2, 5600, seed=1) == Estimate(pairs, 5600)


def test_a_conditional_estimate_counts_only_the_hands_that_meet_the_condition():
    draw, event, condition = opening_hand(), longest_run >= 5, longest_suit >= 5
    estimate = draw.estimate(event, seed=1, given=condition, level=0.99)
    assert estimate.trials == draw.estimate(condition, seed=1).successes
    assert draw.probability(event, given=condition) in estimate


@pytest.mark.parametrize("way", ["waiting", "building", "function", "listing"])
def test_examples_are_uniform_over_the_event(way, monkeypatch):
    monkeypatch.setattr(examples, "_RARE", 0 if way == "building" else 5_000)
    monkeypatch.setattr(examples, "_MAX_WAIT", 0 if way == "listing" else 1_000)
    draw, pair = Draw("KS", 2, seen=SORTED_DECK[7:]), largest_set == 2
    event = pair if way in ("waiting", "building") else lambda hand: pair(hand)
    counts = Counter(hand for seed in range(3) for hand in draw.examples(event, 100, seed))
    assert all(map(pair, counts))
    assert len(counts) == 9
    assert stats.chisquare(list(counts.values())).pvalue > 0.01


def test_a_very_rare_event_has_examples():
    hands = opening_hand().examples(longest_suit == 10, 2, seed=1)
    assert [longest_suit(hand) for hand in hands] == [10, 10]
    assert hands._repr_html_().count("<img") == 2


def test_the_working_evaluates_to_the_exact_chance():
    hearts = count_of(suit="H")
    for draw in DRAW, Draw(count=10), Draw("AH", 45):
        for number in range(-1, 14):
            for event in hearts >= number, hearts < number, number == hearts, hearts != number:
                chance = draw.probability(event)
                for step in draw.working(event).text.replace("≈", "=").split(" = ")[1:]:
                    if step.endswith("%") or "P(" in step or step.count(")") > step.count("("):
                        continue
                    code = step.replace(") C(", ") * C(").replace("sum of ", "sum(")
                    code = code.replace("from ", "in range(").replace(" to ", ", 1 + ")
                    value = eval(code + "))" * ("sum(" in code), {"C": comb})
                    assert value == pytest.approx(chance, abs=1e-12), step


def test_the_working_for_outs_is_typeset():
    outs = DRAW.outs(longest_run >= 5)
    assert (
        DRAW.working(count_of(outs) >= 1)
        ._repr_markdown_()
        .endswith(
            r"$$P(X \ge 1) = 1 - \frac{\binom{4}{0}\binom{38}{3}}{\binom{42}{3}}"
            r" = 1 - \frac{8{,}436}{11{,}480} = \frac{3{,}044}{11{,}480} \approx 26.52\%$$"
        )
    )
    assert "C(9, k) C(33, 3 - k) / C(42, 3)" in DRAW.working(count_of(suit="H")).text


def test_a_distribution_is_a_mapping():
    sets = Draw(count=2).distribution(largest_set)
    assert dict(sets) == {1: Fraction(16, 17), 2: Fraction(1, 17)}
    assert (sets[3], 3 in sets, sets.get(3), sets.cdf(0.5), sets.cdf(9)) == (0, False, None, 0, 1)
    assert sets.to_frame().to_dict("list") == {
        "hands": [1248, 78],
        "probability": [16 / 17, 1 / 17],
    }


def test_a_two_way_table_has_margins():
    joint = Draw(count=2).distribution(longest_suit, largest_set)
    assert (joint.to_frame() * 1326).round().to_numpy().tolist() == [
        [936, 78, 1014],
        [312, 0, 312],
        [1248, 78, 1326],
    ]
    assert repr(joint).splitlines()[-1].split() == ["total", "94.12%", "5.88%", "100%"]


def axes():
    return Figure().subplots()


def test_plots_show_the_numbers():
    both = DRAW.side_by_side(longest_run, trials=500, seed=1)
    ax = axes()
    assert both.plot(ax) is ax
    assert [bar.get_height() for bar in ax.patches] == [float(p) for p in both.exact.values()]
    assert list(ax.lines[0].get_ydata()) == list(both.to_frame().simulated)
    assert both.simulated == DRAW.simulate(longest_run, trials=500, seed=1)
    joint = DRAW.distribution(longest_run, longest_suit)
    assert joint.plot(axes()).images[0].get_array().sum() == pytest.approx(1)


def test_users_text_stays_text():
    nasty = r"<script>$\oops{$"
    statistic = Statistic(lambda hand: nasty + min(hand).suit, name=nasty)
    draw = Draw(count=1)
    for shown in (
        draw.distribution(statistic),
        draw.distribution(statistic, statistic),
        draw.side_by_side(statistic, 100, 1),
    ):
        assert "<script>" not in shown._repr_html_()
        assert "&lt;script&gt;" in shown._repr_html_()
        shown.plot(axes()).figure.draw_without_rendering()


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        DRAW.distribution(longest_run).to_frame()
