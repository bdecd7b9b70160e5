"""The live dealer, "try it", and the look of plots, in a real notebook."""

import re
from io import BytesIO

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from ..helpers.manual import code_blocks
from ..helpers.tools import npm_package
from .pages import AUDIT, Table

LIVE = "live = Draw(count=5).live({}, seed=1)\nlive"


def dealer_in(lab, question="largest_set >= 2"):
    return Table(lab.run(1, LIVE.format(question)).locator(".alpine"))


def test_clicks_keys_and_calls_add_up(lab):
    dealer, keys = dealer_in(lab), lab.page.keyboard
    dealer.button("deal 10").click()
    expect(dealer.root).to_contain_text("Hand 10:")
    for key in "134":
        keys.press(key)
    expect(dealer.root).to_contain_text("Hand 1,111:")
    expect(dealer.root).not_to_contain_text("49.29%")
    keys.press("e")
    expect(dealer.root).to_contain_text("exact: 49.29%")
    lab.run(2, "live.deal(89)")
    wins = lab.value("Draw(count=5).estimate(largest_set >= 2, 1200, seed=1).successes")
    expect(dealer.root).to_contain_text(f"{wins} of 1,200 hands")
    expect(dealer.root.locator(".alpine-live-card")).to_have_count(5)
    expect(lab.cells.nth(1).locator("img")).to_be_hidden()  # The still picture.
    dealer.button("deal 1").focus()
    keys.press("n")
    expect(dealer.root).to_contain_text("No hand yet")
    keys.press("Enter")
    expect(dealer.root).to_contain_text("Hand 1:")
    assert lab.value("live.dealt") == 1
    expect(lab.cells.nth(1)).to_contain_class("jp-CodeCell")  # A digit would make it a heading.


def test_a_run_goes_on_until_it_is_stopped_from_a_cell(lab):
    dealer = dealer_in(lab, "count_of(suit='H')")
    lab.run(2, "live.deal(500)")
    expect(dealer.root).to_contain_text("in 500 hands")
    dealer.button("let it run").click()
    expect(dealer.root).to_contain_text(re.compile(r"in (?!500 )[\d,]+ hands"))
    lab.run(2, "live.stop()")
    expect(dealer.button("let it run")).to_be_visible()
    dealt = lab.value("live.dealt")
    assert dealt > 500
    expect(dealer.root).to_contain_text(f"Hand {dealt:,}:")


def test_dice_are_rolled_as_dice_and_the_size_button_reaches_python(lab):
    lab.page.set_viewport_size({"width": 1920, "height": 1080})
    code = "live = Dice(2).live(total_value, seed=1, size='normal')\nlive"
    dealer = Table(lab.run(1, code).locator(".alpine"))
    dealer.button("roll 1,000").click()
    dealer.button("show exact").click()
    expect(dealer.root).to_contain_text("exact mean 7.00")
    last = lab.value("', '.join(map(str, live.hand))")
    expect(dealer.root.get_by_role("img", name=last, exact=True).locator("img")).to_be_visible()
    heights = []
    for size in "large", "projector":
        dealer.button("size").click()
        expect(dealer.root).to_have_attribute("data-size", size)
        heights.append(dealer.root.locator(".alpine-live-place").first.bounding_box()["height"])
    assert lab.value("live.size") == "projector"
    assert 24 <= heights[0] < heights[1]
    assert dealer.root.bounding_box()["height"] < 1080 - 100
    dealer.settle()
    for bar in dealer.root.locator(".alpine-live-bar").all():
        label, line = (bar.locator(part).bounding_box() for part in ("b", ".alpine-expected"))
        assert label["y"] + label["height"] <= line["y"] + 1


def test_the_manuals_sliders_move_a_distribution_and_a_game(lab):
    output = lab.run(1, code_blocks("students/distributions.md", "python")[1])
    expect(output.locator("img")).to_have_attribute("alt", re.compile("0.5: 17.1%"))
    output.locator(".noUi-handle").press("End")
    expect(output.locator("img")).to_have_attribute("alt", re.compile("0.5: 100%"))
    table = lab.show("played(WINNING_MOVES[:3], AlpineGame(SEED))")
    slider = next(code for code in code_blocks("students/scripting.md", "python") if "link" in code)
    lab.run(2, slider).locator(".noUi-handle").press("ArrowLeft")
    table.expect_turn(2)


def test_a_saved_notebook_shows_the_last_chart_without_a_kernel(own_notebook):
    notebook = own_notebook()
    dealer_in(notebook).button("deal 100").click()
    picture = notebook.cells.nth(1).locator("img")
    expect(notebook.cells.nth(1)).to_contain_text("A still picture after 100 hands")
    notebook.command("docmanager:save")
    notebook.shut_kernel_down()
    notebook.page.reload()
    expect(picture).to_be_visible(timeout=60_000)
    expect(picture).to_have_attribute("alt", re.compile("of 100 hands"))


@pytest.mark.parametrize("height", [660, 940])
def test_try_it_fits_the_table_and_keeps_its_buttons_still(lab, height):
    lab.page.set_viewport_size({"width": 1366, "height": height})
    table, keys = lab.show("AlpineGame(1, deck=HAND, show_odds=True)"), lab.page.keyboard
    table.select("3H 4D 5H")
    expect(table.root.locator(".alpine-odds")).to_contain_text("3♥ 4♦ 5♥")
    table.root.get_by_role("button", name="try it").first.click()
    panel, one = table.root.get_by_role("dialog"), table.button("deal 1")
    expect(panel).to_contain_text("No hand yet")
    expect(one).to_be_focused()
    table.settle()
    before = one.bounding_box()
    for key in "4r":  # On the table, R would rest.
        keys.press(key)
    table.button("stop").click()
    table.button("show exact").click()
    expect(panel).to_contain_text("exact: ")
    table.settle()
    frame, box = table.root.bounding_box(), one.bounding_box()
    assert box["y"] == pytest.approx(before["y"], abs=2)
    assert box["y"] + box["height"] <= frame["y"] + frame["height"]
    keys.press("Escape")
    expect(panel).to_be_hidden()
    assert lab.value("(game.turn, str(game.selection))") == (0, "3H 4D 5H")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_in_a_dealer(lab, theme):
    lab.page.add_script_tag(path=npm_package("axe-core") / "axe.min.js")
    for question, width in ("largest_set >= 2", 900), ("longest_run", 360):
        dealer = dealer_in(lab, question)
        lab.run(2, f"live.theme = '{theme}'; live.layout.width = '{width}px'; live.reveal()")
        dealer.button("deal 100").click()
        expect(dealer.root).to_contain_text("Hand 100:")
        dealer.settle()
        assert dealer.root.evaluate(AUDIT) == []


def test_every_cells_plot_shows_and_is_no_white_slab_on_a_dark_notebook(own_kernel):
    notebook = own_kernel
    notebook.set_theme("dark")
    try:
        for index, code in enumerate(["longest_run", "longest_run, longest_suit"], 1):
            plot = notebook.run(index, f"Draw(count=5).distribution({code}).plot();").locator("img")
            pixels = imread(BytesIO(plot.screenshot()))[..., :3]
            assert (pixels.min(axis=2) > 0.95).mean() < 0.01
    finally:
        notebook.set_theme("light")
