"""`Calendar`: puts a student's rows in order of time, and says which missed a deadline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.wording import abridged
from ...exercises.answers import set_of
from ...hand_in import HandedIn
from .responses import Response
from .times import Stamp, possible_orders, read_stamp


class Calendar:
    def __init__(
        self, due: Any, sets: Collection[str], time_zone: Any, day_first: bool | None
    ) -> None:
        if not isinstance(due, Mapping | None):
            raise AlpineError(
                f"due is a dict, like {{'1': '2027-02-01 23:59'}}, not {quoted(due)}."
            )
        self.due = {_checked_set(name, sets): _deadline(when) for name, when in (due or {}).items()}
        zones = [each.tzinfo for each in self.due.values() if each.tzinfo]
        self._zone = _checked_zone(time_zone) if time_zone is not None else next(iter(zones), None)
        self._day_first, self._zones_met = day_first, set[str]()

    def arranged(self, responses: Sequence[Response]) -> tuple[list[Response], list[str]]:
        """Each student's oldest first, with the lessons for which they are late; and notes."""
        stamps: dict[int, list[Stamp]] = defaultdict(list)
        for each in responses:
            stamps[each.whence.source] += [each.stamp] if each.stamp and each.stamp.is_read else []
        orders = {source: possible_orders(found) for source, found in stamps.items()}
        for source, possible in orders.items():
            if not possible or self._day_first not in (None, *possible):
                self._refuse_order(stamps[source], possible)
        # A term's other files tell how one reads whose days are all below 13.
        shown = {order for possible in orders.values() if len(possible) == 1 for order in possible}
        usual = shown if len(shown) == 1 else {False, True}
        usual = usual if self._day_first is None else {self._day_first}
        first, *others = (
            self._read_with(
                responses, {s: order if order in p else min(p) for s, p in orders.items()}
            )
            for order in sorted(usual)
        )
        for other in others:
            _require_same_marks(first, other, stamps)
        return first, self._notes(first)

    def _refuse_order(self, stamps: Sequence[Stamp], possible: set[bool]) -> None:
        clashing = [
            s.text for order in (False, True) for s in [s for s in stamps if not s.read(order)][:1]
        ]
        fix = "Leave out day_first." if possible else "Write the column in one way."
        raise AlpineError(
            f"The day and the month in {abridged(list(map(quoted, clashing)))} are not in the order"
            f" of the rest. {fix}"
        )

    def _read_with(
        self, responses: Sequence[Response], orders: Mapping[int, bool]
    ) -> list[Response]:
        by_student = defaultdict(list)
        for each in responses:
            moment = each.stamp and each.stamp.read(orders[each.whence.source])
            by_student[each.person].append((moment, each._replace(late=self._late(each, moment))))
        arranged = []
        for rows in by_student.values():
            # Where a file has no times, the order of the files has to stand in for them.
            timed = {each.whence.source for moment, each in rows if moment}
            is_timed = timed == {each.whence.source for _, each in rows}
            rows.sort(
                key=lambda row: (0 if is_timed else row[1].whence.source, self._instant(row[0]))
            )
            arranged += [each for _, each in rows]
        return arranged

    def _instant(self, moment: datetime | None) -> datetime:
        if moment is None:
            return datetime.min
        moment = moment if moment.tzinfo else moment.replace(tzinfo=self._zone)
        return (moment - (moment.utcoffset() or timedelta())).replace(tzinfo=None)

    def _late(self, response: Response, moment: datetime | None) -> frozenset[str]:
        sets = self.due.keys() & _sets_in(response)
        if sets and response.stamp and not moment:
            raise AlpineError(
                f"The time {quoted(response.stamp.text)} in {response.whence} cannot be read, so it"
                " cannot be held against the deadline. Write such times like 2027-02-01 23:59."
            )
        if not (sets and moment and response.stamp):
            return frozenset(sets if response.is_marked_late else ())
        name = response.stamp.zone
        if self._zone is None:
            self._zones_met.add(name or moment.tzname() or "")
            return frozenset(each for each in sets if moment.replace(tzinfo=None) > self.due[each])
        if name and name != moment.replace(tzinfo=self._zone).tzname():
            raise AlpineError(
                f"The time {quoted(response.stamp.text)} is in {name}, and the deadlines are in"
                f" {self._zone}. Give the form's own zone, as in time_zone='America/New_York'."
            )
        return frozenset(s for s in sets if self._instant(moment) > self._instant(self.due[s]))

    def _notes(self, responses: Sequence[Response]) -> list[str]:
        if not self.due:
            return []
        named = sorted(filter(None, self._zones_met))
        zone = "the form's own time zone" + (
            f" ({abridged(named)})" if named else ", which it does not name"
        )
        notes = [
            f"Deadlines, and times that name no zone, are in {self._zone}."
            if self._zone
            else f"Deadlines are in {zone}. For another, give time_zone=."
        ]
        untimed = [
            str(each.whence)
            for each in responses
            if not each.stamp and each.is_marked_late is None and self.due.keys() & _sets_in(each)
        ]
        if untimed:
            notes.append(f"These have no time, so they count as on time: {abridged(untimed, 6)}.")
        return notes


