"""Tells an export's titles and headings from the rows that students sent.

A heading differs from the cells below it, or says that they hold names. A row that does neither is
taken for a student's, because a heading among the problems does less harm than a lost student.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from ...names import as_name, name_key
from .cells import is_blank, resembles_record
from .contents import Content, content_of, usual_content
from .heading_words import Rank, is_family_name, is_given_name, rank_of, words_of
from .rows import Export, ExportRow

_SAMPLE = 50
_SURE = 2  # The evidence that makes a row a heading wherever it is.
_MISFIT = {Content.TIME: 2, Content.EMAIL: 1, Content.NUMBER: 1}
_NAMES = Content.FULL_NAME, Content.ONE_NAME


class Table(NamedTuple):
    headings: list[ExportRow]  # The most telling first. Qualtrics writes three.
    body: list[ExportRow]

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in [*self.headings, *self.body])

    def heading(self, column: int) -> str:
        return as_name(self.headings[0].cell(column)) if self.headings else ""

    def column(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body]

    def blanks_in(self, column: int) -> int:
        return sum(map(is_blank, self.column(column)))


def find_table(export: Export, named: Collection[str]) -> Table:
    """`named` are the headings that the teacher gave."""
    rows = export.rows
    holding = (at for at, row in enumerate(rows) if row.has_record())
    places = list(islice(holding, _SAMPLE))
    if not places:
        return Table([], rows)
    if export.is_headed and not rows[0].has_bare_record():
        return Table(rows[:1], rows[1:])
    bare = [at for at in places if rows[at].has_bare_record()]
    judge = _RowJudge([rows[at] for at in bare or places[1:] or places], named)
    first = next((at for at in places if not judge.quotes_a_record(rows[at])), len(rows))
    above = rows[:first]
    candidates = [row for row in above if judge.may_be_headings(row)]
    if not candidates:
        return Table([], [row for row in above if not judge.is_title(row)] + rows[first:])
    main = max(candidates, key=judge.likelihood)
    others = [row for row in above if row is not main and judge.evidence(row) >= _SURE]
    headings = [main, *others]
    # Two exports that were joined repeat their headings.
    repeated = {tuple(row.cells) for row in headings}
    body = [row for row in rows if row.number > main.number and tuple(row.cells) not in repeated]
    return Table(headings, body)


class _RowJudge:
    """Compares a row with some that are known to be students'."""

    def __init__(self, sample: Sequence[ExportRow], named: Collection[str]) -> None:
        width = max(len(row.cells) for row in sample)
        self._columns = [[row.cell(column) for row in sample] for column in range(width)]
        self._usual = [usual_content(cells) for cells in self._columns]
        self._filled = max(sum(map(bool, row.cells)) for row in sample)
        self._named = set(map(name_key, named))

    def evidence(self, row: ExportRow) -> int:
        """How much more it is like headings than like a student's."""
        if row.has_bare_record():
            return -_SURE
        if self._named.intersection(map(name_key, row.cells)):
            return _SURE
        total = 0
        for cell, usual, below in zip(row.cells, self._usual, self._columns, strict=False):
            content = content_of(cell)
            if content == usual and usual in (Content.TIME, Content.EMAIL):
                return -_SURE
            if content == Content.BLANK or usual == Content.RECORD or cell in below:
                continue
            if content == usual == Content.NUMBER:
                total -= 1
            elif rank := _rank_of(cell):
                total += (1 if rank == Rank.MENTION else _SURE) + _MISFIT.get(usual, 0)
            elif content == usual == Content.FULL_NAME:
                total -= _SURE
            else:
                total += _MISFIT.get(usual, 0)
        return total

    def quotes_a_record(self, row: ExportRow) -> bool:
        """A heading that asks for a record may show one, or its start."""
        is_whole = any(re.search(r"\d{5}", cell) for cell in row.cells if resembles_record(cell))
        return self.evidence(row) >= _SURE or (not is_whole and self._asks(row))

    def may_be_headings(self, row: ExportRow) -> bool:
        evidence = self.evidence(row)
        return not self.is_title(row) and (evidence > 0 or (evidence == 0 and self._asks(row)))

    def is_title(self, row: ExportRow) -> bool:
        filled = [(column, cell) for column, cell in enumerate(row.cells) if cell.strip()]
        column, cell = filled[0]
        usual = self._usual[column] if column < len(self._usual) else Content.BLANK
        is_unlike = content_of(cell) != usual and usual not in (Content.RECORD, Content.OTHER)
        return len(filled) == 1 and is_unlike and re.search(r"[\d:=]", cell) is not None

    def likelihood(self, row: ExportRow) -> tuple[int, ...]:
        filled = min(sum(bool(cell.strip()) for cell in row.cells), self._filled)
        is_label = row.cells[0].rstrip().endswith(":") and not row.cell(1).rstrip().endswith(":")
        rank = max(map(_rank_of, row.cells))
        is_markup = row.cells[0].startswith("{")
        return (
            filled >= min(self._filled, 2),
            not is_label,
            not is_markup,
            rank,
            filled,
            -row.number,
        )

    def _asks(self, row: ExportRow) -> bool:
        """Whether the cell above the records reads like a heading, and not like an excuse."""
        if self.evidence(row) < 0 or Content.RECORD not in self._usual:
            return False
        text = as_name(row.cell(self._usual.index(Content.RECORD)))
        words = words_of(text).split()
        if not text or {"i", "my", "no", "sorry"}.intersection(words):
            return False
        if text[0].islower() and any(content_of(cell) in _NAMES for cell in row.cells):
            return False
        is_short = len(words) <= 1 or text.istitle()
        asks = text.endswith(("?", ":")) or {"your", "record", "records"}.intersection(words)
        return bool(is_short or asks or resembles_record(text))


def _rank_of(cell: str) -> Rank:
    words = words_of(cell)
    # 'Student 7' and 'id7' are students, though 'Name2' is a heading.
    is_numbered = re.search(r"\d$", cell.strip()) and "name" not in words
    if is_numbered or content_of(cell) == Content.EMAIL:
        return Rank.NONE
    return Rank.NAME if is_given_name(words) or is_family_name(words) else rank_of(words)
