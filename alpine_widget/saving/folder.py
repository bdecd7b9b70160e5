"""The folder of saved games. Each game has a file of its own, so none can harm another."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..support.extras import IN_BROWSER
from .file_format import MAX_BYTES

KEPT = 500
_GAME = re.compile(r"game-[0-9a-f]{12}\.json")
_UNFINISHED_WRITE = re.compile(r"writing-[0-9a-f]{12}\.tmp")
_DAY = 24 * 60 * 60
_JUPYTERLITE_FILES = Path("/drive")  # The only place there that outlasts a reload.


def games_folder() -> Path:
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


def new_file_name() -> str:
    return f"game-{os.urandom(6).hex()}.json"


def game_files() -> list[Path]:
    """The one that was written last comes first."""
    return [path for _, path in sorted(_dated_files(_GAME), reverse=True)]


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES)


def write_file(name: str, data: bytes) -> None:
    """The file is swapped in whole, so a kill in the middle leaves its last version."""
    folder = games_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft, is_new = folder / f"writing-{os.urandom(6).hex()}.tmp", not (folder / name).exists()
    try:
        draft.write_bytes(data)
        draft.replace(folder / name)
    except BaseException:
        _remove(draft)
        raise
    if is_new and _GAME.fullmatch(name):
        _remove_old_files(sparing=name)


def _remove_old_files(*, sparing: str) -> None:
    others = [path for path in game_files() if path.name != sparing]
    yesterday = time.time() - _DAY
    abandoned = [path for when, path in _dated_files(_UNFINISHED_WRITE) if when < yesterday]
    for path in others[KEPT - 1 :] + abandoned:
        _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _dated_files(pattern: re.Pattern[str]) -> list[tuple[float, Path]]:
    """The folder may hold the user's own files too, and another kernel may be removing some."""
    found = []
    with suppress(OSError):
        for path in games_folder().iterdir():
            with suppress(OSError):
                if pattern.fullmatch(path.name):
                    found.append((path.stat().st_mtime, path))
    return found
