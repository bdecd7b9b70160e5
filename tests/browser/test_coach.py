"""The coach, the solver and the review in a real notebook."""

import re

from playwright.sync_api import expect

from .pages import Notebook

SLOW = {"timeout": 120_000}  # The first of these may compile.
NO_CACHE = """\
import os, tempfile
os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp()
from alpine_widget import AlpineGame
game = AlpineGame(48213)
game
"""


def test_a_hint_is_selected_explained_and_played(lab):
    table = lab.show("AlpineGame(SEED)")
    table.button("hint").click()
    expect(table.message).to_contain_text("Hint:", **SLOW)
    move, reason = lab.value("[(str(h.move), h.reason) for h in [Game(SEED).hint()]][0]")
    expect(table.message).to_contain_text(reason)
    expect(table.message.locator(".alpine-basis")).to_have_text("estimated")
    assert set(table.ids("[aria-pressed=true]").split()) == set(move.split())
    lab.page.keyboard.press("p")
    table.expect_turn(1)
    assert f"moves {move} used hints end" in lab.value("game.record()")


def test_a_hint_comes_while_the_solver_is_still_compiling(lab_page, server):
    notebook = Notebook(lab_page, server, [NO_CACHE])
    notebook.run(0)
    table = notebook.table()
    table.choose("solve")
    table.button("use the solver").click()
    expect(table.message).to_contain_text("Compiling the solver", **SLOW)
    table.button("hint").click()
    expect(table.message).to_contain_text("Hint:")
    table.choose("solve")
    table.button("use the solver").click()
    expect(table.message).to_contain_text("can be won", **SLOW)
    expect(table.root.locator(".alpine-silence")).to_be_hidden()


def test_the_solvers_line_is_stepped_through(lab):
    table = lab.show("played(WINNING_MOVES[:15], AlpineGame(SEED))")
    table.choose("solve")
    table.button("cancel").click()
    assert lab.value("game.assistance") == ()
    table.choose("solve")
    table.button("use the solver").click()
    expect(table.message.locator(".alpine-basis")).to_have_text("sees the deck", **SLOW)
    for turn in range(16, table.root.locator(".alpine-step").count()):
        table.button("redo").click()
        table.expect_turn(turn)
    expect(table.root).to_have_attribute("data-status", "won")


def test_the_chance_bar_and_then_the_review_and_a_retry(lab):
    table = lab.show("played(WINNING_MOVES[:-1], AlpineGame(SEED))")
    bar, review = table.root.locator(".alpine-chance-bar"), table.root.locator(".alpine-review")
    expect(bar).to_be_hidden()
    table.choose("chance")
    expect(bar).to_contain_text("100%exact", **SLOW)
    table.play("rest")
    expect(table.message).to_contain_text("your hand cannot be played out")
    expect(bar).to_contain_text("winning 0%")
    expect(review).to_be_hidden()
    table.button("review the game").click()
    expect(review).to_contain_text("move 24 mattered most", **SLOW)
    expect(review).to_contain_text("Descend K♦ Q♦ 9♦ 8♦ 6♦ 2♦ was better")
    expect(table.button("try again from move 24")).to_be_visible()
    expect(review.locator(".alpine-move-numbers > *")).to_have_text(["5", "10", "15", "20", "24"])
    place = review.locator(".alpine-move-numbers").get_by_text("10").bounding_box()
    lab.page.mouse.click(place["x"] + place["width"] / 2, place["y"] - 30)
    table.expect_turn(9)
    review.get_by_role("button", name="Move 24").click()
    table.expect_turn(23)
    table.button("Move 24: Rest, a mistake").focus()
    lab.page.keyboard.press("Home")
    table.button("next move").click()
    expect(review).to_contain_text("Move 2: Ascend 8♥ 9♠")
    table.button("try again from move 2").click()
    table.expect_turn(1)
    expect(table.message).to_contain_text("You played Ascend 8♥ 9♠")
    expect(review).to_contain_text("Your choices lost this game")
    expect(bar).to_contain_text("estimated")
    expect(bar).to_contain_text("cards to spare")


def test_a_new_games_chance_bar_does_not_start_at_the_last_games_figure(lab):
    table = lab.show("played([REST] * 10, AlpineGame(SEED, show_chance=True))")
    figure = table.root.locator(".alpine-chance-bar .alpine-figure")
    expect(figure).to_have_text("0%", timeout=120_000)
    table.root.evaluate(
        """root => new MutationObserver(() => root.dataset.turn === "0" && (window.figures ??= [])
            .push(root.querySelector(".alpine-chance-bar .alpine-figure").textContent)
        ).observe(root, {subtree: true, attributes: true, childList: true})"""
    )
    lab.run(2, "game.new_game(SEED)")
    expect(figure).to_contain_text("99")
    assert "0%" not in lab.page.evaluate("window.figures")


def test_the_solver_shows_its_progress_and_stops_without_numba(own_kernel):
    own_kernel.run(2, "import sys; sys.modules['numba'] = None")
    table = own_kernel.show("AlpineGame(26, rules=Rules.level('storm'))")
    table.choose("solve")
    table.button("use the solver").click()
    stop = table.button("stop the solver")
    expect(stop.locator(".alpine-track")).to_have_attribute("style", re.compile(r"value:0\.\d"))
    stop.click()
    expect(table.message).to_contain_text("Select cards")
    expect(stop).to_be_hidden()
