"""A web page for each student, with their own answers, marks and hints, and nobody else's."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import count, groupby

from ....pictures.sheets import Sheet
from ....support.paths import save_file, users_path
from ...exercises.answers import set_of, value_text
from ...names import plain_words
from .marks import Mark, Work
from .submissions import Problem
from .totals import Student
from .upload import title_of

_LOOK = (
    "body{font:16px/1.4 system-ui,sans-serif;max-width:52em;margin:1.5em auto;padding:0 1em}"
    "table{border-collapse:collapse;width:100%}th,td{border-bottom:1px solid #ccd5dd;"
    "vertical-align:top;white-space:normal!important}body>div{width:auto!important;margin:1.5em 0}"
    "th:first-child{width:4.5em}th:nth-child(2){width:25%}body>div>div{max-height:none!important}"
)
_STANDING = {True: "✓ Right.", False: "✗ Wrong.", None: "For your teacher to mark."}


def save_pages(
    everyone: Sequence[Student], problems: Iterable[Problem], folder: str | os.PathLike[str]
) -> None:
    target, causes = users_path(folder, "feedback"), defaultdict(list)
    for problem in problems:
        causes[problem.name].append(problem.cause)
    taken: set[str] = set()
    for student in everyone:
        stem = plain = "feedback-" + "-".join(plain_words(student.name))[:60]
        numbers = count(2)
        while stem in taken:
            stem = f"{plain}-{next(numbers)}"
        taken.add(stem)
        save_file(target / f"{stem}.html", _page(student, causes[student.name]).encode())


def _page(student: Student, causes: list[str]) -> str:
    work = student._work
    sheets = [_sheet(work, name, list(numbers)) for name, numbers in groupby(work.marks, set_of)]
    if student.games:
        lines = [f"Games handed in: {len(student.games)}."]
        lines += [f"Your win rate: {student.win_rate}."] if student.win_rate else []
        sheets.append(Sheet("Your games", [], [], lines))
    if causes:
        sheets.append(Sheet("What could not be read", [], [], causes))
    name = escape(student.name)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>Feedback for {name}</title>'
        f"<style>{_LOOK}</style><h1>Feedback for {name}</h1>"
        f"{''.join(sheet.html() for sheet in sheets)}</html>"
    )


def _sheet(work: Work, name: str, numbers: list[str]) -> Sheet:
    rows, late = [], work.late or {}
    for number in numbers:
        rows.append(_row(number, work.marks[number]))
        rows += [_row(f"{number} (late)", late[number])] if number in late else []
    most, with_late = len(set(numbers) - work.written), work.late_totals().get(name)
    notes = [] if with_late is None else [f"With your late answers, it would be {with_late}."]
    title = f"{title_of(name)}: {work.totals()[name]} of {most}"
    return Sheet(title, ["exercise", "your answer", "mark"], rows, notes, left=3)


def _row(number: str, mark: Mark | None) -> list[str]:
    if mark is None:
        return [number, "", "unanswered"]
    said = f"{_STANDING[mark.correct]} {mark.slip or mark.hint}".strip()
    return [number, value_text(mark.value), said]
