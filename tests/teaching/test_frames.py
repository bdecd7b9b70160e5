"""Every table that users get holds its numbers in full, so that arithmetic on them is right."""

import pytest

from alpine_widget import Draw, Game, compare, load_class, simulate, strategies, total_value

from ..helpers.classes import ANSWERS
from ..helpers.games import SEED, WINNING_MOVES, played


def test_powers_of_a_column_do_not_overflow():
    results = simulate(strategies.cautious, 200, seed=1, compiled=False)
    frame = results.to_frame(cards_to_spare=True)
    assert (frame.turns**3).mean() == pytest.approx(53_216.84, abs=0.005)
    assert (frame.cards_to_spare**5).max() == max(results.distribution("cards_to_spare")) ** 5


def test_a_large_seed_keeps_its_digits_in_a_row():
    both = compare(strategies.cautious, strategies.planner, 3, seed=2**63 - 1)
    for frame in both.to_frame(), both.first.to_frame(cards_to_spare=True):
        assert int(frame.iloc[1].seed) == int(frame.to_numpy()[1, 0]) == 2138155602500000001


def forecasts():
    game = Game(SEED)
    game.predict(1, "5C AC")
    return played(["5C AC"], game).forecasts


@pytest.mark.parametrize(
    "make",
    [
        lambda: simulate(strategies.cautious, 5, seed=1).to_frame(cards_to_spare=True),
        lambda: compare(strategies.cautious, strategies.greedy, 5, seed=1).to_frame(),
        lambda: forecasts().to_frame(),
        lambda: load_class(ANSWERS).to_frame(),
        lambda: load_class(ANSWERS).gradebook(),
        lambda: Game(SEED).analyse(compiled=False).to_frame(),
        lambda: played(WINNING_MOVES[:2]).review(compiled=False).to_frame(),
    ],
)
def test_every_number_has_64_bits_and_a_sign(make):
    frame = make()
    assert {str(kind).lower() for kind in frame.select_dtypes("number").dtypes} <= {
        "int64",
        "float64",
    }
    others = frame.select_dtypes(exclude=["number", "bool"])
    assert all(isinstance(each, str) for name in others for each in others[name].dropna())


@pytest.mark.parametrize("draw", [{"count": 8, "replace": True}, {"count": 10}, {"count": 26}])
def test_a_third_moment_from_a_frame_of_counts_is_right(draw):
    d = Draw(**draw).distribution(total_value)
    frame = d.to_frame()
    ways = frame.iloc[:, 0]
    third = sum(value**3 * d[value] for value in d)
    assert (ways * frame.index**3).sum() / ways.sum() == pytest.approx(float(third))
