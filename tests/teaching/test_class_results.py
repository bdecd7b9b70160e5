"""What `load_class` makes of a class's games."""

import csv
from html.parser import HTMLParser

import openpyxl
import pytest
from matplotlib.figure import Figure
from scipy.stats import binomtest

from alpine_widget import (
    REST,
    AlpineError,
    ForecastQuiz,
    Game,
    RecordError,
    Rules,
    hand_in,
    load_class,
    longest_route,
    strategies,
)
from alpine_widget.game.records import check_digits

from ..helpers.classes import RECORDS, by_hand, finished
from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played

AWKWARD = ["=1+1", "+44", "-2+3", "@SUM(A1)", "007", "<img src=x>", "$x^$ & $\\y$", 'a";=1', "#N/A"]


def forecasting(seed, said):
    game = Game(seed)
    game.predict(said, REST, longest_route >= 5)
    game.rest()
    return by_hand(game, strategies.cautious)


@pytest.fixture(scope="module")
def motley():
    helped = Game(3)
    helped.solve(compiled=False)
    by_hand(helped, strategies.planner)
    peeked = Game(8)
    peeked.odds(REST)
    peeked.predict(0.5, REST, longest_route >= 5)
    by_hand(peeked, strategies.greedy)
    return load_class(
        [
            ("Ada", played(WINNING_MOVES)),
            ("ada ", finished(1, strategies.greedy)),
            ("Ben", played(THROWN_AWAY)),
            ("Cy", finished(2, strategies.planner)),
            ("Di", finished(2, strategies.planner).record().upper()),
            ("Ed", helped),
            ("Flo", finished(4, strategies.greedy, rules=Rules(milestones="longer"))),
            ("Gus", finished(5, strategies.greedy, deck="AS")),
            ("Hal", played(["rest"], Game(6))),
            ("Ivy", peeked),
        ]
    )


def test_flags(motley):
    assert motley.flags == {
        "duplicate": [4, 5],
        "shared deal": [1, 3],
        "mixed rules": [7],
        "assisted": [6, 10],
        "set deck": [8],
        "unfinished": [9],
    }
    assert "Shared deal, rows 1 and 3" in repr(motley)
    assert "Under Rules(milestones='longer'): 0%" in repr(motley)


def test_the_pooled_rate_counts_each_fair_unaided_record_once(motley):
    rate, wilson = motley.win_rate, binomtest(2, 6).proportion_ci(method="wilson")
    assert (rate.successes, rate.trials) == (2, 6)
    assert (rate.low, rate.high) == pytest.approx(tuple(wilson))
    fair = motley.without("assisted", "set deck")
    assert (fair.win_rate.successes, fair.win_rate.trials, len(motley.games)) == (2, 5, 10)
    with pytest.raises(AlpineError, match="There are 'duplicate'"):
        motley.without("hints")


@pytest.mark.parametrize("send", [Game.record, Game.to_python, lambda game: hand_in("Ada", game)])
@pytest.mark.parametrize("moves", [1, 200])
def test_a_game_with_autoplay_is_flagged_and_is_not_in_the_win_rate(send, moves):
    game = Game(SEED)
    game.autoplay(strategies.planner, moves)
    assert by_hand(game, strategies.planner).status == "won"
    results = load_class({"Ada": send(game), "Ben": finished(1, strategies.greedy)})
    assert (results.flags, results.games[0].assistance) == ({"assisted": [1]}, ("autoplay",))
    assert (results.win_rate.successes, results.win_rate.trials) == (0, 1)
    assert results.to_frame().won.tolist() == [0, 0]


@pytest.mark.parametrize("part", ["v4 deal 1 used autoplay", "v5 deal 1 used"])
def test_autoplay_needs_version_5_and_used_needs_a_word(part):
    with pytest.raises(RecordError, match="damaged"):
        Game.from_record(f"alpine {part} end {check_digits('alpine' + part.replace(' ', ''))}")


