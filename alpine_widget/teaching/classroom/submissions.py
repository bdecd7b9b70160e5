"""What was handed in: each `Submission` with its flags, and each `Problem`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...game.game import Game, timeline_of
from ...model.rules import changed_rules
from ...pictures.sheets import Sheet, Tabular

FLAGS = {
    "duplicate": "the same record was handed in more than once, and counts once",
    "shared deal": "games on one deal are not independent, so the interval is too narrow",
    "mixed rules": "not played under the class's commonest rules",
    "assisted": "had hints or the solver, or forecast after an undo or a look at the odds",
    "set deck": "the top cards or the whole position were chosen, not dealt",
    "unfinished": "not in the win rate, which flatters it if these were going badly",
}


class Submission(Game):
    """A student's `Game`, with their `name`, the `row` of the export, and its `flags`.

    >>> from alpine_widget import Game, load_class
    >>> load_class({"Ada": Game(1).record()}).games[0]
    <row 1, 'Ada': deal 1, playing (unfinished)>
    """

    name: str
    row: int
    flags: tuple[str, ...] = ()

    def __repr__(self) -> str:
        flags = f" ({', '.join(self.flags)})" if self.flags else ""
        return f"<row {self.row}, {self.name!r}: deal {self.seed}, {self.status}{flags}>"


class Problem(NamedTuple):
    """A row that gave no game, and why.

    >>> from alpine_widget import load_class
    >>> load_class({"Ben": ""}).problems[0]
    Problem(row=1, cause='There is no record: it was left empty.', name='Ben')
    """

    row: int
    cause: str
    name: str


class Problems(Tabular, list[Problem]):
    """A list of `Problem`, which shows as a table.

    >>> from alpine_widget import Game, load_class
    >>> load_class({"Ada": Game(1).record()}).problems
    No problems: every row was read.
    """

    __slots__ = ()

    def _sheet(self) -> Sheet:
        if not self:
            return Sheet("No problems: every row was read.", [], [])
        rows = [[str(each.row), each.name, each.cause] for each in self]
        title, header = "Rows that gave no game", ["row", "name", "cause"]
        return Sheet(title, header, rows, left=3, wraps=True, rest="in the list of problems")


def set_flags(games: Sequence[Submission]) -> None:
    records = [game.record() for game in games]
    copies, played_on = Counter(records), defaultdict(set)
    for game, record in zip(games, records, strict=True):
        played_on[timeline_of(game).shuffle].add(record)
    rules = Counter(game.rules for game in distinct(games))
    usual = max(rules, key=lambda each: (rules[each], not changed_rules(each)), default=None)
    for game, record in zip(games, records, strict=True):
        informed = any(each.after_odds or each.after_undo for each in timeline_of(game).forecasts)
        raised = {
            "duplicate": copies[record] > 1,
            "shared deal": len(played_on[timeline_of(game).shuffle]) > 1,
            "mixed rules": game.rules != usual,
            "assisted": bool(game.assistance) or informed,
            "set deck": bool(timeline_of(game).deal.top or timeline_of(game).deal.start),
            "unfinished": game.status == "playing",
        }
        game.flags = tuple(flag for flag in FLAGS if raised[flag])


def distinct(games: Iterable[Submission]) -> list[Submission]:
    """One game for each record."""
    return list({game.record(): game for game in games}.values())
