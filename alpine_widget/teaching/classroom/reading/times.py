"""The times at which rows were sent. Day or month first is decided from a whole column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from ...names import as_name
from .cells import Content, usual_content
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

    @property
    def is_read(self) -> bool:
        return bool(self.month_first or self.day_first)

    def read(self, day_first: bool) -> datetime | None:
        return self.day_first if day_first else self.month_first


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


def find_times(table: Table) -> dict[int, Stamp]:
    """For each row, the latest of its times, which says when it was sent and not when begun."""
    stamps: dict[int, Stamp] = {}
    for column in range(table.width):
        cells = table.column(column)
        if usual_content(cells[:50]) != Content.TIME or _OTHER_TIMES.search(table.words(column)):
            continue
        for row, cell in zip(table.body, cells, strict=True):
            if re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", cell):  # It has a date, and is no duration.
                stamp = read_stamp(cell) or Stamp(as_name(cell), None, None, "")
                stamps[row.number] = _later(stamps.get(row.number, stamp), stamp)
    return stamps


def _later(first: Stamp, second: Stamp) -> Stamp:
    """A start and an end lie close together, which tells day from month."""
    pairs = [(first.read(order), second.read(order)) for order in (False, True)]
    gaps = [b.replace(tzinfo=None) - a.replace(tzinfo=None) for a, b in pairs if a and b]
    if not gaps:
        return second if first.is_read else first
    return second if min(gaps, key=abs) >= timedelta() else first


def possible_orders(stamps: Sequence[Stamp]) -> set[bool]:
    """The values of day_first with which every one of these can be read."""
    return {order for order in (False, True) if all(each.read(order) for each in stamps)}
