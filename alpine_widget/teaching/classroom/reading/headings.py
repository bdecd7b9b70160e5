"""Tells an export's headings from the rows that students sent, and what their words say.

A heading differs from the cells below it, or says that they hold names. A row that does neither is
taken for a student's, because a heading among the problems does less harm than a lost student.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple, TypeAlias

from ....errors import AlpineError
from ....support.checks import quoted, whole_number
from ....support.wording import listed, plural
from ...names import as_name, name_key, plain_words
from .cells import Content, content_of, is_blank, resembles_record, usual_content
from .rows import Export, ExportRow

ColumnChoice: TypeAlias = str | int | Sequence[str | int] | None

_SAMPLE = 50
_SURE = 2  # The evidence that makes a row a heading wherever it is.
_MISFIT = {Content.TIME: 2, Content.EMAIL: 1, Content.NUMBER: 1}
_NAMES = Content.FULL_NAME, Content.ONE_NAME

_FULL = "name|nom|nombre|nome|naam|navn|namn"
_GIVEN = "first ?name|given name|forename|vorname|prenom|voornaam|fornavn|fornamn"
_FAMILY = "last ?name|surname|family name|nachname|nom de famille|apellidos?|cognome|sobrenome"
_PERSON = "student|pupil|learner|player|participant|etudiant|eleve|estudiante|alumno|schuler"
_LABEL = "e ?mail|user ?name|login|courriel|correo|(student )?id( number)?"
_NOT_A_STUDENT = "course|class|quiz|file|team|group|teacher|strategy|form|partner"


class Rank(IntEnum):
    """How surely a heading is that of the students' names."""

    NONE, LABEL, MENTION, NAME = range(4)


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

    def words(self, column: int) -> str:
        return words_of(self.heading(column))

    def titles(self, columns: Iterable[int]) -> str:
        """As a note names them."""
        titles = [quoted(self.heading(column) or column) for column in columns]
        return f"{plural('column', len(titles))} {listed(titles)}"

    def blanks_in(self, column: int) -> int:
        return sum(map(is_blank, self.column(column)))

    def chosen(self, told: ColumnChoice, argument: str) -> list[int]:
        """The columns that the teacher gave as this argument."""
        places = []
        for column in as_list(told):
            if not isinstance(column, str):
                places.append(whole_number(column, f"As a position, {argument}", 0, self.width - 1))
                continue
            matches = {
                place
                for row in self.headings
                for place, cell in enumerate(row.cells)
                if name_key(cell) == name_key(column)
            }
            if not matches:
                titles = map(self.heading, range(min(self.width, 30)))
                there = ", ".join(map(quoted, titles)) if self.headings else "none"
                raise AlpineError(
                    f"{argument}={quoted(column)} is not a heading of this export. Its headings"
                    f" are: {there}. Give one of them, or a column's position, counting from 0."
                )
            places += sorted(matches)
        return places


def as_list(told: ColumnChoice) -> list[object]:
    return list(told) if isinstance(told, list | tuple) else [told]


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
            elif rank := _rank_of_cell(cell):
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
        rank = max(map(_rank_of_cell, row.cells))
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


def _rank_of_cell(cell: str) -> Rank:
    words = words_of(cell)
    # 'Student 7' and 'id7' are students, though 'Name2' is a heading.
    is_numbered = re.search(r"\d$", cell.strip()) and "name" not in words
    if is_numbered or content_of(cell) == Content.EMAIL:
        return Rank.NONE
    return Rank.NAME if is_given_name(words) or is_family_name(words) else rank_of(words)


def words_of(heading: str) -> str:
    """Without the number that a form adds to a repeated heading, or puts before a question."""
    return " ".join(re.sub(r"\d+", "", " ".join(plain_words(heading))).split())


def rank_of(words: str) -> Rank:
    if is_about_another(words):
        return Rank.NONE
    own = rf"(what (is|s) )?((your|full|{_PERSON})( s)? )*"
    if re.fullmatch(rf"{own}({_FULL}|{_GIVEN}|{_FAMILY}|{_PERSON})", words):
        return Rank.NAME
    if re.search(rf"\b({_LABEL})\b", words):
        return Rank.LABEL
    return Rank.MENTION if re.search(rf"\b({_FULL})\b", words) else Rank.NONE


def is_about_another(words: str) -> bool:
    """As in "your partner's name", "name of your tutor" and "course id"."""
    unbracketed = re.split(r"\b(?:as|so|for|in|on)\b", words)[0]
    owners = re.findall(r"\b(\w+) s \w|\bname of (?:your |the )?(\w+)", unbracketed)
    others = [o for pair in owners for o in pair if o and not re.fullmatch(f"what|{_PERSON}", o)]
    return bool(others or re.search(rf"\b({_NOT_A_STUDENT})\b", unbracketed))


def is_about_the_response(words: str) -> bool:
    """Such a number differs between two rows of one student."""
    return re.search(r"\b(respon|submission|attempt|deal|seed)", words) is not None


def is_whole_name(words: str) -> bool:
    return re.fullmatch(rf"(your )?({_FULL})( s)?", words) is not None


def is_given_name(words: str) -> bool:
    return _asks_for(_GIVEN, _FAMILY, words)


def is_family_name(words: str) -> bool:
    return _asks_for(_FAMILY, _GIVEN, words)


def ends_in_name(words: str) -> bool:
    """Many languages make the heading of either name by putting something before 'name'."""
    return re.fullmatch(rf"\w+({_FULL})", words) is not None and rank_of(words) != Rank.LABEL


def is_own_id(words: str) -> bool:
    """Whether it can be nothing but the student's own email, login or number."""
    own = rf"(what (is|s) )?((your|{_PERSON})( s)? ?)*"
    labelled = rf"{own}({_LABEL})( address)?|{own}({_PERSON}) ?(number|no)"
    return re.fullmatch(labelled, words) is not None


def mentions_id(words: str) -> bool:
    return rank_of(words) == Rank.LABEL or (words.endswith("id") and not is_about_another(words))


def _asks_for(part: str, other_part: str, words: str) -> bool:
    if re.fullmatch(part, f"{words} name"):  # 'First' and 'Last' alone.
        return True
    is_both = re.search(rf"\b({other_part}|and)\b", words)
    return bool(re.search(rf"\b({part})\b", words)) and not is_both and not is_about_another(words)
