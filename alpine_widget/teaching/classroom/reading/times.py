"""The times at which rows were sent. Day or month first is decided from a whole column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from ...names import as_name
from .cells import Content, is_blank, usual_content
from .headings import Table

_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_ZONE = re.compile(r"(?:\b(?:UTC|GMT)|(?<=\d)Z|\b(?P<name>[A-Z]{1,4}T))?(?P<offset>[-+][\d:]+)?$")
_OTHER_TIMES = re.compile(r"\b(due|deadline|grad|post|modif|birth)")
_NO_YEAR = datetime(1, 1, 1)


class Stamp(NamedTuple):
    text: str
    month_first: datetime | None
    day_first: datetime | None
    zone: str  # A name like 'EST', which stands for a local clock. An offset is in the times.

    def read(self, day_first: bool) -> datetime | None:
        return self.day_first if day_first else self.month_first


class Times(NamedTuple):
    stamps: dict[int, Stamp] = {}  # noqa: RUF012
    unread: str = ""  # A time that could not be read.


def read_stamp(cell: str) -> Stamp | None:
    from dateutil.parser import parse  # The site fetches it only for a cell that loads a class.

    text = re.sub(r"(?i)\b([ap])\. ?m\.", r"\1m", as_name(cell)).strip()
    found = _ZONE.search(text) if ":" in text else None
    clock, name, zone = text, "", None
    if found and found[0]:
        clock, name = text[: found.start()], found["name"] or ""
        if not name:  # dateutil would take GMT+1 for an hour behind, as POSIX does.
            offset = re.fullmatch(r"([-+])(\d\d?):?(\d\d)?", found["offset"] or "+0")
            if not offset or int(offset[2]) > 14:
                return None
            ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            zone = timezone(ahead if offset[1] == "+" else -ahead)
    numeric = _NUMERIC.search(clock)

    def moment(day_first: bool) -> datetime | None:
        if numeric and int(numeric[3 if day_first else 1]) > 12:
            return None
        try:
            read = parse(clock, default=_NO_YEAR, dayfirst=day_first, ignoretz=True)
        except (OverflowError, ValueError):
            return None
        return read.replace(tzinfo=zone) if read.year > 1900 else None

    first = moment(day_first=False)
    second = moment(day_first=True) if numeric else first
    return Stamp(text, first, second, name) if first or second else None


def find_times(table: Table) -> Times:
    """Of several columns, it takes the latest, which says when a row was sent and not begun."""
    found, unread = [], ""
    for column in range(table.width):
        cells = table.column(column)
        if usual_content(cells[:50]) != Content.TIME or _OTHER_TIMES.search(table.words(column)):
            continue
        filled = {
            row.number: row.cell(column) for row in table.body if not is_blank(row.cell(column))
        }
        sample = [stamp for cell in list(filled.values())[:20] if (stamp := read_stamp(cell))]
        if sample:
            found.append((len(filled), _lateness(sample), filled))
        elif re.search(r"\d{4}", first := next(iter(filled.values()))):
            unread = unread or first
    if not found:
        return Times(unread=unread)
    fullest = max(each[0] for each in found)
    *_, filled = max((each for each in found if 2 * each[0] > fullest), key=lambda e: e[1])
    stamps = {row: stamp for row, cell in filled.items() if (stamp := read_stamp(cell))}
    unread = next((cell for row, cell in filled.items() if row not in stamps), "")
    return Times(stamps, unread)


def _lateness(stamps: Sequence[Stamp]) -> datetime:
    return max(
        (each.month_first or each.day_first or _NO_YEAR).replace(tzinfo=None) for each in stamps
    )


def possible_orders(stamps: Sequence[Stamp]) -> set[bool]:
    """The values of day_first with which every one of these can be read."""
    return {order for order in (False, True) if all(each.read(order) for each in stamps)}
