"""`Autosave`: keeps each game that has had a click at one table."""

from dataclasses import dataclass, replace
from functools import partial

from ..errors import AlpineError, refusal
from ..game.timeline import Timeline
from .folder import DamagedFileError
from .game_files import GAME_FILE, write_game_file
from .saved_game import INDEX, SavedGame, new_file_name, read_saved_game, saved_now
from .store import Store

_MOST_FOLLOWED = 500  # Far more than a table can go back to, which is the games on its shelf.


@dataclass(eq=False)
class _File:
    latest: SavedGame
    on_disk: SavedGame | None = None  # As this table last read or wrote it.
    has_new_play: bool = False  # Since then.


@dataclass
class _FollowedGame:
    timeline: Timeline  # As last saved. It holds the deal, whose id is then not used again.
    file: _File | None = None


class Autosave:
    def __init__(self, enabled: bool) -> None:
        self.store = Store(enabled=enabled)
        # By the id of the deal, which a game's timelines share with no other game.
        self._games: dict[int, _FollowedGame] = {}
        self._files: dict[str, _File] = {}

    def adopt(self, timeline: Timeline) -> None:
        """Save this game now, and from now on."""
        if not self.keeps(timeline):
            self._follow(_FollowedGame(timeline))
        self.store.catch_up()
        self.save(timeline)

    def keeps(self, timeline: Timeline) -> bool:
        return id(timeline.deal) in self._games

    @property
    def in_memory(self) -> dict[str, SavedGame]:
        """This table's games whose latest version it cannot get from the disk."""
        return {
            name: file.latest
            for name, file in self._files.items()
            if file.latest is not file.on_disk or not self.store.uses_disk
        }

    def find(self, name: str) -> SavedGame:
        if saved := self.in_memory.get(name):
            return saved
        try:
            # The name comes from the browser, so it is checked before it is made into a path.
            if self.store.uses_disk and GAME_FILE.fullmatch(name):
                return read_saved_game(name)
        except FileNotFoundError:
            pass
        raise refusal("That game is no longer saved", "its file has gone.")

    def reopen(self, saved: SavedGame, current: Timeline) -> Timeline:
        """The game that it replaces goes on the shelf, as after `new_game`."""
        name, timeline = saved.file_name, saved._timeline()
        if name not in self.in_memory:
            self._files[name] = _File(saved, saved)
        games = current.shelved if current.is_untouched else (*current.shelved, current)
        others = [game for game in games if self.file_of(game) != name]
        self._follow(_FollowedGame(timeline, self._files[name]))
        return timeline.in_front_of(others)

    def delete(self, name: str) -> None:
        saved = self.find(name)
        if self.store.uses_disk:
            saved.delete()
        if file := self._files.pop(name, None):
            self.store.cancel(file)
            self._games = {key: game for key, game in self._games.items() if game.file is not file}

    def save(self, timeline: Timeline) -> None:
        game = self._games.get(id(timeline.deal))
        if not game or timeline.is_untouched:
            return
        file = game.file
        has_new_play = not (file and _has_the_same_play(game.timeline, timeline))
        if not has_new_play and game.timeline.help == timeline.help:
            return
        saved = saved_now(timeline, self.file_of(timeline), file.latest.ended_at if file else None)
        file = self._files[saved.file_name] = file or _File(saved)
        file.latest, file.has_new_play = saved, file.has_new_play or has_new_play
        game.timeline, game.file = timeline, file
        self.store.write(file, partial(self._write, file))

    def file_of(self, timeline: Timeline) -> str | None:
        game = self._games.get(id(timeline.deal))
        return game.file.latest.file_name if game and game.file else None

    def is_on_disk(self, timeline: Timeline) -> bool:
        game = self._games.get(id(timeline.deal))
        return bool(game and game.file and game.file.latest is game.file.on_disk)

    def _write(self, file: _File) -> None:
        saved = file.latest
        if file.on_disk and _has_gone_on_elsewhere(file.on_disk):  # Each table keeps its own.
            if not file.has_new_play:  # A look at the odds is not worth a second game.
                file.latest = file.on_disk
                return
            saved = replace(saved, file_name=new_file_name(saved._deal))
        INDEX.note(saved.file_name, saved._entry)
        write_game_file(saved.file_name, saved._encoded())
        self._files.pop(file.latest.file_name, None)
        self._files[saved.file_name] = file
        file.latest, file.on_disk, file.has_new_play = saved, saved, False

    def _follow(self, game: _FollowedGame) -> None:
        self._games[id(game.timeline.deal)] = game
        if len(self._games) > _MOST_FOLLOWED:
            earlier = list(self._games.items())[:-1]
            practice = (key for key, each in earlier if each.timeline.deal.is_practice)
            del self._games[next(practice, earlier[0][0])]


def _has_gone_on_elsewhere(saved: SavedGame) -> bool:
    try:
        return read_saved_game(saved.file_name) != saved
    except (FileNotFoundError, DamagedFileError):
        return False
    except AlpineError:  # There is no telling what it holds.
        return True


def _has_the_same_play(saved: Timeline, timeline: Timeline) -> bool:
    """The games on the shelf are not part of this one."""
    parts = "turn", "results", "forecasts", "other_lines"
    return all(getattr(saved, name) == getattr(timeline, name) for name in parts)
