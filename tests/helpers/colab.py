"""A virtual environment with the versions that Colab has imported before a student's first cell."""

import os
import subprocess
import sys
import venv
from contextlib import ExitStack, contextmanager
from importlib.metadata import distributions
from pathlib import Path

import pytest

from ..browser.hosts import Server

# As of October 2026. Replacing one of these takes effect only after a restart of the runtime.
VERSIONS = {
    "anywidget": "0.9.21",
    "chardet": "5.2.0",
    "charset-normalizer": "3.4.9",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "traitlets": "5.7.1",
    "wcwidth": "0.9.4",
}
# ipywidgets 7 needs some Notebook, and only the classic one has a front end of that version.
CLASSIC_NOTEBOOK = "notebook==6.5.7"


class ColabEnvironment:
    """Making one reaches pip's package index, and skips the test if that fails."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        venv.create(self.folder, symlinks=os.name != "nt")
        pins = [f"{name}=={version}" for name, version in VERSIONS.items()]
        try:
            self.install(*pins, CLASSIC_NOTEBOOK)
        except RuntimeError as error:
            pytest.skip(f"Colab's versions could not be installed from pip's index: {error}")

    def install(self, *requirements):
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", self.python]
        command = [*pip, "install", "--quiet", "--no-compile", "--retries=2", *requirements]
        done = subprocess.run(command, env=without_checkout(), capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr.strip()[-1000:])

    def installed_versions(self):
        found = distributions(path=list(map(str, self.folder.glob("[Ll]ib/**/site-packages"))))
        return {each.name.lower().replace("_", "-"): each.version for each in found}

    @contextmanager
    def classic_notebook(self, home):
        """A server for Notebook 6 and its kernels, both from this environment."""
        server = Server(home)
        options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={server.port}"]
        running = server.running("notebook", *options, f"--NotebookApp.token={server.token}")
        with ExitStack() as stack:
            with pytest.MonkeyPatch.context() as patch:  # A `Server` inherits these as it starts.
                patch.setattr(sys, "executable", str(self.python))
                patch.delenv("PYTHONPATH", raising=False)
                stack.enter_context(running)
            yield server


def without_checkout():
    """The environment variables, less the one that could put the checkout before the wheel."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
