"""Keyboard, focus and axe-core."""

import pytest
from playwright.sync_api import expect

from alpine_widget import Route

from ..helpers.games import WINNING_MOVES
from ..helpers.tools import npm_package
from .pages import AUDIT, PANEL, Notebook


def focused_card(table):
    return table.page.evaluate("document.activeElement.dataset.id")


def test_a_game_is_won_by_keyboard(lab):
    table, keys = lab.show("AlpineGame(SEED)"), lab.page.keyboard
    table.rest.focus()
    for _ in range(5):  # The deal, three boxes, the hand.
        keys.press("Tab")
    expect(table.cards.first.locator(".alpine-face")).to_have_css("outline-style", "solid")
    for turn, move in enumerate(WINNING_MOVES, 1):
        if move != "rest":
            hand = table.ids().split()
            for card in move.split():
                steps = hand.index(card) - hand.index(focused_card(table))
                for _ in range(abs(steps)):
                    keys.press("ArrowRight" if steps > 0 else "ArrowLeft")
                keys.press("Space")
        keys.press("r" if move == "rest" else "p" if turn % 2 else Route(move).kind[0])
        table.expect_turn(turn)
    expect(table.root.get_by_role("status")).to_contain_text("You have won")
    expect(table.root).to_be_focused()
    keys.press("Control+z")
    table.expect_turn(23)
    keys.press("ArrowLeft")
    expect(table.cards.first).to_be_focused()


def test_a_panel_takes_the_focus_and_gives_it_back(lab):
    table, keys = lab.show("AlpineGame(deck=HAND)"), lab.page.keyboard
    table.select("AS")
    keys.press("?")
    expect(table.root.get_by_role("dialog", name="Keys")).to_contain_text("leave the table")
    keys.press("h")
    expect(table.root.get_by_role("dialog")).to_contain_text("Reach 3 to win")
    keys.press("Escape")
    expect(table.card("AS")).to_be_focused()
    keys.press("Escape")
    expect(table.card("AS")).to_have_attribute("aria-pressed", "false")
    table.root.locator(".alpine-deal").click()
    keys.press("Escape")
    expect(table.root.locator(".alpine-deal")).to_be_focused()


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_no_key_reaches_the_notebook(own_notebook, app):
    notebook = own_notebook(app)
    table, keys = notebook.show("AlpineGame(deck=HAND)"), notebook.page.keyboard
    kinds = "cells => cells.map(cell => cell.classList.contains('jp-CodeCell'))"

    def mash():
        for key in ["Escape", "Escape", "d", "d", "b", "x", "m", "m"]:
            keys.press(key)
        table.settle()
        assert notebook.cells.evaluate_all(kinds) == [True] * 4

    table.message.click()
    mash()
    table.select("AS")  # The focused card leaves the hand.
    keys.press("p")
    table.expect_turn(1)
    mash()
    table.button("new game").click()
    table.root.get_by_role("button", name="back to").click()  # This button then goes away.
    table.expect_turn(1)
    mash()
    table.choose("options")
    loose = """root => [...root.querySelectorAll("*")].filter(el => {
        el.focus();
        return !document.activeElement.hasAttribute("data-lm-suppress-shortcuts");
    }).length"""
    assert table.root.evaluate(loose) == 0
    table.root.get_by_label("Four-colour").focus()
    mash()

    keys.press("Shift+Enter")
    expect(notebook.cells.nth(2)).to_contain_class("jp-mod-active")
    keys.press("b")
    expect(notebook.cells).to_have_count(5)


