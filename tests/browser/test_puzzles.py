"""Puzzles and levels in a real notebook."""

import pytest
from playwright.sync_api import expect

from alpine_widget import Game, Rules
from alpine_widget.game.puzzles import puzzle_position

from .pages import Table


def faces(table):
    cards = table.root.locator(".alpine-on-show .alpine-face")
    return tuple(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def test_a_puzzle_from_the_menu_to_its_answer_a_retry_and_the_next(lab):
    table, position = lab.show("AlpineGame(SEED)"), puzzle_position(2)
    best, dialog = position.best_play(), table.root.get_by_role("dialog")
    table.choose("puzzles")
    table.button("puzzle 2").click()
    table.expect_hand(position.hand)
    assert faces(table) == position.unseen
    table.play(str(list(best.moves)[-2]))
    expect(dialog).to_contain_text("Another move does better.")
    table.button("have a second try").click()
    table.expect_turn(0)
    table.play(str(list(best.moves)[-1]))
    expect(dialog).to_contain_text(f"The best, {best.move.cards.symbols}, wins {best.chance}")
    rows = dialog.locator(".alpine-tree > *")
    expect(rows).to_have_count(len(best.moves))
    expect(rows.last).to_contain_text("your move")
    table.button("try again").click()
    table.expect_turn(0)
    table.play(str(best.move))
    expect(dialog).to_contain_text("Well chosen")
    lab.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    table.button("see the answer").click()
    table.button("next puzzle").click()
    table.expect_hand(puzzle_position(3).hand)
    expect(dialog).to_be_hidden()
    table.play(str(puzzle_position(3).best_play().move))
    table.button("close").click()
    table.choose("puzzles")
    expect(table.button("puzzle 3, solved")).to_be_visible()
    table.button("open puzzle 1").click()
    table.expect_hand(puzzle_position(1).hand)


def test_a_scripted_move_shows_the_answer_and_leaves_the_keyboard_alone(lab):
    table = lab.show("AlpineGame.puzzle(1)")
    dialog = table.root.get_by_role("dialog")
    lab.run(2, "game.rest()")
    expect(dialog).to_contain_text("Your move, a rest,")
    table.settle()
    assert not table.root.evaluate("root => root.contains(document.activeElement)")
    lab.run(2, "game.undo(); game.play(game.position.best_play())")
    expect(dialog).to_contain_text("Well chosen")
    second = Table(lab.run(3, "game").locator(".alpine"))
    expect(second.button("see the answer")).to_be_visible()
    expect(second.root.get_by_role("dialog")).to_be_hidden()
    lab.run(2, "game.undo()")
    expect(dialog).to_be_hidden()


def test_a_level_fills_in_the_rules_and_its_cards_are_shown(lab):
    table = lab.show("AlpineGame(7)")
    table.root.locator(".alpine-deal").click()
    level, aside = table.root.get_by_label("Level"), table.root.get_by_label("Cards set aside (")
    chosen = level.locator("option:checked")
    expect(chosen).to_have_text("1. standard")
    aside.fill("3")
    expect(chosen).to_have_text("your own rules")
    level.select_option(label="5. storm")
    expect(aside).to_have_value("16")
    table.root.get_by_label("Deal number").fill("7")
    table.button("deal").click()
    expect(table.root.locator(".alpine-deal")).to_have_text("deal 7, storm level")
    cards = Game(7, rules=Rules.level("storm")).position.set_aside
    name = "Set aside: " + ", ".join(card.name for card in cards)
    expect(table.root.get_by_role("img", name=name, exact=True)).to_be_visible()
    table.button("odds").click()
    expect(table.root.locator(".alpine-spots [data-state=aside]")).to_have_count(16)


@pytest.mark.parametrize(
    "game",
    ["AlpineGame.puzzle(30, show_odds=True)", "AlpineGame(SEED, rules=Rules.level(5))"],
    ids=["puzzle", "storm"],
)
def test_the_cards_on_show_fit_a_laptop_and_crush_nothing_when_narrow(lab, game):
    lab.page.set_viewport_size({"width": 1366, "height": 660})
    table = lab.show(game)
    table.settle()
    room = table.root.evaluate("root => parseFloat(root.style.getPropertyValue('--room'))")
    assert table.root.bounding_box()["height"] <= room
    for width in 900, 750, 600, 480, 360:
        lab.run(2, f"game.layout.width = '{width}px'")
        expect(lab.page.locator(".alpine-host")).to_have_css("width", f"{width}px")
        table.settle()
        whole, shown = (
            table.root.bounding_box(),
            table.root.locator(".alpine-on-show").bounding_box(),
        )
        assert shown["x"] + shown["width"] <= whole["x"] + whole["width"]
        assert table.root.locator(".alpine-deal").bounding_box()["height"] < 65


def test_the_tree_of_best_play_unfolds(lab):
    output = lab.run(1, "AlpineGame.puzzle(30).position.best_play()")
    folded = output.locator("details:not([open])").first
    inner = folded.locator("> div").element_handle()
    assert not inner.is_visible()
    folded.locator("> summary").click()
    inner.wait_for_element_state("visible")
