"""Each row that a student sent, with who sent it and what it holds. Nothing is replayed yet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.wording import abridged
from ...hand_in import HandedIn, read_line
from ...names import are_different, as_name, label_of
from .answer_columns import (
    AnswerColumns,
    find_answer_columns,
    other_questions,
    without_forms_own_rows,
)
from .cells import Part, Spelling, is_blank, label_in, parts_of, resembles_record
from .headings import ColumnChoice, Table, as_list, find_table
from .identities import Person, Sender, identify
from .name_columns import WhoColumns, find_who_columns
from .roster import Roster
from .rows import MAX_BYTES, Export, ExportRow, Whence, require_count, require_size
from .student_files import StudentFiles, is_from_a_system, named_by, parts_of_name
from .times import Stamp, find_times

Item = Part | HandedIn | AlpineError  # The error of a hand-in that cannot be read.


class Response(NamedTuple):
    sender: Sender
    person: Person
    items: list[Item]
    stamp: Stamp | None = None
    is_marked_late: bool | None = None  # By Canvas.
    late: frozenset[str] = frozenset()  # The lessons whose deadline it missed.

    @property
    def whence(self) -> Whence:
        return self.sender.whence


class Responses(NamedTuple):
    """Of one table, or one group of files."""

    rows: list[Response]
    people: list[Person]
    notes: list[str]
    doubts: Sequence[str] = ()  # On who is who, which a roster settles.


class ResponseReader:
    """It numbers the sources, and keeps all of them together within the limits."""

    def __init__(self, columns: tuple[ColumnChoice, ...], roster: Roster | None) -> None:
        self._columns, self._roster = columns, roster
        self._source = self._count = self._size = 0

    def read(self, source: Export | StudentFiles | list[ExportRow]) -> Responses:
        self._source += 1
        if isinstance(source, StudentFiles):
            return self._of_files(source)
        return self._of_listing(source) if isinstance(source, list) else self._of_export(source)

    def _of_listing(self, rows: list[ExportRow]) -> Responses:
        cells = {row.number: [c for c in row.cells[1:] if not is_blank(c)] for row in rows}
        items, signatures = self._items(cells)
        senders = [
            Sender(
                Whence(self._source, n), as_name(name) or signatures[n], {}, (), (signatures[n],)
            )
            for n, (name, *_) in rows
        ]
        people, _ = identify(senders)  # The names are the caller's own keys, so none is in doubt.
        return Responses(_responses(people, items, {}), people, [])

    def _of_files(self, group: StudentFiles) -> Responses:
        files = dict(enumerate(group.files, 1))
        texts = {
            n: [t] if isinstance(t, str) and not is_blank(t) else [] for n, (_, t) in files.items()
        }
        items, signatures = self._items(texts)
        senders, lateness = [], {}
        for number, (path, text) in files.items():
            items[number] += [text] if isinstance(text, AlpineError) else []
            groups = {} if is_from_a_system(path) else _by_signature(items[number])
            if len(groups) < 2:
                name, id, code, lateness[number] = named_by(path, signatures[number])
                whence, others = Whence(self._source, number, path, True), parts_of_name(path)
                ids, others = {0: id} if id else {}, [*others, signatures[number]]
                senders.append(Sender(whence, name, ids, (code,), tuple(others)))
                continue
            for name, own in groups.items():  # A file into which several were pasted.
                items[row := len(items) + 1] = own
                senders.append(Sender(Whence(self._source, row, path, True), name, {}, ("",)))
        people, doubts = identify(senders)
        rows = [
            each._replace(is_marked_late=lateness.get(each.whence.row))
            for each in _responses(people, items, {})
        ]
        return Responses(rows, people, [], doubts)

    def _of_export(self, export: Export) -> Responses:
        record_column, name_column, id_column = self._columns
        told = [each for choice in self._columns for each in as_list(choice)]
        if export.is_found and not any(row.has_record() for row in export.rows):
            return Responses([], [], ["It holds no record or hand-in, so it was left out."])
        table = find_table(export, [each for each in told if isinstance(each, str)])
        answers = find_answer_columns(table, record_column)
        who = find_who_columns(table, answers, name_column, id_column)
        table, trimming = without_forms_own_rows(table, answers, who.ids)
        if self._roster:
            who = self._roster.columns_in(table, answers, who, (name_column, id_column))
        items, signatures = self._items({row.number: answers.answers_in(row) for row in table.body})
        senders = []
        for row in table.body:
            names = who.name_in(row), signatures[row.number]
            name = (names[1] or names[0]) if who.is_guess else (names[0] or names[1])
            whence = Whence(self._source, row.number, export.file)
            senders.append(Sender(whence, name, who.ids_in(row), who.codes_in(row), names[1:]))
        people, doubts = identify(senders)
        student_of = {each.row: person.name for person in people for each in person.senders}
        skipped, skipping = other_questions(table, answers, student_of)
        for person in people:
            if all(each.row in skipped for each in person.senders):
                skipped.remove(row_number := person.senders[0].row)
                items[row_number] = []  # They were never asked, or gave no answer.
        times, is_signed = find_times(table), any(signatures.values())
        notes = [*_describe(table, answers, who, is_signed), *export.notes, *trimming, *skipping]
        notes += _pasted_examples(table, answers, items)
        if unread := next((each.text for each in times.values() if not each.is_read), ""):
            notes.append(f"Times like {quoted(unread)} cannot be read. Write 2027-02-01 23:59.")
        rows = [each for each in _responses(people, items, times) if each.whence.row not in skipped]
        return Responses(rows, people, notes, doubts)

    def _items(
        self, cells: Mapping[int, list[str]]
    ) -> tuple[dict[int, list[Item]], dict[int, str]]:
        """What each row holds, and the name in its hand-in."""
        parts = {
            row: [part for cell in each for part in parts_of(cell)] for row, each in cells.items()
        }
        self._count += sum(map(len, parts.values()))
        require_count(self._count)
        items: dict[int, list[Item]] = {row: [] for row in parts}
        for row, found in parts.items():
            for item in map(_opened, found):
                if isinstance(item, HandedIn):
                    self._count += max(len(item.records) - 1, 0)
                    self._size += len(repr(item))
                    require_count(self._count)
                    require_size(self._size, 3 * MAX_BYTES)
                items[row].append(item)
        signatures = {row: _signature(found) for row, found in items.items()}
        in_full = {label_of(name): name for name in signatures.values()}
        for row, name in signatures.items():
            label = "" if name else next(filter(None, map(label_in, cells[row])), "")
            signatures[row] = name or (label and in_full.get(label_of(label), label))
        return items, signatures


def _opened(part: Part) -> Item:
    try:
        return read_line(part.text) if part.spelling == Spelling.HAND_IN else part
    except AlpineError as error:
        return error


def _by_signature(items: Sequence[Item]) -> dict[str, list[Item]]:
    """Whatever follows a hand-in goes with it."""
    groups: dict[str, list[Item]] = {}
    name = _signature(items)
    for item in items:
        if isinstance(item, HandedIn):
            name = next((each for each in groups if not are_different(each, item.name)), item.name)
        groups.setdefault(name, []).append(item)
    return groups


def _signature(items: Sequence[Item]) -> str:
    return next((item.name for item in items if isinstance(item, HandedIn)), "")


def _responses(
    people: Sequence[Person], items: dict[int, list[Item]], times: Mapping[int, Stamp]
) -> list[Response]:
    rows = [
        Response(sender, person, items[sender.row], times.get(sender.row))
        for person in people
        for sender in person.senders
    ]
    return sorted(rows, key=lambda each: each.whence)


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
