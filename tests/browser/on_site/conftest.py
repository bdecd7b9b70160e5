"""One site, built by its command, and served under a sub-path to a new student in each test."""

import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import nbformat
import pytest
from nbformat import v4

from ...helpers.static_host import Host, write_distribution
from .. import hosts
from .visiting import LAPTOP, PATH, TITLE, Visit

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"><text>♠ é</text></svg>'


@pytest.fixture(autouse=True)
def no_saved_games():
    """These tests need no Jupyter server."""


def write_teachers_files(folder):
    week = folder / "weeks/Wéek #2: 100%"
    (week / "img").mkdir(parents=True)
    hosts.write_notebook(folder / "Week 1 & 2.ipynb", ["from week1 import topic\ntopic", ""])
    (folder / "week1.py").write_text("topic = 'outs'")
    (week / "plots.py").write_text("import sympy\nname = sympy.name")
    (week / "img/50% #1.svg").write_text(SQUARE.format(11), encoding="utf-8")
    (folder / "logo.svg").write_text(SQUARE.format(12), encoding="utf-8")
    cells = [
        v4.new_markdown_cell(
            '# Why?\n\n![a](img/50%25%20%231.svg) <img alt="b" src="../../logo.svg">'
        ),
        v4.new_code_cell("from week1 import topic\ntopic"),
        v4.new_code_cell("import plots\nplots.name"),
    ]
    nbformat.write(v4.new_notebook(cells=cells), week / "Why? #3.ipynb")
    return ["Week 1 & 2.ipynb", "weeks", "week1.py"]


@pytest.fixture(scope="package")
def built(browser, tmp_path_factory):
    """The copy of the distribution is gone once the site is built."""
    folder = tmp_path_factory.mktemp("site")
    write_distribution(folder / "mirror/pyodide")
    with Host(folder / "mirror").running() as mirror:
        command = [sys.executable, "-m", "alpine_widget", "site", f"www{PATH}", "--title", TITLE]
        command += ["--pyodide", f"{mirror.url}/pyodide/", "--notebooks"]
        subprocess.run([*command, *write_teachers_files(folder)], cwd=folder, check=True)
    return SimpleNamespace(www=folder / "www", folder=folder / f"www{PATH}")


@pytest.fixture
def visit(browser, built):
    """It takes the options of a browser's context, and gives the front page."""
    with ExitStack() as stack:

        def start(*, caching="max-age=600", name="127.0.0.1", www=built.www, **options):
            host = stack.enter_context(Host(www, caching=caching).running())
            context = stack.enter_context(browser.new_context(**{"viewport": LAPTOP} | options))
            return Visit(host, context, host.url.replace("127.0.0.1", name) + PATH)

        yield start
