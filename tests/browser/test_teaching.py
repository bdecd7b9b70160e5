"""A student's first notebook, verdicts and hand-in, in JupyterLab."""

from playwright.sync_api import expect

from alpine_widget import load_class

from . import hosts
from .pages import PANEL

HANDING_IN = """\
check_answer("1.1", 0.413), check_answer("1.2", "<img src=x>")
hand_in("Zoë $O’Brien$", Game(SEED))"""


def test_the_copy_button_copies_a_line_that_can_be_marked(lab):
    output = lab.run(2, HANDING_IN)
    expect(output).to_contain_text("Hand-in of Zoë $O’Brien$: two answers and one game")
    expect(output).to_contain_text("Still unanswered: 1.3 and 1.4.")
    output.get_by_role("button", name="copy the line").click()
    expect(output.get_by_role("button")).to_have_text("copied")
    line = lab.page.evaluate("navigator.clipboard.readText()")
    assert load_class([line]).students["Zoë $O’Brien$"].marks["1.1"] == 1
    assert output.locator("img").count() == 0

    lab.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    output.get_by_role("button", name="copy the line").click()
    expect(output.get_by_role("button")).to_contain_text("Ctrl+C")
    lab.page.evaluate("delete navigator.clipboard.writeText")
    assert lab.page.evaluate("getSelection().toString()") == line


def test_the_play_command_opens_the_first_notebook(page, tmp_path):
    server = hosts.Server(tmp_path)
    server.write_settings(hosts.SETTINGS)
    with server.running("alpine_widget", "play", *hosts.lab_options(server)):
        page.goto(f"{server.url}/?token={server.token}")
        page.get_by_role("link", name="Outcomes").click(timeout=90_000)
        page.wait_for_function(f"{PANEL}?.context?.path === 'lessons/0-outcomes.ipynb'")
    assert (server.files / "alpine-notebooks/play.ipynb").exists()


def test_an_answer_is_typed_on_a_phone_outlives_a_restart_and_is_downloaded(own_notebook):
    notebook = own_notebook()
    notebook.page.set_viewport_size({"width": 390, "height": 800})
    box = notebook.run(1, 'check_answer("1.4")').locator(".alpine-answer")
    entry, button = box.get_by_role("textbox"), box.get_by_role("button", name="check")
    entry.fill("3 × 4")
    button.click()
    expect(box.get_by_role("status")).to_contain_text("Yours comes to 12.")
    entry.fill("22/2")
    entry.press("Enter")
    expect(box.get_by_role("status")).to_contain_text("Correct.")
    for part in entry, button:
        place = part.bounding_box()
        assert (place["height"] >= 44, place["x"] + place["width"] <= 390) == (True, True)
    expect(entry).to_have_css("font-size", "16px")  # A phone zooms in on less.
    notebook.restart_kernel()
    output = notebook.run(2, 'from alpine_widget import hand_in\nhand_in("Ada Lee")')
    with notebook.page.expect_download() as download:
        output.get_by_role("link", name="download it as a file").click()
    assert download.value.suggested_filename == "hand-in-ada-lee.txt"
    assert load_class([download.value.path().read_text()]).students["Ada Lee"].marks["1.4"] == 1
