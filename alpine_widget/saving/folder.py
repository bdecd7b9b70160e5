"""The folder that holds all that is saved, and the JSON files in it."""

import json
import os
import re
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime, timezone
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..errors import AlpineError
from ..support.extras import IN_BROWSER
from ..support.files import DRAFT, swap_in

Fields = dict[str, Any]
Contents = TypeVar("Contents")

SITES_FOLDER = "alpine-games"

_DAY = 24 * 60 * 60
_LOCK_PATIENCE = 2  # Seconds. A kernel holds the lock for a few milliseconds.
_JUPYTERLITE_FILES = Path("/drive")  # The only place there that outlasts a reload.


class DamagedFileError(AlpineError):
    """Unlike a file that is too new or that cannot be read, it has nothing left to lose."""


def home_folder() -> Path:
    if named := os.environ.get("ALPINE_HOME"):
        return Path(os.path.expanduser(named))
    if IN_BROWSER and _is_jupyterlite():
        return _JUPYTERLITE_FILES / SITES_FOLDER
    from platformdirs import user_data_path

    return user_data_path("alpine-widget", appauthor=False)


@cache  # Each look at a file takes a browser some 20 ms.
def _is_jupyterlite() -> bool:
    return _JUPYTERLITE_FILES.is_dir()


def locked() -> AbstractContextManager[object]:
    """So that no other kernel writes between a read and the write that follows from it."""
    folder = home_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # A browser has no locks, and one person at its tabs.
        return nullcontext()
    from filelock import FileLock, Timeout

    try:
        return FileLock(folder / "saving.lock").acquire(_LOCK_PATIENCE, poll_interval=0.002)
    except Timeout:
        raise TimeoutError("another kernel is holding the folder") from None


def read_file(name: str) -> bytes:
    return (home_folder() / name).read_bytes()


def write_file(name: str, data: bytes) -> None:
    """The file is replaced whole, so a kill in the middle leaves its last version."""
    swap_in(home_folder() / name, data)


def remove_file(name: str) -> None:
    (home_folder() / name).unlink(missing_ok=True)


def times_written(pattern: re.Pattern[str]) -> dict[str, float]:
    """By the file's name. On the way, it clears what a kill left half written over a day ago."""
    found = {}
    try:
        with os.scandir(home_folder()) as files:
            for file in files:
                with suppress(FileNotFoundError):  # Another kernel may be renaming it.
                    if pattern.fullmatch(file.name):
                        found[file.name] = file.stat().st_mtime
                    elif DRAFT.fullmatch(file.name) and file.stat().st_mtime < time.time() - _DAY:
                        with suppress(OSError):
                            remove_file(file.name)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise unreadable(error) from None
    return found


def cause_of(error: OSError) -> str:
    return error.strerror or str(error)


def unreadable(error: OSError, name: str = "") -> AlpineError:
    if name:
        return AlpineError(f"The file {name} cannot be read ({cause_of(error)}).")
    return AlpineError(
        f"The folder of saved games, {home_folder()}, cannot be read ({cause_of(error)}). Mend"
        " that, or name another folder in the environment variable ALPINE_HOME."
    )


def time_text(time: datetime) -> str:
    return time.astimezone(timezone.utc).isoformat(timespec="microseconds")


def encoded(fields: Fields) -> bytes:
    """JSON, with a number that shows whether the file was damaged."""
    return json.dumps(fields | {"check": _check(fields)}).encode() + b"\n"


def decoded(name: str, data: bytes, version: int, read: Callable[[Fields], Contents]) -> Contents:
    """What `read` makes of such a file, if it is whole and no newer than `version`."""
    is_newer = False
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        fields = json.loads(data)
        is_newer = fields["version"] > version
        if not is_newer and fields.pop("check", None) == _check(fields):
            return read(fields)
    if is_newer:
        raise AlpineError(
            f"The file {name} comes from a newer alpine-widget, so upgrade to open it."
        )
    raise DamagedFileError(f"The file {name} is damaged.")


def _check(fields: Fields) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())
