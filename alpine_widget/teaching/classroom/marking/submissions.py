"""What was handed in: each `Submission` with its flags, and each `Problem`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....game.game import Game
from ....model.rules import changed_rules
from ....pictures.sheets import Sheet, Tabular
from ....support.wording import abridged, capitalised, plural
from ...quiz import is_quiz_game
from ..reading.rows import Whence

FLAGS = {
    "duplicate": "the same record was handed in more than once, and counts once",
    "shared deal": "games on one deal are not independent, so the interval is too narrow",
    "mixed rules": "not played under the class's commonest rules",
    "assisted": (
        "had hints, the solver or autoplay, and so is not in the win rate; or forecast after an"
        " undo or a look at the odds"
    ),
    "set deck": "the top cards or the whole position were chosen, so it is not in the win rate",
    "unfinished": "not in the win rate, which flatters it if these were going badly",
}
_FEW_MOVES = 10
_A_CLASS = 3  # Students on one deal.


class Submission(Game):
    """A student's `Game`, with their `name`, its `row` and `file`, and its `flags`.

    >>> from alpine_widget import Game, load_class
    >>> load_class({"Ada": Game(1).record()}).games[0]
    <row 1, 'Ada': deal 1, playing (unfinished)>
    """

    name: str
    row: int
    file = ""
    flags: tuple[str, ...] = ()
    _whence: Whence | None = None  # An older pickle lacks it.

    def __repr__(self) -> str:
        flags = f" ({', '.join(self.flags)})" if self.flags else ""
        return f"<row {self.row}, {self.name!r}: deal {self.seed}, {self._timeline.result}{flags}>"


class _ProblemFields(NamedTuple):
    row: int
    cause: str
    name: str


class Problem(_ProblemFields):
    """A row, or a part of one, that could not be read, and why.

    file: the one that it is in, where there are several.

    >>> from alpine_widget import load_class
    >>> load_class({"Ben": ""}).problems[0]
    Problem(row=1, cause='There is no record: it was left empty.', name='Ben')
    """

    file = ""


def problem_at(whence: Whence, cause: str, name: str) -> tuple[Whence, Problem]:
    problem = Problem(whence.row, cause, name)
    problem.file = whence.file
    return whence, problem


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
        title, header = "What could not be read", ["row", "name", "cause"]
        if any(each.file for each in self):
            header, rows = (
                ["file", *header],
                [[p.file, *row] for p, row in zip(self, rows, strict=True)],
            )
        return Sheet(title, header, rows, left=4, wraps=True, rest="in the list of problems")


def without_replaced(
    oldest_first: Sequence[Submission],
) -> tuple[list[Submission], list[tuple[str, str]]]:
    """Less the games that a student handed in again. For each of those: their name, and a remark.

    One answer can hold several tries at a deal. There, only a game's own continuation replaces it.
    """
    tries: dict[object, list[Submission]] = defaultdict(list)
    replaced: dict[tuple[str, object, object], list[Submission]] = defaultdict(list)
    for game in oldest_first:
        earlier = tries[game.name, game._timeline.deal]
        while earlier and (earlier[-1]._whence != game._whence or _continues(game, earlier[-1])):
            replaced[game.name, game._whence, earlier[-1]._whence].append(earlier.pop())
        earlier.append(game)
    kept = {id(game) for games in tries.values() for game in games}
    remarks = [
        (
            name,
            f"{capitalised(str(later))} replaces the earlier {plural('game', len(games))} of {row}"
            f" on {abridged([game._timeline.deal.name for game in games], 3)}.",
        )
        for (name, later, row), games in replaced.items()
    ]
    return [game for game in oldest_first if id(game) in kept], remarks


def _continues(game: Game, earlier: Game) -> bool:
    said = [(each._subject, each.probability) for each in game._timeline.forecasts]
    return game.history[: earlier.turn] == earlier.history and all(
        (each._subject, each.probability) in said for each in earlier._timeline.forecasts
    )


def set_flags(games: Sequence[Submission]) -> None:
    records = [game.record() for game in games]
    copies = Counter(records)
    for game, record in zip(games, records, strict=True):
        game.flags = ("duplicate",) if copies[record] > 1 and not _could_agree(game) else ()
    counted = distinct(games)
    played_on = Counter(game._timeline.shuffle for game in counted)
    # Twenty questions of a quiz say nothing of the rules that the class was asked to play by.
    rules = Counter(game.rules for game in counted if not is_quiz_game(game))
    usual = max(rules, key=lambda each: (rules[each], not changed_rules(each)), default=None)
    for game in games:
        is_quiz = is_quiz_game(game)
        informed = any(forecast._marks for forecast in game._timeline.forecasts)
        raised = {
            "duplicate": "duplicate" in game.flags,
            "shared deal": played_on[game._timeline.shuffle] > 1,
            "mixed rules": game.rules != usual and not is_quiz,
            "assisted": not game._timeline.help.is_unaided or informed,
            "set deck": is_set(game),
            "unfinished": not is_quiz and game._timeline.result == "playing",
        }
        game.flags = tuple(flag for flag in FLAGS if raised[flag])


def is_set(game: Game) -> bool:
    return bool(game._timeline.deal.top or game._timeline.deal.start)


def is_trial(game: Game) -> bool:
    """Whether it shows how well the student plays a deal that nobody chose."""
    return game._timeline.help.is_unaided and not (is_set(game) or is_quiz_game(game))


def _could_agree(game: Game) -> bool:
    """Whether two students could well have made this very record, each alone."""
    timeline = game._timeline
    return bool(timeline.deal.start or (timeline.forecasts and game.turn <= _FEW_MOVES))


def distinct(games: Iterable[Submission]) -> list[Submission]:
    """With one game for each record that is flagged as a duplicate."""
    keyed = {game.record() if "duplicate" in game.flags else id(game): game for game in games}
    return list(keyed.values())


def forecasting(games: Sequence[Submission]) -> list[Submission]:
    """The games whose forecasts count. On a deal that the class was set, every student's do."""
    players = defaultdict(set)
    for game in games:
        players[game._timeline.shuffle].add(game.name.casefold())
    counted = set(map(id, distinct(games)))
    return [
        game
        for game in games
        if id(game) in counted or len(players[game._timeline.shuffle]) >= _A_CLASS
    ]
