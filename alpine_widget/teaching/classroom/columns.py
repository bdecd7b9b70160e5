"""Finds the columns of an export that hold answers, and the rows that answer other questions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ...errors import AlpineError
from ...support.checks import quoted, whole_number
from ...support.wording import listed, plural
from ..names import as_name, name_key
from .cells import is_bare, is_blank, resembles_record
from .heading_words import words_of
from .headings import Table
from .rows import ExportRow

Column: TypeAlias = str | int
ColumnChoice: TypeAlias = Column | Sequence[Column] | None


class AnswerColumns(NamedTuple):
    usual: list[int]  # Those in which anything but a record is a problem.
    strays: Sequence[int] = ()  # Those in which only a few put theirs.
    questions: Sequence[int] = ()  # Those that repeat the question, with its example.

    @property
    def read(self) -> list[int]:
        return sorted([*self.usual, *self.strays])

    def answers_in(self, row: ExportRow) -> list[str]:
        return [
            cell
            for column in self.read
            if not is_blank(cell := row.cell(column))
            and (column in self.usual or resembles_record(cell))
        ]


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
        return AnswerColumns(chosen_columns(told, "record_column", table))
    usual = [column for column in counts if 2 * counts[column] >= max(counts.values())]
    return AnswerColumns(usual, [column for column in counts if column not in usual], questions)


def _repeats_the_question(table: Table, column: int, held: Mapping[int, list[str]]) -> bool:
    cells = held[column]
    others = [each for other, each in held.items() if other != column]
    if len(set(cells)) > 1 or any(len(each) > 2 * len(cells) for each in others):
        return False
    if is_bare(cells[0]):  # Either a model answer, or students who agree.
        return len(cells) > 1 and any(len(set(each)) > 1 for each in others)
    if words_of(table.heading(column)).startswith("question"):
        return len(cells) > 1 or bool(others)
    return len(cells) > 1 and bool(others)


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


def chosen_columns(told: ColumnChoice, argument: str, table: Table) -> list[int]:
    places = []
    for column in as_list(told):
        if not isinstance(column, str):
            places.append(whole_number(column, f"As a position, {argument}", 0, table.width - 1))
            continue
        matches = {
            place
            for row in table.headings
            for place, cell in enumerate(row.cells)
            if name_key(cell) == name_key(column)
        }
        if not matches:
            titles = map(table.heading, range(min(table.width, 30)))
            there = ", ".join(map(quoted, titles)) if table.headings else "none"
            raise AlpineError(
                f"{argument}={quoted(column)} is not a heading of this export. Its headings are:"
                f" {there}. Give one of them, or a column's position, counting from 0."
            )
        places += sorted(matches)
    return places


def as_list(told: ColumnChoice) -> list[object]:
    return list(told) if isinstance(told, list | tuple) else [told]


def columns_text(table: Table, columns: Iterable[int]) -> str:
    titles = [quoted(table.heading(column) or column) for column in columns]
    return f"{plural('column', len(titles))} {listed(titles)}"
