"""A round in a real notebook, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from alpine_widget import Game

from ..helpers.games import BEST_LINE, LAST_CARD, POOR_LINE
from ..helpers.tools import npm_package
from .pages import AUDIT, SMALL_TEXT

# Seven cards to a row cannot be as wide as they are high. axe-core checks their width.
LOW_BUTTONS = """root => [...root.querySelectorAll("button:not(.alpine-card)")]
    .filter(el => el.checkVisibility() && el.offsetHeight < 44).map(el => el.textContent)"""
DEAL_4 = "AlpineGame(4, rules=Rules.level('last card')"


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1200, "light")])
def test_a_round_from_the_marks_to_the_verdict_the_replay_and_the_next(lab, width, theme):
    lab.page.add_script_tag(path=npm_package("axe-core") / "axe.min.js")
    lab.page.set_viewport_size({"width": width, "height": 740})
    table = lab.show(f"{DEAL_4}, theme='{theme}')")
    dialog, keys = table.root.get_by_role("dialog"), lab.page.keyboard

    def check():
        table.settle()
        assert table.root.evaluate(AUDIT) == []
        assert table.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        if width == 360:
            assert (table.root.evaluate(SMALL_TEXT), table.root.evaluate(LOW_BUTTONS)) == ([], [])

    expect(table.root).to_contain_text("1 card left to draw, out of 42 unseen.")
    check()
    for move in POOR_LINE[:-1]:
        table.play(move)
    table.rest.tap()
    expect(dialog).to_contain_text("A rest draws the last card")
    keys.press("Escape")
    table.card("6C").tap()  # With a click here, the taps on either side can make a double tap.
    table.box("traverse").tap()
    table.button("all hearts").tap()
    table.button("every 7").focus()
    for key in "ArrowDown", "ArrowLeft", "ArrowLeft", "Space":
        keys.press(key)
    expect(table.button("5 of clubs")).to_have_attribute("aria-pressed", "true")
    expect(dialog).to_contain_text("You have marked 10 of 42.")
    check()
    assert lab.value("game.turn") == 2

    table.button("turn the card").tap()
    expect(dialog).to_contain_text("You marked 9 of them, and 1 card that cannot win.")
    expect(dialog.get_by_text("There was a better line")).to_be_in_viewport()
    for line, outs in zip(dialog.locator(".alpine-line").all(), (17, 31), strict=True):
        expect(line).to_contain_text(f"wins {outs}/42")
        expect(line.locator("[data-out]")).to_have_count(outs)
    expect(dialog).to_contain_text("Your tally: 1 round of last card")
    check()

    table.button("replay the best line").tap()
    expect(table.root).to_have_attribute("data-status", "won", timeout=30_000)
    expect(dialog).to_be_hidden()
    assert lab.value("[str(move) for move in game.history[:4]]") == BEST_LINE
    table.button("see the verdict").tap()
    expect(dialog).to_contain_text("Only your first try")
    dialog.get_by_role("button", name="next round").tap()
    table.expect_turn(0)
    expect(dialog).to_be_hidden()
    assert 0 < Game(lab.value("game.seed"), rules=LAST_CARD).best_play().chance < 1
    table.choose("my games")
    expect(dialog).to_contain_text("your lines should win 0.4")
    check()


def test_a_round_is_one_press_away_and_so_is_the_game_that_was_left(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 660})
    table = lab.show("played(WINNING_MOVES[:3], AlpineGame(SEED))")
    table.button("last card").click()
    expect(table.root).to_contain_text("1 card left to draw, out of 42 unseen.")
    table.settle()
    room = table.root.evaluate("root => parseFloat(root.style.getPropertyValue('--room'))")
    assert table.root.bounding_box()["height"] <= room
    table.choose("last two")
    expect(table.root).to_contain_text("2 cards left to draw, out of 45 unseen.", timeout=60_000)
    table.button("full game").click()
    table.expect_turn(3)


def test_why_opens_from_the_hint_and_from_the_review(lab):
    table = lab.show(f"{DEAL_4})")
    dialog = table.root.get_by_role("dialog")
    table.select("4S")
    table.button("hint").click()
    table.button("why?").click()
    expect(dialog).to_contain_text("Traverse 5♠ is better than Traverse 4♠.")
    lab.run(2, "played(['6C'], game);")
    expect(dialog).to_contain_text("There was a better line")
    table.button("review").click()
    table.button("why?").click()
    expect(dialog).to_contain_text("Traverse 5♠ is better than Traverse 6♣.")
