"""What a cell or a column holds, judged without its heading."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from ...names import as_name
from .cells import is_blank, resembles_record

_YEAR_FIRST = re.compile(
    r"(\d{4})\D(\d\d?)\D(\d\d?)[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?"
    r" ?(?:(?P<half>[AP])\.? ?M\.?)? ?(?P<zone>Z|(?:UTC|GMT|[A-Z]{2,3}T)?(?:[-+][\d:]+)?)"
)


class Content(Enum):
    BLANK = auto()
    RECORD = auto()
    TIME = auto()
    EMAIL = auto()
    NUMBER = auto()
    FULL_NAME = auto()
    ONE_NAME = auto()
    OTHER = auto()


def content_of(cell: str) -> Content:
    if is_blank(cell):
        return Content.BLANK
    if resembles_record(cell):
        return Content.RECORD
    text = as_name(cell)
    if len(text) < 60 and re.search(r"\d:\d\d|\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b(?![@.])", text):
        return Content.TIME
    if re.fullmatch(r"[^\s@]+@[^\s@]+", text):
        return Content.EMAIL
    if re.fullmatch(r"[-+]?\d[\d.,]*", text):
        return Content.NUMBER
    capitals = [word for word in text.split() if len(word) > 1 and not word[0].islower()]
    if re.search(r"[\d?!:=_]", text) or len(text.split()) > 5 or not capitals:
        return Content.OTHER
    if len(capitals) > 1:
        return Content.FULL_NAME
    return Content.OTHER if " " in text else Content.ONE_NAME


def usual_content(cells: Iterable[str]) -> Content:
    counts = Counter(map(content_of, cells))
    del counts[Content.BLANK]
    return max(counts, key=counts.__getitem__, default=Content.BLANK)


def moments_in(cells: Sequence[str]) -> list[tuple[int, ...]] | None:
    """Keys for sorting, if the cells are times of one zone that can be read without guessing."""
    moments: list[tuple[int, ...]] = []
    zones = set()
    for cell in cells:
        if found := _YEAR_FIRST.fullmatch(as_name(cell).upper()):
            year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
            if found["half"]:
                hour = hour % 12 + (12 if found["half"] == "P" else 0)
            moments.append((year, month, day, hour, minute, second))
            zones.add(found["zone"])
        elif is_blank(cell):
            moments.append(())
        else:
            return None
    return moments if len(zones) == 1 else None
