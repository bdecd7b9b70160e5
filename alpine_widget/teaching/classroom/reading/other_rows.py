"""Finds the rows of an export that are no answer: other questions, and the form's own rows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ...names import as_name
from .cells import is_blank, resembles_record
from .columns import AnswerColumns, columns_text
from .contents import Content, content_of, usual_content
from .heading_words import words_of
from .headings import Table
from .rows import ExportRow

_SAMPLE = 50


def without_forms_own_rows(
    table: Table, answers: AnswerColumns, ids: Sequence[int]
) -> tuple[Table, list[str]]:
    """Less a first or last row of averages, points or kinds of question, and notes that say so.

    Such a row has none of the times and ids that a form records for a student.
    """
    if not table.headings or len(table.body) < 2:
        return table, []
    columns = range(table.width)
    times = [c for c in columns if usual_content(table.column(c)[:_SAMPLE]) == Content.TIME]
    stamps = [*times, *ids]

    def is_the_forms(row: ExportRow) -> bool:
        if row.has_record() or not all(is_blank(row.cell(c)) for c in stamps):
            return False
        has_figure = bool(ids) and Content.NUMBER in map(content_of, row.cells)
        return has_figure or any(words_of(c).endswith("response") for c in answers.answers_in(row))

    found = [row for row in (table.body[0], table.body[-1]) if stamps and is_the_forms(row)]
    notes = [
        f"Row {row.number} was left out as the form's own: it has no time or id." for row in found
    ]
    return table._replace(body=[row for row in table.body if row not in found]), notes


def other_questions(
    table: Table, answers: AnswerColumns, student_of: Mapping[int, str]
) -> tuple[set[int], list[str]]:
    """Where each question has a row of its own: the rows of those that ask for no record."""
    holding = {
        row.number for row in table.body if any(map(resembles_record, answers.answers_in(row)))
    }
    if len(holding) == len(table.body):
        return set(), []
    students = len(set(student_of.values()))
    for column in range(table.width):
        if column in answers.read:
            continue
        rows_of = defaultdict(list)
        for row in table.body:
            rows_of[as_name(row.cell(column))].append(row)
        records = Counter(as_name(r.cell(column)) for r in table.body if r.number in holding)
        asking = {text for text in records if 2 * records[text] >= max(records.values())}
        askers = {student_of[row.number] for text in asking for row in rows_of[text]}
        is_so_headed = "question" in words_of(table.heading(column))
        skipped = set()
        for text, rows in rows_of.items():
            asked = {student_of[row.number] for row in rows}
            is_answered = words_of(text) and len(asked) > 1 and any(map(answers.answers_in, rows))
            is_for_most = 2 * len(asked & askers) >= students
            if text not in asking and is_for_most and (is_so_headed or is_answered):
                skipped |= {row.number for row in rows} - holding
        if skipped:
            where = columns_text(table, [column])
            return skipped, [f"Rows were left out where {where} shows another question."]
    return set(), []