def _require_same_marks(
    first: Sequence[Response], second: Sequence[Response], stamps: Mapping[int, list[Stamp]]
) -> None:
    """Of two readings. Only the order of one student's rows for one lesson can change a mark."""
    readings: list[dict[object, list[Response]]] = [defaultdict(list), defaultdict(list)]
    for rows, reading in zip((first, second), readings, strict=True):
        for each in rows:
            for name in _sets_in(each) or {""}:
                reading[each.person, name].append(each)
    for key, rows in readings[0].items():
        for one, other in zip(rows, readings[1][key], strict=True):
            if (one.whence, one.late) != (other.whence, other.late):
                near = one.stamp, other.stamp, *stamps[one.whence.source]
                example = next(each for each in near if each and each.month_first != each.day_first)
                raise AlpineError(
                    f"A time like {quoted(example.text)} can have its day or its month first, and"
                    f" that changes how {one.whence} is marked. Give day_first=True or False."
                )


def _sets_in(response: Response) -> set[str]:
    hand_ins = [item for item in response.items if isinstance(item, HandedIn)]
    return {set_of(number) for each in hand_ins for number in each.answers}


def _checked_set(name: object, sets: Collection[str]) -> str:
    if str(name) not in sets:
        raise AlpineError(
            f"due names {quoted(name)}, which is no lesson and none of the homework=. Write a"
            " lesson like '1', and a homework by its name."
        )
    return str(name)


def _deadline(when: object) -> datetime:
    """A day lasts to its end, and so does the minute 23:59."""
    if isinstance(when, str):
        stamp = read_stamp(when)
        readings = {stamp.month_first, stamp.day_first} - {None} if stamp else set()
        if len(readings) == 1 and stamp and not stamp.zone and (moment := readings.pop()):
            when = moment if ":" in when or moment.hour else moment.date()
    if not isinstance(when, date):
        raise AlpineError(
            f"Write a deadline like '2027-02-01 23:59', not {quoted(when)}. For its zone, give"
            " time_zone=."
        )
    moment = when if isinstance(when, datetime) else datetime.combine(when, time.max)
    return (
        moment.replace(second=59, microsecond=999_999)
        if moment.minute == 59 and not moment.second
        else moment
    )


def _checked_zone(zone: Any) -> tzinfo:
    try:
        return zone if isinstance(zone, tzinfo) else ZoneInfo(zone)
    except (LookupError, OSError, TypeError, ValueError):
        raise AlpineError(
            f"time_zone is a name like 'Europe/Paris', and {quoted(zone)} is not known here."
        ) from None
