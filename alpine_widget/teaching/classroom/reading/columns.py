"""Finds the columns of an export that hold answers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from ....errors import AlpineError
from ....support.checks import quoted, whole_number
from ....support.wording import listed, plural
from ...names import name_key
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
    templates: Mapping[int, str] = {}  # An example with which every answer of a column begins.

    @property
    def read(self) -> list[int]:
        return sorted([*self.usual, *self.strays])

    def answers_in(self, row: ExportRow) -> list[str]:
        return [
            cell
            for column in self.read
            if not is_blank(cell := row.cell(column).removeprefix(self.templates.get(column, "")))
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
    most = max(counts.values())
    usual = [
        column
        for column, count in counts.items()
        if count == most or 2 * count >= max(3, most, len(table.body) - table.blanks_in(column))
    ]
    strays = [column for column in counts if column not in usual]
    templates = {column: text for column in usual if (text := _template_of(table.column(column)))}
    return AnswerColumns(usual, strays, questions, templates)


def _repeats_the_question(table: Table, column: int, held: Mapping[int, list[str]]) -> bool:
    cells, heading = held[column], words_of(table.heading(column))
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
        is_answered = re.match("respon|answer", words_of(table.heading(column + 1)))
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
