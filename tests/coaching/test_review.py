"""The review: its sums, its luck, and its mistakes."""

import random
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from alpine_widget import AlpineError, Game, Route, Rules, strategies

from ..helpers.brute_force import chances_of_moves, plain_move
from ..helpers.calibration import SORTS, coached_after, forget_plans, positions_of_a_game
from ..helpers.charts import drawn_in, near
from ..helpers.endgames import example, random_set_ups
from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played, with_other_hidden_cards


def finished(seed, strategy=strategies.cautious, rules=None):
    game = Game(seed, rules=rules)
    game.autoplay(strategy)
    return game


@pytest.mark.slow
@settings(max_examples=24)
@given(st.integers(0, 10**6), st.sampled_from(SORTS))
def test_one_yardstick_measures_the_chance_the_hint_and_the_review(seed, sort):
    rng = random.Random(seed)
    game = Game(seed, start=positions_of_a_game(sort, rng)[0])
    while game.status == "playing":
        free = [move for move in game.position.candidate_moves if not game.preview(move).draws]
        wanders = free and rng.random() < 0.5
        game.play(rng.choice(free) if wanders else strategies.scout(game.position))
    review = game.review(compiled=True)
    assert tuple(row.move for row in review) == game.history
    start, won = review[0].before, int(game.status == "won")
    assert start.value + review.decisions + review.draws == pytest.approx(won, abs=1e-9)
    cards = start.expected_spare + review.decisions_in_cards + review.draws_in_cards
    assert cards == pytest.approx(len(game.position.unseen) * won, abs=1e-9)
    for row in review[::-1]:
        forget_plans()  # A figure must not depend on what was asked before.
        assert game.chance() == row.after
        game.undo()
        assert (game.chance(), game.hint().move) == (row.before, row.hint)
        assert max(row.decision, row.decision_in_cards) <= 0
        if row.mistake:
            assert row.better == strategies.coach(game.position) != row.move
        if row.move == row.hint:
            assert (row.decision, row.decision_in_cards) == (0, 0)
        if not game.copy().play(row.move).drawn:
            assert (row.draw, row.draw_in_cards) == (0, 0)
            assert row.after.value <= row.before.value


@pytest.mark.slow
def test_the_review_of_an_endgame_agrees_with_brute_force():
    seen = Counter()
    for start in [example(), *random_set_ups(60, [3, 4], [4])]:
        truth = chances_of_moves(start)
        best = max(truth.values())
        for move in [*start.legal_routes, *["rest"] * start.can_rest]:
            (row,) = played([move], Game(1, start=start)).review()
            chosen = truth[plain_move(move)]
            assert (row.before.basis, row.before.value) == ("exact", float(best))
            assert (row.decided.basis, row.decided.value) == ("exact", float(chosen))
            assert row.mistake == (chosen < best)
            if row.mistake:
                assert truth[plain_move(row.better)] == best
                assert row.loss.value == pytest.approx(best - chosen)
            seen[row.mistake, 0 < chosen < 1] += 1
    assert len(seen) == 4
    assert min(seen.values()) >= 5


def test_two_moves_that_draw_nothing_keep_a_certain_win():
    game = Game(5)
    game.autoplay(strategies.cautious, 31)
    chances = [game.chance().value]
    for move in "5D AD", "JH 9H":
        assert not game.play(move).drawn
        chances.append(game.chance().value)
    assert chances == [1, 1, 1]


@pytest.mark.slow
def test_a_game_with_mistakes_blames_the_choices():
    review = finished(39, strategies.scout).review()
    assert review.mistakes
    assert review.decisions <= sum(row.decision for row in review.mistakes) < -0.3
    assert review.decisions < min(review.draws, -0.5)
    assert repr(review).startswith("Your choices lost this game, not bad luck.")
    assert f"all moves −{-100 * review.decisions:.1f}" in " ".join(repr(review).split())


def test_a_costly_choice_is_named_even_if_it_is_not_a_clear_mistake():
    review = played(["5D"], Game(3, rules=Rules.level("storm"))).review()
    assert not review.mistakes
    words = " ".join(repr(review).split())
    assert "move 1 mattered most: it took" in words
    assert f"{review[0].hint.label} was probably better." in words


@pytest.mark.slow
def test_a_poor_players_losses_go_to_the_choices_and_luck_averages_little():
    reviews = [finished(seed, rules=Rules("longer")).review(compiled=True) for seed in range(200)]
    assert abs(statistics.fmean(review.draws for review in reviews)) < 0.1
    assert abs(statistics.fmean(review.draws_in_cards for review in reviews)) < 1
    assert statistics.fmean(review.decisions for review in reviews) < -0.9


