"""The table on the screens that students have."""

import pytest
from playwright.sync_api import expect

from ..helpers.games import WINNING_MOVES
from .pages import PANEL, SMALL_TEXT

# What lies outside the part of the notebook that is in view, or is scrolled out of its panel.
OUT_OF_VIEW = """root => [...root.querySelectorAll(
    ".alpine-card .alpine-face, .alpine-play, .alpine-fatigue, .alpine-remarks, .alpine-tool,"
    + ".alpine-forecast, .alpine-chance, .alpine-marks, .alpine-chance-bar, .alpine-spots"
)].filter(el => {
    const box = el.getBoundingClientRect();
    const frames = [root, root.closest(".jp-WindowedPanel-outer")];
    const limits = frames.map(frame => frame.getBoundingClientRect());
    return box.height && limits.some(limit => box.top < limit.top || box.bottom > limit.bottom + 1
        || box.left < limit.left || box.right > limit.right + 1);
}).map(el => el.className)"""
SMALL_BUTTONS = """root => [...root.querySelectorAll("button:not(.alpine-card)")].filter(el =>
    el.checkVisibility() && Math.min(el.offsetHeight, el.offsetWidth) < 44
).map(el => el.textContent)"""


@pytest.fixture
def window(lab):
    def resize(width, height, *, file_browser=False):
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.page.evaluate(f"jupyterapp.shell.{'expand' if file_browser else 'collapse'}Left()")

    yield resize
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")


@pytest.mark.parametrize("file_browser", [True, False], ids=["files", "wide"])
@pytest.mark.parametrize(("width", "height"), [(1366, 660), (1280, 720), (1920, 940)])
def test_all_that_a_move_needs_is_in_view_at_once(lab, window, width, height, file_browser):
    window(width, height, file_browser=file_browser)
    table = lab.show("AlpineGame(SEED)")
    for change in [
        "game.select('2H 3H')",
        "game.size = 'projector'",
        "game.predict_mode = True",
        "game.predict(0.5, '2H 3H'); game.play(); game.select(game.legal_routes[0])",
        "game.size = 'normal'; game.show_chance = True",
        "game.new_game(SEED); game.predict_mode = False; game.show_odds = True",
        "game.select('2H 3H')",
        "game.size = 'large'; played([REST] * 8, game).select(game.hand[0])",
    ]:
        lab.run(2, f"{change};")
        table.settle()
        table.root.evaluate("root => root.scrollIntoView({block: 'center'})")
        table.settle()
        assert (change, table.root.evaluate(OUT_OF_VIEW)) == (change, [])
        assert table.root.evaluate(SMALL_TEXT) == []


def test_the_table_follows_the_window(lab, window):
    table = lab.show("AlpineGame(SEED, size='projector')")
    for height in 940, 660:
        window(1920, height)
        share = f"root => root.offsetHeight / {PANEL}.content.node.offsetHeight"
        lab.page.wait_for_function(
            f"root => {{ const share = ({share})(root); return share > 0.9 && share <= 1 }}",
            arg=table.root.element_handle(),
        )


@pytest.mark.parametrize("width", [360, 430])
def test_a_phone_has_readable_words_and_buttons_for_a_finger(lab, window, width):
    window(width, 740)
    table = lab.show("played(WINNING_MOVES[:9], AlpineGame(SEED, predict_mode=True))")
    table.play("rest")
    for name in None, "more", "rules", "deal 48213":
        if name:
            table.button(name).click()
        table.settle()
        assert (table.root.evaluate(SMALL_TEXT), table.root.evaluate(SMALL_BUTTONS)) == ([], [])
        if name:
            body = table.root.locator(".alpine-panel-body")
            assert body.evaluate("el => el.scrollHeight <= el.clientHeight")
            expect(table.button("close")).to_be_in_viewport()
            table.button("close").click()


def test_a_newcomer_meets_few_buttons_and_a_teacher_can_take_more_away(lab):
    table = lab.show("AlpineGame(SEED)")
    tools = table.root.locator(".alpine-tool:visible")
    expect(tools).to_have_text(
        ["sort by suit", "hint", "odds", "last card", "undo", "redo", "new game", "rules", "more"]
    )
    lab.run(2, "game.aids = ()")
    expect(tools).to_have_text(["sort by suit", "last card", "new game", "rules", "more"])
    table.play("rest")
    for key in "uiofc":
        lab.page.keyboard.press(key)
    expect(table.button("Go to the start")).to_be_disabled()
    table.button("more").click()
    expect(table.root.get_by_role("dialog")).to_contain_text("my games")
    for name in "restart", "predict", "chance", "solve":
        expect(table.button(name)).to_have_count(0)
    assert lab.value("(game.turn, game.assistance, game.show_odds)") == (1, (), False)


def test_the_rules_say_where_cards_come_from(lab):
    table = lab.show("AlpineGame(rules=Rules(hand_size=7))")
    table.button("rules").click()
    for words in "Once it is empty, they come from the fatigue pile", "draws nothing", "hand of 7":
        expect(table.root.get_by_role("dialog")).to_contain_text(words)


OVERLAPS = """(root, selector) => {
    const boxes = [...root.querySelectorAll(selector)]
        .filter(el => el.checkVisibility()).map(el => [el.textContent, el.getBoundingClientRect()]);
    return boxes.flatMap(([text, a], place) => boxes.slice(0, place)
        .filter(([, b]) => Math.min(a.right, b.right) > Math.max(a.left, b.left) + 0.5
            && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 0.5)
        .map(([other]) => [text, other]));
}"""


@pytest.mark.parametrize("width", [360, 390, 430])
def test_nothing_on_a_phone_covers_anything_else(lab, window, width):
    window(width, 800)
    parts = (
        ".alpine-piles > *, .alpine-progress, .alpine-badge, .alpine-play,"
        " .alpine-message .alpine-words, .alpine-message .alpine-chip, .alpine-tool"
    )
    table = lab.show("AlpineGame(SEED, rules=Rules.level('icy'))")
    table.play(WINNING_MOVES[0])
    lab.run(2, "while not game.position.milestones: game.play(WINNING_MOVES[game.turn])")
    expect(table.root.locator(".alpine-progress")).to_contain_text("cards or more")
    table.settle()
    assert table.root.evaluate(OVERLAPS, parts) == []
    lab.run(2, "game.new_game(123456789, rules=Rules.level('thin air'))")
    expect(table.root.get_by_role("button", name="back to")).to_be_visible()
    expect(table.message.get_by_text("Empty your hand three times")).to_be_visible()
    table.settle()
    assert table.root.evaluate(OVERLAPS, parts) == []


@pytest.mark.parametrize(
    "box", ["GridBox({}, layout={{'grid_template_columns': '1fr auto'}})", "HBox({})"]
)
def test_a_long_text_beside_the_table_does_not_squeeze_it_away(lab, box):
    lab.run(1, "ipywidgets." + box.format("[AlpineGame(SEED), ipywidgets.HTML('word ' * 600)]"))
    table = lab.table()
    table.play(WINNING_MOVES[0])
    assert table.root.bounding_box()["width"] >= 250
