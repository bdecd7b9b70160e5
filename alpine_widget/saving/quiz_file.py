"""`QuizFile`: the games of one quiz, as a record on each line."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import TypeAlias

from ..errors import AlpineError
from ..game.game import Game
from ..model.routes import Move
from . import folder

Opening: TypeAlias = tuple[int, Move]  # A seed, and the first move of its deal.


class QuizFile:
    """It keeps the games in memory too, and writes any that the disk lacks as soon as it can."""

    def __init__(self, path: Path | None) -> None:
        self.failure = ""  # Why the file could not be read or written just now.
        self.is_damaged = False
        self._damaged_lines: set[str] = set()  # Also those that have since been dropped.
        self._path = path
        self._games: dict[Opening, Game] = {}
        self._lock = RLock()

    def games(self) -> dict[Opening, Game]:
        """With those that another kernel has added."""
        with self._lock:
            if self._path:
                try:
                    self._merge(self._path)
                    self.failure = ""
                except OSError as error:
                    self.failure = error.strerror or str(error)
            return dict(self._games)

    def add(self, game: Game) -> None:
        """The first game on a question stands."""
        with self._lock:
            self._games.setdefault((game.seed, game.history[0]), game)
            self.games()

    def has_lost(self, seed: int) -> bool:
        """Whether a damaged line named this deal."""
        return any(f"deal {seed} " in line for line in self._damaged_lines)

    def _merge(self, path: Path) -> None:
        try:
            text = folder.read_file(path).decode("utf-8-sig", errors="replace")
        except FileNotFoundError:
            text = ""
        known = {game.record(): game for game in self._games.values()}
        on_disk: dict[Opening, Game] = {}
        self.is_damaged = False
        for line in filter(str.strip, text.splitlines()):
            if game := known.get(line) or _game_in(line):
                on_disk.setdefault((game.seed, game.history[0]), game)
            else:
                self.is_damaged = True
                self._damaged_lines.add(line)
        self._games |= on_disk
        if len(self._games) > len(on_disk):
            records = "".join(f"{game.record()}\n" for game in self._games.values())
            folder.write_file(path.name, records.encode())


def _game_in(line: str) -> Game | None:
    try:
        game = Game.from_record(line)
    except AlpineError:
        return None
    return game if game.turn == len(game.forecasts) == len(game.forecasts.played) == 1 else None


# One for each path, so that running a cell again loses nothing even on a read-only disk.
_shared = cache(QuizFile)


def quiz_file(key: str) -> QuizFile:
    if folder.strangers_share_the_disk():  # In marimo they share this process's memory too.
        return QuizFile(None)
    return _shared(folder.games_folder() / f"quiz-{sha256(key.encode()).hexdigest()[:12]}.txt")
