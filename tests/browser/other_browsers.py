"""JupyterLab in Firefox and in WebKit, through Selenium. Neither can reach beyond loopback.

To save a picture of the whole page in each, as firefox.png and webkit.png:

    python -m tests.browser.other_browsers FOLDER ["AlpineGame(SEED, show_odds=True)"]
"""

import ast
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait
from urllib3.exceptions import ReadTimeoutError

from ..helpers.tools import ROOT
from . import hosts
from .pages import ASK_KERNEL, PANEL, PRELUDE, VIEWPORT

PATIENCE = 60
WEBKIT_TRIES = 4  # WebKitGTK 2.50 crashes as it starts, about one time in twenty.
TOOLS = ROOT / ".tools/bin"  # Where .ci/run puts geckodriver.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "toolkit.telemetry.enabled": False,
}


class MissingProgramError(Exception):
    pass


def find_program(*names, advice):
    path = os.pathsep.join([os.environ.get("PATH", ""), str(TOOLS)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgramError(f"no {names[0]} on PATH: {advice}")


@contextmanager
def dead_end_proxy():
    """A port that is held and refuses every connection, for all that is not bound for loopback."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@contextmanager
def virtual_screen(xvfb):
    """The display's name. Xvfb chooses a free one, and prints its number when it is ready."""
    size = f"{VIEWPORT['width']}x{VIEWPORT['height']}x24"
    # Without -noreset it restarts when its last client leaves, and can drop one that is arriving.
    command = [xvfb, "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", size]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


def private_environment(home):
    folders = ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
    return os.environ | dict.fromkeys(folders, str(home))


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program(
        "firefox-esr", "firefox", advice="install Firefox (on Debian, the package firefox-esr)"
    )
    geckodriver = find_program(
        "geckodriver", advice="run `micromamba create -p ./.tools -c conda-forge geckodriver`"
    )
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium does not run its manager, which downloads and reports.
    service = webdriver.FirefoxService(geckodriver, env=private_environment(home))
    with dead_end_proxy() as proxy:
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def webkit(home):
    webkit_driver = find_program(
        "WebKitWebDriver", advice="install WebKitGTK's driver (on Debian, webkit2gtk-driver)"
    )
    xvfb = find_program("Xvfb", advice="WebKitGTK needs a screen (on Debian, install xvfb)")
    with dead_end_proxy() as proxy, virtual_screen(xvfb) as display:
        options = webdriver.WebKitGTKOptions()
        options.proxy = webdriver.Proxy(
            {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        )
        env = private_environment(home) | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        for tries_left in reversed(range(WEBKIT_TRIES)):
            service = webdriver.WebKitGTKService(
                webkit_driver, env=env, log_output=subprocess.STDOUT
            )
            service.start()
            try:
                if driver := start_webkit(service, options, may_fail=tries_left > 0):
                    with driver:
                        yield driver
                    return
            finally:
                service.stop()


def start_webkit(service, options, *, may_fail):
    """`webdriver.WebKitGTK` would wait for ever for a browser that has gone."""
    config = ClientConfig(service.service_url, timeout=15 if may_fail else PATIENCE)
    try:
        driver = webdriver.Remote(RemoteConnection(client_config=config), options=options)
    except ReadTimeoutError:
        if may_fail:
            return None
        raise
    config.timeout = 2 * PATIENCE
    return driver


BROWSERS = {"firefox": firefox, "webkit": webkit}


class SeleniumPage:
    """A page with one table on it."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(**VIEWPORT)
        driver.set_script_timeout(PATIENCE)

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def wait_until(self, condition):
        WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05).until(
            lambda _: self.evaluate(f"() => Boolean({condition})"), f"Never true: {condition}"
        )

    def wait_for(self, selector):
        """Wait until something is on the page, and no card is moving."""
        self.wait_until(f"document.querySelector({selector!r})")
        self.evaluate(
            """async () => {
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                const moving = document.querySelector(".alpine").getAnimations({subtree: true});
                await Promise.allSettled(moving.map(animation => animation.finished));
            }"""
        )

    def click(self, selector):
        self.wait_for(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def screenshot(self, path):
        """Of the whole page, since WebKit cannot take one of an element."""
        Path(path).write_bytes(self.driver.get_screenshot_as_png())


class SeleniumLab(SeleniumPage):
    """A new notebook with the usual names defined, and the one table in it."""

    def __init__(self, driver, server):
        super().__init__(driver)
        name = f"n{secrets.token_hex(4)}"
        hosts.write_notebook(server.files / f"{name}.ipynb", [PRELUDE, "", ""])
        driver.get(f"{server.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={server.token}")
        self.wait_until(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
        self.wait_until("!document.querySelector('#jupyterlab-splash')")
        driver.execute_script("jupyterapp.shell.collapseLeft()")
        self.run(0, PRELUDE)

    def run(self, index, source):
        script = f"""async (index, source) => {{
            const notebook = {PANEL}.content;
            notebook.activeCellIndex = index;
            const cell = notebook.activeCell.model;
            cell.sharedModel.setSource(source);
            await jupyterapp.commands.execute("notebook:run-cell");
            return cell.outputs.toJSON().filter(output => output.output_type === "error");
        }}"""
        errors = self.evaluate(script, index, source)
        assert not errors, errors

    def value(self, expression):
        """The value of a Python expression in the kernel."""
        answer = self.evaluate(ASK_KERNEL, f"repr({expression})")
        assert answer["status"] == "ok", answer
        return ast.literal_eval(ast.literal_eval(answer["data"]["text/plain"]))

    def show(self, expression):
        """Bind `game` in the kernel, and wait for its table."""
        self.run(1, f"game = {expression}\ngame")
        self.wait_for(".alpine[data-turn]")


@contextmanager
def started(browser):
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        BROWSERS[browser](home) as driver,
    ):
        yield driver


@contextmanager
def open_lab(browser, server):
    """A `SeleniumLab` in 'firefox' or 'webkit'."""
    with started(browser) as driver:
        yield SeleniumLab(driver, server)


def take_screenshots(folder, expression="AlpineGame(SEED)"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, hosts.jupyter(home) as server:
        for browser in BROWSERS:
            with open_lab(browser, server) as lab:
                lab.show(expression)
                lab.screenshot(Path(folder, f"{browser}.png"))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    take_screenshots(*sys.argv[1:])
