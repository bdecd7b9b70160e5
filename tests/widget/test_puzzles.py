"""The puzzles, and set-up positions and cards set aside on the table."""

import json
from collections import Counter

import pytest

from alpine_widget import AlpineError, AlpineGame, Game, Rules, saved_games, strategies
from alpine_widget.coaching.exact.explanation import different_moves
from alpine_widget.game.puzzles import puzzles
from alpine_widget.model.cards import BY_NUMBER
from tools import mine_puzzles

from ..helpers import brute_force
from ..helpers.endgames import example
from ..helpers.games import SEED, WINNING_MOVES
from ..helpers.wire import Wire, cards_named, everything_in


def on_show(wire):
    shown = wire.table["onShow"]
    return shown["label"], tuple(BY_NUMBER[place] for place in shown["places"])


@pytest.mark.slow
def test_each_puzzle_has_one_best_move_which_is_seldom_the_obvious_one():
    surprises = 0
    for position, draws in puzzles():
        truth = brute_force.chances_of_moves(position)
        moves = different_moves(position, position.best_play().moves)
        first, second, *_ = (truth[brute_force.plain_move(move)] for move in moves)
        assert 0 < second < first == max(truth.values()) < 1
        assert mine_puzzles.draws_that_matter(position) == draws
        surprises += truth[brute_force.plain_move(strategies.cautious(position))] < first
    assert [each.draws for each in puzzles()] == [1] * 10 + [2] * 10 + [3] * 10
    assert len({each.position for each in puzzles()}) == 30
    assert surprises >= 24


@pytest.mark.slow
def test_the_command_finds_the_puzzles_that_are_shipped(monkeypatch):
    monkeypatch.setattr(mine_puzzles, "QUOTAS", {mine_puzzles.Sort(False, True): 2})
    found = mine_puzzles.mine(mine_puzzles.GRADES[0])
    assert len({each.position for each in puzzles()[:10]} & set(found)) == 2


def test_a_puzzle_shows_the_unseen_cards_and_keeps_its_answer_until_a_move_is_made():
    game = AlpineGame.puzzle(3, size="large")
    wire, position = Wire(game), game.position
    assert (wire.table["deal"], on_show(wire)) == ("puzzle 3", ("unseen", position.unseen))
    assert "Which move gives the best chance" in wire.says
    assert wire.ask("answer")["answer"] is None
    assert not cards_named(wire.state) & set(position.unseen)


@pytest.mark.slow
def test_every_move_of_every_puzzle_gets_its_answer():
    for number, (position, _) in enumerate(puzzles(), 1):
        best, wire = position.best_play(), Wire(AlpineGame.puzzle(number, autosave=False))
        for move, chance in best.moves.items():
            wire.game.restart()
            answer = wire.make([move]).ask("reveal")["answer"]
            assert answer["isBest"] == (chance == best.chance)
            assert f"wins {best.chance} " in answer["verdict"]
            assert [row["share"] for row in answer["moves"] if row["chosen"]] == [float(chance)]
            assert all(row["note"] for row in answer["moves"])
            assert wire.table["printed"] == ""


def test_playing_on_after_the_answer_is_noted_as_a_hint():
    wire = Wire(AlpineGame.puzzle(1)).make(["rest"])
    wire.ask("reveal")
    assert wire.game.assistance == ()
    wire.click("restart")
    wire.make([wire.game.position.best_play().move])
    assert wire.game.assistance == ("hints",)


def wrong_moves(number):
    best = AlpineGame.puzzle(number).position.best_play()
    return [move for move, chance in best.moves.items() if chance < best.chance], best.move


def test_a_wrong_move_gets_a_second_try_and_then_the_answer():
    (first, second, *_), best = wrong_moves(2)
    wire = Wire(AlpineGame.puzzle(2)).make([first])
    for _ in range(2):  # The same move again is no second try.
        answer = wire.ask("answer")["answer"]
        assert (answer["moves"], "Can you find it?" in answer["verdict"]) == ([], True)
        assert f"best, {best.cards.symbols}" not in json.dumps(answer, ensure_ascii=False)
        wire.click("restart")
        wire.make([first])
    wire.click("restart")
    answer = wire.make([second]).ask("answer")["answer"]
    assert f"The best, {best.cards.symbols}," in answer["verdict"]
    assert answer["moves"]
    assert wire.game.assistance == ()


def test_a_table_without_undo_has_no_second_try_to_offer():
    wire = Wire(AlpineGame.puzzle(2, aids=())).make(wrong_moves(2)[0][:1])
    assert wire.ask("answer")["answer"]["moves"]


