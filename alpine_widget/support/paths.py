"""The paths that users give, and what they are told when one cannot be written."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import AlpineError
from .checks import quoted
from .files import replace_file


def users_path(value: object, example: str) -> Path:
    """With ~ as the home folder. A name such as '~marks.csv' stays as it is."""
    name = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(name, str) or "\0" in name:
        raise AlpineError(f"Give a name like {example!r}, not {quoted(value)}.")
    return Path(os.path.expanduser(name))


def save_file(path: Path, data: bytes) -> None:
    """Write the whole file, in a folder that is made if need be, or else change nothing."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_file = isinstance(error, FileExistsError | NotADirectoryError)
        cause = "One of its folders is a file" if is_file else error.strerror or error
        is_held = isinstance(error, PermissionError) and os.path.isfile(path)
        fix = "Close it if it is open in another program, or choose" if is_held else "Choose"
        raise AlpineError(
            f"Cannot write {str(path)!r}: {cause}. No file was replaced. {fix} another place."
        ) from None
