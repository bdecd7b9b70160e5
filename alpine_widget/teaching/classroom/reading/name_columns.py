"""Finds the columns of an export that say whose row it is: names, emails and ids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....support.checks import quoted
from ...names import as_name, name_key
from . import headings
from .answer_columns import AnswerColumns
from .cells import Content, content_of, resembles_record, usual_content
from .headings import ColumnChoice, Rank, Table
from .rows import ExportRow

_NOBODY = re.compile(r"(an[oó]n([iy]\w*)?|n/?a|none|null|unknown|0+)(@.*)?|\W*")
_SAMPLE = 200
_MANY_NAMES = 8  # More different answers than a question of choice has.


class WhoColumns(NamedTuple):
    names: Sequence[int] = ()
    ids: Sequence[int] = ()  # Rows that share one are one student's.
    patterns: Mapping[int, str] = {}  # What a cell must match to be an id, and not an excuse.
    codes: Sequence[int] = ()  # They may be ids, so they only keep namesakes apart.
    is_guess: bool = False  # Whether the names were chosen without a heading's help.
    notes: Sequence[str] = ()

    def name_in(self, row: ExportRow) -> str:
        return as_name(" ".join(_own(row.cell(column)) for column in self.names))

    def ids_in(self, row: ExportRow) -> dict[int, str]:
        cells = {column: _own(row.cell(column)) for column in self.ids}
        return {
            column: cell
            for column, cell in cells.items()
            if re.search(self.patterns.get(column, "."), cell)
        }

    def codes_in(self, row: ExportRow) -> tuple[str, ...]:
        return tuple(_own(row.cell(column)).upper() for column in self.codes)


def _own(cell: str) -> str:
    """The cell, unless it names nobody."""
    text = as_name(cell)
    is_name = text in ("Na", "Null")  # Unlike "NA" and "null".
    return (
        ""
        if resembles_record(cell) or (_NOBODY.fullmatch(text.casefold()) and not is_name)
        else text
    )


def find_who_columns(
    table: Table, answers: AnswerColumns, name_column: ColumnChoice, id_column: ColumnChoice
) -> WhoColumns:
    finder = _ColumnFinder(table, answers)
    if id_column is None:
        who = finder.ids()
    else:
        who = WhoColumns(ids=table.chosen(id_column, "id_column"))
    if name_column is not None:
        return who._replace(names=table.chosen(name_column, "name_column"))
    return finder.with_names(who)


class _ColumnFinder:
    def __init__(self, table: Table, answers: AnswerColumns) -> None:
        self._table, self._answers = table, answers
        others = {*answers.usual, *answers.questions}
        columns = (c for c in range(table.width) if c not in others)
        filled = {
            c: [own for cell in table.column(c) if cell and (own := _own(cell))] for c in columns
        }
        self._cells = {column: cells for column, cells in filled.items() if cells}
        self._words = {column: table.words(column) for column in self._cells}
        self._content = {c: usual_content(cells[:_SAMPLE]) for c, cells in self._cells.items()}
        self._usable = [c for c, cells in self._cells.items() if 2 * len(cells) >= len(table.body)]

    def ids(self) -> WhoColumns:
        own = [
            c
            for c in self._cells
            if not headings.is_about_another(self._words[c]) and not self._counts_responses(c)
        ]
        ids = [c for c in own if headings.is_own_id(self._words[c]) and not self._is_one_word(c)]
        emails = [column for column in own if self._content[column] == Content.EMAIL]
        emails = [column for column in emails if column in ids] or emails[:1]
        ids = [*emails, *(column for column in ids if column not in emails)]
        codes = [column for column in own if column not in ids and self._holds_codes(column)]
        patterns = {c: "@" if c in emails else self._pattern_of_ids(c) for c in ids}
        return WhoColumns((), ids, patterns, codes)

    def _is_one_word(self, column: int) -> bool:
        """An anonymous form fills the column with its own word for that, in any language."""
        cells = self._cells[column]
        return len(cells) > 1 and len(set(cells)) == 1 and not re.search(r"[\d@]", cells[0])

    def _pattern_of_ids(self, column: int) -> str:
        cells = set(self._cells[column])
        if (
            any(content_of(cell) == Content.EMAIL for cell in cells)
            and "mail" in self._words[column]
        ):
            return "@"
        numbers = sum(re.fullmatch(r"[A-Za-z]?\d{3,}", cell) is not None for cell in cells)
        return r"\d" if 2 * numbers >= len(cells) else r"\d|^\S+$"

    def _counts_responses(self, column: int) -> bool:
        """Microsoft Forms numbers its rows under 'ID', and has their times or emails beside it."""
        cells, beside = self._cells[column], set(self._content.values())
        if (
            column
            or self._words[column] != "id"
            or beside.isdisjoint({Content.TIME, Content.EMAIL})
        ):
            return False
        if not all(re.fullmatch(r"[0-9]{1,5}", cell) for cell in cells):
            return False
        return min(map(int, cells)) < 500 and all(a != b for a, b in pairwise(sorted(cells)))

    def _holds_codes(self, column: int) -> bool:
        cells = self._cells[column]
        if not all(re.fullmatch(r"[A-Za-z0-9.@-]+", cell) for cell in cells):
            return False
        if headings.is_about_the_response(self._words[column]):
            return False
        if headings.mentions_id(self._words[column]):
            return True
        shapes = Counter(re.sub("[A-Za-z]", "a", re.sub("[0-9]", "9", cell)) for cell in cells)
        shape, count = shapes.most_common(1)[0]
        return shape.isalnum() and shape.count("9") >= 4 and 5 * count >= 4 * len(cells)

    def with_names(self, who: WhoColumns) -> WhoColumns:
        if parts := self._parts_of_names():
            return who._replace(names=parts)
        for rank in Rank.NAME, Rank.MENTION:
            ranked = [c for c in self._usable if headings.rank_of(self._words[c]) == rank]
            if ranked:
                best = max(ranked, key=lambda c: (len(set(self._cells[c])) > 1, self._has_words(c)))
                return who._replace(names=[best], is_guess=rank == Rank.MENTION)
        if any(headings.rank_of(self._words.get(column, "")) for column in who.ids):
            return who
        return self._with_guessed_names(who)

    def _parts_of_names(self) -> list[int]:
        given, family, whole, compound = (
            [column for column in self._usable if asks(self._words[column])]
            for asks in (
                headings.is_given_name,
                headings.is_family_name,
                headings.is_whole_name,
                headings.ends_in_name,
            )
        )
        if given and family:
            return [given[0], family[0]]
        part = (given or family)[:1]
        rest = [column for column in whole + compound if column not in part][:1]
        if not (part and rest):
            return compound[:2] if len(compound) > 1 and not whole else []
        # 'Nom' beside 'Prénom' is the family name, but 'Name' beside 'First name' may be all of it.
        rows = self._table.body
        repeats = sum(as_name(row.cell(part[0])) in row.cell(rest[0]) for row in rows)
        if 2 * repeats > len(rows):
            return rest
        return part + rest if given else rest + part

    def _with_guessed_names(self, who: WhoColumns) -> WhoColumns:
        wordy = [c for c in self._usable if self._has_words(c) or c in who.codes]
        wordy = [column for column in wordy if not headings.is_about_another(self._words[column])]
        for column in sorted(wordy, key=lambda c: self._content[c] != Content.FULL_NAME):
            if self._may_be_names(column):
                is_pair = all(self._is_half_a_name(each) for each in (column, column + 1))
                return who._replace(
                    names=[column, column + 1] if is_pair else [column], is_guess=True
                )
        if not wordy or who.ids:
            return who
        title = quoted(self._table.heading(wordy[0]) or wordy[0])
        doubt = (
            f"The few different values in {self._table.titles(wordy[:1])} do not look like"
            f" names, so the rows were kept apart. If they are names, give name_column={title}."
        )
        return who._replace(notes=[doubt])

    def _may_be_names(self, column: int) -> bool:
        """Answers such as 'Yes' and 'No' must not join different students."""
        cells = self._cells[column]
        different = len(set(map(name_key, cells)))
        is_alone = len(self._cells) == 1 and "?" not in self._table.heading(column)
        is_half = self._is_half_a_name(column + 1) and self._is_half_a_name(column)
        is_personal = self._content[column] in (Content.FULL_NAME, Content.EMAIL) or is_half
        return (
            different == len(cells)
            or different >= _MANY_NAMES
            or (different > 1 and (is_personal or is_alone))
        )

    def _is_half_a_name(self, column: int) -> bool:
        if self._content.get(column) != Content.ONE_NAME or "?" in self._table.heading(column):
            return False
        return 2 * len(set(self._cells[column])) > len(self._cells[column])

    def _has_words(self, column: int) -> bool:
        """Whether most cells begin with a letter, unlike times and marks."""
        cells = self._cells[column][:_SAMPLE]
        wordy = sum(cell[0].isalpha() and content_of(cell) != Content.TIME for cell in cells)
        return 2 * wordy >= len(cells)
