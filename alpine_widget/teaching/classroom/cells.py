"""What one cell of an export holds: records, or a name."""

import html
import re
import unicodedata

from ...model import notation

MAX_NAME = 200

_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_START = r"alpinev\d+deal"
_RECORD = re.compile(rf"{_START}.*?(?:end\d{{5}}|(?={_START})|$)")
_TRACE = re.compile(r"alpinev\d|(?:[cdhs)]|fatigue\d\d?|rest|played|hints|solver)end\d{5}")
# Controls, which no spreadsheet holds, and marks that hide or would reorder the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def records_in(cell: str) -> list[str]:
    """Each record, without the words around it. Failing that, the cell, for its error."""
    return _RECORD.findall(_squeezed(cell)) or [cell]


def resembles_record(cell: str) -> bool:
    """Whether it holds a record, or either end of one."""
    return _TRACE.search(_squeezed(cell)) is not None


def is_blank(cell: str) -> bool:
    return _squeezed(cell) in ("", "-")  # Moodle writes a dash for no answer.


def as_name(cell: str) -> str:
    words = _UNPRINTABLE.sub("", " ".join(cell.split())).split()
    return "" if words == ["-"] else unicodedata.normalize("NFC", " ".join(words))[:MAX_NAME]


def _squeezed(cell: str) -> str:
    # A rich-text answer box hands over HTML.
    return notation.squeezed(html.unescape(_TAG.sub("", cell)))
