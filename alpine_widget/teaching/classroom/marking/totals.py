"""`GameTotals`: what some games add up to, for one student or for the class."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from statistics import fmean

from ....forecasts.scores import Forecasts
from ....stats.estimate import Estimate
from .marks import Work, points
from .submissions import FLAGS, Submission, distinct, forecasting, is_set, is_trial


class GameTotals:
    def __init__(self, games: Iterable[Submission]) -> None:
        self.games = list(games)

    @cached_property
    def _counted(self) -> list[Submission]:
        """With a duplicate once."""
        return distinct(self.games)

    @property
    def _mean_milestones(self) -> float | None:
        reached = [len(game.milestones) for game in self._counted if is_trial(game)]
        return fmean(reached) if reached else None

    @property
    def _solved(self) -> int:
        """The puzzles and other set deals that were won unaided."""
        won = (game for game in self._counted if game.status == "won")
        return sum(is_set(game) and game._timeline.help.is_unaided for game in won)

    @property
    def win_rate(self) -> Estimate | None:
        """Of the games that were dealt fairly and finished unaided, a duplicate once; or None."""
        return win_rate(self._counted)

    @property
    def forecasts(self) -> Forecasts:
        """Those of all the games, with their Brier scores and calibration plot."""
        return Forecasts(each for game in forecasting(self.games) for each in game.forecasts)

    @property
    def flags(self) -> dict[str, list[int | str]]:
        """For each flag that was raised, the rows that have it. Of several files, they are text."""
        rows: dict[str, dict[int | str, None]] = {flag: {} for flag in FLAGS}
        for game in self.games:
            for flag in game.flags:
                rows[flag][str(game._whence) if game.file else game.row] = None
        return {flag: list(found) for flag, found in rows.items() if found}


class Student(GameTotals):
    """One student's `name`, `id`, `marks`, `games`, `win_rate`, `forecasts` and `flags`.

    >>> from alpine_widget import Game, load_class
    >>> student = load_class({"Ada": Game(1).record()}).students["Ada"]
    >>> len(student.games), student.flags
    (1, {'unfinished': [1]})
    """

    # For a pickle from before there were hand-ins.
    _name, _work = "", Work()

    def __init__(
        self, games: Iterable[Submission], name: str = "", work: Work | None = None
    ) -> None:
        super().__init__(games)
        self._name, self._work = name, work or Work()

    @property
    def name(self) -> str:
        """As the first of their rows gives it. A namesake's has their id or row after it."""
        return self._name or self.games[0].name

    @property
    def id(self) -> str:
        """Their email or id, if the export has any."""
        return self._work.id

    @property
    def marks(self) -> dict[str, int | None]:
        """For each exercise, 1 or 0. It is None for an answer that could not be marked."""
        return {number: points(mark) for number, mark in self._work.marks.items()}

    def __repr__(self) -> str:
        marks = f"{self._work.score} right, " if self._work.marks else ""
        return f"<{self.name!r}: {marks}{len(self.games)} handed in, win rate {self.win_rate}>"


def win_rate(games: Iterable[Submission]) -> Estimate | None:
    results = [game._timeline.result for game in games if is_trial(game)]
    won = [result == "won" for result in results if result != "playing"]
    return Estimate(sum(won), len(won)) if won else None
