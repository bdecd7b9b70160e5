"""`saved_games()`: every game that was played by hand, as a small data set."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

from ..errors import AlpineError
from ..pictures.sheets import Sheet, Tabular
from ..stats.estimate import Estimate
from ..support.extras import require
from .game_files import reading_many
from .index import newest_first
from .saved_game import INDEX, SavedGame, read_saved_game
from .store import why_nothing_is_saved
from .win_rate import METHOD, WinRate

_COLUMNS = ("saved_at", "seed", "rules", "status", "turn", "result", "unaided")


class SavedGames(Tabular, tuple[SavedGame, ...]):
    """A tuple of `SavedGame`, newest first. `problems` names each file that could not be read.

    >>> from alpine_widget import Rules, SavedGames, saved_games
    >>> standard = SavedGames(saved for saved in saved_games() if saved.rules == Rules())
    """

    problems: tuple[str, ...] = ()

    @property
    def counted(self) -> SavedGames:
        """The first game that you finished of each deal, if you finished it unaided.

        A second game of a deal is no independent trial, even at another level, since you have seen
        its cards. Puzzles, set-up positions and chosen decks do not count, and nor do rounds.
        """
        return SavedGames(self[place] for place in sorted(self._win_rate.counted))

    @property
    def win_rate(self) -> Estimate | None:
        """Over the games that are `counted`. It is None until there is one."""
        return self._win_rate.estimate

    def to_frame(self) -> Any:
        """A pandas table with a row for each game. Its column `won` is empty until a result.

        The column `counted` says whether the game is part of `win_rate`.
        """
        rows = [[getattr(saved, name) for name in _COLUMNS] for saved in self]
        frame = require("pandas").DataFrame(rows, columns=_COLUMNS)
        won = [saved.result and saved.result == "won" for saved in self]
        counted = frame.index.isin(self._win_rate.counted)
        frame = frame.assign(rules=frame["rules"].map(repr), won=won, counted=counted)
        return frame.astype({"won": "boolean"})

    @overload
    def __getitem__(self, index: SupportsIndex) -> SavedGame: ...
    @overload
    def __getitem__(self, index: slice) -> SavedGames: ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return SavedGames(found) if isinstance(found, tuple) else found

    @property
    def _win_rate(self) -> WinRate:
        return WinRate([saved._entry for saved in self])

    def _sheet(self) -> Sheet:
        if not self:
            title = "No saved games yet: a game is saved once you have clicked in it."
            return Sheet(why_nothing_is_saved() or title, [], [], self.problems)
        rate = self._win_rate
        rows = [
            [str(place), saved._time, saved._name, saved._progress, rate.why_not_counted(place)]
            for place, saved in enumerate(self)
        ]
        notes = [f"{rate.sentence} {METHOD}", *self.problems]
        return Sheet("Saved games", ["", "saved", "deal", "game", ""], rows, notes, left=5)


def saved_games() -> SavedGames:
    """The games that you have clicked in, newest first. Each is kept until you delete it.

    The environment variable ALPINE_HOME names their folder. There are none where ALPINE_SAVING is
    off, or under Voila and `marimo run`, since all visitors share one disk there.

    >>> from alpine_widget import saved_games
    >>> not_ended = [saved for saved in saved_games() if saved.result is None]
    """
    found, problems = read_games([] if why_nothing_is_saved() else INDEX.entries()[0])
    games = SavedGames(sorted(found, key=lambda saved: saved.saved_at, reverse=True))
    games.problems = tuple(problems)
    return games


@reading_many()
def read_games(names: Iterable[str]) -> tuple[list[SavedGame], list[str]]:
    """Games that the index names, and what is wrong with those that cannot be read."""
    found, problems, changed = [], [], []
    for name in names:
        try:
            found.append(read_saved_game(name))
        except (AlpineError, FileNotFoundError) as error:
            changed.append(name)
            problems += [str(error)] if isinstance(error, AlpineError) else []
    if changed:
        INDEX.entries(changed)
    return found, problems


def game_to_resume(saved: SavedGame | None) -> SavedGame:
    """The game may have gone on since it was listed. If its file is gone, this is all there is."""
    cause = why_nothing_is_saved()
    if saved:
        return saved if cause else next(iter(read_games([saved.file_name])[0]), saved)
    for name in [] if cause else newest_first(INDEX.entries()[0]):
        found, problems = read_games([name])
        if found:
            return found[0]
        if problems:
            raise AlpineError(
                f"The game that you played last cannot be resumed. {problems[0]} For an earlier"
                " game, look at saved_games() and write AlpineGame.resume(saved_games()[0])."
            )
    cause = cause or "A game is saved once you have clicked in it."
    raise AlpineError(f"There is no saved game to resume. {cause}")
