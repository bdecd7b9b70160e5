"""`saved_games()`: every game that was played by hand, as a small data set."""

from __future__ import annotations

from typing import Any, SupportsIndex, overload

from ..errors import AlpineError
from ..pictures.sheets import Sheet, Tabular
from ..stats.estimate import Estimate, interval_text
from ..stats.numbers import percent
from ..support.extras import require
from ..support.wording import numbered
from .saved_game import ANY_GAME_FILE, SavedGame, read_saved_game
from .store import Store, strangers_share_the_disk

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

        A second game of a deal is no independent trial, since you have seen its cards. Puzzles and
        other set-up positions are no deals, and do not count. Rounds have `round_tally`.
        """
        return SavedGames(self[place] for place in sorted(self._counted_places()))

    @property
    def win_rate(self) -> Estimate | None:
        """Over the games that are `counted`. It is None until there is one."""
        results = [saved.result for saved in self.counted]
        return Estimate(results.count("won"), len(results)) if results else None

    def to_frame(self) -> Any:
        """A pandas table with a row for each game. Its column `won` is empty until a result.

        The column `counted` says whether the game is part of `win_rate`.
        """
        rows = [[getattr(saved, name) for name in _COLUMNS] for saved in self]
        frame = require("pandas").DataFrame(rows, columns=_COLUMNS)
        won = [saved.result and saved.result == "won" for saved in self]
        counted = frame.index.isin(self._counted_places())
        frame = frame.assign(rules=frame["rules"].map(repr), won=won, counted=counted)
        return frame.astype({"won": "boolean"})

    @overload
    def __getitem__(self, index: SupportsIndex) -> SavedGame: ...
    @overload
    def __getitem__(self, index: slice) -> SavedGames: ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return SavedGames(found) if isinstance(found, tuple) else found

    def _counted_places(self) -> set[int]:
        endings = [(saved.ended_at, place) for place, saved in enumerate(self) if saved.ended_at]
        firsts = {self[place]._deal: place for _, place in sorted(endings, reverse=True)}
        full = (place for deal, place in firsts.items() if not (deal.start or deal.round))
        return {place for place in full if self[place].unaided}

    def _why_not_counted(self) -> list[str]:
        """A remark for each game. It is empty if the game counts, or has not ended."""
        counted = self._counted_places()
        return [
            ("not a deal" if saved._deal.start else "a repeat" if saved.unaided else "with help")
            if saved.result and place not in counted and not saved._deal.round
            else ""
            for place, saved in enumerate(self)
        ]

    def _win_rate_sentences(self) -> tuple[str, str]:
        """The figure, and what it counts."""
        method = (
            "Each deal counts once, as it first ended, unless it had hints, the solver or autoplay."
        )
        rate = self.win_rate
        if rate is None:
            return "Finish a game without help to see your win rate.", method
        return (
            f"You won {rate.successes} of {numbered(rate.trials, 'game')}:"
            f" {percent(rate.value)} (95% interval {interval_text(rate)}).",
            method,
        )

    def _sheet(self) -> Sheet:
        if not self:
            title = "No saved games yet: a game is saved once you have clicked in it."
            return Sheet(title, [], [], self.problems)
        rows = [
            [str(place), saved._time, saved._name, saved._progress, remark]
            for place, (saved, remark) in enumerate(zip(self, self._why_not_counted(), strict=True))
        ]
        notes = [" ".join(self._win_rate_sentences()), *self.problems]
        return Sheet("Saved games", ["", "saved", "deal", "game", ""], rows, notes, left=5)


def saved_games() -> SavedGames:
    """The games that you have clicked in, newest first.

    The last 500 are kept, and the last 500 rounds and puzzles besides. The environment variable
    ALPINE_HOME names their folder. Under Voila and `marimo run` there are none, since all visitors
    share one disk.

    >>> from alpine_widget import saved_games
    >>> not_ended = [saved for saved in saved_games() if saved.result is None]
    """
    return games_in(Store())


def games_in(store: Store) -> SavedGames:
    found, problems = [], []
    for name in store.names(ANY_GAME_FILE):
        try:
            found.append(read_saved_game(store, name))
        except AlpineError as error:
            problems.append(str(error))
    games = SavedGames(sorted(found, key=lambda saved: saved.saved_at, reverse=True))
    games.problems = tuple(problems)
    return games


def game_to_resume(saved: SavedGame | None) -> SavedGame:
    """The game may have gone on since it was listed. If its file is gone, this is all there is."""
    if saved:
        try:
            return read_saved_game(Store(), saved.file_name)
        except AlpineError:
            return saved
    games = saved_games()
    if not games:
        causes = [*games.problems[:3]] or ["A game is saved once you have clicked in it."]
        if strangers_share_the_disk():
            causes = ["Under Voila and `marimo run`, games are not saved."]
        raise AlpineError(f"There is no saved game to resume. {' '.join(causes)}")
    return games[0]
