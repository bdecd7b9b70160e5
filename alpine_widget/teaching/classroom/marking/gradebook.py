"""The tables with a row for each student. The first row of each holds its headings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from ....support.extras import require
from ...names import printable
from .marks import total_of
from .submissions import Problem
from .totals import Student, counted_games, work_of

_OF_GAMES = (
    *("games", "finished", "won", "win_rate", "low", "high", "milestones"),
    *("forecasts", "brier", "exact_brier", "flags"),
)
_FRACTIONAL = {"win_rate", "low", "high", "milestones", "brier", "exact_brier"}
_MAX_TEXT = 30_000  # Within a spreadsheet's cell.


def game_table(students: Iterable[Student]) -> list[list[object]]:
    return [["name", *_OF_GAMES], *([each.name, *_of_games(each)] for each in students)]


def gradebook_table(everyone: Sequence[Student], problems: Iterable[Problem]) -> list[list[object]]:
    numbers = list(everyone[0].marks) if everyone else []
    has_games = not numbers or any(student.games for student in everyone)
    causes = defaultdict(list)
    for problem in problems:
        causes[problem.name].append(f"Row {problem.row}: {problem.cause}")
    headings = [*numbers, "total", "unanswered"] if numbers else []
    headings += _OF_GAMES if has_games else ()
    table: list[list[object]] = [["name", *headings, "id", "remarks", "problems"]]
    for student in everyone:
        work = work_of(student)
        unanswered = sum(mark is None for mark in work.marks.values())
        marks = [*student.marks.values(), total_of(work), unanswered] if numbers else []
        games = _of_games(student) if has_games else []
        texts = [_joined(work.remarks), _joined(causes[student.name])]
        table.append([student.name, *marks, *games, student.id, *texts])
    return table


def as_frame(table: Sequence[Sequence[object]]) -> Any:
    frame = require("pandas").DataFrame(table[1:], columns=table[0])
    unmarked = [heading for heading in frame if frame[heading].isna().any()]
    return frame.astype(dict.fromkeys([*_FRACTIONAL.intersection(frame), *unmarked], float))


def mean_milestones(student: Student) -> float | None:
    return fmean(len(game.milestones) for game in counted_games(student)) if student.games else None


def _of_games(student: Student) -> list[object]:
    rate, forecasts = student.win_rate, student.forecasts.played
    return [
        len(counted_games(student)),
        *((rate.trials, rate.successes) if rate else (0, 0)),
        *((rate.value, rate.low, rate.high) if rate else (None, None, None)),
        mean_milestones(student),
        *(len(forecasts), forecasts.brier, forecasts.exact_brier),
        ", ".join(student.flags),
    ]


def _joined(sentences: Iterable[str]) -> str:
    return printable(" ".join(sentences))[:_MAX_TEXT]