def test_a_chosen_deck_is_solved_and_not_won():
    own, helped = finished(2, strategies.planner, deck="AS"), Game(2, deck="KS")
    helped.autoplay(strategies.planner)
    assert own.status == helped.status == "won"
    results = load_class({"Ada": own, "Ben": helped})
    assert (results.win_rate, results.to_frame().solved.tolist()) == (None, [1, 0])
    assert "solved" in repr(results)


def test_a_quizs_games_are_whole_and_change_no_figure_about_play():
    quiz, abandoned = ForecastQuiz("Ada", questions=3), Game(SEED)
    for _ in range(3):
        quiz.lock(0.5)
    game = finished(2, strategies.planner, rules=Rules(free_rest=True))
    line = hand_in("Ada", [game, *quiz.games])
    results = load_class([line])
    assert (results.flags, len(results.forecasts), "Not finished" in repr(line)) == ({}, 3, False)
    assert list(results.to_frame().loc[0, ["finished", "won", "milestones"]]) == [1, 1, 3]
    abandoned.predict(0.5, WINNING_MOVES[0])
    line = hand_in("Ben", played(WINNING_MOVES[:2], abandoned))
    assert (load_class([line]).flags, "Not finished" in repr(line)) == ({"unfinished": [1]}, True)


def test_students(motley):
    assert [game.seed for game in motley.students["Ada"].games] == [SEED, 1]
    frame = motley.to_frame().set_index("name")
    assert len(frame) == 9
    assert list(frame.loc["Ada", ["games", "finished", "won", "win_rate"]]) == [2, 2, 1, 0.5]
    assert list(frame.loc["Hal", ["games", "finished", "flags"]]) == [1, 0, "unfinished"]
    assert motley.students["Hal"].win_rate is None


def test_the_class_calibration():
    games = [forecasting(seed, 0.1 if seed < 8 else 0.9) for seed in range(12)]
    results = load_class([game.record() for game in [*games, games[0]]])
    happened = [longest_route(played(["rest"], Game(seed)).hand) >= 5 for seed in range(12)]
    errors = [((0.1 if seed < 8 else 0.9) - happened[seed]) ** 2 for seed in range(12)]
    assert results.forecasts.brier == pytest.approx(sum(errors) / 12)
    assert f"0% to 20% 8 10.0% {sum(happened[:8]) / 8:.1%}" in " ".join(repr(results).split())


def test_a_class_with_no_game():
    results = load_class(["oops"])
    assert (results.win_rate, len(results.to_frame())) == (None, 0)
    assert "'oops' is not a record" in repr(results)
    with pytest.raises(AlpineError, match="no finished game"):
        results.plot()


@pytest.fixture(scope="module")
def awkward():
    return load_class([(name, text) for name in AWKWARD for text in (RECORDS[0], "<b>x</b>")])


def test_names_stay_text_on_the_page_and_in_the_plot(awkward):
    texts, tags, page = [], set(), HTMLParser()
    page.handle_data, page.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    page.feed(awkward._repr_html_())
    assert all(texts.count(name) == 2 for name in AWKWARD)
    assert tags.isdisjoint({"img", "b"})
    ax = awkward.plot(Figure().subplots())
    ax.figure.draw_without_rendering()  # Mathematics like this would not parse.
    assert [label.get_text().rpartition(" ")[0] for label in ax.get_yticklabels()] == AWKWARD


def test_names_stay_text_in_saved_sheets(awkward, tmp_path):
    awkward.save(tmp_path / "class.xlsx")
    names = openpyxl.load_workbook(tmp_path / "class.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in names] == [(name, "s") for name in AWKWARD]
    awkward.save(tmp_path / "class.csv")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig") as file:
        names = [row["name"] for row in csv.DictReader(file)]
    assert names == [name if name[0] == "a" else f"'{name}" for name in AWKWARD]
    with pytest.raises(AlpineError, match=r"ends in \.csv or \.xlsx"):
        awkward.save(tmp_path / "class.txt")


def test_control_characters_do_not_spoil_a_workbook(tmp_path):
    results = load_class({"\t=A\x07d\u202ea\n L": RECORDS[0]})
    results.save(tmp_path / "class.xlsx")
    assert openpyxl.load_workbook(tmp_path / "class.xlsx").active["A2"].value == "=Ada L"
