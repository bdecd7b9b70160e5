"""The review: its sums, its luck, and its mistakes."""

import random
import statistics

import pytest

from alpine_widget import AlpineError, Game, Route, Rules, simulate, strategies

from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played, with_other_hidden_cards


def finished(seed, strategy=strategies.cautious, rules=None):
    game = Game(seed, rules=rules)
    game.autoplay(strategy)
    return game


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_decisions_and_draws_add_up_to_the_result(seed):
    game = finished(seed)
    review = game.review(effort=200)
    assert tuple(row.move for row in review) == game.history
    assert [row.after for row in review[:-1]] == [row.before for row in review[1:]]
    end = review[0].before.value + review.decisions + review.draws
    assert end == pytest.approx(float(game.status == "won"), abs=1e-9)
    game.restart()
    for row in review:
        assert game.redo().drawn or row.draw == 0


@pytest.mark.slow
def test_luck_averages_nothing_for_a_poor_player():
    reviews = [finished(seed, rules=Rules("longer")).review(effort=60) for seed in range(30)]
    luck = [review.draws for review in reviews]
    assert abs(statistics.fmean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
    assert statistics.fmean(review.decisions for review in reviews) < -0.5


@pytest.mark.slow
def test_the_scouts_own_game_is_all_luck():
    rules = Rules(milestones="longer")
    review = finished(3, strategies.scout, rules).review(effort=400)
    # A certain win that the scout does not see is the one exception.
    assert {row.decision for row in review if row.before.low < 1} == {0}
    truth = simulate(strategies.scout, 5_000, 1, start=Game(3, rules=rules)).win_rate.value
    assert truth in review[0].before.at_level(0.999)


def test_a_thrown_away_win_is_a_mistake_with_its_better_move():
    game = played(THROWN_AWAY)
    review = game.review(effort=100)
    slip = review[23]
    assert (slip.before.value, slip.decision, slip.draw) == (1, -1, 0)
    assert (slip.better, slip.loss.value) == (Route(WINNING_MOVES[-1]), 1)
    assert slip in review.mistakes
    assert review.to_frame().better.iloc[23] == WINNING_MOVES[-1]


@pytest.mark.slow
def test_a_mistake_stands_up_to_a_far_larger_simulation():
    marked = 0
    for seed in range(4):
        game = finished(seed, rules=Rules("higher"))
        for row in game.review(effort=300).mistakes:
            assert row.loss.low > 0
            game.go_to(row.turn)
            chances = {each.move: each.chance for each in game.analyse(effort=8_000, seed=9)}
            if row.move in chances:
                marked += 1
                assert chances[row.better] > chances[row.move]
    assert marked >= 5


def test_noise_is_no_mistake():
    # With four games a figure, no difference that is simulated can be told from luck.
    review = finished(1, rules=Rules("longer")).review(effort=1)
    assert sum(row.decision < 0 for row in review) >= 3
    assert all(row.loss.low == row.loss.high for row in review.mistakes)


@pytest.mark.slow
def test_the_coach_finds_no_fault_with_itself():
    assert finished(2, strategies.coach, Rules("longer")).review().mistakes == ()


def test_a_review_sees_no_hidden_card_and_needs_no_numba():
    game = played(WINNING_MOVES[:7])
    other = with_other_hidden_cards(game, random.Random(1))
    assert game.review(effort=10, compiled=True) == other.review(effort=10, compiled=False)


def test_the_plot_names_the_better_move_and_shows_in_a_notebook():
    import matplotlib.pyplot as plt

    review = played(THROWN_AWAY).review(effort=100)
    figures = plt.get_fignums()
    assert review._repr_html_().startswith('<img src="data:image/png')
    assert plt.get_fignums() == figures
    ax = review.plot()
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert f"move 24: Descend {WINNING_MOVES[-1]} was better" in labels
    assert list(ax.lines[0].get_ydata()[2::2]) == [row.after.value for row in review]
    plt.close(ax.figure)


def test_there_must_be_a_move_to_review():
    with pytest.raises(AlpineError, match="nothing to review yet"):
        Game(SEED).review()
