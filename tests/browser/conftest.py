import shutil

import pytest
from playwright.sync_api import sync_playwright

from . import hosts
from .pages import PANEL, VIEWPORT, Notebook, await_kernel

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = hosts.find_chromium(playwright) or pytest.skip(hosts.NO_CHROMIUM)
        yield playwright.chromium.launch(executable_path=path, args=hosts.FLAGS)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with hosts.jupyter(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(autouse=True)
def no_saved_games(server):
    shutil.rmtree(server.saved_games, ignore_errors=True)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=VIEWPORT) as context:
        yield context.new_page()


@pytest.fixture(scope="package")
def shared_lab(browser, server):
    with browser.new_context(viewport=VIEWPORT, has_touch=True, permissions=CLIPBOARD) as context:
        yield Notebook.prepared(context.new_page(), server)


@pytest.fixture
def lab(shared_lab):
    """One JupyterLab and one kernel for most tests, since a start takes seconds."""
    page, errors = shared_lab.page, []

    def note(error):
        errors.append(error)

    page.on("pageerror", note)
    shared_lab.command("notebook:clear-all-cell-outputs")
    yield shared_lab
    page.remove_listener("pageerror", note)
    page.set_viewport_size(VIEWPORT)
    page.emulate_media(reduced_motion="no-preference")
    assert not errors


@pytest.fixture(scope="package")
def second_page(browser):
    with browser.new_context(viewport=VIEWPORT, permissions=CLIPBOARD) as context:
        yield context.new_page()


@pytest.fixture
def lab_page(second_page):
    """For a test that needs a notebook and a kernel of its own, but no new JupyterLab."""
    yield second_page
    close = f"""async () => {{
        const panel = {PANEL};
        await panel.sessionContext.shutdown();
        panel.dispose();
    }}"""
    await_kernel(second_page, close)


@pytest.fixture
def own_kernel(lab_page, server):
    return Notebook.prepared(lab_page, server)


@pytest.fixture
def own_notebook(page, server):
    """Opens a notebook for a test that reloads, changes a setting or needs another app."""
    return lambda app="lab": Notebook.prepared(page, server, app)
