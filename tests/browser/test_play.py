"""Playing in a real JupyterLab, on a real kernel."""

import re

import pytest
from playwright.sync_api import expect

from alpine_widget import Game

from ..helpers.games import SEED, WINNING_MOVES, played


def test_a_game_is_won_by_alternating_clicks_and_calls(lab):
    table, twin = lab.show("AlpineGame(SEED)"), Game(SEED)
    expect(table.root).to_contain_text("deal 48213")
    for turn, move in enumerate(WINNING_MOVES, 1):
        if turn % 2:
            lab.run(2, f"game.play({move!r})")
        else:
            table.play(move)
        twin.play(move)
        table.expect_turn(turn)
        table.expect_hand(twin.hand)
        piles = f"fatigue {twin.fatigue_size}.*deck {twin.deck_size}deal"
        expect(table.root.locator(".alpine-piles")).to_have_text(re.compile(piles))
    expect(table.root.get_by_text("Summit! You won")).to_be_visible()
    expect(table.root).to_contain_text("milestones 3 of 3")
    assert lab.value("(game.status, game.record())") == ("won", twin.record())


def test_the_table_explains_and_marks_a_selection(lab):
    table = lab.show("AlpineGame(deck=HAND)")
    table.select("4D 3C")
    expect(table.message).to_contain_text("Ascend, anchor 4♦: you will draw 1")
    expect(table.message).to_contain_text("One diamond is left")
    table.expect_ids("[data-mark=anchor]", "4D")
    table.expect_ids("[data-mark=counted]", "KD")
    table.expect_ids("[data-extends]", "5H")
    expect(table.root.locator(".alpine-rule[data-active]")).to_have_text("diamonds in hand")
    table.box("descend").click()
    table.expect_turn(1)
    expect(table.box("ascend")).to_have_accessible_description("3 of clubs, 4 of diamonds")
    table.expect_ids("[data-mark=new]", lab.value("str(Cards(set(game.hand) - set(Cards(HAND))))"))


@pytest.mark.parametrize("by_key", [False, True])
def test_the_box_under_the_pointer_chooses_between_two_kinds(lab, by_key):
    table = lab.show("AlpineGame(deck=HAND)")
    table.select("3H 4H 5H")
    expect(table.message).to_contain_text(re.compile("^Ascend, anchor 5♥.*Or Descend, anchor 3♥"))
    table.box("descend").hover()
    expect(table.message).to_contain_text(re.compile("^Descend, anchor 3♥"))
    table.expect_ids("[data-mark=anchor]", "3H")
    lab.page.keyboard.press("p") if by_key else table.box("descend").click()
    table.expect_turn(1)
    assert lab.value("str(game.previous_route)") == "5H 4H 3H"


def test_a_refusal_keeps_the_selection_that_python_made(lab):
    table = lab.show("played(['KD'], AlpineGame(deck=HAND))")
    lab.run(2, "game.select('9S')")
    expect(table.card("9S")).to_have_attribute("aria-pressed", "true")
    table.box("traverse").click()
    expect(table.message).to_contain_text("Traverse 9♠ does not beat Traverse K♦")
    expect(table.root.get_by_role("status")).to_contain_text("9 of spades does not beat")
    table.select("9C")
    expect(table.message).to_contain_text("Traverse, anchor 9♣")
    assert lab.value("str(game.play().move)") == "9S 9C"


def test_a_loss_is_foretold_and_unmistakable(lab):
    table = lab.show("played([REST] * 9, AlpineGame(SEED))")
    expect(table.rest).to_contain_text("rest loses")
    table.play("rest")
    expect(table.root.get_by_text("You lost")).to_be_visible()
    table.button("undo").click()
    expect(table.root.get_by_text("You lost")).to_be_hidden()


def test_sorting_by_suit(lab):
    table = lab.show("AlpineGame(deck=HAND)")
    table.button("sort by suit").click()
    table.expect_hand("3C 9C 4D KD AS 9S 3H 4H 5H 9H")
    table.play("AS")
    assert lab.value("game.sort_by") == "suit"


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_dragging_by_mouse(lab):
    table = lab.show("AlpineGame(deck=HAND)")
    table.card("3C").drag_to(table.message, steps=4)
    expect(table.message).to_contain_text("Traverse, anchor 3♣")
    table.card("4D").drag_to(table.box("traverse"), steps=4)
    table.expect_turn(1)
    assert lab.value("str(game.previous_route)") == "3C 4D"


def slide_finger(page, start, end, hold=0):
    screen = page.context.new_cdp_session(page)

    def touch(phase, *points):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})

    touch("Start", start)
    page.wait_for_timeout(hold)
    for step in range(1, 9):
        touch("Move", {axis: start[axis] + (end[axis] - start[axis]) * step / 8 for axis in "xy"})
    touch("End")


