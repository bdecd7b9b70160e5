"""`Autosave`: keeps each game that has had a click at one table."""

from dataclasses import dataclass
from datetime import datetime, timezone

from ...errors import AlpineError, refusal
from ...game.deal import Deal
from ...game.timeline import Timeline
from ...saving import folder
from ...saving.file_format import fields_of
from ...saving.listing import SavedGames, games_on_disk, newest_first
from ...saving.saved_game import (
    SavedGame,
    read_saved_game,
    saved_game,
    timeline_in,
    write_saved_game,
)


@dataclass
class _KeptGame:
    deal: Deal  # Held so that its id is not used again.
    timeline: Timeline | None = None
    saved: SavedGame | None = None
    written: SavedGame | None = None  # What its file held when this table last saw it.


class Autosave:
    """It keeps the games in memory too, so that none is lost where nothing may be written."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.failure = ""  # Why the last write failed, if it did.
        self._is_private = not folder.strangers_share_the_disk()
        # By the id of the deal, which a game's timelines share with no other game.
        self._games: dict[int, _KeptGame] = {}

    @property
    def uses_disk(self) -> bool:
        return self.enabled and self._is_private

    def adopt(self, timeline: Timeline) -> None:
        """Save this game from now on."""
        if not self._kept(timeline):
            self._keep(_KeptGame(timeline.deal))

    def reopen(self, saved: SavedGame) -> Timeline:
        timeline = timeline_in(saved)
        earlier = [kept for kept in self._games.values() if kept.saved is saved]
        written = earlier[0].written if earlier else saved
        self._keep(_KeptGame(timeline.deal, timeline, saved, written))
        return timeline

    def save(self, timeline: Timeline) -> None:
        kept = self._kept(timeline)
        if not kept or timeline.is_untouched or _is_same(kept.timeline, timeline):
            return
        name = kept.saved.file_name if kept.saved else None
        if name and self.uses_disk and _has_been_changed_elsewhere(name, kept.written):
            if _has_the_same_play(kept.timeline, timeline):
                return  # A look at the odds on an old table is not worth a second game.
            name = None
        ended_at = kept.saved.ended_at if kept.saved else None
        fields = fields_of(timeline, datetime.now(timezone.utc), ended_at)
        kept.timeline, kept.saved = timeline, saved_game(name or folder.new_file_name(), fields)
        if self.uses_disk:
            had_failed = bool(self.failure)
            self._write(kept)
            if had_failed and not self.failure:
                self._write_what_was_missed()

    def _write(self, kept: _KeptGame) -> None:
        assert kept.saved
        try:
            write_saved_game(kept.saved)
            kept.written, self.failure = kept.saved, ""
        except OSError as error:
            self.failure = error.strerror or str(error)

    def _write_what_was_missed(self) -> None:
        for name, kept in self._latest_by_file().items():
            if kept.saved is not kept.written and not _has_been_changed_elsewhere(
                name, kept.written
            ):
                self._write(kept)

    def file_of(self, timeline: Timeline) -> str | None:
        kept = self._kept(timeline)
        return kept.saved.file_name if kept and kept.saved else None

    def is_on_disk(self, timeline: Timeline) -> bool:
        kept = self._kept(timeline)
        return bool(kept and kept.written and kept.written is kept.saved)

    def games(self) -> SavedGames:
        on_disk = games_on_disk() if self.uses_disk else SavedGames()
        by_name = {saved.file_name: saved for saved in on_disk} | self._in_memory_only()
        return newest_first(by_name.values(), on_disk.problems)

    def find(self, name: str) -> SavedGame:
        if saved := self._in_memory_only().get(name):
            return saved
        # The name comes from the browser, so it is looked up and never made into a path.
        for path in folder.game_files() if self.uses_disk else ():
            if path.name == name:
                return read_saved_game(path)
        raise refusal(AlpineError, "That game is no longer saved", "its file has gone.", ": ")

    def _in_memory_only(self) -> dict[str, SavedGame]:
        return {
            name: kept.saved
            for name, kept in self._latest_by_file().items()
            if kept.saved and not (self.uses_disk and kept.saved is kept.written)
        }

    def _latest_by_file(self) -> dict[str, _KeptGame]:
        return {kept.saved.file_name: kept for kept in self._games.values() if kept.saved}

    def _kept(self, timeline: Timeline) -> _KeptGame | None:
        return self._games.get(id(timeline.deal))

    def _keep(self, kept: _KeptGame) -> None:
        self._games[id(kept.deal)] = kept
        if len(self._games) > folder.KEPT:
            del self._games[next(iter(self._games))]


def _is_same(saved: Timeline | None, timeline: Timeline) -> bool:
    return saved is not None and saved.used == timeline.used and _has_the_same_play(saved, timeline)


def _has_the_same_play(saved: Timeline | None, timeline: Timeline) -> bool:
    """The games on the shelf are not part of this one."""
    return saved is not None and all(
        getattr(saved, name) == getattr(timeline, name)
        for name in ("turn", "results", "forecasts", "other_lines")
    )


def _has_been_changed_elsewhere(name: str, written: SavedGame | None) -> bool:
    """Another table has played on in the same game. Each then keeps its own."""
    try:
        return read_saved_game(folder.games_folder() / name) != written
    except AlpineError:
        return False
