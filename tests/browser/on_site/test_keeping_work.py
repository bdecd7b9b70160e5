"""Nothing that a student does on the site is lost."""

import json
import shutil
from zipfile import ZipFile

import nbformat
from nbformat import v4
from playwright.sync_api import expect

from alpine_widget import load_class
from alpine_widget.site.contents import teachers_files
from alpine_widget.site.jupyterlite import build_jupyterlite

from ...helpers.games import SEED, WINNING_MOVES
from ...helpers.tools import needs_jupyterlite
from ..pages import PANEL, SiteNotebook
from .visiting import OWN_NOTEBOOK, PATH, PHONE, RED, notices, press

pytestmark = needs_jupyterlite

STORED = """async path => {
    const {contents} = jupyterapp.serviceManager;
    const {content} = await contents.get(path, {content: true, format: "json"});
    return content.cells.map(cell => [cell.source].flat().join(""));
}"""
HOLD_SAVES = """() => {
    const {contents} = jupyterapp.serviceManager, save = contents.save;
    const held = new Promise(resolve => window.release = resolve);
    contents.save = async (...given) => {
        window.isHeld = true;
        await held;
        return save.apply(contents, given);
    };
}"""


def type_in(notebook, place, source):
    script = f"([n, text]) => {PANEL}.content.model.cells.get(n).sharedModel.setSource(text)"
    notebook.page.evaluate(script, [place, source])


def test_on_a_phone_a_lesson_is_answered_and_handed_in_after_a_reload(visit):
    student = visit(**PHONE)
    page = student.page

    def fill_in(cell_with, line, text):
        place = next(n for n, source in notebook.code_cells().items() if cell_with in source)
        cell = notebook.cells.nth(place)
        cell.scroll_into_view_if_needed()
        cell.locator(".cm-line", has_text=line).last.tap()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(text)
        page.get_by_role("button", name="Run this cell and advance").first.tap()
        return cell.locator(".jp-OutputArea")

    def run_all():
        page.get_by_role("button", name="Run all", exact=True).tap()
        expect(notebook.cells.last.locator(".jp-InputPrompt")).to_contain_text("[*]")
        expect(page.get_by_text("[*]")).to_have_count(0, timeout=120_000)

    page.get_by_role("link", name="Lesson 1").first.tap()
    notebook = SiteNotebook(page)
    run_all()
    output = fill_in('check_answer("1.1"', "no_ace =", "no_ace = comb(48, 10) / comb(52, 10)")
    expect(output).to_contain_text("✓ Exercise 1.1")
    notebook.wait_until_saved()

    page.reload()
    run_all()  # As soon as the button is there, which is before Python is.
    output = fill_in("hand_in(...)", "hand_in(...)", "hand_in('Ada')")
    expect(output.get_by_role("button", name="copy the line")).to_be_visible()
    line = output.locator("button + *").text_content()
    assert load_class([line]).students["Ada"].marks["1.1"] == 1
    fill_in('check_answer("1.4"', 'check_answer("1.4"', 'check_answer("1.4", 11)')
    expect(output).to_contain_text("This hand-in is out of date: you have answered 1.4 since.")
    assert page.locator(RED).count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_saving_keeps_its_pace_and_two_tabs_agree_without_a_dialog(visit):
    student = visit()
    student.context.clock.install()
    first = student.open()
    first.page.evaluate(HOLD_SAVES)
    type_in(first, 1, "slow")
    first.page.wait_for_function("window.isHeld")
    student.context.clock.fast_forward("02:00")  # JupyterLab would now wait twenty minutes.
    first.page.evaluate("release()")
    for minutes in range(0, 61, 20):
        first.wait_until_saved()
        type_in(first, 1, f"after {minutes}")
        first.wait_until_saved()
        assert first.page.evaluate(STORED, OWN_NOTEBOOK)[1] == f"after {minutes}"
        student.context.clock.fast_forward("20:00")

    second = student.open(page=student.context.new_page())
    for typing, other, text in (second, first, "one"), (first, second, "two"):
        type_in(typing, 1, text)
        expect(other.cells.nth(1).locator(".cm-content")).to_have_text(text)
        typing.run(0)
        typing.wait_until_saved()
    second.wait_until_saved()

    # The second tab is held up, as one in the background can be, while both have new typing.
    second.page.evaluate(HOLD_SAVES.replace("save", "get"))
    type_in(second, 1, "in the second")
    type_in(first, 1, "in the first")
    first.wait_until_saved()
    second.page.evaluate("release()")
    copy = "Week 1 & 2 (other tab).ipynb"
    expect(notices(second.page).get_by_role("link")).to_have_text(copy)
    expect(second.cells.nth(1).locator(".cm-content")).to_have_text("in the first")
    assert second.page.evaluate(STORED, copy)[1] == "in the second"
    for notebook in first, second:
        notebook.wait_until_saved()
        expect(notebook.page.locator(".jp-Dialog")).to_have_count(0)


