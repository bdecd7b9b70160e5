"""The coach and the solver on the table, through its messages."""

import asyncio
import random
import threading

import pytest

from alpine_widget import AlpineGame, Game, Position, Rules, saved_games, strategies
from alpine_widget.coaching import solution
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
    game, wire = table_after(THROWN_AWAY[:-2])
    wire.click("review")
    assert "not over" in wire.says
    wire.make(THROWN_AWAY[-2:])
    wire.click("review")
    review, rows = wire.table["coach"]["review"], game.review()
    assert review["chances"][2::2] == [round(row.after.value, 4) for row in rows]
    assert review["spares"][2::2] == [round(row.after.expected_spare, 2) for row in rows]
    assert " ".join(repr(rows).split()).startswith(f"{review['summary']} {review['story']}")
    choice = review["moves"][review["keyMove"]]["choice"]
    assert choice == "Your choice took your chance from 100% to 0%."
    wire.click("retry", turn=review["keyMove"])
    assert (game.turn, game.assistance) == (23, ())
    assert wire.table["coach"]["review"]["moves"][:24] == review["moves"][:24]
    assert not cards_named(wire.state) & set(game.position.unseen)
    assert f"{rows[23].better.label} was better" in wire.says
    wire.play(WINNING_MOVES[-1])
    assert (game.status, game.assistance) == ("won", ("hints",))
    wire.click("retry", turn=24)
    assert game.history == tuple(row.move for row in rows[:24])
    wire.click("retry", turn=0)
    assert not cards_named(wire.state) & set(game.position.unseen)
    assert wire.table["coach"]["review"]["story"].startswith(
        "Of your choices, move 24 mattered most"
    )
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


def test_a_review_can_be_stopped():
    async def session():
        _, wire = table_after(WINNING_MOVES)
        wire.click("review")
        await until(lambda: wire.table["coach"]["progress"])
        wire.click("stop")
        await asyncio.sleep(0.1)
        assert (wire.table["coach"]["busy"], wire.table["coach"]["review"]) == (None, None)

    asyncio.run(session())


@pytest.fixture
def plain_solver(monkeypatch):
    """It pauses as often as it can."""
    missing = CompiledCode("the solver", lambda _compile: None)
    monkeypatch.setattr(coach_worker, "compiled_solver", missing)
    monkeypatch.setattr(solution, "compiled_solver", missing)
    monkeypatch.setattr(coach_worker, "_STRETCH", 0)
    monkeypatch.setattr(solution, "DEFAULT_LIMIT", 20_000)


@pytest.mark.usefixtures("plain_solver")
def test_the_solver_works_in_steps_between_clicks_and_its_verdict_outlasts_them():
    async def session():
        wire, shares = Wire(AlpineGame(26, rules=Rules.level("storm"))), set()
        card = str(wire.game.hand[0])
        wire.click("solve")
        await until(lambda: wire.table["coach"]["progress"])
        wire.select(card)
        assert (wire.table["selection"], wire.table["coach"]["busy"]) == ([card], "solve")
        await until(
            lambda: shares.add(wire.table["coach"]["progress"]) or not wire.table["coach"]["busy"]
        )
        assert len(shares) > 2
        assert "could not decide" in wire.says
        wire.select(card)
        wire.click("clear")
        assert "could not decide" in wire.says

    asyncio.run(session())


@pytest.mark.usefixtures("plain_solver")
def test_the_solver_can_be_stopped():
    async def session():
        wire = Wire(AlpineGame(26, rules=Rules.level("storm")))
        wire.click("solve")
        await until(lambda: wire.table["coach"]["progress"])
        wire.click("stop")
        sent = len(wire.received)
        await asyncio.sleep(0.1)
        assert (len(wire.received), wire.table["coach"]["busy"]) == (sent, None)
        assert wire.says.startswith("Select cards")

    asyncio.run(session())


def test_a_game_with_too_few_cards_left_says_so_offers_the_review_and_counts_as_lost():
    wire = Wire(AlpineGame(SEED))
    while wire.game.position.cards_to_draw >= 20:
        assert not wire.table["isLost"]
        wire.click("rest")
    left = wire.game.position.cards_to_draw
    assert (wire.game.status, wire.table["isLost"]) == ("playing", True)
    assert wire.says == (
        "This game can no longer be won. You need 20 cards for two more fresh hands, and the deck"
        f" and the fatigue pile hold only {left}."
    )
    assert wire.game.copy().solve(compiled=False).winnable is False
    assert (saved_games()[0].status, saved_games().win_rate.trials) == ("lost", 1)
    fresh = Wire(AlpineGame())
    fresh.click("shown")
    assert fresh.table["offer"] is None


@pytest.mark.slow
@pytest.mark.parametrize("task", ["hint", "solve"])
def test_a_loss_that_takes_a_search_to_see_offers_the_review_too(task):
    start = Position.set_up("2C 5D 9H KS", unseen="7C", previous="QC QD")
    wire = Wire(AlpineGame(start=start))
    assert (wire.table["isLost"], wire.table["coach"]) == (False, None)
    wire.click(task)
    assert wire.table["coach"]["isLost"]
    wire.click("review")
    assert "not over" not in wire.says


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


@pytest.mark.parametrize("rule", ["longer", "higher"])
def test_a_game_whose_cards_can_make_no_milestone_that_counts_says_so(rule):
    rules = Rules(rule, goal=2)
    start = Position.set_up("2C 5D 9H", unseen="KS JD", milestones=["AS 2S 3S"], rules=rules)
    wire = Wire(AlpineGame(start=start))
    assert f"must be {rule} than the last, and the cards that are left cannot" in wire.says
    assert wire.game.solve(compiled=False).winnable is False
