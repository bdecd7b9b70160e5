"""The coach and the solver on the table, through its messages."""

import asyncio
import random
import threading

import pytest

from alpine_widget import AlpineGame, Game, Rules, strategies
from alpine_widget.coaching import kernels
from alpine_widget.support.compiled_code import CompiledCode
from alpine_widget.widget import coach_worker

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
    assert wire.table["remarks"][0]["basis"] == "simulated"
    assert "simulated" in wire.table["announcement"]
    assert game.assistance == ("hints",)
    wire.click("clear")
    assert "Hint" not in wire.says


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
    assert (chance["basis"], game.assistance) == ("simulated", ("hints",))
    other = AlpineGame.from_record(with_other_hidden_cards(game, random.Random(1)).record())
    other.show_chance = True
    assert Wire(other).table["coach"]["chance"] == chance
    played(WINNING_MOVES[5:-1], game)
    assert wire.table["coach"]["chance"]["range"] == [1, 1, 1]
    assert wire.table["coach"]["chance"]["basis"] == "exact"
    wire.deliver("update", state={"show_chance": False})
    assert wire.table["coach"]["chance"] is None


@pytest.mark.slow
def test_the_review_comes_after_the_game_and_goes_with_a_retry():
    game, wire = table_after(THROWN_AWAY[:-1])
    wire.click("review")
    assert "not over" in wire.says
    wire.click("rest")
    wire.click("review")
    review = wire.table["coach"]["review"]
    assert [middle for _, middle, _ in review["chances"][2::2]] == [
        round(row.after.value, 4) for row in game.review()
    ]
    assert "was better, by 100 points" in review["moves"][review["worst"]]["mistake"]
    wire.click("go_to", turn=review["worst"])
    assert (game.turn, wire.table["coach"]["review"], game.assistance) == (23, None, ())


def test_a_compile_is_announced_and_the_table_stays_playable(monkeypatch):
    release = threading.Event()

    def slow_compile(_compile):
        loader.compiling.set()
        release.wait(60)
        return kernels.PLAIN

    loader = CompiledCode("the coach", slow_compile)
    monkeypatch.setattr(coach_worker, "compiled_kernels", loader)

    async def session():
        game, wire = table_after([])
        wire.click("hint")
        assert "thinking" in wire.says
        await until(lambda: "Compiling" in wire.says)
        wire.play("5C AC")
        assert (game.turn, wire.table["coach"]["busy"]) == (1, None)
        wire.click("hint")
        assert "Compiling" in wire.says
        release.set()
        await until(lambda: "Hint:" in wire.says)
        assert game.selection == game.hint().move.cards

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
    assert (game.status, Wire(game).table["coach"]["chance"]["range"]) == ("won", [1, 1, 1])
