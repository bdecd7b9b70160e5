"""The tables with a row for each student, and their files. A table's first row is its headings."""

from __future__ import annotations

import csv
import io
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.extras import require
from ....support.paths import save_file, users_path, writing_to
from ...exercises.answers import set_order, value_text
from ...names import printable
from .marks import Work, numbers_in, points
from .submissions import Problem
from .totals import Student

_OF_GAMES = (
    *("games", "finished", "won", "win_rate", "low", "high", "milestones", "solved"),
    *("forecasts", "brier", "exact_brier", "flags"),
)
_FRACTIONAL = {"win_rate", "low", "high", "milestones", "brier", "exact_brier"}
_MAX_TEXT = 30_000  # Within a spreadsheet's cell.

Rows = Sequence[Sequence[object]]


def game_table(students: Iterable[Student]) -> list[list[object]]:
    return [["name", *_OF_GAMES], *([each.name, *_of_games(each)] for each in students)]


def gradebook_table(everyone: Sequence[Student], problems: Iterable[Problem]) -> list[list[object]]:
    numbers = numbers_in(each._work for each in everyone)
    has_files = any(each._work.files for each in everyone)
    has_late = any(each._work.late for each in everyone)
    has_games = not numbers or any(student.games for student in everyone)
    causes = defaultdict(list)
    for problem in problems:
        causes[problem.name].append(f"{place_of(problem)}: {problem.cause}")
    headings = [*numbers, "total", *["with late"] * has_late, "unanswered"] if numbers else []
    headings += _OF_GAMES if has_games else ()
    table: list[list[object]] = [
        ["name", *headings, "id", "remarks", "problems", *["files"] * has_files]
    ]
    for student in everyone:
        work = student._work
        unanswered = sum(mark is None for mark in work.marks.values())
        late = [sum(work.totals(with_late=True).values())] * has_late
        marks = (
            [*(_cell(work, n) for n in numbers), work.total, *late, unanswered] if numbers else []
        )
        games = _of_games(student) if has_games else []
        texts = [_joined(work.remarks), _joined(causes[student.name])]
        texts += [", ".join(work.files)[:_MAX_TEXT]] * has_files
        table.append([student.name, *marks, *games, student.id, *texts])
    return table


def _cell(work: Work, number: str) -> object:
    mark = work.marks.get(number)
    if number in work.written:
        late = (work.late or {}).get(number)
        texts = [mark and value_text(mark.value), late and f"Late: {value_text(late.value)}"]
        return " ".join(filter(None, texts))
    return points(mark) if number in work.marks else None


def place_of(problem: Problem) -> str:
    return f"{problem.file}, row {problem.row}" if problem.file else f"Row {problem.row}"


def totals_table(everyone: Sequence[Student]) -> list[list[object]]:
    totals = [(each._work.totals(), each._work.late_totals()) for each in everyone]
    late = {name for _, each in totals for name in each}
    columns = [
        (name, is_late)
        for name in sorted({name for each, _ in totals for name in each}, key=set_order)
        for is_late in (False, True)[: 1 + (name in late)]
    ]
    table: list[list[object]] = [["name", *(n + " late" * is_late for n, is_late in columns)]]
    for student, own in zip(everyone, totals, strict=True):
        table.append([student.name, *(own[is_late].get(name) for name, is_late in columns)])
    return table


def as_frame(table: Rows) -> Any:
    frame = require("pandas").DataFrame(table[1:], columns=table[0])
    unmarked = [heading for heading in frame if frame[heading].isna().any()]
    return frame.astype(dict.fromkeys([*_FRACTIONAL.intersection(frame), *unmarked], float))


def _of_games(student: Student) -> list[object]:
    rate, forecasts = student.win_rate, student.forecasts.played
    return [
        len(student._counted),
        *((rate.trials, rate.successes) if rate else (0, 0)),
        *((rate.value, rate.low, rate.high) if rate else (None, None, None)),
        student._mean_milestones,
        student._solved,
        *(len(forecasts), forecasts.brier, forecasts.exact_brier),
        ", ".join(student.flags),
    ]


def _joined(sentences: Iterable[str]) -> str:
    return printable(" ".join(sentences))[:_MAX_TEXT]


def save_table(table: Rows, path: str | os.PathLike[str]) -> None:
    """So that a spreadsheet takes no name for a formula, a number or a date."""
    target = users_path(path, "marks.xlsx")
    write = {".csv": _as_csv, ".xlsx": _as_workbook}.get(target.suffix.lower())
    if write is None:
        raise AlpineError(f"Give a file name that ends in .csv or .xlsx, not {quoted(path)}.")
    with writing_to(target):  # A workbook is put together in temporary files.
        data = write(table)
    save_file(target, data)


def _as_csv(table: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table[0])  # Each heading begins with a letter or a digit.
    writer.writerows(list(map(_marked, row, table[0])) for row in table[1:])
    return text.getvalue().encode("utf-8-sig")  # The byte-order mark tells Excel that it is UTF-8.


def _marked(cell: object, heading: object) -> object:
    """CSV has no types, so an apostrophe marks text that does not begin with a letter.

    An id stays as it is, or no importer would find it.
    """
    if not isinstance(cell, str) or (heading == "id" and cell[:1].isdigit()):
        return cell
    return f"'{cell}" if cell and not cell[0].isalpha() else cell


def _as_workbook(table: Rows) -> bytes:
    book = require("openpyxl").Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "students", "B2"
    for row in table:
        sheet.append(row)
    for column in sheet.columns:
        texts = [cell for cell in column if isinstance(cell.value, str)]
        for cell in texts:
            cell.data_type, cell.quotePrefix = "s", True
        width = max(len(cell.value) for cell in texts)
        sheet.column_dimensions[column[0].column_letter].width = min(max(width + 2, 10), 45)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
