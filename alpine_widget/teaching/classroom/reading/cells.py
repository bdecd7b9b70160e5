"""Finds the records, hand-ins and Python in one cell of an export."""

from __future__ import annotations

import html
import re
from enum import Enum, auto
from typing import NamedTuple

from ....model import notation
from ...hand_ins import line

_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")

# These are matched in squeezed text.
_RECORD, _PYTHON = r"alpinev\d+deal", r"game=(?:alpine)?game\("
_NEXT = rf"(?={_RECORD}|{line.OPENING}|{_PYTHON})|$"
_PART = re.compile(
    rf"(?P<RECORD>{_RECORD}.*?(?:end\d{{5}}|{_NEXT}))"
    rf"|(?P<HAND_IN>{line.OPENING}.*?(?:/end\d{{5}}|{_NEXT}))"
    rf"|(?P<PYTHON>{_PYTHON}.*?(?:{_NEXT}))"
)
_TRACE = re.compile(
    rf"alpinev\d|{line.OPENING}|game\.play\(|importalpinegame[a-z,]{{0,20}}{_PYTHON}"
    r"|(?:[cdhs)/]|fatigue\d\d?|rest|played|hints|solver|-undo|-odds|deal\d+)end\d{5}"
)
_MANY_MOVES = re.compile(rf"(?:/(?:rest|(?:{notation.SQUEEZED_CARD}){{1,52}})){{8}}")
_IMPORT = re.compile(r"fromalpine_widgetimport[a-z,]*(?:=alpinegame\.from_record)?|\)game")


class Spelling(Enum):
    RECORD = auto()
    HAND_IN = auto()
    PYTHON = auto()
    UNKNOWN = auto()


class Part(NamedTuple):
    spelling: Spelling
    text: str


def parts_of(cell: str) -> list[Part]:
    """Each part, without the words around it. What only looks like one is kept, for its error."""
    text, parts, done = _squeezed(cell), [], 0
    for found in _PART.finditer(text):
        parts += _remains(text[done : found.start()])
        parts.append(Part(Spelling[str(found.lastgroup)], found[0]))
        done = found.end()
    return parts + _remains(text[done:]) if parts else [Part(Spelling.UNKNOWN, cell)]


def resembles_record(cell: str) -> bool:
    """Whether it holds a record, a hand-in or a game in Python, or either end of one."""
    return len(cell) > 7 and _TRACE.search(_squeezed(cell)) is not None


def is_bare(cell: str) -> bool:
    """Whether it resembles a record, and has no words around it."""
    around = _IMPORT.sub("", _PART.sub("", _squeezed(cell)))
    return resembles_record(cell) and not re.search(r"[^\W_]", around)


def is_blank(cell: str) -> bool:
    return _squeezed(cell) in ("", "-")  # Moodle writes a dash for no answer.


def _remains(text: str) -> list[Part]:
    return [Part(Spelling.UNKNOWN, text)] if _TRACE.search(text) or _MANY_MOVES.search(text) else []


def _squeezed(cell: str) -> str:
    # A rich-text box hands over HTML, and a notebook shows a text's line breaks as \n.
    return notation.squeezed(html.unescape(_TAG.sub("", cell))).replace("\\n", "")
