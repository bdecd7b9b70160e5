"""Real notebook servers on loopback, and a Chromium that can reach nothing else."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

NO_CHROMIUM = (
    "no Chromium: put one on PATH, set ALPINE_CHROMIUM to its path, "
    "or run `python -m playwright install chromium` in .venv"
)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The first name is for a site without https, which a browser trusts less than 127.0.0.1.
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
GRADERS_SERVER_EXTENSIONS = [
    "jupyterlab_jupytext",
    *(
        f"nbgrader.server_extensions.{name}"
        for name in ("formgrader", "assignment_list", "course_list", "validate_assignment")
    ),
]


def find_chromium(playwright):
    """The headless shell comes first, since it spends no time on windows."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    names += ["google-chrome", "google-chrome-stable", "chrome"]
    found = [os.environ.get("ALPINE_CHROMIUM"), *map(shutil.which, names)]
    return next(
        (
            path
            for path in [*found, playwright.chromium.executable_path]
            if path and Path(path).exists()
        ),
        None,
    )


def write_notebook(path, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    code = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), path)


class Server:
    def __init__(self, home):
        self.home = Path(home)
        self.files = self.home / "files"
        self.files.mkdir(parents=True)
        self.saved_games = self.home / "ALPINE_HOME"
        self.log = self.home / "server.log"
        self.token = secrets.token_hex(16)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    @contextmanager
    def running(self, *arguments):
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        folders += ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "ALPINE_HOME"]
        env = os.environ | {name: str(self.home / name) for name in folders}
        env["MARIMO_SKIP_UPDATE_CHECK"] = "1"
        with self.log.open("w") as log:
            command = [sys.executable, "-m", *arguments]
            process = subprocess.Popen(
                command, cwd=self.files, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            self._wait(process)
            yield self
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()

    def _wait(self, process):
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.2)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def write_settings(self, settings):
        for plugin, values in settings.items():
            path = self.home / f"JUPYTER_CONFIG_DIR/lab/user-settings/{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))


def lab_options(server):
    """The extensions that come with the graders are off, as no student has them."""
    config = server.home / "JUPYTER_CONFIG_DIR"
    (config / "labconfig").mkdir(parents=True, exist_ok=True)
    off = dict.fromkeys(["@jupyter/nbgrader", "ipylab", "jupyterlab-jupytext"], True)
    (config / "labconfig/page_config.json").write_text(json.dumps({"disabledExtensions": off}))
    off = dict.fromkeys(GRADERS_SERVER_EXTENSIONS, False)
    settings = {"ServerApp": {"jpserver_extensions": off}}
    (config / "jupyter_server_config.json").write_text(json.dumps(settings))
    return [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={server.port}",
        f"--IdentityProvider.token={server.token}",
        "--expose-app-in-browser",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def jupyter(home):
    """One server for JupyterLab (/lab), Notebook 7 (/notebooks) and Voila (/voila)."""
    server = Server(home)
    server.write_settings(SETTINGS)
    return server.running("jupyterlab", *lab_options(server))


def marimo(home, notebook):
    server = Server(home)
    copy = shutil.copy(notebook, server.files)
    return server.running(
        "marimo",
        "run",
        copy,
        "--headless",
        "--no-token",
        "--host=127.0.0.1",
        f"--port={server.port}",
    )
