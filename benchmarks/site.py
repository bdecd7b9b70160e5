"""The JupyterLite site in Chromium: python -m benchmarks.site [start] [lessons]"""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from alpine_widget.site import building, packages
from examples.sources import build
from tests.browser import hosts
from tests.browser.pages import SiteNotebook
from tests.helpers.static_host import Host

ROUNDS = 3


def build_sites(folder):
    """As it is, and with every package whole and no bytecode."""
    building.build_site(folder / "trimmed", [], title="Alpine", pyodide=None)
    whole = ("jedi", "parso", "prompt-toolkit", "wcwidth")
    from_wheels = (*packages._FROM_WHEELS, *whole)
    served = packages.packages_to_serve
    changes = {
        "trimmed": lambda members: {n: d for n, d in members.items() if "__pycache__" not in n},
        "write_tar_bz2": packages.write_zip,
        "_IN_THE_LOCK": (*packages._IN_THE_LOCK, *whole),
        "_FROM_WHEELS": from_wheels,
        "packages_to_serve": lambda wheels: [p for p in served(wheels) if p.version != "0"],
    }
    wheel_name = property(lambda p: f"{p.name.replace('-', '_')}-{p.version}-py3-none-any.whl")
    with ExitStack() as stack:
        stack.enter_context(patch.multiple(packages, **changes))
        stack.enter_context(patch.object(packages.Package, "file_name", wheel_name))
        stack.enter_context(patch.object(packages, "bytecode_at_start", lambda *_: {}))
        stack.enter_context(
            patch("alpine_widget.site.jupyterlite.AT_START", (*from_wheels, "alpine-widget"))
        )
        building.build_site(folder / "plain", [], title="Alpine", pyodide=None)


def first_table(browser, host, site):
    """Seconds from the click on Play, and the megabytes sent, with an empty cache."""
    host.sent.clear()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}/{site}/")
        started = time.perf_counter()
        page.get_by_role("link", name="Play", exact=True).click()
        notebook = SiteNotebook(page)
        notebook.run(1)
        notebook.table()
        return time.perf_counter() - started, sum(size for _, size in host.sent) / 1e6


def start(browser, host):
    runs = {"plain": [], "trimmed": []}
    for _ in range(ROUNDS + 1):  # The first round only fills the host's cache of gzipped files.
        for site, figures in runs.items():
            figures.append(first_table(browser, host, site))
    for site, figures in runs.items():
        seconds, megabytes = map(median, zip(*figures[1:], strict=True))
        print(f"{site}: {megabytes:.1f} MB, {seconds:.1f} s")


def lessons(browser, host):
    """With the solutions typed in, since checking an answer can be the slowest cell."""
    for source in sorted(build.SOURCES.glob("*.md")):
        solved = [
            build.code_for(c, solved=True) for c in build.CODE.findall(source.read_text("utf-8"))
        ]
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{host.url}/trimmed/notebooks/index.html?path=lessons/{source.stem}.ipynb")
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
        build_sites(Path(folder))
        chromium = hosts.find_chromium(playwright) or sys.exit(hosts.NO_CHROMIUM)
        browser = playwright.chromium.launch(executable_path=chromium, args=hosts.FLAGS)
        with Host(folder, compressing=True).running() as host:
            for name in names:
                {"start": start, "lessons": lessons}[name](browser, host)


if __name__ == "__main__":
    main(sys.argv[1:] or ["start", "lessons"])
