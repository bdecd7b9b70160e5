"""Asking about simulated games, against the same games played one by one."""

import pickle
from collections import Counter

import pytest

from alpine_widget import (
    AlpineError,
    Distribution,
    Event,
    Game,
    Rules,
    card_is,
    longest_run,
    simulate,
    strategies,
)

RULES = Rules(hand_size=8, goal=2)


@pytest.fixture(scope="module")
def results():
    return simulate(strategies.cautious, 60, seed=1, rules=RULES)


def test_a_win_rate_given_the_opening_hand(results):
    rows = [row for row in results if longest_run(Game(row.seed, rules=RULES).hand) >= 4]
    some = results.given(longest_run >= 4)
    assert 0 < len(rows) < 60
    assert list(some) == list(pickle.loads(pickle.dumps(some))) == rows
    assert (some.win_rate.successes, some.win_rate.trials) == (sum(r.won for r in rows), len(rows))
    assert results.estimate(lambda each: each.won, given=longest_run >= 4) == some.win_rate
    assert "in which there is a run of at least four values" in repr(some)
    assert some.replay(-1).seed == rows[-1].seed
    frame = results.to_frame(cards_to_spare=True)
    chosen = frame[frame.seed.isin([row.seed for row in rows])].reset_index(drop=True)
    assert some.to_frame(cards_to_spare=True).equals(chosen)
    won = Event(lambda each: each.won)
    assert some.given(won) == results.given(won & (longest_run >= 4))


def test_a_statistic_of_each_game(results):
    lengths = Counter()
    for row in results:
        game = Game(row.seed, rules=RULES)
        game.autoplay(strategies.cautious)
        lengths[len(game.history[0])] += 1
    assert results.distribution(lambda each: len(each.game.history[0])) == Distribution(lengths)
    mean, turns = results.mean(lambda each: -each.turns), results.mean("turns")
    assert (mean.low, mean.high) == pytest.approx((-turns.high, -turns.low))


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (longest_run > 8, "none of the 60 games"),
        (card_is(1, value=1), "has no order"),
        (lambda hand: any(card.value == 1 for card in hand), "each.opening_hand"),
    ],
)
def test_bad_input_names_its_cause(results, event, reason):
    with pytest.raises(AlpineError, match=reason):
        results.given(event)
