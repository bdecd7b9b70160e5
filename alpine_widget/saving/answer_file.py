"""`AnswerFile`: the answers that were checked in one notebook, so that a restart keeps them."""

import os
import sys
from functools import partial
from hashlib import sha256
from typing import Any

from ..errors import AlpineError
from .folder import (
    DamagedFileError,
    Fields,
    cause_of,
    decoded,
    encoded,
    read_file,
    write_file,
)
from .store import Store

VERSION = 1


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


def notebook_name() -> str:
    """It is empty where the host does not tell, as in JupyterLite and Colab."""
    if not (shell := _shell()):
        return ""
    return str(shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))


class AnswerFile:
    """A script has no notebook, so its answers stay in memory."""

    def __init__(self) -> None:
        self.notebook = notebook_name()
        key = os.path.abspath(self.notebook).encode(errors="replace")
        self._name = f"answers-{sha256(key).hexdigest()[:12]}.json"
        self._store = Store(enabled=_shell() is not None)
        self._fields: Fields = {}
        self._unread = ""

    @property
    def trouble(self) -> str:
        if cause := self._store.failure:
            return f"Your answers cannot be saved ({cause}), so check them again after a restart."
        return self._unread

    def read(self) -> Fields:
        """Afresh, since another kernel may have added to it."""
        self._store.catch_up()
        if self._store.uses_disk and not self._store.failure:
            try:
                self._fields = decoded(self._name, read_file(self._name), VERSION, dict)
            except FileNotFoundError:
                pass
            except DamagedFileError:
                self._unread = "The answers that were saved here are damaged, so check them again."
            except (AlpineError, OSError) as error:  # It may be whole, so it is not written over.
                cause = cause_of(error) if isinstance(error, OSError) else str(error)
                self._unread = f"The saved answers cannot be read, and no more are saved: {cause}"
                self._store.enabled = False
        return self._fields

    def write(self, fields: Fields) -> None:
        self._fields = {**fields, "version": VERSION}
        self._store.write(self, partial(write_file, self._name, encoded(self._fields)))