def test_the_list_ticks_the_puzzles_solved_without_their_answer_and_opens_the_next():
    Wire(AlpineGame.puzzle(1)).make([wrong_moves(1)[1]])
    for number, look in (2, "answer"), (3, "reveal"), (4, "hint"):
        wrong, best = wrong_moves(number)
        wire = Wire(AlpineGame.puzzle(number))
        wire.click(look) if look == "hint" else wire.make(wrong[:1]).click(look)
        wire.click("restart")
        wire.make([best])
    AlpineGame.puzzle(5).play(wrong_moves(5)[1])  # By a script alone.
    listing = Wire(AlpineGame()).ask("puzzles")
    assert (listing["solved"], listing["next"]) == ([1, 2], 3)


def test_the_menu_opens_a_puzzle_and_the_game_before_it_is_kept():
    wire = Wire(AlpineGame(SEED)).make(WINNING_MOVES[:3])
    grades = wire.ask("puzzles")["grades"]
    assert [number for grade in grades for number in grade["numbers"]] == list(range(1, 31))
    wire.click("puzzle", puzzle=31)
    assert "from 1 to 30" in wire.says
    wire.click("puzzle", puzzle=30)
    assert wire.table["puzzle"] == {"current": 30, "next": None}
    assert AlpineGame.from_record(wire.game.record()).position == AlpineGame.puzzle(30).position
    wire.accept_offer()
    assert (wire.game.seed, wire.game.turn, wire.table["puzzle"]) == (SEED, 3, None)


def test_a_puzzle_that_does_not_exist_is_refused():
    with pytest.raises(AlpineError, match="from 1 to 30, not 0"):
        AlpineGame.puzzle(0)


@pytest.mark.parametrize("options", [{"start": example()}, {"rules": Rules.level("storm")}])
def test_such_a_game_is_saved_offered_and_resumed(options):
    game = Wire(AlpineGame(**options)).make(["rest"]).game
    assert everything_in(AlpineGame.resume()) == everything_in(game)
    again = Wire(AlpineGame(**options))
    again.click("shown")
    again.accept_offer()
    assert again.game.position == game.position


def test_a_puzzle_is_neither_in_the_win_rate_nor_offered_in_place_of_a_deal():
    finished = Wire(AlpineGame.puzzle(1))
    while finished.game.status == "playing":
        finished.make(["rest"])
    Wire(AlpineGame.puzzle(2)).make(["rest"])
    assert (len(saved_games()), saved_games().win_rate) == (2, None)
    assert "not a deal" in repr(saved_games())
    fresh = Wire(AlpineGame())
    fresh.click("shown")
    assert fresh.table["offer"] is None


def test_the_cards_set_aside_are_on_the_table_and_in_the_grid():
    wire = Wire(AlpineGame(SEED, show_odds=True))
    level = wire.table["levels"][4]["rules"]
    form = {name: value if value is False else str(value) for name, value in level.items()}
    wire.click("deal", seed="7", rules=form)
    aside = Game(7, rules=Rules.level(5)).position.set_aside
    assert (wire.table["rulesName"], on_show(wire)) == ("storm level", ("set aside", aside))
    grid = json.loads(wire.state["_odds"])["grid"]
    assert Counter(grid) == {"aside": 16, "hand": 10, "unseen": 26}
    assert {grid[card._number] for card in aside} == {"aside"}


def test_a_win_shows_its_cards_to_spare():
    wire = Wire(AlpineGame(SEED)).make(WINNING_MOVES)
    assert wire.table["cardsToSpare"] == 3
    assert "You had three cards to spare." in wire.says


@pytest.mark.slow
def test_the_coach_agrees_with_every_puzzles_answer():
    for position, _ in puzzles():
        best, game = position.best_play(), Game(1, start=position)
        hint = game.hint(compiled=False)
        assert (hint.move, hint.chance.value) == (best.move, float(best.chance))
        for row in game.analyse(compiled=False):
            assert row.chance.value == float(best.moves[row.move])
        for move in hint.move, list(best.moves)[-1]:
            game.restart()
            game.play(move)
            row = game.review(compiled=False)[0]
            assert row.better == (None if move == best.move else best.move)
            assert row.decision == pytest.approx(float(best.moves[move] - best.chance))


@pytest.mark.slow
def test_the_table_calls_a_puzzles_chance_and_review_exact():
    wire = Wire(AlpineGame.puzzle(3, show_chance=True))
    assert [wire.table["coach"]["chance"][key] for key in ("figure", "basis")] == ["75.0%", "exact"]
    while wire.game.status == "playing":
        wire.make(["rest"])
    wire.click("review")
    review = wire.table["coach"]["review"]
    assert (review["basis"], review["moves"][0]["advice"]) == ("exact", "Traverse K♠ was better.")
    assert review["moves"][0]["choice"].startswith("Your choice took your chance from")
    assert review["chances"][0] - review["chances"][1] == pytest.approx(0.25, abs=1e-4)
