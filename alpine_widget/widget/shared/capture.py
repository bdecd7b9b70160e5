"""Catch what observers print and raise while a click is handled. Notebooks show it nowhere."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from ipywidgets.widgets import Output, widget

from ...errors import users_frames

MAX_SHOWN = 2_000


class _Catcher:
    """Takes what this thread writes, unless an `Output` widget is there to show it."""

    def __init__(self, stream: TextIO, written: list[str]) -> None:
        self._stream = stream
        self._written = written
        self._thread = threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread or _an_output_widget_listens():
            return self._stream.write(text)
        self._written.append(text)
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _an_output_widget_listens() -> bool:
    widgets = getattr(widget, "_instances", None) or widget.Widget.widgets  # 8, and then 7.
    return any(isinstance(each, Output) and each.msg_id for each in list(widgets.values()))


class CapturedOutput:
    text = ""


@contextmanager
def capture() -> Iterator[CapturedOutput]:
    """Swallow an exception, and leave it and all that was printed in `.text`."""
    captured = CapturedOutput()
    written: list[str] = []
    try:
        out, err = _Catcher(sys.stdout, written), _Catcher(sys.stderr, written)
        with redirect_stdout(out), redirect_stderr(err):
            yield captured
    except Exception as error:
        frames = users_frames(error)
        place = f" in {frames[-1].name}(), line {frames[-1].lineno}" if frames else ""
        summary = f"{type(error).__name__}: {error}"[: MAX_SHOWN // 2]
        written.append(f"Error{place}: {summary}")
    captured.text = "".join(written).strip()[-MAX_SHOWN:]