def publish(folder, work, **cells_by_name):
    """The part of a new build that holds the notebooks."""
    work.mkdir()
    for name, cells in cells_by_name.items():
        notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in cells])
        nbformat.write(notebook, work / f"{name}.ipynb")
    newer = build_jupyterlite(teachers_files([work]), [], "3.14", work)
    for part in "files", "api":
        shutil.copytree(newer / part, folder / part, dirs_exist_ok=True)


def test_a_correction_and_a_new_notebook_arrive_and_what_was_typed_is_kept(visit, built, tmp_path):
    www = shutil.copytree(built.www, tmp_path / "www")
    folder = www / PATH.strip("/")
    publish(folder, tmp_path / "1", ran=["'wröng ♠\r\n'.strip()", "1"], typed=["'wrong'", ""])
    student = visit(www=www, name="classroom.test")  # No service worker helps it past the cache.
    notebook = student.open("ran.ipynb")
    notebook.run(1)
    notebook.command("notebook:insert-cell-below")
    notebook.wait_until_saved()
    notebook = student.open("typed.ipynb")
    type_in(notebook, 1, "'my answer'")
    notebook.wait_until_saved()

    publish(folder, tmp_path / "2", ran=["'right'"], typed=["'right'"], new=["'new'"])
    for name, text in ("new", "'new'"), ("ran", "'right'"), ("typed", "'wrong'"):
        student.page.goto(f"{student.url}notebooks/index.html?path={name}.ipynb")
        expect(student.page.locator(".cm-content").first).to_have_text(text, timeout=60_000)
        if name != "typed":
            expect(notices(student.page)).to_be_empty()
            notebook.wait_until_saved()
    expect(notices(student.page)).to_contain_text("The site has a newer version")
    press(student.page, "Open it, and keep mine too")
    copy = "typed (my earlier copy).ipynb"
    expect(notices(student.page).get_by_role("link")).to_have_text(copy)
    assert student.page.evaluate(STORED, "typed.ipynb") == ["'right'"]
    assert student.page.evaluate(STORED, copy) == ["'wrong'", "'my answer'"]

    page = student.page
    for name in "ran.ipynb", "mine.ipynb":
        page.locator("#jp-title h1").click()
        page.locator(".jp-Dialog input").fill(name)
        page.locator(".jp-Dialog .jp-mod-accept").click()
        if name == "ran.ipynb":
            expect(page.locator(".jp-Dialog")).to_contain_text("a file called ran.ipynb already")
            page.locator(".jp-Dialog-button").click()
    expect(page.locator("#jp-title h1")).to_have_text("mine")
    type_in(notebook, 0, "'last words'")
    page.get_by_role("link", name="My work").click()
    expect(page.locator("#work")).to_be_visible()
    page.go_back()
    expect(page).to_have_url(f"{student.url}notebooks/index.html?path=mine.ipynb")
    expect(page.locator(".cm-content").first).to_have_text("'last words'", timeout=60_000)


def test_with_no_service_worker_work_outlasts_an_endless_loop_and_moves_on(visit, tmp_path):
    student = visit(name="classroom.test")
    page, notebook = student.page, student.open()
    assert page.evaluate("[isSecureContext, !!navigator.serviceWorker]") == [False, False]
    expect(notebook.run(0)).to_contain_text("outs")
    notebook.run(0, f"from alpine_widget import *\nAlpineGame({SEED})")
    notebook.table().play(WINNING_MOVES[0])
    endless = "import os\ncheck_answer('1.4', 11)\nos.mkdir('./new')\n"
    endless += "open('new/notes.txt', 'w').write('♠')\nwhile True: print(1)"
    notebook.start(1, endless)
    expect(notebook.cells.nth(1)).to_contain_text("no more is shown")
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(notices(page)).to_contain_text("Python was started again")
    press(page, "OK")
    notebook.wait_until_ready()
    assert notebook.code_cells()[1] == endless
    ask = (
        "from alpine_widget import *\n"
        "marks = load_class([str(hand_in('Ada'))]).students['Ada'].marks\n"
        "saved_games()[0].turn, marks['1.4'] == 1, open('new/notes.txt').read()"
    )
    expect(notebook.run(1, ask)).to_contain_text("(1, True, '♠')")
    notebook.wait_until_saved()

    page.get_by_role("link", name="My work").click()
    with page.expect_download() as download:
        press(page, "Download my work")
    work = tmp_path / download.value.suggested_filename
    download.value.save_as(work)
    with ZipFile(work) as archive:
        assert "".join(json.loads(archive.read(OWN_NOTEBOOK))["cells"][1]["source"]) == ask

    elsewhere = visit()
    with elsewhere.page.expect_file_chooser() as chooser:
        press(elsewhere.page, "Restore my work")
    chooser.value.set_files(work)
    expect(elsewhere.page.locator("#work")).to_contain_text("restored, with 2 files")
    expect(elsewhere.open().run(1)).to_contain_text("(1, True, '♠')")


def test_a_browser_that_stores_nothing_says_so_in_a_notebook(visit):
    student = visit()
    refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
    student.context.add_init_script(refuse)
    student.page.get_by_role("link", name="Lesson 0").first.click()
    expect(notices(student.page)).to_contain_text("not saving your work (SecurityError)")