def test_a_finger_taps_or_holds_a_card_and_drags_it(lab):
    table = lab.show("AlpineGame(deck=HAND)")
    table.card("AS").tap()
    table.box("ascend").tap()
    table.expect_turn(1)
    table.settle()
    slide_finger(lab.page, centre(table.card("KD")), centre(table.box("traverse")), hold=700)
    table.expect_turn(2)
    assert lab.value("[str(move) for move in game.history]") == ["AS", "KD"]


def test_a_swipe_up_from_the_hand_scrolls_and_plays_nothing(lab):
    lab.page.set_viewport_size({"width": 400, "height": 800})
    table = lab.show("AlpineGame(deck=HAND)")
    table.card("AS").evaluate("card => card.scrollIntoView({block: 'end'})")
    table.settle()
    start = centre(table.card("AS"))
    slide_finger(lab.page, start, centre(table.box("traverse")))
    table.settle()
    assert centre(table.card("AS"))["y"] < start["y"] - 50
    assert lab.value("(game.turn, len(game.selection))") == (0, 0)


def test_the_move_list_steps_through_the_game(lab):
    table = lab.show("played(WINNING_MOVES[:4], AlpineGame(SEED))")
    table.play(WINNING_MOVES[4])
    for name, turn in [("Move 2: Ascend 8♥ 9♠", 2), ("Move 5:", 5), ("the start", 0), ("redo", 1)]:
        table.root.get_by_role("button", name=name).click()
        table.expect_turn(turn)
        table.expect_hand(played(WINNING_MOVES[:turn]).hand)


@pytest.mark.parametrize(
    "arguments", ["SEED", "SEED, deck='AS 2D 3H 4C 5C 6C 7C 8C 9C TC JC QC KC'"]
)
def test_copying_the_game(lab, arguments):
    table = lab.show(f"AlpineGame({arguments})")
    table.play("rest")
    table.button("more").click()
    for name, method in [("copy as Python", "to_python"), ("copy record", "record")]:
        table.button(name).click()
        expect(table.button("copied")).to_be_visible()
        assert lab.page.evaluate("navigator.clipboard.readText()") == lab.value(f"game.{method}()")
        expect(table.button(name)).to_be_visible()


def test_without_a_clipboard_the_text_is_shown(lab):
    table = lab.show("AlpineGame(SEED)")
    lab.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    table.choose("copy record")
    expect(table.root.get_by_role("textbox")).to_have_value(Game(SEED).record())
    lab.page.evaluate("delete navigator.clipboard.writeText")


def test_choosing_a_deal_and_taking_it_back(lab):
    table = lab.show("played(WINNING_MOVES[:2], AlpineGame(SEED))")
    table.button("deal 48213").click()
    number = table.root.get_by_label("Deal number")
    number.fill("<i>7</i>")
    number.press("Enter")
    expect(table.root.get_by_role("dialog")).to_contain_text("not '<i>7</i>'")
    number.fill("7")
    table.root.get_by_label("A milestone counts").select_option("longer")
    table.root.get_by_label("Hand size").fill("6")
    table.button("deal").click()
    expect(table.button("deal 7, house rules")).to_be_visible()
    assert lab.value("repr(game.rules)") == "Rules(milestones='longer', hand_size=6)"

    table.play("rest")
    table.button("undo").click()
    expect(table.button("undo")).to_be_disabled()
    table.button("deal 7, house rules").click()
    table.root.get_by_role("dialog").get_by_role("button", name="back to deal 48213").click()
    table.expect_turn(2)
    lab.run(2, "game.new_game(7)")
    expect(table.button("deal 7")).to_be_visible()
    table.button("new game").click()
    table.button("back to deal 7").click()
    expect(table.button("back to deal 48213")).to_be_visible()
    table.button("undo").click()
    table.expect_turn(2)
    assert lab.value("game.record()") == played(WINNING_MOVES[:2]).record()


def test_an_error_in_a_cell_is_short(lab):
    lab.start(2, "game = Game(SEED)\ngame.play('KS')")
    output = lab.finish()
    expect(output).to_contain_text("K♣.")
    assert output.inner_text().strip().splitlines() == [
        "game.play('KS')    # line 2",
        "IllegalMoveError: K♠ is not in your hand, which is A♣ 2♥ 3♥ 5♣ 5♦ 6♣ 7♥ 8♥ 9♠ K♣.",
    ]


def test_choosing_a_level_deals_new_cards(lab):
    table = lab.show("AlpineGame(SEED)")
    table.button(f"deal {SEED}").click()
    table.root.get_by_label("Level").select_option(label="3. icy")
    table.button("deal").click()
    expect(table.root.locator(".alpine-deal")).to_contain_text("icy level")
    assert lab.value("game.seed") != SEED
