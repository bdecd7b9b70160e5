"""Reads a class list: a gradebook export of Canvas or Moodle, or a plain list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ....errors import AlpineError
from ....support.checks import quoted
from ...names import as_name, name_key
from .answer_columns import AnswerColumns
from .cells import Content, content_of, usual_content
from .files import naming, read_table
from .headings import Rank, Table, is_family_name, is_given_name, is_own_id, rank_of, words_of
from .listings import is_listing
from .name_columns import find_who_columns
from .rows import MAX_ROWS, ExportRow, cell_text, numbered

_OF_CANVAS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_NO_STUDENT = re.compile(r"(?i)(total|(overall )?average|points possible)?")


class RosterLayout(NamedTuple):
    """The roster's own columns that say who is who, as its system's importer wants them back."""

    is_canvas: bool
    headings: list[str]
    cells: list[list[str]]  # For each student, in the roster's order.


class OnRoster(NamedTuple):
    row: int
    name: str
    spellings: list[str]
    ids: list[str]


def read_roster(source: Any, encoding: str | None) -> tuple[RosterLayout, list[OnRoster]]:
    with naming("The roster"):
        rows = _listed(source) if is_listing(source) else read_table(source, encoding).rows
        at = next(
            (at for at, row in enumerate(rows[:12]) if _is_headings(row, rows[at + 1 :])), None
        )
        if at is None:
            layout, students = _plain(rows)
        else:
            heading = rows[at]
            table = Table([heading], [row for row in rows[at + 1 :] if row.cells != heading.cells])
            layout, students = (_of_canvas if _is_canvas(table) else _with_headings)(table)
        return _without_repeats(layout, students)


def _listed(source: Iterable[Any]) -> list[ExportRow]:
    items = islice(source.items() if isinstance(source, Mapping) else source, MAX_ROWS + 1)
    rows = (item if isinstance(item, list | tuple) else [item] for item in items)
    return numbered([cell_text(cell) for cell in row] for row in rows)


def _is_headings(row: ExportRow, below: Sequence[ExportRow]) -> bool:
    contents = list(map(content_of, row.cells))
    if Content.EMAIL in contents or Content.NUMBER in contents:
        return False
    words = [words_of(cell) for cell in row.cells if not re.search(r"\d", cell)]
    if any(
        rank_of(w) == Rank.NAME or is_given_name(w) or is_family_name(w) or is_own_id(w)
        for w in words
    ):
        return True
    # In any other language, it has a word where the rows below have emails or numbers.
    usual = [usual_content(each.cell(c) for each in below[:20]) for c in range(len(contents))]
    is_full = len(contents) > 1 and Content.BLANK not in contents
    return (
        is_full
        and (Content.EMAIL in usual or Content.NUMBER in usual)
        and not any(
            rank_of(words_of(cell)) == Rank.NAME
            for each in below[:12]
            for cell in each.cells
            if not re.search(r"\d", cell)
        )
    )


def _canvas_columns(table: Table) -> dict[str, int]:
    """In the order that its importer wants."""
    places = {table.heading(column).casefold(): column for column in range(table.width)}
    return {each: places[each.casefold()] for each in _OF_CANVAS if each.casefold() in places}


def _is_canvas(table: Table) -> bool:
    found = _canvas_columns(table).keys()
    return {"ID", "Section"} <= found and ("Student" in found or {"LastName", "FirstName"} <= found)


def _of_canvas(table: Table) -> tuple[RosterLayout, list[OnRoster]]:
    columns = _canvas_columns(table)
    names = [columns[heading] for heading in _OF_CANVAS[:3] if heading in columns]
    ids = [column for heading, column in columns.items() if heading.endswith("ID")]
    students, cells = [], []
    for row in table.body:
        written = ", ".join(_cells_of(row, names))
        if _cells_of(row, ids) and written not in ("Student, Test", "Test Student"):
            family, _, given = written.partition(", ")
            given, _, suffix = given.partition(", ")
            name = " ".join(filter(None, [given, family, suffix]))
            students.append(OnRoster(row.number, name, [written], _cells_of(row, ids)))
            cells.append([as_name(row.cell(column)) for column in columns.values()])
    return RosterLayout(True, list(columns), cells), students


def _with_headings(table: Table) -> tuple[RosterLayout, list[OnRoster]]:
    who = find_who_columns(table, AnswerColumns([]), None, None)
    distinct = len({tuple(row.cells) for row in table.body})

    def tells_apart(column: int) -> bool:
        cells = {name_key(cell) for cell in table.column(column)} - {""}
        return 2 * len(cells) > min(distinct, sum(bool(c.strip()) for c in table.column(column)))

    numbers = [c for c in range(table.width) if is_own_id(table.words(c)) or c in who.codes]
    ids = [c for c in dict.fromkeys([*who.ids, *numbers]) if c not in who.names and tells_apart(c)]
    if table.body and not (who.names or ids):
        raise AlpineError("It has no column of names, emails or ids. Head one 'Name' or 'Email'.")
    columns, students, cells = sorted([*who.names, *ids]), [], []
    for row in table.body:
        if not _NO_STUDENT.fullmatch(name := who.name_in(row)) or _cells_of(row, ids):
            students.append(OnRoster(row.number, name, [], _cells_of(row, ids)))
            cells.append([as_name(row.cell(column)) for column in columns])
    return RosterLayout(False, [table.heading(column) for column in columns], cells), students


def _plain(rows: Sequence[ExportRow]) -> tuple[RosterLayout, list[OnRoster]]:
    """With no headings, a word with a digit or an @ is an id, and the rest is the name."""
    students = []
    for row in rows:
        words = as_name(" ".join(row.cells)).split()
        ids = [word for word in words if re.search(r"@|\d{3}|[^\W\d]\d", word)]
        name = " ".join(word for word in words if word not in ids)
        students.append(OnRoster(row.number, name, [], [each.strip("<>(),;") for each in ids]))
    width = max((len(each.ids) for each in students), default=0)
    headings = ["name", "id", *(f"id {n}" for n in range(2, width + 1))][: width + 1]
    cells = [[each.name, *each.ids, *[""] * (width - len(each.ids))] for each in students]
    return RosterLayout(False, headings, cells), students


def _cells_of(row: ExportRow, columns: Iterable[int]) -> list[str]:
    return [cell for column in columns if (cell := as_name(row.cell(column)))]


def _without_repeats(
    layout: RosterLayout, students: list[OnRoster]
) -> tuple[RosterLayout, list[OnRoster]]:
    """A student of two sections can be listed twice."""
    kept: dict[object, tuple[OnRoster, list[str]]] = {}
    for student, cells in zip(students, layout.cells, strict=True):
        first, _ = kept.setdefault(
            tuple(map(name_key, student.ids)) or student.row, (student, cells)
        )
        if name_key(first.name) != name_key(student.name):
            raise AlpineError(
                f"Rows {first.row} and {student.row} give different names to"
                f" {quoted(student.ids[0])}. Correct one of them."
            )
    if not kept:
        raise AlpineError("It lists no student.")
    return layout._replace(cells=[cells for _, cells in kept.values()]), [
        s for s, _ in kept.values()
    ]
