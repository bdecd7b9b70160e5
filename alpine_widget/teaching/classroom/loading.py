"""`load_class`: from a form's export to replayed games."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...errors import AlpineError
from ...support.checks import quoted
from ...support.progress import Progress
from ...support.wording import listed, plural
from .cells import is_blank, records_in, resembles_record
from .columns import ColumnChoice, ExportLayout, find_layout
from .exports import ExportRow, require_count
from .results import ClassResults
from .sources import is_listing, read_listing, read_table
from .submissions import Problem, Submission, set_flags


def load_class(
    source: Any,
    *,
    record_column: ColumnChoice = None,
    name_column: ColumnChoice = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> ClassResults:
    """Replay the records that a class handed in. A bad row goes to `.problems`.

    source: a CSV, TSV or xlsx export, by its name, open or as bytes; a pandas table; a list of
        records or of (name, record) pairs; or a dict from names to records. At most 20 MB and
        20,000 records.
    record_column, name_column: a heading, a position from 0, or a list of them. By default they
        are found.
    encoding: of a text file that is neither Unicode nor Windows-1252.
    sheet: of a workbook in which several hold records.

    >>> from alpine_widget import Game, strategies
    >>> games = [Game(seed) for seed in range(10)]
    >>> for game in games:
    ...     game.autoplay(strategies.cautious)
    >>> load_class([game.record() for game in games]).win_rate.trials
    10
    """
    if is_listing(source):
        layout, notes = ExportLayout(None, read_listing(source), [1], [], [0]), []
    else:
        export = read_table(source, encoding, sheet)
        layout = find_layout(export.rows, record_column, name_column)
        notes = [_describe(layout), *export.notes]
    texts = [list(_texts(row, layout)) for row in layout.rows]
    require_count(sum(map(len, texts)))
    games, problems = [], []
    with Progress(len(texts), "rows") as progress:
        for row, records in zip(layout.rows, texts, strict=True):
            name = layout.name_in(row) or f"row {row.number}"
            if not records:
                problems.append(Problem(row.number, "There is no record: it was left empty.", name))
            for place, record in enumerate(records, 1):
                try:
                    games.append(Submission.from_record(record))
                except AlpineError as error:
                    which = f"Record {place} of {len(records)}: " if len(records) > 1 else ""
                    problems.append(Problem(row.number, f"{which}{error}", name))
                else:
                    games[-1].name, games[-1].row = name, row.number
            progress.advance()
    set_flags(games)
    return ClassResults(games, problems, notes)


def _texts(row: ExportRow, layout: ExportLayout) -> Iterator[str]:
    strays = [column for column in layout.strays if resembles_record(row.cell(column))]
    for column in sorted(layout.records + strays):
        if not is_blank(row.cell(column)):
            yield from records_in(row.cell(column))


def _describe(layout: ExportLayout) -> str:
    def columns(places: list[int]) -> str:
        titles = [quoted(title) for title in layout.titles(places)]
        return f"{plural('column', len(titles))} {listed(titles)}"

    records = f"Records are from {columns(sorted(layout.records + layout.strays))}"
    if not layout.names:
        return f"{records}. No column of names was found: give name_column=."
    return f"{records}, and names from {columns(layout.names)}."
