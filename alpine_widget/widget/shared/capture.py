"""Catch what observers print and raise while a click is handled. Notebooks show it nowhere."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from ...errors import users_frames

MAX_SHOWN = 2_000


class _Tee:
    """Passes everything on, so that an `Output` widget works, and notes this thread's part."""

    def __init__(self, stream: TextIO, written: list[str]) -> None:
        self._stream = stream
        self._written = written
        self._thread = threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() == self._thread:
            self._written.append(text)
        return self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class CapturedOutput:
    text = ""


@contextmanager
def capture() -> Iterator[CapturedOutput]:
    """Swallow an exception, and leave it and all that was printed in `.text`."""
    captured = CapturedOutput()
    written: list[str] = []
    try:
        with redirect_stdout(_Tee(sys.stdout, written)), redirect_stderr(_Tee(sys.stderr, written)):
            yield captured
    except Exception as error:
        frames = users_frames(error)
        place = f" in {frames[-1].name}(), line {frames[-1].lineno}" if frames else ""
        summary = f"{type(error).__name__}: {error}"[: MAX_SHOWN // 2]
        written.append(f"Error{place}: {summary}")
    captured.text = "".join(written).strip()[-MAX_SHOWN:]
