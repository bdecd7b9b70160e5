"""A notebook and a table in the browser, driven as a person would drive them."""

import ast
import re
import secrets
import sys
import tempfile
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError, expect, sync_playwright

from alpine_widget import Cards, Route

from ..helpers.games import HAND, SEED, WINNING_MOVES
from . import hosts

expect.set_options(timeout=15_000)

PRELUDE = f"""\
import time
import ipywidgets
from alpine_widget import *
SEED, HAND, WINNING_MOVES = {SEED}, {HAND!r}, {WINNING_MOVES!r}
def played(moves, game):
    for move in moves:
        game.play(move)
    return game
"""
VIEWPORT = {"width": 1200, "height": 1400}
PANEL = "window.jupyterapp?.shell.currentWidget"
AUDIT = """async root => {
    // JupyterLab's body has no height, so axe-core would take all that is in it for unseen.
    document.body.style.minHeight = "100vh";
    const {violations} = await axe.run(root, {
        rules: {"target-size": {enabled: true}},
        resultTypes: ["violations"],  // Every rule is run, but what passes is not described.
    });
    // These show cards and marks, such as "+2", which their names put into words.
    const spelledOut = /^<button class="alpine-(fatigue|play|step)"/;
    return violations.flatMap(({id, nodes}) => nodes
        .filter(node => id !== "label-content-name-mismatch" || !spelledOut.test(node.html))
        .map(node => [id, node.html + node.failureSummary]));
}"""
SMALL_TEXT = """root => [
    ...root.querySelectorAll(":not(svg *, .alpine-glyph, .alpine-unseen)")
].filter(el =>
    el.checkVisibility() && [...el.childNodes].some(node => node.data?.trim())
    && parseFloat(getComputedStyle(el).fontSize) < 11
).map(el => el.textContent)"""
ASK_KERNEL = f"""async code => {{
    const kernel = {PANEL}.sessionContext.session.kernel;
    const request = {{code: "", silent: true, user_expressions: {{value: code}}}};
    return (await kernel.requestExecute(request).done).content.user_expressions.value;
}}"""
# JupyterLab adds an empty element for a text or an error, and fills it in a later frame.
OUTPUTS_ARE_DRAWN = f"""index => {{
    const {{model, node, outputArea}} = {PANEL}.content.widgets[index];
    return outputArea.widgets.length === model.outputs.length
        && !node.querySelector(".jp-RenderedText:empty");
}}"""
# A new size reaches the table a frame after it is measured, and may call for another.
SETTLE = """async root => {
    const frame = () => new Promise(requestAnimationFrame);
    const shape = () => [root.offsetWidth, root.offsetHeight, root.style.cssText].join();
    let before;
    do {
        before = shape();
        await frame().then(frame);
        await Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished));
    } while (shape() !== before);
}"""


def await_kernel(page, function, argument=None, seconds=180):
    """`page.evaluate` with a time limit, since it would wait for ever on a kernel that hangs."""
    script = f"""argument => Promise.race([
        ({function})(argument),
        new Promise((_, fail) => setTimeout(fail, {seconds * 1000}, Error("No answer came."))),
    ])"""
    return page.evaluate(script, argument)


