"""Finds the columns of an export that hold answers, and the rows that are no answer."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ....errors import AlpineError
from ...names import as_name
from .cells import Content, content_of, is_bare, is_blank, resembles_record, usual_content
from .headings import ColumnChoice, Table, words_of
from .rows import ExportRow

_SAMPLE = 50


class AnswerColumns(NamedTuple):
    usual: list[int]  # Those in which anything but a record is a problem.
    strays: Sequence[int] = ()  # Those in which only a few put theirs.
    questions: Sequence[int] = ()  # Those that repeat the question, with its example.
    templates: Mapping[int, str] = {}  # An example with which every answer of a column begins.
    has_one_each: bool = False  # Whether the rest of a row with a record answers other questions.

    @property
    def read(self) -> list[int]:
        return sorted([*self.usual, *self.strays])

    def answers_in(self, row: ExportRow) -> list[str]:
        cells = [
            cell
            for column in self.read
            if not is_blank(cell := row.cell(column).removeprefix(self.templates.get(column, "")))
            and (column in self.usual or resembles_record(cell))
        ]
        return (self.has_one_each and list(filter(resembles_record, cells))) or cells


def find_answer_columns(table: Table, told: ColumnChoice) -> AnswerColumns:
    held = defaultdict(list)
    for row in table.body:
        for column, cell in enumerate(row.cells):
            if resembles_record(cell):
                held[column].append(cell)
    questions = [column for column in held if _repeats_the_question(table, column, held)]
    counts = {column: len(held[column]) for column in sorted(held) if column not in questions}
    if not (counts or (held and told is not None)):
        raise AlpineError(
            "There is no record in this export. A record or a hand-in is a line that begins"
            " 'alpine'. Check that this is the file with the answers"
            + (", or name their column with record_column=." if questions else ".")
        )
    if told is not None:
        return AnswerColumns(table.chosen(told, "record_column"))
    most = max(counts.values())
    if len(counts) > 1 and sum(counts.values()) == sum(row.has_record() for row in table.body):
        # No row has two, as in a quiz that shuffles its questions.
        commonest = max(counts, key=counts.__getitem__)
        return AnswerColumns(
            [commonest], [c for c in counts if c != commonest], questions, {}, True
        )
    usual = [
        column
        for column, count in counts.items()
        if count == most or 2 * count >= max(3, most, len(table.body) - table.blanks_in(column))
    ]
    strays = [column for column in counts if column not in usual]
    templates = {column: text for column in usual if (text := _template_of(table.column(column)))}
    return AnswerColumns(usual, strays, questions, templates)


def _repeats_the_question(table: Table, column: int, held: Mapping[int, list[str]]) -> bool:
    cells, heading = held[column], table.words(column)
    texts, others = set(cells), [each for other, each in held.items() if other != column]
    if any(len(each) > 2 * len(cells) for each in others):
        return False
    if any(map(is_bare, texts)):  # Either a model answer, or students who agree.
        is_everywhere = (
            len(texts) == 1 and len(cells) == sum(row.has_record() for row in table.body) > 2
        )
        is_own = "forecast" in cells[0].lower()
        return is_everywhere and not is_own and any(len(set(each)) > 1 for each in others)
    is_repeated = 2 * len(texts) <= len(cells)  # A quiz may have a few variants of a question.
    if heading.startswith("question"):
        is_answered = re.match("respon|answer", table.words(column + 1))
        return bool(is_repeated or is_answered or (others and len(texts) == 1))
    return is_repeated and bool(others)


def _template_of(cells: Sequence[str]) -> str:
    """The words and example with which the form began every answer, if it did."""
    filled = [cell for cell in cells if not is_blank(cell)]
    if len(filled) < 3 or len(set(filled)) == 1:
        return ""
    # What the first and the last in sorted order begin with, all do.
    pairs = zip(min(filled)[:25_000], max(filled), strict=False)
    shared = "".join(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    example = re.match(r"(?is).*alpine.*end\s*\d{5}", shared)
    if not example:
        return ""
    return "" if is_bare(example[0]) or "forecast" in example[0].lower() else example[0]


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
        is_so_headed = "question" in table.words(column)
        skipped = set()
        for text, rows in rows_of.items():
            asked = {student_of[row.number] for row in rows}
            is_answered = words_of(text) and len(asked) > 1 and any(map(answers.answers_in, rows))
            is_for_most = 2 * len(asked & askers) >= students
            if text not in asking and is_for_most and (is_so_headed or is_answered):
                skipped |= {row.number for row in rows} - holding
        if skipped:
            where = table.titles([column])
            return skipped, [f"Rows were left out where {where} shows another question."]
    return set(), []