@pytest.mark.parametrize("panel", ["keys", "options", "my games", "puzzles"])
def test_no_key_at_an_open_panel_reaches_the_notebook(lab, panel):
    table, keys = lab.show("AlpineGame(SEED)"), lab.page.keyboard
    table.play("rest")
    table.choose(panel)
    dialog = table.root.get_by_role("dialog")
    expect(dialog).not_to_contain_text("Looking")
    stops = dialog.locator("button, input, select, [tabindex]").count()
    for key in "Tab", "Shift+Tab":
        for _ in range(stops + 2):
            keys.press(key)
            assert dialog.evaluate("dialog => dialog.contains(document.activeElement)")
        keys.type("dd")
    table.root.focus()
    for key in "Shift+Tab", "Shift+Tab", "Shift+Enter", "d", "d":
        keys.press(key)
    table.settle()
    assert lab.cells.count() == 4
    assert table.root.evaluate("root => root.contains(document.activeElement)")


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("width", [360, 900])
def test_axe_finds_no_violation(lab, theme, width):
    lab.page.add_script_tag(path=npm_package("axe-core") / "axe.min.js")
    table = lab.show(f"AlpineGame(SEED, theme='{theme}', layout={{'width': '{width}px'}})")

    def check():
        table.settle()
        assert table.root.evaluate(AUDIT) == []

    check()
    for move in "rest", "5C":
        table.play(move)
        table.button("undo").click()
        table.expect_turn(0)
    panels = ["keys", "options", "my games", "other lines", "solve"]
    for name in ["rules", "more", "deal 48213", *panels]:
        table.choose(name) if name in panels else table.button(name).click()
        expect(table.root.get_by_role("dialog")).not_to_contain_text("Looking")
        check()
        table.button("close").click()
    if width == 360:
        table.choose("moves")
    for code, sign in [
        ("game.select('2H 3H'); game.predict_mode = True", "you will draw 2"),
        ("game.predict(0.5, '2H 3H'); game.select('2H')", "anchor 2"),
        ("game.show_odds = True; game.predict_mode = False; game.select('2H 3H')", "anchor 3"),
        ("played(WINNING_MOVES[:17], game).undo(); game.select('4C 5H 6H')", "milestone 2"),
        ("game.select('4C'); game.four_colour = True", "not high enough"),
        ("played(WINNING_MOVES[16:], game)", "You have won"),
        ("game.restart(); played([REST] * 9, game).select('3H 4H')", "and you lose"),
        ("game.rest()", "You have lost"),
    ]:
        lab.run(2, f"{code};")
        expect(table.message).to_contain_text(sign)
        check()
    table.button("review").click()
    expect(table.root.get_by_text("mattered most")).to_be_visible(timeout=120_000)
    check()
    table.choose("restart")
    table.expect_turn(0)
    table.choose("chance")
    table.button("hint").click()
    expect(table.message).to_contain_text("Hint:")
    expect(table.root.locator(".alpine-chance-bar")).to_contain_text("estimated")
    check()
    lab.run(2, "game.new_game(1, rules=Rules.level(5)); game.show_chance = False")
    expect(table.root).to_contain_text("storm level")
    check()
    table.choose("puzzles")
    expect(table.button("puzzle 1")).to_be_visible()
    check()
    table.button("puzzle 1").click()
    expect(table.message).to_contain_text("Which move")
    check()
    table.play("rest")
    table.button("show the answer").click()
    expect(table.root.locator(".alpine-tree")).to_contain_text("your move")
    check()


def test_no_key_plays_behind_a_panel(lab):
    table, keys = lab.show("played([REST] * 9, AlpineGame(SEED))"), lab.page.keyboard
    table.select("AS")
    table.button("rules").click()
    for key in *"rpatduyiosfc", "Control+z":
        keys.press(key)
    keys.press("Escape")
    table.select("2S")
    expect(table.message).to_contain_text("anchor 2♠")
    assert lab.value("(game.turn, game.assistance, game.sort_by)") == (9, (), "value")


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_the_notebook_is_saved_and_left_from_its_last_table(page, server, app):
    cell = "from alpine_widget import AlpineGame\ngame = AlpineGame(48213)\ngame"
    notebook = Notebook(page, server, [cell], app)
    notebook.run(0)
    table = notebook.table()
    table.play("rest")
    expect(page.locator(".alpine-still")).to_contain_text("after 1 move")  # The last change.
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
    assert "deal 48213" in notebook.path.read_text(encoding="utf-8")
    expect(table.button("sort by suit")).to_be_visible()
    for cells in 2, 3:
        page.keyboard.press("Shift+Enter")
        expect(notebook.cells).to_have_count(cells)
        expect(notebook.cells.last).to_contain_class("jp-mod-active")
    assert notebook.value("game.turn") == 1


def test_cmd_s_saves_on_a_mac(page, server):
    page.add_init_script("Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})")
    notebook = Notebook(page, server, ["import alpine_widget\nalpine_widget.AlpineGame(48213)"])
    notebook.run(0)
    notebook.table().select("5C")
    page.keyboard.press("Meta+s")
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
    assert "deal 48213" in notebook.path.read_text(encoding="utf-8")
