"""A disk that fails, and a folder with many saved games."""

import errno
import os
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path
from unittest.mock import patch

from alpine_widget import Game
from alpine_widget.saving.folder import encoded, home_folder, time_text
from alpine_widget.saving.game_files import write_game_file
from alpine_widget.saving.saved_game import saved_now


@contextmanager
def failing_disk(code=errno.ENOSPC, failing_mode="wb"):
    """Opening a saved file in this mode fails. A write leaves half a file first."""
    real = Path.open

    def refusing(path, mode="r", *arguments, **options):
        if mode != failing_mode or path.parent != home_folder():
            return real(path, mode, *arguments, **options)
        if mode == "wb":
            with real(path, mode) as file:
                file.write(b"{")
        raise OSError(code, os.strerror(code))

    with patch.object(Path, "open", refusing):
        yield


def lost_games(count):
    """The names and contents of files, an hour apart. Each game rested until it was lost."""
    start = datetime(2020, 1, 1, tzinfo=timezone.utc)
    for seed in range(count):
        game, time = _lost_game(seed), time_text(start + timedelta(hours=seed))
        fields = saved_now(game._timeline, None, None)._stored
        ending = {"status": "lost", "unaided": True}
        times = {"saved_at": time, "ended_at": time, "first_ending": ending}
        yield f"game-{seed:012x}.json", encoded(fields | times)


def _lost_game(seed):
    game = Game(seed)
    while game.status == "playing":
        game.rest()
    return game


def fill_the_folder(count):
    home_folder().mkdir(parents=True, exist_ok=True)
    for name, data in lost_games(count):
        write_game_file(name, data)
