"""Taking in a file from another folder of saved games, so that the work in both is kept."""

import re
from contextlib import suppress
from hashlib import sha256
from typing import Any

from ..game.timeline import begins_with
from . import answer_file
from .folder import DamagedFileError, decoded, encoded, read_file, write_file
from .game_files import GAME_FILE, PACK, lines_in, write_game_file
from .index import forget_index
from .progress import PracticeLog
from .saved_game import SavedGame, decoded_game, read_saved_game
from .store import Store


def merge_saved_file(name: str, data: bytes) -> list[str]:
    """It returns what the student should know. An index is not needed, since it is a cache."""
    if GAME_FILE.fullmatch(name):
        return _merge_game(name, data)
    if PACK.fullmatch(name):
        games = ((game.decode(errors="replace"), line) for game, line in lines_in(data).items())
        return [note for game, line in games for note in _merge_game(game, line)]
    if re.fullmatch(r"answers-\w+\.json", name):
        return _merge_answers(name, data)
    if re.fullmatch(r"progress-\d+\.json", name):
        PracticeLog(Store()).take_in(name, data)
    elif re.fullmatch(r"quiz-\w+\.txt", name):  # The first forecast on a question stands.
        lines = dict.fromkeys([*_here(name).splitlines(), *data.splitlines()])
        write_file(name, b"".join(line + b"\n" for line in lines))
    return []


def _here(name: str) -> bytes:
    with suppress(FileNotFoundError):
        return read_file(name)
    return b""


def _merge_game(name: str, data: bytes) -> list[str]:
    other = None
    with suppress(DamagedFileError):
        other = decoded_game(name, data) if GAME_FILE.fullmatch(name) else None
    if not other:
        return ["A damaged game was left out."]
    with suppress(FileNotFoundError, DamagedFileError):
        here = read_saved_game(name)
        older, newer = sorted([other, here], key=lambda game: game.saved_at)
        if not _goes_on_from(older, newer):  # It was played on in both places.
            digest = sha256(name.encode()).hexdigest()[:12]
            return _merge_game(f"{name.partition('-')[0]}-{digest}.json", data)
        if newer is here:
            return []
    forget_index()
    write_game_file(name, other._encoded())
    return []


def _goes_on_from(older: SavedGame, newer: SavedGame) -> bool:
    if older == newer:
        return True
    start, timeline = older._timeline().line, newer._timeline()
    return any(begins_with(line, start) for line in (timeline.line, *timeline.other_lines))


def _merge_answers(name: str, data: bytes) -> list[str]:
    """Of two answers to one exercise, a right one is kept, and otherwise the one that is here."""

    def rows_in(stored: bytes) -> dict[tuple[Any, ...], list[Any]]:
        rows = decoded(name, stored, answer_file.VERSION, lambda fields: fields["answers"])
        return {tuple(row[:3]): row for row in rows}

    def worth(row: list[Any]) -> int:
        return 1 + (row[3][1] is True) if row[3] else 0

    other, here = rows_in(data), {}
    with suppress(DamagedFileError):
        here = rows_in(_here(name))
    better = {k: row for k, row in other.items() if k not in here or worth(row) > worth(here[k])}
    rows = [*better.values(), *(row for key, row in here.items() if key not in better)]
    write_file(name, encoded({"answers": rows, "version": answer_file.VERSION}))
    return [
        f"Exercise {row[0]} keeps the answer that was here, and not {row[4] or row[3][0]!r}."
        for key, row in other.items()
        if key not in better and row[3] and worth(row) == worth(here[key]) and row != here[key]
    ]
