"""The table on the screens that students have."""

import pytest
from playwright.sync_api import expect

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
