"""Several views, hurried clicks, busy and dead kernels."""

import re
from importlib.metadata import version

import pytest
from packaging.version import Version
from playwright.sync_api import Error, expect

from alpine_widget import Game

from ..helpers.games import SEED, WINNING_MOVES, played
from .pages import ASK_KERNEL, await_kernel

SUBSHELLS = "@jupyterlab/apputils-extension/kernels-settings"


def test_two_views_agree_and_two_games_do_not(lab):
    lab.run(1, "game, other = AlpineGame(SEED), AlpineGame(SEED)\nipywidgets.HBox([game, other])")
    lab.run(2, "game")
    first, other, second = map(lab.table, range(3))
    first.select("5C")
    second.select("AC")
    expect(first.message).to_contain_text("Descend, anchor A♣")
    first.box("descend").click()
    first.expect_turn(1)
    second.expect_turn(1)
    second.expect_hand(first.ids())
    other.expect_hand(Game(SEED).hand)
    assert lab.value("(game.turn, other.turn, str(other.selection))") == (1, 0, "")


def test_a_reload_keeps_the_game(own_notebook):
    notebook = own_notebook()
    notebook.show("AlpineGame(SEED)").play(WINNING_MOVES[0])
    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_until_ready()
    notebook.table().play(WINNING_MOVES[1])
    assert notebook.value("game.turn") == 2


@pytest.mark.parametrize("gap", [0, 150])
def test_a_double_click_plays_once(lab, gap):
    table = lab.show("AlpineGame(deck=HAND)")
    table.select("AS")
    for target in table.box("traverse"), table.rest:
        target.dblclick(delay=gap)
    table.select("KD")
    expect(table.message).to_contain_text("anchor K♦")
    assert lab.value("[str(move) for move in game.history]") == ["AS", "rest"]


def test_clicks_faster_than_the_kernel_lose_no_selection(lab):
    table = lab.show("AlpineGame(deck=HAND)")
    pressed = table.root.evaluate(
        """root => {
            const click = selector => root.querySelector(selector).click();
            click("[data-id=AS]");
            click(".alpine-play");
            for (const id of ["9H", "KD", "9S", "KD", "9C"]) click(`[data-id='${id}']`);
            return [...root.querySelectorAll(".alpine-card[aria-pressed=true]")]
                .map(el => el.dataset.id);
        }"""
    )
    assert pressed == ["9C", "9H", "9S"]
    expect(table.message).to_contain_text("Traverse, anchor 9♣")
    assert lab.value("(game.turn, str(game.selection))") == (1, "9H 9S 9C")


def test_ten_thousand_scripted_moves_end_on_the_last_state(lab):
    table = lab.show("AlpineGame(SEED)")
    loop = "for _ in range(10_000):\n    game.rest()\n    game.undo()\n"
    output = lab.run(2, f"{loop}played(WINNING_MOVES[:5], game);")
    table.expect_turn(5)
    table.expect_hand(played(WINNING_MOVES[:5]).hand)
    assert "rate" not in output.text_content()
    assert "rate exceeded" not in lab.server.log.read_text()


def test_a_slow_loop_shows_every_move(lab):
    table = lab.show("AlpineGame(SEED)")
    table.root.evaluate(
        """root => {
            window.painted = new Set();
            const look = () => {
                painted.add(root.dataset.turn);
                if (root.isConnected) requestAnimationFrame(look);
            };
            look();
        }"""
    )
    lab.run(2, "for move in WINNING_MOVES[:5]:\n    game.play(move)\n    time.sleep(0.5)")
    lab.page.wait_for_function("painted.has('5')")
    assert lab.page.evaluate("[...painted].join('')") == "012345"


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_clicks_during_a_running_cell(server, own_notebook, subshells):
    notebook = with_subshells(server, own_notebook, subshells)
    table = notebook.show("AlpineGame(SEED)")
    watch = "game.observe(lambda change: steps.append(change.new - change.old), 'turn')"
    notebook.run(3, f"steps = []\n{watch}")
    # By click: ipykernel routes a widget's messages to the shell that last sent one for it.
    table.play(WINNING_MOVES[0])
    gate = hold_a_cell(notebook, after="game.play(game.legal_routes[0]);")
    table.rest.click()
    if subshells == "disabled":
        expect(table.root.get_by_role("alert")).to_contain_text("your click waits")
    else:
        table.expect_turn(2)
    gate.touch()
    notebook.finish()
    if subshells == "disabled":
        expect(table.message).to_contain_text("The game changed before that click arrived")
        expect(table.root.get_by_role("alert")).to_be_hidden()
    game = Game.from_record(notebook.value("game.record()"))
    assert notebook.value("steps") == [1] * (2 if subshells == "disabled" else 3) == [1] * game.turn
    table.expect_turn(game.turn)
    table.expect_hand(game.hand)


def hold_a_cell(notebook, before="", after=""):
    """Start a cell that runs until the returned file is made."""
    gate = notebook.path.with_suffix(".go")
    waiting = f"while not pathlib.Path({gate.name!r}).exists():\n    time.sleep(0.02)"
    notebook.start(2, f"import pathlib\n{before}\nprint('started')\n{waiting}\n{after}")
    expect(notebook.cells.nth(2).locator(".jp-OutputArea")).to_contain_text(
        "started", timeout=60_000
    )
    return gate


def test_a_silent_kernel_fails_a_test_instead_of_stalling_the_run(lab):
    gate = hold_a_cell(lab)
    with pytest.raises(Error, match="No answer came"):
        await_kernel(lab.page, ASK_KERNEL, "1", seconds=0.2)
    gate.touch()
    lab.finish()


