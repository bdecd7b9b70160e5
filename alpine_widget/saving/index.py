"""`Index`: a few facts about every saved game, so that a table need not read their files.

It is a cache in two files. One has every game, and a small one has those that were saved lately.
The whole is checked against the folder whenever it is read, except where the games are packed.
"""

import json
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from ..errors import AlpineError
from ..model.position import Status
from .folder import locked, read_file, remove_file, write_file
from .game_files import are_packed, reading_many, times_of_game_files

Sort = Literal["deal", "set deck", "set up", "round", "puzzle", "unreadable"]

RECENT = 20  # An unfinished game that is older than so many others has been given up.
_VERSION = 1
_ALL, _LATELY = "index-all.txt", "index-lately.txt"
_MOST_LATELY = 100


class IndexEntry(NamedTuple):
    saved_at: float
    sort: Sort
    seed: int = 0
    status: Status | None = None
    ended_at: float | None = None
    result: Status | None = None
    unaided: bool = False
    had_help: bool = False  # Of a kind that chooses moves.
    written_at: float = 0  # Of the version of the file that was read, if one was.

    @property
    def is_practice(self) -> bool:
        return self.sort in ("round", "puzzle")


Entries = dict[str, IndexEntry]  # By the name of the file.


def newest_first(entries: Mapping[str, IndexEntry]) -> list[str]:
    return sorted(entries, key=lambda name: entries[name].saved_at, reverse=True)


class Index:
    def __init__(self, read_entry: Callable[[str], IndexEntry]) -> None:
        self._read_entry = read_entry

    def entries(self, changed: Collection[str] = ()) -> tuple[Entries, list[str]]:
        """Every game, and what is wrong with the unreadable. The `changed` files are read again."""
        lately = _load(_LATELY)
        known = _with_the_rest(lately)
        found, problems = self._checked(known, changed)
        if found != (known or {}):
            with suppress(OSError), locked():
                if _load(_LATELY) == lately:  # Or else another kernel has saved a game meanwhile.
                    _store_changes(found, known, lately)
        return found, problems

    def recent_full_games(self) -> Entries:
        """Newest first."""
        lately = _load(_LATELY)
        return _recent_full_games(self.entries()[0] if lately is None else lately)

    def note(self, name: str, entry: IndexEntry) -> None:
        """Under the lock, and before the game is written, so that no kill can hide a game."""
        lately = _load(_LATELY)
        if lately and newest_first(lately)[0] == name and lately[name][1:-1] == entry[1:-1]:
            return  # Most moves change nothing but the time, and the game is the newest already.
        with suppress(OSError, AlpineError):  # The game matters more.
            if lately is not None and len(lately) < _MOST_LATELY:
                _store(_LATELY, lately | {name: entry})
            else:
                _store_whole(self._checked(_with_the_rest(lately))[0] | {name: entry})

    @reading_many()
    def _checked(
        self, known: Entries | None, changed: Collection[str] = ()
    ) -> tuple[Entries, list[str]]:
        if known is not None and are_packed():
            times = {name: entry.written_at for name, entry in known.items()}
        else:
            times = times_of_game_files()
        found, problems, known = {}, [], known or {}
        for name, time in times.items():
            entry = known.get(name)
            if (
                not entry
                or entry.written_at != time
                or entry.sort == "unreadable"
                or name in changed
            ):
                try:
                    entry = self._read_entry(name)._replace(written_at=time)
                except FileNotFoundError:
                    continue
                except AlpineError as error:
                    entry = IndexEntry(
                        entry.saved_at if entry else time, "unreadable", written_at=time
                    )
                    problems.append(str(error))
            found[name] = entry
        return found, problems


def forget_index() -> None:
    """It is made again from the games' files when it is next needed."""
    remove_file(_LATELY)


def _recent_full_games(entries: Entries) -> Entries:
    names = [name for name in newest_first(entries) if not entries[name].is_practice]
    return {name: entries[name] for name in names[:RECENT]}


def _with_the_rest(lately: Entries | None) -> Entries | None:
    rest = None if lately is None else _load(_ALL)
    return None if rest is None or lately is None else rest | lately


def _load(name: str) -> Entries | None:
    try:
        heading, _, rows = read_file(name).partition(b"\n")
    except OSError:
        return None
    if heading != _heading(rows):
        return None
    names, facts = json.loads(rows)
    return dict(zip(names, map(IndexEntry._make, facts), strict=True))


def _heading(rows: bytes) -> bytes:
    """A check of the bytes themselves, which is far quicker than that of a saved game."""
    return b"index %d %d" % (_VERSION, zlib.crc32(rows))


def _store_changes(found: Entries, known: Entries | None, lately: Entries | None) -> None:
    if known is not None and lately is not None and known.keys() <= found.keys():
        lately = lately | {name: entry for name, entry in found.items() if known.get(name) != entry}
        if len(lately) <= _MOST_LATELY:
            return _store(_LATELY, lately)
    return _store_whole(found)


def _store_whole(entries: Entries) -> None:
    _store(_ALL, entries)
    _store(_LATELY, _recent_full_games(entries))


def _store(name: str, entries: Entries) -> None:
    rows = json.dumps([[*entries], [*entries.values()]], separators=(",", ":")).encode()
    write_file(name, b"%s\n%s" % (_heading(rows), rows))
