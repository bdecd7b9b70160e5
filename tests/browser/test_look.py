"""Fit, themes and motion."""

import re

import pytest
from playwright.sync_api import expect

from alpine_widget import Game

from ..helpers.games import SORTED_DECK
from ..helpers.tools import ROOT

# The cards whose corner (value and suit) is covered, or whose button is not under its own centre.
OBSCURED = """root => [...root.querySelectorAll(".alpine-card")].filter(card => {
    const face = card.firstChild.getBoundingClientRect(), own = card.getBoundingClientRect();
    const points = [[.08, .14], [.3, .14], [.08, .55], [.27, .55]].map(
        ([x, y]) => [face.x + x * face.width, face.y + y * face.width]);
    points.push([own.x + own.width / 2, own.y + own.height / 2]);
    return points.some(point => !card.contains(document.elementFromPoint(...point)));
}).map(card => card.dataset.id)"""
STICKING_OUT = """root => {
    const outer = root.parentNode.getBoundingClientRect();
    return [root, ...root.querySelectorAll("button, .alpine-face, .alpine-tile, .alpine-progress")]
        .filter(el => {
            const {left, right, width} = el.getBoundingClientRect();
            return width && (left < outer.left - 1 || right > outer.right + 1);
        }).map(el => el.className);
}"""
FLIGHTS = """root => {
    window.flights = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        if (root.contains(this)) flights.push([this.dataset.card, timing.duration]);
        return animate.call(this, frames, timing);
    };
}"""


@pytest.mark.parametrize("width", [360, 520, 720, 900])
@pytest.mark.parametrize(("rests", "cards"), [(0, 10), (6, 31), (9, 52)])
def test_every_card_can_be_read_and_clicked(lab, width, rests, cards):
    table = lab.show(f"played([REST] * {rests}, AlpineGame(SEED, layout={{'width': '{width}px'}}))")
    table.select("5C")
    expect(table.message).to_contain_text("anchor 5♣")
    table.settle()
    expect(table.cards).to_have_count(cards)
    assert table.root.evaluate(OBSCURED) == []
    solid = lab.page.add_style_tag(content=".alpine-face { pointer-events: auto !important }")
    assert table.root.evaluate(OBSCURED) == []  # Now by what is painted, badges included.
    solid.evaluate("style => style.remove()")
    assert table.root.evaluate(STICKING_OUT) == []
    assert min(card.bounding_box()["width"] for card in table.cards.all()) >= 24
    if width >= 720 and (cards == 10 or width == 900):
        assert table.root.bounding_box()["height"] < 570


@pytest.mark.parametrize("size", ["normal", "projector"])
def test_a_phone_does_not_scroll_sideways(lab, size):
    table = lab.show(f"played(WINNING_MOVES[:12], AlpineGame(SEED, size='{size}'))")
    lab.page.set_viewport_size({"width": 360, "height": 900})
    expect(table.root.locator(".alpine-steps")).to_be_hidden()
    table.settle()
    assert table.root.evaluate(STICKING_OUT) == []
    output = lab.cells.nth(1).locator(".jp-OutputArea-output").first
    assert output.evaluate("el => el.scrollWidth <= el.clientWidth")


@pytest.mark.parametrize("width", [360, 900])
def test_a_long_climb_stays_inside_its_boxes(lab, width):
    table = lab.show(f"played([REST] * 9, AlpineGame(SEED, layout={{'width': '{width}px'}}))")
    outside = """root => [...root.querySelectorAll(".alpine-play [data-card]")].filter(card =>
        card.getBoundingClientRect().right > card.closest("button").getBoundingClientRect().right
    ).length"""
    for count, card in enumerate(SORTED_DECK[3::4], 1):
        lab.value(f"game.play('{card}').draws")
        expect(table.box("traverse").locator("[data-card]")).to_have_count(count)
        table.settle()
        assert table.root.evaluate(outside) == 0


def test_the_hand_stays_still_while_the_message_changes(lab):
    table = lab.show("AlpineGame(deck=HAND, layout={'width': '360px'})")
    table.settle()
    place = table.card("AS").bounding_box()
    table.select("3H 4H 5H")
    expect(table.message).to_contain_text("anchor 5♥")
    table.settle()
    assert table.card("AS").bounding_box() == place


def test_options_are_traits(lab):
    lab.page.set_viewport_size({"width": 1900, "height": 1080})
    table = lab.show("AlpineGame(deck=HAND)")
    table.settle()
    width = table.card("AS").bounding_box()["width"]
    inks = "cards => new Set(cards.map(card => getComputedStyle(card.firstChild).color)).size"
    assert table.cards.evaluate_all(inks) == 2
    table.choose("options")
    table.root.get_by_label("Size").select_option("projector")
    table.root.get_by_label("Four-colour").check()
    expect(table.root).to_have_attribute("data-size", "projector")
    table.settle()
    assert table.cards.evaluate_all(inks) == 4
    assert table.card("AS").bounding_box()["width"] > 1.5 * width
    assert table.root.bounding_box()["height"] < 960
    table.button("close").click()
    table.play("AS")
    assert lab.value("(game.size, game.four_colour)") == ("projector", True)


def test_the_theme_follows_the_host_unless_it_is_set(lab):
    table = lab.show("AlpineGame()")
    for theme in "dark", "light":
        lab.set_theme(theme)
        expect(table.root).to_have_css("color-scheme", theme)
    lab.run(2, "game.theme = 'dark'")
    expect(table.root).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_move_unless_motion_is_reduced(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    table = lab.show("AlpineGame(0, deck=HAND)")
    table.root.evaluate(FLIGHTS)
    table.play("3C")
    table.settle()
    flights = dict(lab.page.evaluate("flights"))
    if motion == "reduce":
        assert not flights
    else:
        drawn = str(Game(0, deck=lab.value("HAND")).play("3C").drawn)
        assert flights["3C"] == flights[drawn] == 200


def test_every_selector_is_ours(lab):
    css = (ROOT / "alpine_widget/static/widget.css").read_text(encoding="utf-8")
    selectors = lab.page.evaluate(
        """css => {
            const sheet = new CSSStyleSheet();
            sheet.replaceSync(css);
            const of = rule => rule.selectorText ?? [...rule.cssRules].flatMap(of);
            return [...sheet.cssRules].flatMap(of);
        }""",
        css,
    )
    parts = [part for s in selectors for part in re.sub(r"\(.*?\)", "", s).split(", ")]
    assert len(parts) > 100
    assert [part for part in parts if not part.startswith(".alpine")] == []
