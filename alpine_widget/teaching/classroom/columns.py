"""Finds an export's heading row, and its columns of records and of names."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from ...errors import AlpineError
from ...support.checks import quoted, whole_number
from .cells import as_name, is_blank, resembles_record
from .exports import ExportRow

Column: TypeAlias = str | int
ColumnChoice: TypeAlias = Column | Sequence[Column] | None

_FULL = "name|nom|nombre|nome|naam|navn|namn"
_GIVEN = "first ?name|given name|forename|vorname|prenom|voornaam|fornavn|fornamn"
_FAMILY = "last ?name|surname|family name|nachname|nom de famille|apellidos?|cognome|sobrenome"
_PERSON = "student|pupil|learner|player|participant|etudiant|eleve|estudiante|alumno|schuler"
_LABEL = "e ?mail|user ?name|login|courriel|correo|(student )?id( number)?"
_NOT_A_STUDENT = r"\b(course|class|quiz|file|team|group|teacher|strategy|form)\b"


class _Rank(IntEnum):
    """How surely a heading is that of the students' names."""

    NONE, LABEL, MENTION, NAME = range(4)


class ExportLayout(NamedTuple):
    headings: ExportRow | None
    rows: list[ExportRow]  # Those of the students.
    records: list[int]  # The columns in which anything but a record is a problem.
    strays: list[int]  # The columns in which only a few put theirs.
    names: list[int]

    def name_in(self, row: ExportRow) -> str:
        return as_name(" ".join(as_name(row.cell(column)) for column in self.names))

    def titles(self, columns: list[int]) -> tuple[Column, ...]:
        return tuple(as_name(self.headings.cell(c)) or c if self.headings else c for c in columns)


def find_layout(
    rows: list[ExportRow], record_column: ColumnChoice, name_column: ColumnChoice
) -> ExportLayout:
    holding = {
        row.number: [c for c, cell in enumerate(row.cells) if cell and resembles_record(cell)]
        for row in rows
    }
    headings = _find_headings(rows, holding)
    body = [r for r in rows if not headings or r.number > headings.number]
    body = [r for r in body if not headings or r.cells != headings.cells]  # Joined exports.
    counts = Counter(column for row in body for column in holding[row.number])
    if not counts:
        raise AlpineError(
            "There is no record in this export. A record is the line that game.record() gives, and"
            " begins 'alpine v'. Check that this is the file with the answers."
        )
    if record_column is None:
        # Moodle repeats the question in each row, and it may hold a record as an example.
        varied = [c for c in sorted(counts) if len({row.cell(c) for row in body}) > 1]
        found = varied or sorted(counts)
        records = [c for c in found if 2 * counts[c] >= max(counts[each] for each in found)]
        strays = [column for column in found if column not in records]
    else:
        records, strays = _chosen(record_column, "record_column", headings, body), []
    if name_column is None:
        names = _find_names(headings, body, records)
    else:
        names = _chosen(name_column, "name_column", headings, body)
    return ExportLayout(headings, body, records, strays, names)


def _find_headings(rows: list[ExportRow], holding: dict[int, list[int]]) -> ExportRow | None:
    """Among the titles above it, and the rows without a record below it."""
    first = next((place for place, row in enumerate(rows) if holding[row.number]), None)
    if first is None:
        return None
    above = list(enumerate(rows[: first + 1]))
    # A heading that asks for a record may quote one, or its start.
    quotes_one = all(re.match(r"\W*(?!alpine)\w", _words(c)) for c in rows[first].cells if c)
    is_whole = any(re.search(r"\d{5}", rows[first].cells[c]) for c in holding[rows[first].number])
    if not (quotes_one and (_best_rank(rows[first]) == _Rank.NAME or not is_whole)):
        above.pop()
    below = rows[first : first + 20]
    width = max(sum(map(bool, row.cells)) for row in below)

    def likelihood(entry: tuple[int, ExportRow]) -> tuple[int, ...]:
        place, row = entry
        filled = min(sum(bool(cell.strip()) for cell in row.cells), width)
        is_label = row.cells[0].rstrip().endswith(":") and not row.cell(1).rstrip().endswith(":")
        return filled >= min(width, 2), not is_label, _best_rank(row), filled, row.number - place

    return max(above, key=likelihood)[1] if above else None


def _find_names(headings: ExportRow | None, body: list[ExportRow], records: list[int]) -> list[int]:
    width = max(len(row.cells) for row in body)
    filled = Counter(c for row in body for c, cell in enumerate(row.cells) if not is_blank(cell))
    usable = [c for c in range(width) if c not in records and 2 * filled[c] >= len(body)]
    words = {column: _words(headings.cell(column)) if headings else "" for column in usable}

    def headed(pattern: str) -> list[int]:
        return [c for c in usable if re.fullmatch(rf"(your )?({pattern})( s)?", words[c])][:1]

    given, family, plain = headed(_GIVEN), headed(_FAMILY), headed(_FULL)
    if len(given + family + plain) > 1 and not (given and family and plain):
        return (given or plain) + (family or plain)  # 'Nom' beside 'Prénom' is the family name.
    if given and family:
        return given + family
    # A heading like 'Email' may top a column of 'anonymous', and 'ID' one that counts the rows.
    for rank in _Rank.NAME, _Rank.MENTION, _Rank.LABEL:
        ranked = [column for column in usable if _rank(words[column]) == rank]
        if ranked:
            return [max(ranked, key=lambda c: (_varies(body, c), _has_words(body, c)))]
    return [column for column in usable if _has_words(body, column)][:1]


def _varies(body: list[ExportRow], column: int) -> bool:
    return len({row.cell(column) for row in body}) > 1


def _has_words(body: list[ExportRow], column: int) -> bool:
    """Whether most cells begin with a letter, unlike times and marks."""
    cells = [as_name(row.cell(column)) for row in body]
    return 2 * sum(c[:1].isalpha() and not re.search(r"\d:\d\d", c) for c in cells) >= len(body)


def _words(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading[:500].casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _rank(words: str) -> _Rank:
    if re.fullmatch(
        rf"((your|full|{_PERSON})( s)? )*({_FULL}|{_GIVEN}|{_FAMILY}|{_PERSON})", words
    ):
        return _Rank.NAME
    if re.search(rf"\b({_LABEL})\b", words):
        return _Rank.LABEL
    mentioned = re.search(rf"\b({_FULL})\b", words) and not re.search(_NOT_A_STUDENT, words)
    return _Rank.MENTION if mentioned else _Rank.NONE


def _best_rank(row: ExportRow) -> _Rank:
    return max(_rank(_words(cell)) for cell in row.cells)


def _chosen(
    told: ColumnChoice, argument: str, headings: ExportRow | None, body: list[ExportRow]
) -> list[int]:
    titles = [as_name(cell) for cell in headings.cells] if headings else []
    width, places = max(len(titles), *(len(row.cells) for row in body)), []
    for column in told if isinstance(told, list | tuple) else [told]:
        if not isinstance(column, str):
            places.append(whole_number(column, f"As a position, {argument}", 0, width - 1))
            continue
        wanted = as_name(column).casefold()
        matches = [place for place, title in enumerate(titles) if title.casefold() == wanted]
        if not matches:
            there = ", ".join(map(quoted, titles[:30])) if titles else "none"
            raise AlpineError(
                f"{argument}={quoted(column)} is not a heading of this export. Its headings are:"
                f" {there}. Give one of them, or a column's position, counting from 0."
            )
        places += matches
    return places
