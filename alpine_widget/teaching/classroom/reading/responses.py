"""Each row that a student sent, with who sent it and what it holds. Nothing is replayed yet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ....errors import AlpineError
from ....support.wording import abridged
from ...hand_in import HandedIn, read_line
from ...names import as_name
from .answer_columns import (
    AnswerColumns,
    find_answer_columns,
    other_questions,
    without_forms_own_rows,
)
from .cells import Part, Spelling, is_blank, moments_in, parts_of, resembles_record
from .headings import ColumnChoice, Table, as_list, find_table
from .identities import Person, Sender, identify
from .name_columns import WhoColumns, find_who_columns
from .rows import Export, require_count, require_size
from .sources import read_listing

Item = Part | HandedIn | AlpineError  # The error of a hand-in that cannot be read.


class Response(NamedTuple):
    row: int
    person: Person
    items: list[Item]


class Responses(NamedTuple):
    oldest_first: list[Response]
    people: list[Person]
    notes: list[str]


def responses_in_listing(source: Iterable[Any]) -> Responses:
    rows = read_listing(source)
    items = _items({row.number: [c for c in row.cells[1:] if not is_blank(c)] for row in rows})
    senders = [
        Sender(row.number, as_name(row.cells[0]) or _signature(items[row.number]), {})
        for row in rows
    ]
    people, _ = identify(senders)  # The names are the caller's own keys, so none is in doubt.
    return Responses(_in_order(people, items, list(items)), people, [])


def responses_in_export(
    export: Export, record_column: ColumnChoice, name_column: ColumnChoice, id_column: ColumnChoice
) -> Responses:
    told = [each for choice in (record_column, name_column, id_column) for each in as_list(choice)]
    table = find_table(export, [each for each in told if isinstance(each, str)])
    answers = find_answer_columns(table, record_column)
    who = find_who_columns(table, answers, name_column, id_column)
    table, trimming = without_forms_own_rows(table, answers, who.ids)
    items = _items({row.number: answers.answers_in(row) for row in table.body})
    senders = []
    for row in table.body:
        names = who.name_in(row), _signature(items[row.number])
        name = (names[1] or names[0]) if who.is_guess else (names[0] or names[1])
        senders.append(Sender(row.number, name, who.ids_in(row), who.codes_in(row)))
    people, doubts = identify(senders)
    student_of = {each.row: person.name for person in people for each in person.senders}
    skipped, skipping = other_questions(table, answers, student_of)
    for person in people:
        if all(each.row in skipped for each in person.senders):
            skipped.remove(row_number := person.senders[0].row)
            items[row_number] = []  # They were never asked, or gave no answer.
    order = [number for number in _oldest_first(table) if number not in skipped]
    is_signed = any(map(_signature, items.values()))
    notes = [*_describe(table, answers, who, is_signed), *export.notes, *trimming, *skipping]
    notes += [*_pasted_examples(table, answers, items), *doubts]
    return Responses(_in_order(people, items, order), people, notes)


def _items(cells: dict[int, list[str]]) -> dict[int, list[Item]]:
    parts = {row: [part for cell in each for part in parts_of(cell)] for row, each in cells.items()}
    count, size = sum(map(len, parts.values())), 0
    require_count(count)
    items: dict[int, list[Item]] = {row: [] for row in parts}
    for row, found in parts.items():
        for item in map(_opened, found):
            if isinstance(item, HandedIn):
                count, size = count + max(len(item.records) - 1, 0), size + len(repr(item))
                require_count(count)
                require_size(size)
            items[row].append(item)
    return items


def _opened(part: Part) -> Item:
    try:
        return read_line(part.text) if part.spelling == Spelling.HAND_IN else part
    except AlpineError as error:
        return error


def _signature(items: Sequence[Item]) -> str:
    return next((item.name for item in items if isinstance(item, HandedIn)), "")


def _in_order(
    people: Sequence[Person], items: dict[int, list[Item]], rows: Sequence[int]
) -> list[Response]:
    owner = {sender.row: person for person in people for sender in person.senders}
    return [Response(row, owner[row], items[row]) for row in rows]


def _oldest_first(table: Table) -> list[int]:
    """By the first column of times that can be read, or else from the top."""
    numbers = [row.number for row in table.body]
    for column in range(table.width):
        if moments := moments_in(table.column(column)):
            return [number for _, number in sorted(zip(moments, numbers, strict=True))]
    return numbers


def _pasted_examples(
    table: Table, answers: AnswerColumns, items: dict[int, list[Item]]
) -> list[str]:
    texts = {cell for row in table.headings for cell in row.cells}
    texts |= {cell for column in answers.questions for cell in table.column(column)}
    examples = {part for text in texts if resembles_record(text) for part in parts_of(text)}
    rows = [
        str(row)
        for row, found in items.items()
        if any(isinstance(item, Part) and item in examples for item in found)
    ]
    return [f"These rows hand in the question's own example: {abridged(rows)}."] if rows else []


def _describe(table: Table, answers: AnswerColumns, who: WhoColumns, is_signed: bool) -> list[str]:
    notes = [f"Records are from {table.titles(answers.read)}"]
    if who.names and not (who.is_guess and is_signed):
        notes[0] += f", and names from {table.titles(who.names)}."
        notes[0] += " If those are not the names, give name_column=." if who.is_guess else ""
    elif is_signed:
        notes[0] += ", and names from the hand-ins."
    elif who.ids:
        notes[0] += f", and names from {table.titles(who.ids[:1])}."
        notes[0] += " For others, give name_column=."
    else:
        notes[0] += ". No column of names was found: give name_column=."
    if who.ids:
        notes.append(f"Students are told apart by {table.titles(who.ids)}.")
    if repeating := [*answers.questions, *answers.templates]:
        notes.append(
            f"The example that is repeated in {table.titles(repeating)} was left"
            " out. If it is an answer, give record_column=."
        )
    return notes if is_signed else [*notes, *who.notes]
