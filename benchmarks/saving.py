"""A table beside 10 and 10,000 saved games: python -m benchmarks.saving [computer] [site]"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from alpine_widget import AlpineGame
from alpine_widget.saving import game_files
from alpine_widget.saving.saved_game import INDEX
from alpine_widget.site import building
from tests.browser import hosts
from tests.browser.pages import SiteNotebook
from tests.helpers.disk import fill_the_folder
from tests.helpers.static_host import Host
from tests.helpers.wire import Wire

COUNTS = 10, 10_000
# Straight into JupyterLite's storage, in the shape of the files that a first game has left there.
STORE_FILES = """async files => {
    const done = asked => new Promise(resolve => asked.onsuccess = () => resolve(asked.result));
    for (const {name} of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        if (!database.objectStoreNames.contains("files")) continue;
        const store = () => database.transaction("files", "readwrite").objectStore("files");
        const models = await done(store().getAll());
        const writing = store();
        let last;
        for (const [name, text] of Object.entries(files)) {
            const isAlike = ({path}) => path.startsWith(`alpine-games/${name.slice(0, 5)}`);
            const model = models.find(isAlike), path = `alpine-games/${name}`;
            const encode = {json: JSON.parse, text: String, base64: btoa}[model.format];
            const content = encode(text);
            last = writing.put({...model, name, path, content, size: text.length}, path);
        }
        await done(last);
    }
}"""


def seconds_for(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def report(figures):
    for measure in figures[COUNTS[0]]:
        few, many = (median(figures[count][measure]) * 1000 for count in COUNTS)
        print(f"{measure}: {few:,.1f} ms and {many:,.1f} ms, ratio {many / few:.2f}", flush=True)


def on_a_computer(folders):
    def new_table():
        tables.append(Wire(AlpineGame()))
        tables[-1].click("shown")

    steps = {
        "a new table": new_table,
        "its first move": lambda: tables[-1].make(["rest"]),
        "its second move": lambda: tables[-1].make(["rest"]),
        "my games": lambda: tables[-1].ask("my_games"),
    }
    tables, figures = [], {count: {name: [] for name in steps} for count in COUNTS}
    for _ in range(15):
        for count in COUNTS:
            os.environ["ALPINE_HOME"] = str(folders[count])
            for name, step in steps.items():
                figures[count][name].append(seconds_for(step))
            (folders[count] / tables[-1].ask("my_games")["games"][0]["file"]).unlink()
            INDEX.entries()
    report(figures)


def site_with_games(context, url, folder):
    page = context.new_page()
    page.goto(url)
    notebook = SiteNotebook(page)
    notebook.show("__import__('alpine_widget').AlpineGame()").play("rest")
    notebook.run(3, "None")  # The save is over.
    page.evaluate(STORE_FILES, {path.name: path.read_text() for path in folder.glob("*-*")})
    return page


def visit(page, url, count):
    def open_a_table():
        notebook.show("__import__('alpine_widget').AlpineGame()")
        notebook.run(3, "None")  # Python has looked for a game to offer.

    def move():
        notebook.table().play("rest")
        notebook.run(3, "None")

    def list_games():
        page.get_by_role("button", name="my games").dispatch_event("click")
        page.wait_for_function("document.querySelector('.alpine-win-rate')", timeout=120_000)

    page.goto(url)
    notebook = SiteNotebook(page)
    steps = {
        "the first table": open_a_table,
        "another table": open_a_table,
        "its first move, until saved": move,
        "its second move, until saved": move,
        "the menu": lambda: notebook.table().button("more").click(),
        "my games": list_games,
    }
    figures = {name: seconds_for(step) for name, step in steps.items()}
    expect(page.locator(".alpine-win-rate")).to_contain_text(f"of {count:,} games")
    return figures


def on_the_site(folders):
    with tempfile.TemporaryDirectory() as www, sync_playwright() as playwright:
        building.build_site(Path(www) / "site", [], title="Alpine", pyodide=None)
        chromium = hosts.find_chromium(playwright) or sys.exit(hosts.NO_CHROMIUM)
        browser, figures = (
            playwright.chromium.launch(executable_path=chromium, args=hosts.FLAGS),
            {},
        )
        with Host(www).running() as host:
            url = f"{host.url}/site/notebooks/index.html?path=play.ipynb"
            for count in COUNTS:
                with browser.new_context() as context:
                    page = site_with_games(context, url, folders[count])
                    page.on("dialog", lambda dialog: dialog.accept())
                    visits = [visit(page, url, count) for _ in range(3)]
                figures[count] = {name: [each[name] for each in visits] for name in visits[0]}
    report(figures)


def main(names):
    for name in names:
        print(name)
        with tempfile.TemporaryDirectory() as home:
            folders = {count: Path(home) / str(count) for count in COUNTS}
            with patch.object(game_files, "IN_BROWSER", name == "site"):
                for count, folder in folders.items():
                    os.environ["ALPINE_HOME"] = str(folder)
                    fill_the_folder(count)
                    print(f"indexing {count:,} games: {seconds_for(INDEX.entries):.2f} s")
            {"computer": on_a_computer, "site": on_the_site}[name](folders)


if __name__ == "__main__":
    main(sys.argv[1:] or ["computer", "site"])
