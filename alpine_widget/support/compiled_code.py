"""`CompiledCode`: code that numba gets ready once, in the background."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from importlib.util import find_spec
from typing import Any, Generic, TypeAlias, TypeVar

from ..errors import AlpineError
from .checks import quoted
from .extras import IN_BROWSER, require
from .progress import remark_once

Code = TypeVar("Code")
# Compiles one of the engine's functions for arguments like those of an example.
Compile: TypeAlias = Callable[[Callable[..., Any], tuple[Any, ...]], Callable[..., Any]]


class CompiledCode(Generic[Code]):
    """`prepare` builds the code with the function that it is given. `what` names it to the user."""

    def __init__(self, what: str, prepare: Callable[[Compile], Code]) -> None:
        self.notice = f"Compiling {what} with numba. This takes some seconds, once."
        self.compiling = threading.Event()
        self._prepare = prepare
        self._future: Future[Code | None] | None = None
        self._troubles: list[str] = []  # Noted on the compiler's thread, and said on the user's.
        self._failure: Exception | None = None

    @property
    def started(self) -> bool:
        return self._future is not None

    def ready(self) -> bool:
        """Whether `get` would return at once. Asking starts the work."""
        if not self._future and not IN_BROWSER and find_spec("numba"):
            # On a thread of its own, since an interrupt that lands in LLVM's callbacks is lost.
            self._future = _thread().submit(self._load)
        return not self._future or self._future.done()

    def get(self) -> Code | None:
        """The code, once it is ready. None without a working numba."""
        while not self.ready() and self._future:
            wait([self._future], timeout=0.05)
            if self.compiling.is_set():
                remark_once(self.notice)
        for trouble in self._troubles:
            remark_once(trouble)
        return self._future.result() if self._future else None

    def as_asked(self, compiled: object) -> Code | None:
        """For the user's `compiled`: True insists on the code, and None takes it if it can."""
        if compiled not in (None, True, False):
            raise AlpineError(f"compiled must be True, False or None, not {quoted(compiled)}.")
        code = self.get() if compiled or compiled is None else None
        if compiled and self._failure:
            raise AlpineError(
                "numba does not work here. Leave compiled= out, to go on in plain Python."
            ) from self._failure
        if compiled and not code:
            require("numba")
        return code

    def _load(self) -> Code | None:
        try:
            from ..engine.compiling import jit, listening

            with listening(self.compiling.set):
                return self._prepare(partial(jit, report=self._troubles.append))
        except ImportError:
            return None
        except Exception as error:  # Plain Python gives the same answers.
            self._failure = error
            self._troubles.append(
                f"numba failed with {type(error).__name__}, so the work goes on in plain Python,"
                " which is slower. Installing numba again may help."
            )
            return None


@cache
def _thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)
