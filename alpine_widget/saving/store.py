"""`Store`: all that is saved goes through it, into one folder of small files."""

import json
import os
import re
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timezone
from itertools import filterfalse
from math import inf
from pathlib import Path
from typing import Any, TypeVar

from ..errors import AlpineError
from ..support.extras import IN_BROWSER

Fields = dict[str, Any]
Contents = TypeVar("Contents")

MAX_BYTES = 100_000  # The longest saved game takes under half of this.
_UNFINISHED_WRITE = re.compile(r"writing-[0-9a-f]{12}\.tmp")
_DAY = 24 * 60 * 60
_JUPYTERLITE_FILES = Path("/drive")  # The only place there that outlasts a reload.


def home_folder() -> Path:
    if named := os.environ.get("ALPINE_HOME"):
        return Path(os.path.expanduser(named))
    if IN_BROWSER and _JUPYTERLITE_FILES.is_dir():
        return _JUPYTERLITE_FILES / "alpine-games"
    from platformdirs import user_data_path

    return user_data_path("alpine-widget", appauthor=False)


def strangers_share_the_disk() -> bool:
    """Voila and `marimo run` serve all their visitors from one account."""
    in_voila = "VOILA_PREHEAT" in os.environ or "VOILA_KERNEL_ID" in os.environ
    marimo = sys.modules.get("marimo")
    return in_voila or bool(marimo and marimo.app_meta().mode == "run")


class Store:
    """What it cannot write, or may not, it holds in memory. A write makes up for failed ones."""

    def __init__(self, *, enabled: bool = True) -> None:
        self.enabled = enabled
        self.failure = ""  # Why the disk last failed, until it works again.
        self._is_private = not strangers_share_the_disk()
        self._held: dict[str, bytes] = {}
        self._seen: dict[str, bytes] = {}  # Each file as this store last opened or wrote it.

    @property
    def uses_disk(self) -> bool:
        return self.enabled and self._is_private

    def names(self, pattern: re.Pattern[str]) -> list[str]:
        """Those in memory, and then those on disk, with the last written first."""
        held = [*self._held] if self.uses_disk else [*self._held, *self._seen]
        on_disk = _files_like(pattern) if self.uses_disk else []
        return list(dict.fromkeys([*filter(pattern.fullmatch, held), *on_disk]))

    def read(self, name: str) -> bytes:
        """One of `names`, from wherever its latest version is."""
        return self._held.get(name) or (_read(name) if self.uses_disk else self._seen[name])

    def open(self, name: str, known: bytes = b"") -> bytes | None:
        """The version on disk, which the next write is to replace. None if it cannot be read.

        Without a disk or a file, that is the `known` one.
        """
        try:
            self._seen[name] = _read(name) if self.uses_disk else known
        except FileNotFoundError:
            self._seen[name] = known
        except OSError as error:
            self.failure = error.strerror or str(error)
            return None
        if not self._held:
            self.failure = ""
        return self._seen[name]

    def write(self, name: str, data: bytes) -> None:
        self._held[name] = data
        if not self.uses_disk:
            return
        missed = [*self._held.keys() - {name}] if self.failure else []
        try:
            for each in name, *filterfalse(self.has_changed, missed):
                _swap_in(each, self._held[each])
                self._seen[each] = self._held.pop(each)
            self.failure = ""
        except OSError as error:
            self.failure = error.strerror or str(error)

    def holds(self, name: str) -> bool:
        """Whether its latest version is in memory alone."""
        return name in self._held

    def has_changed(self, name: str) -> bool:
        """Whether someone else has written the file since this store saw it."""
        try:
            return self.uses_disk and _read(name) != self._seen.get(name)
        except OSError:
            return False


def new_file_name(sort: str) -> str:
    return f"{sort}-{os.urandom(6).hex()}.json"


def time_text(time: datetime) -> str:
    return time.astimezone(timezone.utc).isoformat(timespec="microseconds")


def encoded(fields: Fields) -> bytes:
    """JSON, with a number that shows whether the file was damaged."""
    return json.dumps(fields | {"check": _check(fields)}).encode() + b"\n"


def decoded(store: Store, name: str, version: int, read: Callable[[Fields], Contents]) -> Contents:
    """What `read` makes of such a file, if it is whole and no newer than `version`."""
    trouble = "is damaged"
    try:
        fields = json.loads(store.read(name))
        if fields["version"] > version:
            trouble = "comes from a newer alpine-widget, so upgrade to open it"
        elif fields.pop("check", None) == _check(fields):
            return read(fields)
    except OSError as error:
        trouble = f"cannot be read ({error.strerror})"
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise AlpineError(f"The file {name} {trouble}.")


def _check(fields: Fields) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())


def keep_latest(count: int, pattern: re.Pattern[str], *, sparing: str) -> None:
    """Remove the older files of a sort, and what a kill left half written over a day ago."""
    others = [name for name in _files_like(pattern) if name != sparing]
    for name in others[count - 1 :] + _files_like(_UNFINISHED_WRITE, before=time.time() - _DAY):
        _remove(name)


def _read(name: str) -> bytes:
    with (home_folder() / name).open("rb") as file:
        return file.read(MAX_BYTES)


def _swap_in(name: str, data: bytes) -> None:
    """The file is replaced whole, so a kill in the middle leaves its last version."""
    folder = home_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = folder / f"writing-{os.urandom(6).hex()}.tmp"
    try:
        draft.write_bytes(data)
        draft.replace(folder / name)
    except BaseException:
        _remove(draft.name)
        raise


def _remove(name: str) -> None:
    with suppress(OSError):
        (home_folder() / name).unlink()


def _files_like(pattern: re.Pattern[str], before: float = inf) -> list[str]:
    """The folder may hold the user's own files too, and another kernel may be removing some."""
    found = []
    with suppress(OSError):
        for path in home_folder().iterdir():
            with suppress(OSError):
                if pattern.fullmatch(path.name):
                    found.append((path.stat().st_mtime, path.name))
    return [name for when, name in sorted(found, reverse=True) if when < before]