@pytest.mark.slow
def test_the_coachs_own_game_is_all_luck():
    review = finished(3, strategies.coach, Rules("longer", set_aside=16)).review()
    assert (review.decisions, review.decisions_in_cards, review.mistakes) == (0, 0, ())
    assert "Of your choices" not in repr(review)
    assert abs(review.key_move.draw) == max(
        row.draw if review.draws > 0 else -row.draw for row in review
    )


@pytest.mark.slow
def test_with_games_a_decision_is_the_coachs_win_rate_after_it():
    game = Game(7, rules=Rules("longer", goal=2, set_aside=24))
    game.autoplay(strategies.cautious)
    review = game.review(games=300)
    assert review[0].before.basis == "simulated"
    assert max(row.decision for row in review) <= 0
    unlike = Counter()
    for row in review:
        if row.decided.basis == "simulated" and row.decided < 0.95:
            game.go_to(row.turn)
            truth = coached_after(game.position, row.move, 1_000)  # On other shuffles.
            assert truth in row.decided.at_level(0.999)
            unlike["before"] += truth not in row.before.at_level(0.999)
            unlike["after"] += truth not in row.after.at_level(0.999)
    assert min(unlike["before"], unlike["after"]) >= 2


@pytest.mark.slow
def test_a_thrown_away_win_is_a_mistake_with_its_better_move():
    game = played(THROWN_AWAY)
    review = game.review()
    slip = review[23]
    assert (slip.before.value, slip.decision, slip.draw) == (1, -1, 0)
    assert (slip.better, slip.loss.value) == (Route(WINNING_MOVES[-1]), 1)
    assert slip in review.mistakes
    assert review.to_frame().better.iloc[23] == WINNING_MOVES[-1]


@pytest.mark.slow
def test_a_mistake_stands_up_to_a_simulation():
    marked = 0
    for seed in range(8):
        game = finished(seed, rules=Rules("higher"))
        for row in game.review(compiled=True).mistakes:
            assert row.loss.low > 0
            game.go_to(row.turn)
            better, made = (
                coached_after(game.position, move, 300) for move in (row.better, row.move)
            )
            assert better > made
            marked += 1
    assert marked >= 5


@pytest.mark.slow
def test_a_review_sees_no_hidden_card_and_needs_no_numba():
    game = played(WINNING_MOVES[:7])
    other = with_other_hidden_cards(game, random.Random(1))
    assert game.review(compiled=True) == other.review(compiled=False)


@pytest.mark.slow
def test_the_plot_names_the_better_move_and_shows_in_a_notebook():
    import matplotlib.pyplot as plt

    review = played(THROWN_AWAY).review()
    figures = plt.get_fignums()
    page = review._repr_html_()
    assert page.index("move 24 mattered most") < page.index('<img src="data:image/png')
    assert plt.get_fignums() == figures
    ax = review.plot()
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert f"move 24: Descend {WINNING_MOVES[-1]} was better" in labels
    assert list(ax.lines[0].get_ydata()[2::2]) == [row.after.value for row in review]
    coloured = [line.get_ydata() for line in ax.lines[1:] if len(line.get_ydata()) == 2]
    assert [1, 0] in map(list, coloured)
    assert min(abs(first - last) for first, last in coloured) >= 0.01
    assert "already lost" in labels
    plt.close(ax.figure)
    ax = review.plot(cards=True)
    assert list(ax.lines[0].get_ydata()[2::2]) == [row.after.expected_spare for row in review]
    plt.close(ax.figure)


@pytest.mark.slow
@pytest.mark.usefixtures("no_plotting_packages")
def test_without_matplotlib_a_notebook_shows_both_plots_as_charts():
    review = played(THROWN_AWAY).review()
    page = review._repr_html_()
    assert "matplotlib" not in page
    chance, cards = drawn_in(page)
    assert chance.line(0)[2::2] == near([(r.turn + 1.5, 100 * r.after.value) for r in review], 0.1)
    assert cards.line(0)[2::2] == near(
        [(r.turn + 1.5, r.after.expected_spare) for r in review], 0.1
    )
    assert chance.line(1)[-2:] == near([(23.5, 100), (24, 0)], 0.1)
    marked = [(row.turn + 1, 100 * row.decided.value) for row in review if row.mistake]
    assert chance.dots(2) == near(marked, 0.1)
    calm, _ = drawn_in(played(WINNING_MOVES[:1]).review()._repr_html_())
    assert list(calm.up) == ["80", "85", "90", "95", "100"]


def test_there_must_be_a_move_to_review():
    with pytest.raises(AlpineError, match="nothing to review yet"):
        Game(SEED).review()
