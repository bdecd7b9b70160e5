"""`Autosave`: keeps each game that has had a click at one table."""

from dataclasses import dataclass

from ..errors import AlpineError, refusal
from ..game.timeline import Timeline
from .saved_game import (
    ANY_GAME_FILE,
    GAME_FILE,
    KEPT,
    PRACTICE_FILE,
    SavedGame,
    read_saved_game,
    saved_now,
)
from .store import Store, keep_latest


@dataclass
class _KeptGame:
    timeline: Timeline  # As last saved. It holds the deal, whose id is then not used again.
    saved: SavedGame | None = None


class Autosave:
    def __init__(self, enabled: bool) -> None:
        self.store = Store(enabled=enabled)
        # By the id of the deal, which a game's timelines share with no other game.
        self._games: dict[int, _KeptGame] = {}

    def adopt(self, timeline: Timeline) -> None:
        """Save this game now, and from now on."""
        if id(timeline.deal) not in self._games:
            self._keep(_KeptGame(timeline))
        self.save(timeline)

    def keeps(self, timeline: Timeline) -> bool:
        return id(timeline.deal) in self._games

    def find(self, name: str) -> SavedGame:
        # The name comes from the browser, so it is looked up before it is made into a path.
        if name not in self.store.names(ANY_GAME_FILE):
            raise refusal("That game is no longer saved", "its file has gone.")
        return read_saved_game(self.store, name)

    def reopen(self, saved: SavedGame, current: Timeline) -> Timeline:
        """The game that it replaces goes on the shelf, as after `new_game`."""
        name, timeline = saved.file_name, saved._timeline()
        if not self.store.holds(name):
            self.store.open(name, saved._encoded())
        games = current.shelved if current.is_untouched else (*current.shelved, current)
        others = [game for game in games if self.file_of(game) != name]
        self._keep(_KeptGame(timeline, saved))
        return timeline.in_front_of(others)

    def save(self, timeline: Timeline) -> None:
        kept = self._games.get(id(timeline.deal))
        if not kept or timeline.is_untouched:
            return
        name = self.file_of(timeline)
        has_gone_on = not (name and _has_the_same_play(kept.timeline, timeline))
        if not has_gone_on and kept.timeline.help == timeline.help:
            return
        if kept.saved and self._has_gone_on_elsewhere(kept.saved):  # Each table keeps its own.
            if not has_gone_on:
                return  # A look at the odds on an old table is not worth a second game.
            name = None
        saved = saved_now(timeline, name, kept.saved.ended_at if kept.saved else None)
        is_new = name is None or self.store.holds(name)
        kept.timeline, kept.saved = timeline, saved
        self.store.write(saved.file_name, saved._encoded())
        if is_new and self.is_on_disk(timeline):
            sort = PRACTICE_FILE if timeline.deal.is_practice else GAME_FILE
            keep_latest(KEPT, sort, sparing=saved.file_name)

    def file_of(self, timeline: Timeline) -> str | None:
        kept = self._games.get(id(timeline.deal))
        return kept.saved.file_name if kept and kept.saved else None

    def is_on_disk(self, timeline: Timeline) -> bool:
        name = self.file_of(timeline)
        return name is not None and not self.store.holds(name)

    def _has_gone_on_elsewhere(self, saved: SavedGame) -> bool:
        """A file that is damaged, or only laid out anew, holds no one else's moves."""
        if not self.store.has_changed(saved.file_name):
            return False
        try:
            return read_saved_game(Store(), saved.file_name) != saved
        except AlpineError:
            return False

    def _keep(self, kept: _KeptGame) -> None:
        self._games[id(kept.timeline.deal)] = kept
        if len(self._games) > KEPT:
            earlier = list(self._games.items())[:-1]
            practice = (key for key, each in earlier if each.timeline.deal.is_practice)
            del self._games[next(practice, earlier[0][0])]


def _has_the_same_play(saved: Timeline, timeline: Timeline) -> bool:
    """The games on the shelf are not part of this one."""
    parts = "turn", "results", "forecasts", "other_lines"
    return all(getattr(saved, name) == getattr(timeline, name) for name in parts)
