"""A hand-in as one line of text. docs/reference/formats.md specifies it."""

from __future__ import annotations

import base64
import json
import re
import textwrap
import zlib
from typing import Any, NamedTuple

from ...errors import AlpineError, RecordError
from ...game.records import check_digits
from ...model.notation import squeezed
from ..exercises.answers import Answer
from ..exercises.homework import HOMEWORK_NAME
from ..exercises.reading import as_number
from ..names import as_name, plain_words, printable

VERSION = 1
MAX_LENGTH = 30_000  # A spreadsheet's cell holds 32,767 characters.
MAX_UNPACKED, MAX_ANSWERS = 200_000, 500

# These are matched in squeezed text. Word processors turn a hyphen into a dash.
OPENING = r"alpinehand\W?inv(\d{1,9})"
_LINE = re.compile(rf"{OPENING}(?P<body>[^/]*/(?P<data>[^/]*))/end(?P<check>\d{{5}})")
_NUMBER = re.compile(rf"([0-9]{{1,2}}|{HOMEWORK_NAME})\.[0-9]{{1,2}}")


class HandedIn(NamedTuple):
    name: str
    answers: dict[str, Answer | None]  # None for an exercise that is unanswered.
    records: list[str]


def write_line(contents: HandedIn) -> str:
    unpacked = json.dumps(contents._asdict(), separators=(",", ":")).encode()
    data = base64.b32encode(zlib.compress(unpacked, 9)).decode().rstrip("=")
    # The label is for the eye alone, and holds nothing that a form could take for markup.
    label = re.sub("[^a-z ]", "", " ".join(plain_words(contents.name)))[:40].title().split()
    body = " ".join([*label, "/", *textwrap.wrap(data, 40)])
    line = f"alpine hand-in v{VERSION} {body} / end {check_digits(squeezed(body))}"
    if (
        len(line) > MAX_LENGTH
        or len(unpacked) > MAX_UNPACKED
        or len(contents.answers) > MAX_ANSWERS
    ):
        raise AlpineError(
            f"This hand-in is too long for a spreadsheet's cell: the limits are {MAX_LENGTH:,}"
            f" characters, {MAX_UNPACKED:,} once unpacked, and {MAX_ANSWERS} exercises. Hand in"
            " fewer games at a time."
        )
    return line


def read_line(text: str) -> HandedIn:
    """`text` begins as a hand-in does."""
    text = squeezed(text)
    opening, line = re.match(OPENING, text), _LINE.fullmatch(text)
    if opening and int(opening[1]) > VERSION:
        raise RecordError(
            f"This hand-in is of version {opening[1]}, newer than this alpine-widget can read"
            f" (version {VERSION}). Upgrade alpine-widget."
        )
    if len(text) > MAX_LENGTH:
        raise RecordError(f"This hand-in is too long: the limit is {MAX_LENGTH:,} characters.")
    if not line:
        raise RecordError(
            "This hand-in is cut short: it must finish with 'end' and five digits. Copy the whole"
            " line. If the form cut it, use a box that takes a longer answer."
        )
    if line["check"] != check_digits(line["body"]):
        raise RecordError(
            "This hand-in was altered: it does not match the check digits at its end. Copy it"
            " again."
        )
    try:
        return _checked(json.loads(_unpacked(line["data"])))
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, zlib.error):
        raise RecordError("This hand-in is damaged. Make it again with hand_in.") from None


def _unpacked(data: str) -> bytes:
    packed = base64.b32decode(data + "=" * (-len(data) % 8), casefold=True)
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(packed, MAX_UNPACKED + 1)
    _require(unpacker.eof and len(unpacked) <= MAX_UNPACKED)
    return unpacked


def _checked(fields: Any) -> HandedIn:
    """Anyone can compute check digits, so nothing in a line is trusted."""
    answers, records = fields["answers"], fields["records"]
    _require(len(answers) <= MAX_ANSWERS and all(map(_NUMBER.fullmatch, answers)))
    _require(isinstance(records, list) and all(isinstance(each, str) for each in records))
    checked = {
        number: None if each is None else _checked_answer(*each) for number, each in answers.items()
    }
    return HandedIn(as_name(fields["name"]), checked, records)


def _checked_answer(value: Any, correct: Any, student: Any, variant: Any) -> Answer:
    _require(isinstance(correct, bool | None) and isinstance(variant, str))
    if isinstance(value, str):
        value = printable(value)
    elif value is not None:
        numbers = value if isinstance(value, list) else [value]
        _require(len(numbers) <= 50 and all(as_number(each) is not None for each in numbers))
    return Answer(value, correct, as_name(student), variant)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