def with_subshells(server, own_notebook, subshells):
    needed = {"jupyterlab": "4.4", "ipykernel": "7"}
    is_too_old = any(Version(version(name)) < Version(first) for name, first in needed.items())
    if subshells != "disabled" and is_too_old:
        pytest.skip("no subshells: they need JupyterLab 4.4 and ipykernel 7, or later")
    server.write_settings({SUBSHELLS: {"commsOverSubshells": subshells}})
    notebook = own_notebook()
    server.write_settings({SUBSHELLS: {}})
    return notebook


def test_every_move_that_the_banner_says_is_waiting_is_made(server, own_notebook):
    notebook = with_subshells(server, own_notebook, "disabled")
    table = notebook.show("AlpineGame(SEED)")
    gate = hold_a_cell(notebook)
    for cards, kind in ("5C AC", "descend"), ("8H 9S", "ascend"):
        table.select(cards)
        table.box(kind).click()
    table.rest.click()
    expect(table.root.get_by_role("alert")).to_contain_text("your 3 moves wait")
    table.rest.click()
    gate.touch()
    table.expect_turn(4)
    assert notebook.value("game.record()") == played(["5C AC", "8H 9S", "rest", "rest"]).record()


def test_a_click_in_a_subshell_leaves_a_running_cell_its_figure(server, own_notebook):
    notebook = with_subshells(server, own_notebook, "perCommTarget")
    table = notebook.show("AlpineGame(SEED)")
    table.play(WINNING_MOVES[0])
    gate = hold_a_cell(notebook, "import matplotlib.pyplot as plt\nplt.plot([1, 2])")
    table.play(WINNING_MOVES[1])
    gate.touch()
    notebook.finish()
    expect(notebook.cells.nth(2).locator(".jp-RenderedImage img")).to_have_count(1)


def test_with_a_dead_kernel_and_a_set_deck_the_moves_can_still_be_copied(own_kernel):
    notebook = own_kernel
    table = notebook.show("AlpineGame(SEED, deck=HAND + ' 2C 2D 2H')")
    table.play("AS")
    notebook.restart_kernel()
    table.choose("copy record")
    expect(table.root.get_by_role("textbox")).to_have_value(
        re.compile(r'AlpineGame\.resume\(\).*\ngame\.play\("AS"\)$', re.DOTALL)
    )


def test_a_dead_kernel_is_reported_and_the_record_can_be_copied(own_kernel):
    notebook = own_kernel
    table = notebook.show("AlpineGame(SEED)")
    table.play(WINNING_MOVES[0])
    notebook.restart_kernel()
    table.rest.click()
    expect(table.root.get_by_role("alert")).to_contain_text("Python is not answering")
    table.button("copy record").first.click()
    expect(table.button("copied")).to_be_visible()
    copied = notebook.page.evaluate("navigator.clipboard.readText()")
    assert copied == played(WINNING_MOVES[:1]).record()


def test_an_observers_error_is_shown_as_text_and_the_game_goes_on(lab):
    table = lab.show("AlpineGame(SEED)")
    script = """\
def watcher(change):
    if change.new == 1:
        raise KeyError("<img src=x>")
game.observe(watcher, "turn")"""
    lab.run(2, script)
    table.play(WINNING_MOVES[0])
    log = table.root.get_by_role("log")
    expect(log).to_have_text("Error in watcher(), line 3: KeyError: '<img src=x>'")
    table.play(WINNING_MOVES[1])
    expect(log).to_be_hidden()


def test_an_observer_can_write_to_other_widgets(lab):
    script = """\
game, out, slider = AlpineGame(SEED), ipywidgets.Output(), ipywidgets.IntSlider()
ipywidgets.dlink((game, "turn"), (slider, "value"))
game.observe(out.capture()(lambda change: print("now", change.new)), "turn")
ipywidgets.VBox([game, slider, out])"""
    output = lab.run(1, script)
    lab.table().play("rest")
    expect(output.locator(".widget-readout")).to_have_text("1")
    expect(output.locator(".widget-output")).to_contain_text("now 1")


def test_a_closed_game_leaves_the_page_and_is_freed(lab):
    lab.run(1, "game = AlpineGame()\ndisplay(game)")
    lab.table().play("rest")
    lab.run(2, "import gc, weakref\nref = weakref.ref(game)\ngame.close()\ndel game\ngc.collect();")
    expect(lab.page.locator(".alpine")).to_have_count(0)
    assert lab.value("ref() is None")


def test_an_observers_output_shows_once(lab):
    table = lab.show("AlpineGame(SEED)")
    lab.run(
        2,
        """out = ipywidgets.Output()
def say(change):
    print("plain", change.new)
    with out:
        print("caught", change.new)
game.observe(say, "turn")
out""",
    )
    table.play("rest")
    expect(lab.cells.nth(2).locator(".jp-RenderedText")).to_have_text("caught 1")
    expect(table.root.get_by_role("log")).to_have_text("plain 1")


@pytest.mark.parametrize("name", ["rules", "more", "deal 48213"])
def test_a_double_click_opens_a_panel_and_presses_nothing_in_it(lab, name):
    table = lab.show("AlpineGame(SEED)")
    table.button(name).click()
    title = table.root.get_by_role("dialog").get_attribute("aria-label")
    table.button("close").dblclick()
    table.button(name).dblclick()
    table.settle()
    expect(table.root.get_by_role("dialog", name=title)).to_be_visible()
    assert lab.value("(game.seed, len(game.selection), game.turn)") == (SEED, 0, 0)


def test_a_double_click_on_odds_shows_them(lab):
    table = lab.show("AlpineGame(SEED)")
    table.button("odds").dblclick()
    expect(table.button("odds")).to_have_attribute("aria-pressed", "true")
