"""A game as the text of a file. docs/reference/formats.md specifies it."""

import json
import zlib
from datetime import datetime, timezone
from typing import Any

from ..errors import AlpineError
from ..game.records import read_record, write_whole_record
from ..game.start_records import write_start
from ..game.timeline import Ending, Timeline
from ..model.rules import changed_rules

VERSION = 1
MAX_BYTES = 100_000  # The longest record and the most other lines take under half of this.

Fields = dict[str, Any]


def fields_of(timeline: Timeline, saved_at: datetime, ended_at: datetime | None) -> Fields:
    """`ended_at` is None unless an earlier version of the game had ended."""
    ending, start = timeline.first_ending, timeline.deal.start
    return {
        "version": VERSION,
        "saved_at": _time_text(saved_at),
        "record": write_whole_record(timeline),
        "turn": timeline.turn,
        "used": sorted(timeline.used),
        "other_lines": [[str(move) for move in line] for line in timeline.other_lines],
        "first_ending": ending and ending._asdict(),
        "ended_at": ending and _time_text(ended_at or saved_at),
        # These follow from the record. With them, a list of games need not replay any.
        "seed": timeline.deal.seed,
        "rules": changed_rules(timeline.deal.rules),
        "deck": str(timeline.deal.top),
        "moves": len(timeline.results),
        "status": timeline.position.status,
        **({"start": write_start(start)} if start else {}),
    }


def timeline_from(fields: Fields) -> Timeline:
    whole = read_record(fields["record"]).at(fields["turn"])
    start, ending = Timeline.start(whole.deal), fields["first_ending"]
    return whole._replace(
        used=frozenset(fields["used"]),
        other_lines=tuple(start.lined_up(line).line for line in fields["other_lines"]),
        first_ending=ending and Ending(**ending),
    )


def encode(fields: Fields) -> bytes:
    return json.dumps(fields | {"check": _check(fields)}).encode() + b"\n"


def decode(data: bytes) -> Fields:
    """The error's message completes the sentence 'The file ...'."""
    try:
        fields: Fields = json.loads(data)
        is_newer = fields["version"] > VERSION
        is_whole = fields.pop("check", None) == _check(fields)
    except (ValueError, LookupError, TypeError, RecursionError):
        is_newer = is_whole = False
    if is_newer:
        raise AlpineError("comes from a newer alpine-widget, so upgrade to open it")
    if not is_whole:
        raise AlpineError("is damaged")
    return fields


def _time_text(time: datetime) -> str:
    return time.astimezone(timezone.utc).isoformat(timespec="microseconds")


def _check(fields: Fields) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())
