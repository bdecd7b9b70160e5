"""The site in Chromium: python -m benchmarks.site [start] [lessons]"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from examples.sources import build
from tests.browser import hosts
from tests.browser.pages import SiteNotebook, Table
from tests.helpers.static_host import Host, build_plain_site

ROUNDS = 5
FIRST_PICTURE = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def first_table(browser, host, link):
    """With an empty cache: seconds from the click to a picture and to a table, and megabytes."""
    host.sent.clear()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}/site/")
        started = time.perf_counter()
        page.get_by_role("link", name=link, exact=True).click()
        picture = page.wait_for_function(FIRST_PICTURE).json_value() / 1000
        if link != "Play":
            SiteNotebook(page).run(1)
        Table(page.locator(".alpine").first)
        return picture, time.perf_counter() - started, sum(size for _, size in host.sent) / 1e6


def start(browser, host):
    runs = {"Play": [], "play with Python beside the table": []}
    for _ in range(ROUNDS + 1):  # The first round only fills the host's cache of gzipped files.
        for link, figures in runs.items():
            figures.append(first_table(browser, host, link))
    for link, figures in runs.items():
        picture, seconds, megabytes = map(median, zip(*figures[1:], strict=True))
        print(f"{link}: picture {picture:.2f} s, table {seconds:.1f} s, {megabytes:.1f} MB")


def lessons(browser, host):
    """With the solutions typed in, since checking an answer can be the slowest cell."""
    for source in sorted(build.SOURCES.glob("*.md")):
        solved = [
            build.code_for(c, solved=True) for c in build.CODE.findall(source.read_text("utf-8"))
        ]
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{host.url}/site/notebooks/index.html?path=lessons/{source.stem}.ipynb")
            notebook, seconds = SiteNotebook(page), {}
            for place, code in zip(notebook.code_cells(), solved, strict=True):
                started = time.perf_counter()
                notebook.run(place, code)
                seconds[code] = time.perf_counter() - started
        slowest = max(seconds, key=seconds.get)
        print(
            f"{source.stem}: {sum(seconds.values()):.0f} s in all, and {seconds[slowest]:.1f} s for"
            f" {slowest.splitlines()[0]!r}",
            flush=True,
        )


def main(names):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_plain_site(Path(folder))
        chromium = hosts.find_chromium(playwright) or sys.exit(hosts.NO_CHROMIUM)
        browser = playwright.chromium.launch(executable_path=chromium, args=hosts.FLAGS)
        with Host(folder, compressing=True).running() as host:
            for name in names:
                {"start": start, "lessons": lessons}[name](browser, host)


if __name__ == "__main__":
    main(sys.argv[1:] or ["start", "lessons"])
