"""The coach and the solver on the table, through its messages."""

import asyncio
import random
import threading

import pytest

from alpine_widget import AlpineGame, Game, Rules, strategies
from alpine_widget.engine import search
from alpine_widget.support.compiled_code import CompiledCode
from alpine_widget.widget.table import coach_worker

from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played, with_other_hidden_cards
from ..helpers.wire import Wire, cards_named


def table_after(moves, **options):
    game = played(moves, AlpineGame(SEED, **options))
    return game, Wire(game)


async def until(condition):
    for _ in range(3_000):
        if condition():
            return
        await asyncio.sleep(0.02)
    pytest.fail("It never came.")


def test_nothing_is_shown_or_recorded_unasked():
    game, wire = table_after(WINNING_MOVES)
    assert (wire.table["coach"], game.assistance) == (None, ())
    game.restart()
    before = wire.table
    game.hint(), game.solve()
    assert wire.table | {"exports": None} == before | {"exports": None}
    assert "used hints solver" in wire.table["exports"]["record"]


def test_a_hint_selects_its_cards_until_the_player_differs():
    game, wire = table_after([])
    hint = Game(SEED).hint()
    wire.click("hint")
    assert wire.table["selection"] == str(hint.move).split()
    assert wire.says.startswith(f"Hint: {hint.move.label}. {hint.reason}")
    assert wire.table["remarks"][0]["basis"] == "estimated"
    assert f"about {hint.chance.expected_spare:.1f} cards to spare" in wire.says
    assert "estimated" in wire.table["announcement"]
    assert game.assistance == ("hints",)
    wire.click("clear")
    assert "Hint" not in wire.says


def test_a_hint_in_a_lost_game_selects_nothing():
    _, wire = table_after(["rest"] * 8)
    wire.click("hint")
    assert wire.says.startswith("This game can no longer be won")
    assert wire.table["selection"] == []


def test_hints_alone_win_a_game():
    game, wire = table_after([], rules=Rules("higher"))
    while game.status == "playing":
        wire.click("hint")
        basis, cards = wire.table["remarks"][0]["basis"], wire.table["selection"]
        wire.click("play", cards=cards, box="") if cards else wire.click("rest")
    assert (game.status, basis) == ("won", "exact")
    wire.click("hint")
    assert "The game is over" in wire.says


def test_the_solvers_line_is_stepped_through_and_names_no_hidden_card():
    game, wire = table_after([])
    wire.click("solve")
    assert "can be won" in wire.says
    assert wire.table["remarks"][0]["basis"] == "sees the deck"
    for _ in wire.table["moves"]:
        named = cards_named(wire.state)
        assert named
        assert not named & set(game.position.unseen)
        wire.click("redo")
    assert (game.status, game.assistance) == ("won", ("solver",))


def test_no_and_giving_up_are_told_apart():
    for rules, words in (Rules(), "cannot be won"), (Rules(goal=1), "could not decide"):
        _, wire = table_after(["rest"] * 9, rules=rules)
        wire.click("solve")
        assert words in wire.says


def test_the_chance_bar_follows_the_game_and_not_the_deck():
    game, wire = table_after(WINNING_MOVES[:5], show_chance=True)
    chance = wire.table["coach"]["chance"]
    assert (chance["basis"], game.assistance) == ("estimated", ("hints",))
    assert chance["value"] == round(game.chance().value, 4)
    assert f"about {game.chance().expected_spare:.1f} cards to spare" in chance["note"]
    other = AlpineGame.from_record(with_other_hidden_cards(game, random.Random(1)).record())
    other.show_chance = True
    assert Wire(other).table["coach"]["chance"] == chance
    played(WINNING_MOVES[5:-1], game)
    assert wire.table["coach"]["chance"]["value"] == 1
    assert wire.table["coach"]["chance"]["basis"] == "exact"
    wire.deliver("update", state={"show_chance": False})
    assert wire.table["coach"]["chance"] is None


@pytest.mark.slow
def test_the_review_comes_after_the_game_and_stays_through_a_retry():
    game, wire = table_after(THROWN_AWAY[:-1])
    wire.click("review")
    assert "not over" in wire.says
    wire.click("rest")
    wire.click("review")
    review, rows = wire.table["coach"]["review"], game.review()
    assert review["chances"][2::2] == [round(row.after.value, 4) for row in rows]
    assert review["spares"][2::2] == [round(row.after.expected_spare, 2) for row in rows]
    assert repr(rows).startswith(review["summary"])
    assert review["moves"][review["worst"]]["choice"].startswith("Your choice cost 100.0 points")
    wire.click("retry", turn=review["worst"])
    assert (game.turn, game.assistance) == (23, ())
    assert wire.table["coach"]["review"]["moves"][:24] == review["moves"][:24]
    assert not cards_named(wire.state) & set(game.position.unseen)
    assert f"{rows[23].better.label} was better" in wire.says
    wire.play(WINNING_MOVES[-1])
    assert (game.status, game.assistance) == ("won", ("hints",))
    wire.click("retry", turn=24)
    assert game.history == tuple(row.move for row in rows[:24])
    wire.click("retry", turn=25)
    assert "no such move" in wire.says
    game.new_game(1)
    assert wire.table["coach"]["review"] is None


def test_a_review_is_shown_as_it_comes():
    async def session():
        _, wire = table_after(WINNING_MOVES)
        wire.click("review")
        await until(lambda: wire.table["coach"]["review"])
        assert 0 < len(wire.table["coach"]["review"]["moves"]) < len(WINNING_MOVES)
        await until(lambda: not wire.table["coach"]["busy"])
        assert wire.table["coach"]["review"]["summary"].startswith("Your choices")

    asyncio.run(session())


def test_only_the_solver_waits_for_a_compile_and_the_table_stays_playable(monkeypatch):
    release = threading.Event()

    def slow_compile(_compile):
        loader.compiling.set()
        release.wait(60)
        return search.solve

    loader = CompiledCode("the solver", slow_compile)
    monkeypatch.setattr(coach_worker, "compiled_solver", loader)

    async def session():
        game, wire = table_after([])
        wire.click("solve")
        await until(lambda: "Compiling" in wire.says)
        wire.play("5C AC")
        assert (game.turn, wire.table["coach"]["busy"]) == (1, None)
        wire.click("hint")
        await until(lambda: "Hint:" in wire.says)
        wire.click("solve")
        await until(lambda: "Compiling" in wire.says)
        release.set()
        await until(lambda: "can be won" in wire.says)

    try:
        asyncio.run(session())
    finally:
        release.set()


def test_the_chance_bar_leaves_an_observers_words_on_the_table():
    async def session():
        game, wire = table_after([], show_chance=True)
        game.observe(lambda change: print("turn", change.new), "turn")
        wire.play("5C AC")
        await until(lambda: "figure" in wire.table["coach"]["chance"])
        assert wire.table["printed"] == "turn 1"

    asyncio.run(session())


@pytest.mark.parametrize(("moves", "figure"), [(WINNING_MOVES, "100%"), (THROWN_AWAY, "0%")])
def test_the_chance_bar_is_exact_once_the_game_is_over(moves, figure):
    _, wire = table_after(moves, show_chance=True)
    chance = wire.table["coach"]["chance"]
    assert (chance["figure"], chance["basis"], wire.table["printed"]) == (figure, "exact", "")


def test_a_strategy_can_win_with_the_chance_bar_on():
    game = AlpineGame(7, show_chance=True)
    game.autoplay(strategies.planner)
    assert (game.status, Wire(game).table["coach"]["chance"]["value"]) == ("won", 1)
