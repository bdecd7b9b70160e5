"""`QuizFile`: the games of one quiz, as a record on each line."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import TypeAlias

from ..errors import AlpineError
from ..game.game import Game
from ..model.routes import Move
from .folder import home_folder, read_file, write_file
from .store import Store, strangers_share_the_disk

Opening: TypeAlias = tuple[int, Move]  # A seed, and the first move of its deal.


class QuizFile:
    def __init__(self, path: Path) -> None:
        self.store = Store()
        self.is_damaged = False
        self._damaged_lines: set[str] = set()  # Also those that have since been dropped.
        self._name = path.name
        self._games: dict[Opening, Game] = {}
        self._lock = RLock()

    def games(self) -> dict[Opening, Game]:
        """With those that another kernel has added. Any that the disk lacks are written."""
        with self._lock:
            try:
                is_behind = self.store.uses_disk and self._take_in_the_file()
            except OSError:
                is_behind = True  # The store will meet the same error, and say what it is.
            if is_behind or self.store.failure:
                self.store.write(self, self._write)
            return dict(self._games)

    def add(self, game: Game) -> None:
        """The first game on a question stands."""
        with self._lock:
            self._games.setdefault((game.seed, game.history[0]), game)
            self.games()

    def has_lost(self, seed: int) -> bool:
        """Whether a damaged line named this deal."""
        return any(f"deal {seed} " in line for line in self._damaged_lines)

    def _write(self) -> None:
        if self._take_in_the_file():
            records = "".join(f"{game.record()}\n" for game in self._games.values())
            write_file(self._name, records.encode())

    def _take_in_the_file(self) -> bool:
        """Whether it lacks any game."""
        try:
            text = read_file(self._name).decode("utf-8-sig", errors="replace")
        except FileNotFoundError:
            text = ""
        on_disk = self._games_in(text)
        self._games |= on_disk
        return len(self._games) > len(on_disk)

    def _games_in(self, text: str) -> dict[Opening, Game]:
        known = {game.record(): game for game in self._games.values()}
        found: dict[Opening, Game] = {}
        self.is_damaged = False
        for line in filter(str.strip, text.splitlines()):
            if game := known.get(line) or _game_in(line):
                found.setdefault((game.seed, game.history[0]), game)
            else:
                self.is_damaged = True
                self._damaged_lines.add(line)
        return found


def _game_in(line: str) -> Game | None:
    try:
        game = Game.from_record(line)
    except AlpineError:
        return None
    return game if game.turn == len(game.forecasts) == len(game.forecasts.played) == 1 else None


# One for each path, so that running a cell again loses nothing even on a read-only disk.
_shared = cache(QuizFile)


def quiz_file(key: str) -> QuizFile:
    path = home_folder() / f"quiz-{sha256(key.encode()).hexdigest()[:12]}.txt"
    # In marimo, strangers share this process's memory too.
    return QuizFile(path) if strangers_share_the_disk() else _shared(path)
