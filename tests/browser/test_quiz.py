"""The forecast quiz in a real notebook."""

from playwright.sync_api import expect

from ..helpers.tools import npm_package
from .pages import AUDIT, Table

SAID = "[each.probability for each in quiz.forecasts]"


def quiz_in(lab, arguments):
    return Table(lab.run(1, f"quiz = ForecastQuiz({arguments})\nquiz").locator(".alpine"))


def test_clicks_keys_and_calls_each_lock_one_forecast(lab):
    quiz, keys = quiz_in(lab, "2024, questions=4"), lab.page.keyboard
    other_view = lab.run(2, "quiz").locator(".alpine")
    quiz.root.get_by_role("slider").fill("70")
    assert "5.1%" not in lab.cells.nth(1).inner_html()
    quiz.button("lock forecast").dblclick()
    expect(other_view).to_contain_text("5.1%")
    quiz.button("next question").press("Enter")
    expect(quiz.root.get_by_role("slider")).to_be_focused()
    for key in "Enter", "ArrowLeft":  # Enter does nothing on a slider that has not moved.
        keys.press(key)
    keys.down("Enter")
    expect(quiz.button("next question")).to_be_focused()
    keys.down("Enter")  # It is still held down.
    keys.up("Enter")
    assert lab.value(SAID) == [0.7, 0.49]
    expect(quiz.button("next question")).to_be_visible()
    lab.run(2, "quiz.lock(0.25)")
    expect(quiz.root).to_contain_text("question 3 of 4")
    quiz = quiz_in(lab, "2024, questions=4")
    expect(quiz.root).to_contain_text("question 4 of 4")
    expect(lab.cells.nth(1).locator(".alpine-still")).to_be_hidden()
    assert lab.value(SAID) == [0.7, 0.49, 0.25]


def test_each_stage_fits_a_laptop_and_a_phone_and_passes_axe(lab):
    lab.page.add_script_tag(path=npm_package("axe-core") / "axe.min.js")
    lab.page.set_viewport_size({"width": 1366, "height": 660})
    for theme, width in ("light", 1100), ("dark", 340):
        quiz = quiz_in(lab, f"'<b>{theme}', questions=1, theme='{theme}'")
        lab.run(2, f"quiz.layout.width = '{width}px'")
        expect(quiz.root).to_contain_text(f"quiz <b>{theme}")
        for stage, button in (
            ("question", "lock forecast"),
            ("answer", "see your score"),
            ("summary", ""),
        ):
            expect(quiz.root.locator(f"[data-stage={stage}]")).to_be_visible()
            quiz.settle()
            assert quiz.root.evaluate(AUDIT) == []
            box = quiz.root.bounding_box()
            assert box["height"] < 540 if theme == "light" else box["width"] <= width
            assert quiz.root.locator(".alpine-live").evaluate("e => e.scrollWidth <= e.clientWidth")
            if button:
                quiz.button(button).click()
