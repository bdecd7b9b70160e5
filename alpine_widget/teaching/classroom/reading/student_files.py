"""A file that one student sent: whose it is by its name, and the text in it."""

from __future__ import annotations

import json
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from ....errors import AlpineError
from ...names import as_name, plain_words
from .cells import Content, Spelling, content_of, parts_of, resembles_record

_MOODLE = re.compile(r"([^/]*)_(\d+)_assignsubmission")
_COPY = re.compile(r" ?\(\d+\)$")  # What a browser adds to a second download.
_CANVAS = re.compile(
    r"(?:^|/)([^\sA-Z/_]+)_((?i:late)_)?(\d+)_(?:text\.html|link\.html|\d+_[^/]+)$"
)


class StudentFile(NamedTuple):
    path: str
    text: str | AlpineError


class StudentFiles(NamedTuple):
    """Those of one folder or zip file."""

    files: list[StudentFile]


class FileName(NamedTuple):
    """What a file's name says of who sent it."""

    name: str
    id: str = ""
    code: str = ""  # It tells namesakes apart, but only among these files.
    is_late: bool | None = None


def is_from_a_system(path: str) -> bool:
    return bool(_MOODLE.search(path) or _CANVAS.search(path))


def named_by(path: str, signature: str) -> FileName:
    """`signature` is the name in the file's hand-in."""
    if moodle := _MOODLE.search(path):
        return FileName(as_name(moodle[1]), code=moodle[2])
    if canvas := _CANVAS.search(path):  # It runs the family name and the first name together.
        joined, words = "".join(plain_words(canvas[1])), plain_words(signature)
        is_signed = words and all(word in joined for word in words)
        return FileName(signature if is_signed else canvas[1], canvas[3], is_late=bool(canvas[2]))
    parts = parts_of_name(path)
    names = [part for part in parts if content_of(part) == Content.FULL_NAME]
    email = next((part for part in parts if content_of(part) == Content.EMAIL), "")
    return FileName(names[0] if names else signature or parts[0], email)


def parts_of_name(path: str) -> list[str]:
    """Its own name, and then its folder's, either of which may be a student's."""
    file = PurePosixPath(path)
    folder = "" if file.parent.suffix.lower() == ".zip" else file.parent.name
    return [as_name(part) for part in (_COPY.sub("", file.stem), folder) if part]


def in_order_of_names(path: str) -> list[str]:
    """A key for sorting: 'Ada' before 'Ada (1)', and 'v2' before 'v10'."""
    return [
        part.zfill(20) if part.isdigit() else part
        for part in re.split(r"(\d+)", path.rpartition(".")[0])
    ]


def without_quoted(text: str) -> str:
    """A reply to an email has the older hand-in below the newer."""
    own = re.sub(r"(?m)^[ \t]*>.*", "", text)
    return own if resembles_record(own) else re.sub(r"(?m)^[ \t>]+", "", text)


def hand_in_of_notebook(text: str) -> str:
    """The last that its cells show. It is read as data, and never run."""
    try:
        outputs = [out for cell in json.loads(text)["cells"] for out in cell.get("outputs", ())]
        shown = [
            "".join(out.get("text") or out.get("data", {}).get("text/plain", "")) for out in outputs
        ]
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise AlpineError("This notebook is damaged. Ask for it again.") from None
    for output in reversed(shown):
        if any(part.spelling == Spelling.HAND_IN for part in parts_of(output)):
            return output
    raise AlpineError(
        "This notebook shows no hand-in. Run its last cell with your name in hand_in, and save it."
    )
