"""`load_class`: from a form's export to marked answers and replayed games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...errors import AlpineError
from ...support.checks import quoted
from ...support.progress import watched
from ..exercises.homework import Homework
from ..hand_in import HandedIn
from .marking.marks import Marker, Work
from .marking.results import ClassResults
from .marking.submissions import Problem, Submission, set_flags, without_replaced
from .reading.cells import Part, Spelling, read_python
from .reading.headings import ColumnChoice
from .reading.responses import Item, Response, responses_in_export, responses_in_listing
from .reading.sources import is_listing, read_table


def load_class(
    source: Any,
    *,
    record_column: ColumnChoice = None,
    name_column: ColumnChoice = None,
    id_column: ColumnChoice = None,
    homework: Homework | Sequence[Homework] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> ClassResults:
    """Mark the hand-ins of a class, and replay its games. A bad row goes to `.problems`.

    source: a CSV, TSV, xlsx, xls, ods or zip export, by its name, open or as bytes; a pandas table;
        a list of hand-ins or records, or of (name, record) pairs; or a dict from names to them. At
        most 20 MB and 20,000 records.
    record_column, name_column: a heading, a position from 0, or a list of them. By default they
        are found.
    id_column: likewise, the column that says which rows are one student's.
    homework: your own `Homework`, or a list of them, to mark its answers.
    encoding: of a text file, if the report's guess gives wrong names.
    sheet: of a workbook in which several hold records.

    >>> from alpine_widget import Game, strategies
    >>> games = [Game(seed) for seed in range(10)]
    >>> for game in games:
    ...     while game.status == "playing":
    ...         _ = game.play(strategies.cautious(game.position))
    >>> load_class([game.record() for game in games]).win_rate.trials
    10
    """
    marker = Marker(homework)
    if is_listing(source):
        responses, people, notes = responses_in_listing(source)
    else:
        export = read_table(source, encoding, sheet)
        columns = record_column, name_column, id_column
        responses, people, notes = responses_in_export(export, *columns)
    works = {person.name: Work(person.id, remarks=person.remarks) for person in people}
    games, problems = [], []
    for response in watched(responses, len(responses), "row"):
        row, name = response.row, response.person.name
        for found in _read(response):
            if isinstance(found, HandedIn):
                marker.enter(works[name], name, row, found)
            elif isinstance(found, Submission):
                found.name, found.row = name, row
                games.append(found)
            else:
                problems.append(Problem(row, found, name))
    games, replacements = without_replaced(games)
    for name, remark in replacements:
        works[name].remarks.append(remark)
    games.sort(key=lambda game: game.row)
    problems.sort(key=lambda problem: problem.row)
    set_flags(games)
    return ClassResults(games, problems, [*notes, *marker.finish(works)], works)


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
    return Submission.from_record(read_python(item.text).record() if is_python else item.text)
