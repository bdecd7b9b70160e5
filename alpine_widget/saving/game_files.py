"""Each game's file, by its name.

JupyterLite goes through all its files whenever it saves one, so thousands would slow the whole
page. There, a game's file is a line of one of 64 packs, unless an earlier release wrote it.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from ..support.extras import IN_BROWSER
from .folder import read_file, remove_file, times_written, unreadable, write_file

GAME_FILE = re.compile(r"(game|practice)-[0-9a-f]{12}\.json")
PACK = re.compile(r"games-[0-9]{2}\.txt")
_PACKS = 64
_packs_read: ContextVar[dict[str, dict[bytes, bytes]] | None] = ContextVar("packs", default=None)


def are_packed() -> bool:
    return IN_BROWSER


@contextmanager
def reading_many() -> Iterator[None]:
    """Within this, each pack is read only once."""
    token = _packs_read.set({})
    try:
        yield
    finally:
        _packs_read.reset(token)


def read_game_file(name: str) -> bytes:
    packed = _lines_of(pack_of(name)).get(name.encode()) if are_packed() else None
    return read_file(name) if packed is None else packed


def write_game_file(name: str, data: bytes) -> None:
    if are_packed():
        _write_pack(pack_of(name), _lines_of(pack_of(name)) | {name.encode(): data.strip()})
    else:
        write_file(name, data)


def remove_game_file(name: str) -> None:
    remove_file(name)
    lines = _lines_of(pack_of(name)) if are_packed() else {}
    if lines.pop(name.encode(), None) is not None:
        _write_pack(pack_of(name), lines)


def times_of_game_files() -> dict[str, float]:
    """When each was last written, by its name."""
    times = times_written(GAME_FILE)
    for pack, time in times_written(PACK).items() if are_packed() else ():
        try:
            names = [name.decode(errors="replace") for name in _lines_of(pack)]
        except OSError as error:
            raise unreadable(error, pack) from None
        times |= dict.fromkeys(filter(GAME_FILE.fullmatch, names), time)
    return times


def pack_of(name: str) -> str:
    return f"games-{int(name[-7:-5], 16) % _PACKS:02}.txt"


def lines_in(pack: bytes) -> dict[bytes, bytes]:
    """The rest of each line, by its first word."""
    return {name: rest for name, _, rest in (line.partition(b" ") for line in pack.splitlines())}


def _lines_of(pack: str) -> dict[bytes, bytes]:
    known = _packs_read.get()
    if known is not None and pack in known:
        return known[pack]
    lines = {}
    with suppress(FileNotFoundError):
        lines = lines_in(read_file(pack))
    if known is not None:
        known[pack] = lines
    return lines


def _write_pack(pack: str, lines: dict[bytes, bytes]) -> None:
    write_file(pack, b"".join(b"%s %s\n" % line for line in lines.items()))
