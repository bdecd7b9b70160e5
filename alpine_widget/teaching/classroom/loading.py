"""`load_class`: from a form's export to marked answers and replayed games."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo
from typing import Any

from ...errors import AlpineError
from ...game.records import read_record
from ...support.checks import quoted
from ...support.progress import watched
from ..exercises.homework import Homework
from ..hand_in import HandedIn
from .marking.marks import Marker, Work
from .marking.results import ClassResults
from .marking.submissions import Problem, Submission, problem_at, set_flags, without_replaced
from .reading.cells import Part, Spelling, read_python
from .reading.deadlines import Calendar
from .reading.files import naming
from .reading.headings import ColumnChoice
from .reading.identities import Person, across_files
from .reading.responses import Item, Response, ResponseReader, Responses
from .reading.roster import Roster
from .reading.rows import Whence
from .reading.sources import read_sources


def load_class(
    source: Any,
    *,
    roster: Any = None,
    due: Mapping[str, Any] | None = None,
    record_column: ColumnChoice = None,
    name_column: ColumnChoice = None,
    id_column: ColumnChoice = None,
    homework: Homework | Sequence[Homework] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    known_as: Mapping[str, str] | None = None,
    time_zone: str | tzinfo | None = None,
    day_first: bool | None = None,
) -> ClassResults:
    """Mark the hand-ins of a class, and replay its games. A bad row goes to `.problems`.

    source: a CSV, TSV, xlsx, xls, ods or zip export, by its name, open or as bytes; a notebook; a
        folder; a pandas table; or a list of those. It can also be a list of hand-ins or records, or
        of (name, record) pairs, or a dict from names to them.
    roster: the class list, as a gradebook export of Canvas or Moodle, or a plain list.
    due: for each lesson or homework, its deadline, as in {'1': '2027-02-01 23:59'}.
    record_column, name_column: a heading, a position from 0, or a list of them. By default they
        are found.
    id_column: likewise, the column that says which rows are one student's.
    homework: your own `Homework`, or a list of them, to mark its answers.
    encoding: of a text file, if the report's guess gives wrong names.
    sheet: of a workbook in which several hold records.
    known_as: for a name or an email that is not on the roster, the one that is.
    time_zone: of the deadlines, like 'Europe/Paris'. By default it is the form's own.
    day_first: whether 01/02/2027 is in February, if the files cannot tell.

    >>> from alpine_widget import Game, strategies
    >>> games = [Game(seed) for seed in range(10)]
    >>> for game in games:
    ...     while game.status == "playing":
    ...         _ = game.play(strategies.cautious(game.position))
    >>> load_class([game.record() for game in games]).win_rate.trials
    10
    """
    marker = Marker(homework)
    calendar = Calendar(due, marker.sets, time_zone, day_first)
    if roster is None and known_as is not None:
        raise AlpineError("known_as matches names to a roster, so give roster= too.")
    listed = None if roster is None else Roster(roster, encoding, known_as)
    reader, files, notes = ResponseReader((record_column, name_column, id_column), listed), [], []
    for each in read_sources(source, encoding, sheet):
        with naming(name := getattr(each, "file", "")):
            files.append(read := reader.read(each))
        own = [*read.notes, *(() if listed else read.doubts)]
        notes += [f"{name}: {note}" if name else note for note in own]
    if listed:
        people, (responses, problems) = listed.people, _on_roster(files, listed)
    else:
        (people, responses, doubts), problems = _joined(files), []
        notes += doubts
    responses, timing = calendar.arranged(responses)
    works = {
        each.name: Work(each.id, remarks=each.remarks, own_names=each.own_names) for each in people
    }
    games = []
    for response in watched(responses, len(responses), "row"):
        whence, name = response.whence, response.person.name
        if whence.file and whence.file not in works[name].files:
            works[name].files += (whence.file,)
        for found in _read(response):
            if isinstance(found, HandedIn):
                marker.enter(works[name], name, response, found)
            elif isinstance(found, Submission):
                found.name, found.row, found.file, found._whence = (
                    name,
                    whence.row,
                    whence.file,
                    whence,
                )
                games.append(found)
            else:
                problems.append(problem_at(whence, found, name))
    games, replacements = without_replaced(games)
    for name, remark in replacements:
        works[name].remarks.append(remark)
    games.sort(key=lambda game: game._whence or ())
    problems.sort(key=lambda each: each[0])
    set_flags(games)
    notes += [*timing, *marker.finish(works, calendar.due)]
    found_wrong = [problem for _, problem in problems]
    return ClassResults(games, found_wrong, notes, works, listed.layout if listed else None)


def _on_roster(
    files: Sequence[Responses], roster: Roster
) -> tuple[list[Response], list[tuple[Whence, Problem]]]:
    responses, unmatched = [], []
    for file in files:
        matches = roster.match([each.sender for each in file.rows])
        for each, whose in zip(file.rows, matches, strict=True):
            whence, name = each.whence, f"{each.sender.name} (not matched)".strip()
            if isinstance(whose, Person):
                responses.append(each._replace(person=whose))
            elif each.items:
                unmatched.append(problem_at(whence, whose, name))
    return responses, unmatched


def _joined(files: Sequence[Responses]) -> tuple[list[Person], list[Response], list[str]]:
    if len(files) == 1:
        return files[0].people, files[0].rows, []
    people, notes = across_files([file.people for file in files])
    owner = {sender.whence: person for person in people for sender in person.senders}
    return people, [row._replace(person=owner[row.whence]) for f in files for row in f.rows], notes


def _read(response: Response) -> Iterator[HandedIn | Submission | str]:
    """A text is the cause of a problem."""
    if not response.items:
        yield "There is no record: it was left empty."
    items: list[Item] = []
    for item in response.items:
        if isinstance(item, HandedIn):
            yield item
            items += [Part(Spelling.RECORD, record) for record in item.records]
        else:
            items.append(item)
    for place, item in enumerate(items, 1):
        try:
            yield _replayed(item)
        except AlpineError as error:
            yield f"Record {place} of {len(items)}: {error}" if len(items) > 1 else str(error)


def _replayed(item: Any) -> Submission:
    if isinstance(item, AlpineError):
        raise item
    if item.spelling == Spelling.UNKNOWN:
        raise AlpineError(
            f"{quoted(item.text)} is not a record or a hand-in, or its start is cut off. Copy the"
            " whole line, which begins 'alpine'."
        )
    is_python = item.spelling == Spelling.PYTHON
    return Submission._of(read_record(read_python(item.text).record() if is_python else item.text))
