"""`saved_games()`: every game that was played by hand, as a small data set."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

from ..errors import AlpineError
from ..pictures.sheets import Sheet, Tabular
from ..stats.estimate import Estimate, interval_text
from ..stats.numbers import percent
from ..support.extras import require
from ..support.wording import numbered
from .folder import game_files, strangers_share_the_disk
from .saved_game import SavedGame, deal_name, progress, read_saved_game, time_saved

_COLUMNS = ("saved_at", "seed", "rules", "status", "turn", "result", "unaided")


class SavedGames(Tabular, tuple[SavedGame, ...]):
    """A tuple of `SavedGame`, newest first. `problems` names each file that could not be read.

    >>> from alpine_widget import Rules, SavedGames, saved_games
    >>> standard = SavedGames(saved for saved in saved_games() if saved.rules == Rules())
    """

    problems: tuple[str, ...] = ()

    @property
    def win_rate(self) -> Estimate | None:
        """Over the games that you finished unaided. It is None until there is one."""
        results = [saved.result for saved in self if saved.unaided]
        return Estimate(results.count("won"), len(results)) if results else None

    def to_frame(self) -> Any:
        """A pandas table with a row for each game. Its column `won` is empty until a result."""
        rows = [[getattr(saved, name) for name in _COLUMNS] for saved in self]
        frame = require("pandas").DataFrame(rows, columns=_COLUMNS)
        won = [saved.result and saved.result == "won" for saved in self]
        return frame.assign(rules=frame["rules"].map(repr), won=won).astype({"won": "boolean"})

    @overload
    def __getitem__(self, index: SupportsIndex) -> SavedGame: ...
    @overload
    def __getitem__(self, index: slice) -> SavedGames: ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return SavedGames(found) if isinstance(found, tuple) else found

    def _sheet(self) -> Sheet:
        if not self:
            title = "No saved games yet: a game is saved once you have clicked in it."
            return Sheet(title, [], [], self.problems)
        rows = [
            [str(place), time_saved(saved), deal_name(saved), progress(saved), helped(saved)]
            for place, saved in enumerate(self)
        ]
        notes = [" ".join(win_rate_sentences(self)), *self.problems]
        return Sheet("Saved games", ["", "saved", "deal", "game", ""], rows, notes, left=5)


def saved_games() -> SavedGames:
    """The games that you have clicked in, newest first. The last 500 are kept.

    The environment variable ALPINE_HOME names their folder. Under Voila and `marimo run` there are
    none, since all visitors share one disk.

    >>> from alpine_widget import saved_games
    >>> unfinished = [saved for saved in saved_games() if saved.status == "playing"]
    """
    return SavedGames() if strangers_share_the_disk() else games_on_disk()


def last_played() -> SavedGame:
    games = saved_games()
    if not games:
        causes = [*games.problems[:3]] or ["A game is saved once you have clicked in it."]
        if strangers_share_the_disk():
            causes = ["Under Voila and `marimo run`, games are not saved."]
        raise AlpineError(f"There is no saved game to resume. {' '.join(causes)}")
    return games[0]


def games_on_disk(limit: int | None = None) -> SavedGames:
    games, problems = [], []
    for path in game_files()[:limit]:
        try:
            games.append(read_saved_game(path))
        except AlpineError as error:
            problems.append(str(error))
    return newest_first(games, problems)


def newest_first(games: Iterable[SavedGame], problems: Iterable[str]) -> SavedGames:
    ordered = SavedGames(sorted(games, key=lambda saved: saved.saved_at, reverse=True))
    ordered.problems = tuple(problems)
    return ordered


def helped(saved: SavedGame) -> str:
    return "with help" if saved.result and not saved.unaided else ""


def win_rate_sentences(games: SavedGames) -> tuple[str, str]:
    """The figure, and what it counts."""
    method = "A game counts as it first ended, unless it had hints, the solver or autoplay."
    rate = games.win_rate
    if rate is None:
        return "Finish a game without help to see your win rate.", method
    return (
        f"You won {rate.successes} of {numbered(rate.trials, 'game')}:"
        f" {percent(rate.value)} (95% interval {interval_text(rate)}).",
        method,
    )
