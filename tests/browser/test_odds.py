"""The odds panel, predict mode, and what the odds show in a real notebook."""

import pytest
from playwright.sync_api import expect

from ..helpers.games import ODDS_HAND

GAME = f"AlpineGame(1, deck={ODDS_HAND!r})"


def prospect(table, name="the selected route"):
    return table.root.get_by_role("group", name=f"Odds for {name}")


def test_the_panel_opens_by_button_and_by_trait(lab):
    table = lab.show(GAME)
    panel = table.root.get_by_role("group", name="Odds", exact=True)
    expect(panel).to_be_hidden()
    table.button("odds").click()
    table.select("AS 2D 3H")
    expect(prospect(table)).to_contain_text("88.1%")
    expect(prospect(table, "resting")).to_contain_text("12 of the 42 cards you could draw")
    spots = panel.locator(".alpine-spots")
    expect(spots.locator("[data-state=unseen]")).to_have_count(42)
    helps = spots.locator("[data-helps-route]").evaluate_all("all => all.map(s => s.dataset.id)")
    assert " ".join(helps) == lab.value("str(game.odds('AS 2D 3H').outs(can_beat('AS 2D 3H')))")
    assert lab.value("game.show_odds")
    lab.run(2, "game.play();")
    expect(spots.locator("[data-state=played]")).to_have_count(3)
    lab.run(2, "game.show_odds = False")
    expect(panel).to_be_hidden()


def test_both_ways_to_play_a_selection_have_odds(lab):
    table = lab.show("AlpineGame(deck=HAND, show_odds=True)")
    table.select("3H 4H 5H")
    expect(prospect(table)).to_contain_text("Ascend 3")
    table.button("see it as a Descend").click()
    expect(prospect(table)).to_contain_text("Descend 5")
    assert lab.value("str(game.play().move)") == "5H 4H 3H"


def test_predict_then_reveal_by_keyboard(lab):
    table, keys = lab.show(GAME), lab.page.keyboard
    table.select("AS 2D 3H")
    keys.press("f")
    route = prospect(table)
    route.get_by_role("slider", name="beat it next turn").focus()
    expect(table.root).not_to_contain_text("88.1")
    keys.press("PageUp")
    keys.press("ArrowRight")
    keys.press("Tab")
    keys.press("Enter")
    expect(route).to_contain_text("You said 61%")
    expect(route).to_contain_text("88.1%")
    expect(prospect(table, "resting")).not_to_contain_text("exact")
    keys.press("p")
    expect(table.root.locator(".alpine-result")).to_contain_text("It happened.")
    assert lab.value("[(f.probability, f.after_odds) for f in game.forecasts]") == [(0.61, False)]


def test_a_click_on_a_heading_sorts_the_table_of_moves(lab):
    output = lab.run(1, f"Game(1, deck={ODDS_HAND!r}).odds_table()")
    means = output.locator("tbody td:nth-child(5)")
    expect(means.first).to_be_visible()
    before = means.all_text_contents()
    for descending in True, False:
        output.get_by_role("button", name="mean longest route").click()
        expected = sorted(before, reverse=descending)
        assert expected != before
        expect(means).to_have_text(expected)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("opening_hand().working(count_of(suit='H') >= 1)", "mjx-mfrac"),
        ("opening_hand().examples(longest_run >= 5, 1, seed=1)", "img"),
        ("opening_hand().distribution(longest_run).plot();", "img"),
    ],
)
def test_formulas_hands_and_plots_are_drawn(lab, code, shown):
    expect(lab.run(1, code).locator(shown).first).to_be_visible()
