"""`Loader`: compiled code that is got ready once, in the background."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib.util import find_spec
from typing import Generic, TypeVar

from ..errors import AlpineError, quoted
from ..extras import require
from ..progress import remark

Code = TypeVar("Code")
_HAS_THREADS = sys.platform != "emscripten"


class Loader(Generic[Code]):
    """`prepare` compiles the code or loads it from disk. `what` names it to the user."""

    def __init__(self, what: str, prepare: Callable[[], Code]) -> None:
        self.notice = f"Compiling {what} with numba. This takes some seconds, once."
        self.compiling = threading.Event()
        self._prepare = prepare
        self._future: Future[Code | None] | None = None
        self._announced = False

    @property
    def started(self) -> bool:
        return self._future is not None

    def ready(self) -> bool:
        """Whether `get` would return at once. Asking starts the work."""
        if not self._future and _HAS_THREADS and find_spec("numba"):
            # On a thread of its own, since an interrupt that lands in LLVM's callbacks is lost.
            self._future = _thread().submit(self._load)
        return not self._future or self._future.done()

    def get(self) -> Code | None:
        """The code, once it is ready. None without a working numba."""
        while not self.ready() and self._future:
            wait([self._future], timeout=0.05)
            if self.compiling.is_set() and not self._announced:
                self._announced = True
                remark(self.notice)
        return self._future.result() if self._future else None

    def as_asked(self, compiled: object) -> Code | None:
        """For the user's `compiled`: True insists on the code, and None takes it if it can."""
        if compiled not in (None, True, False):
            raise AlpineError(f"compiled must be True, False or None, not {quoted(compiled)}.")
        code = self.get() if compiled or compiled is None else None
        if compiled and not code:
            require("numba")
        return code

    def _load(self) -> Code | None:
        try:
            from .jit import listening
        except ImportError:
            return None
        with listening(self.compiling.set):
            return self._prepare()


@cache
def _thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)