class Notebook:
    """A new notebook in Notebook 7 or in JupyterLab, which is loaded unless the page has it."""

    def __init__(self, page, server, cells, app="lab"):
        self.page = page
        self.server = server
        name = f"n{secrets.token_hex(4)}"
        self.path = server.files / f"{name}.ipynb"
        hosts.write_notebook(self.path, cells)
        if app == "lab" and page.url.startswith(f"{server.url}/lab/"):
            self.command("docmanager:open", path=self.path.name)
        else:
            route = f"lab/workspaces/{name}/tree" if app == "lab" else "notebooks"
            page.goto(f"{server.url}/{route}/{self.path.name}?token={server.token}")
        self.wait_until_ready()
        if app == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")

    @classmethod
    def prepared(cls, page, server, app="lab"):
        """With the usual names defined, and three empty cells."""
        notebook = cls(page, server, [PRELUDE, "", "", ""], app)
        notebook.run(0)
        return notebook

    def wait_until_ready(self):
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=90_000)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        await_kernel(self.page, script, [name, arguments])

    def restart_kernel(self):
        await_kernel(self.page, f"() => {PANEL}.sessionContext.restartKernel()")

    def shut_kernel_down(self):
        await_kernel(self.page, f"() => {PANEL}.sessionContext.shutdown()")

    @property
    def cells(self):
        return self.page.locator(".jp-Notebook .jp-Cell")

    def start(self, index, source=None):
        """Run a cell, typing `source` into it first, and do not wait."""
        script = f"""([index, source]) => {{
            const notebook = {PANEL}.content;
            notebook.activeCellIndex = index;
            if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            window.cellRun = jupyterapp.commands.execute("notebook:run-cell").then(() => index);
        }}"""
        self.page.evaluate(script, [index, source])

    def finish(self):
        """Wait until the cell that was started has run and is drawn, and return its output."""
        index = await_kernel(self.page, "() => window.cellRun")
        self.page.wait_for_function(OUTPUTS_ARE_DRAWN, arg=index)
        return self.cells.nth(index).locator(".jp-OutputArea")

    def run(self, index, source=None):
        self.start(index, source)
        output = self.finish()
        errors = output.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert not errors.count(), output.text_content()
        return output

    def value(self, expression):
        """The value of a Python expression in the kernel."""
        answer = await_kernel(self.page, ASK_KERNEL, f"repr({expression})")
        assert answer["status"] == "ok", answer
        return ast.literal_eval(ast.literal_eval(answer["data"]["text/plain"]))

    def show(self, expression):
        """Bind `game` in the kernel, and return its table."""
        self.run(1, f"game = {expression}\ngame")
        return self.table()

    def table(self, index=0):
        return Table(self.page.locator(".alpine").nth(index))

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        light = str(theme == "light").lower()
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


@contextmanager
def fresh_lab(scale=1):
    """A browser, a server and a notebook, for scripts that run outside pytest."""
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as home,
        hosts.jupyter(home) as server,
    ):
        chromium = hosts.find_chromium(playwright) or sys.exit(hosts.NO_CHROMIUM)
        browser = playwright.chromium.launch(executable_path=chromium, args=hosts.FLAGS)
        page = browser.new_page(viewport=VIEWPORT, device_scale_factor=scale)
        yield Notebook.prepared(page, server)


class Table:
    def __init__(self, root):
        self.root = root
        self.page = root.page
        # It takes its size from the room that it has, which it measures once it is on the page.
        root.and_(self.page.locator("[style*='--room']")).wait_for(timeout=60_000)
        self.message = root.locator(".alpine-remarks")
        self.cards = root.locator(".alpine-card")
        self.rest = root.get_by_role("button", name=re.compile("^Rest"))

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def choose(self, name):
        """Press a button in the menu."""
        self.button("more").click()
        self.root.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def card(self, card):
        return self.button(Cards(card)[0].name)

    def box(self, kind):
        return self.root.get_by_role("button", name=re.compile(f"^{kind.title()}"))

    def ids(self, selector=""):
        cards = self.root.locator(f".alpine-card{selector}")
        return " ".join(cards.evaluate_all("cards => cards.map(card => card.dataset.id)"))

    def select(self, cards):
        for card in Cards(cards):
            self.card(card).click()

    def play(self, move):
        """Make a move by mouse, and wait for the table to show it."""
        turn = int(self.root.get_attribute("data-turn"))
        if move == "rest":
            self.rest.click()
        else:
            self.select(move)
            self.box(Route(move).kind).click()
        self.expect_turn(turn + 1)

    def expect_hand(self, cards):
        self.expect_ids("", cards)

    def expect_ids(self, selector, cards):
        """Wait until these cards, in this order, are the ones that match."""
        with suppress(PlaywrightTimeoutError):  # The assertion says more.
            self.page.wait_for_function(
                """([root, selector, ids]) => ids === [...root.querySelectorAll(selector)]
                    .map(card => card.dataset.id).join(" ")""",
                arg=[self.root.element_handle(), f".alpine-card{selector}", str(cards)],
            )
        assert self.ids(selector) == str(cards)

    def expect_turn(self, turn):
        expect(self.root).to_have_attribute("data-turn", str(turn))

    def settle(self):
        """Wait until no card is moving, and the table keeps its size."""
        self.root.evaluate(SETTLE)


class SiteNotebook(Notebook):
    """The notebook that a page of the JupyterLite site has open."""

    def __init__(self, page):
        self.page = page
        self.wait_until_ready()

    def wait_until_ready(self):
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)

    def code_cells(self):
        """The source of each, by its place."""
        cells = self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")
        return {n: "".join(c["source"]) for n, c in enumerate(cells) if c["cell_type"] == "code"}

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.content.model.dirty")
