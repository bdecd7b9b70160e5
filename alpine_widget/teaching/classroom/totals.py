"""`GameTotals`: what some games add up to, for one student or for the class."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from ...forecasts.scores import Forecasts
from ...stats.estimate import Estimate
from .submissions import FLAGS, Submission, distinct


class GameTotals:
    def __init__(self, games: Iterable[Submission]) -> None:
        self.games = list(games)

    @cached_property
    def _counted(self) -> list[Submission]:
        return distinct(self.games)

    @property
    def win_rate(self) -> Estimate | None:
        """Of the finished games, each record once, with its Wilson interval; None if none is."""
        return win_rate(self._counted)

    @property
    def forecasts(self) -> Forecasts:
        """Those of all the games, with their Brier scores and calibration plot."""
        return Forecasts(each for game in self._counted for each in game.forecasts)

    @property
    def flags(self) -> dict[str, list[int]]:
        """For each flag that was raised, the rows that have it."""
        rows = {flag: sorted({g.row for g in self.games if flag in g.flags}) for flag in FLAGS}
        return {flag: found for flag, found in rows.items() if found}


class Student(GameTotals):
    """One student's `name`, `games`, `win_rate`, `forecasts` and `flags`.

    >>> from alpine_widget import Game, load_class
    >>> student = load_class({"Ada": Game(1).record()}).students["Ada"]
    >>> len(student.games), student.flags
    (1, {'unfinished': [1]})
    """

    @property
    def name(self) -> str:
        """As the first of their rows gives it."""
        return self.games[0].name

    def __repr__(self) -> str:
        return f"<{self.name!r}: {len(self.games)} handed in, win rate {self.win_rate}>"


def counted_games(totals: GameTotals) -> list[Submission]:
    """One game for each record."""
    return totals._counted


def win_rate(games: Iterable[Submission]) -> Estimate | None:
    won = [game.status == "won" for game in games if game.status != "playing"]
    return Estimate(sum(won), len(won)) if won else None
