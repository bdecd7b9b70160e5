"""The totals as a file for the importer of Canvas's or Moodle's gradebook."""

from __future__ import annotations

import csv
import io
import os
from collections import Counter
from collections.abc import Sequence

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.paths import save_file, users_path
from ...exercises.answers import set_of, set_order
from ..reading.roster_files import RosterLayout
from .marks import Work


def save_upload(layout: RosterLayout, works: Sequence[Work], path: str | os.PathLike[str]) -> None:
    """`works` are in the roster's order."""
    target = users_path(path, "upload.csv")
    if target.suffix.lower() != ".csv":
        raise AlpineError(f"Both systems import CSV, so end the name in .csv, not {quoted(path)}.")
    totals = [work.totals() for work in works]
    sets = sorted(
        set.intersection(*map(set, totals)), key=set_order
    )  # Those that were set for all.
    if not sets:
        raise AlpineError("No hand-in on the roster has an answer, so there is nothing to upload.")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*map(_as_text, layout.headings), *map(title_of, sets)])
    if layout.is_canvas:  # Moodle would take this row for a student's.
        most = Counter(map(set_of, works[0].marks.keys() - works[0].written))
        writer.writerow(["Points Possible", *[""] * len(layout.headings[1:]), *map(most.get, sets)])
    for cells, own in zip(layout.cells, totals, strict=True):
        writer.writerow([*map(_as_text, cells), *map(own.get, sets)])
    save_file(target, text.getvalue().encode())  # Canvas reads a byte-order mark as a letter.


def title_of(name: str) -> str:
    return f"Lesson {name}" if name.isdigit() else name


def _as_text(cell: str) -> str:
    """Unchanged, so that an importer finds it, unless a spreadsheet would run it."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
