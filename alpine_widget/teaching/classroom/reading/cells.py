"""What a cell holds, judged without its heading: records, hand-ins, Python, times or names."""

from __future__ import annotations

import ast
import html
import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from ....errors import AlpineError, RecordError
from ....game.game import Game
from ....game.records import MAX_LENGTH
from ....model.notation import SQUEEZED_CARD, spaced, squeezed
from ....model.position import Position
from ....model.rules import Rules, checked_rules
from ....support.checks import quoted
from ...hand_in import OPENING
from ...names import as_name

_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")

# These are matched in squeezed text.
_RECORD, _PYTHON = r"alpinev\d+deal", r"game=(?:alpine)?game\("
_NEXT = rf"(?={_RECORD}|{OPENING}|{_PYTHON})|$"
_PART = re.compile(
    rf"(?P<RECORD>{_RECORD}.*?(?:end\d{{5}}|{_NEXT}))"
    rf"|(?P<HAND_IN>{OPENING}.*?(?:/end\d{{5}}|{_NEXT}))"
    rf"|(?P<PYTHON>{_PYTHON}.*?(?:{_NEXT}))"
)
_TRACE = re.compile(
    rf"alpinev\d|{OPENING}|game\.play\(|importalpinegame[a-z,]{{0,20}}{_PYTHON}"
    r"|(?:[cdhs)/]|fatigue\d\d?|rest|played|hints|solver|-undo|-odds|deal\d+)end\d{5}"
)
_MANY_MOVES = re.compile(rf"(?:/(?:rest|(?:{SQUEEZED_CARD}){{1,52}})){{8}}")
_IMPORT = re.compile(r"fromalpine_widgetimport[a-z,]*(?:=alpinegame\.from_record)?|\)game")

_LABEL = re.compile(r"(?i)alpine\s*hand\W?in\s*v\d+\s+([a-z\s]{1,60}?)\s*/")

# These read the Python of a game.
_QUOTES = str.maketrans("“”„‘’'", '""""""', "\\")
_ARGUMENTS = r'[\w=,"\[\]./]'
_DEAL = re.compile(rf"game=(\w+\((?:{_ARGUMENTS}|\((?:{_ARGUMENTS}|\({_ARGUMENTS}*\))*\))*\))")
_MOVES = re.compile(r"#(\d{1,3})moves?")
_PLAY = re.compile(r';?game\.play\("(\w*)"\)')
_MORE_CODE = re.compile(r"(?<!alpine)game\.(?:\w+\(|p|$)|end\d{5}")
_CALLS: dict[str, Any] = {
    "alpinegame": Game,
    "game": Game,
    # A goal that is left out is three, even in a set-up position.
    "rules": lambda *given, **named: checked_rules(Rules(*given, **named)),
    "position.set_up": Position.set_up,
}
_OF_THE_DEAL = {"seed", "rules", "deck", "start"}
_ASK = "Ask for the record instead."


class Spelling(Enum):
    RECORD = auto()
    HAND_IN = auto()
    PYTHON = auto()
    UNKNOWN = auto()


class Part(NamedTuple):
    spelling: Spelling
    text: str


class Content(Enum):
    BLANK = auto()
    RECORD = auto()
    TIME = auto()
    EMAIL = auto()
    NUMBER = auto()
    FULL_NAME = auto()
    ONE_NAME = auto()
    OTHER = auto()


def parts_of(cell: str) -> list[Part]:
    """Each part, without the words around it. What only looks like one is kept, for its error."""
    text, parts, done = _squeezed(cell), [], 0
    for found in _PART.finditer(text):
        parts += _remains(text[done : found.start()])
        parts.append(Part(Spelling[str(found.lastgroup)], found[0]))
        done = found.end()
    return parts + _remains(text[done:]) if parts else [Part(Spelling.UNKNOWN, cell)]


def label_in(cell: str) -> str:
    """The name with which a hand-in begins, even if the rest of it is lost."""
    found = _LABEL.search(html.unescape(_TAG.sub(" ", cell)))
    return as_name(found[1]) if found else ""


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


@lru_cache(maxsize=256)
def _squeezed(cell: str) -> str:
    # A rich-text box hands over HTML, and a notebook shows a text's line breaks as \n.
    return squeezed(html.unescape(_TAG.sub("", cell))).replace("\\n", "")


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


def read_python(text: str) -> Game:
    """The text of "copy as Python" is parsed, and never run.

    It is squeezed, so it has survived whatever a form did to its lines and its letter case.
    """
    text = text.translate(_QUOTES)
    if len(text) > MAX_LENGTH:
        raise RecordError(f"This Python is too long: the limit is {MAX_LENGTH:,} characters.")
    deal = _DEAL.match(text)
    if not deal:
        raise RecordError(f"This Python is cut short, or its deal was edited. {_ASK}")
    stated = _MOVES.match(text, deal.end())
    game, done = _dealt(deal[1]), (stated or deal).end()
    while move := _PLAY.match(text, done):
        try:
            game.play(spaced(move[1]))
        except AlpineError as error:
            raise RecordError(f"Move {game.turn + 1} of this Python is illegal: {error}") from None
        done = move.end()
    if _MORE_CODE.search(text, done):
        raise RecordError(
            f"This Python is cut short, or was edited, at {quoted(text[done:])}. {_ASK}"
        )
    if stated and int(stated[1]) != game.turn:
        raise RecordError(
            f"This Python is cut short, or was edited: it has {game.turn} of its {stated[1]} moves."
            f" {_ASK}"
        )
    # Without that number, only its last line shows that no move is missing.
    if game.status == "playing" and not text.startswith("game", done):
        raise RecordError(f"This Python is cut short: its last line must be 'game'. {_ASK}")
    return game


def _dealt(call: str) -> Game:
    try:
        tree = ast.parse(call, mode="eval").body
        if not (isinstance(tree, ast.Call) and _names_a_seed(tree)):
            raise AlpineError("It has no seed.")
        tree.keywords = [each for each in tree.keywords if each.arg in _OF_THE_DEAL]
        game: Game = _value(tree)
    except (LookupError, RecursionError, SyntaxError, TypeError, ValueError) as error:
        reason = f" {error}" if isinstance(error, AlpineError) else ""
        raise RecordError(f"The deal in this Python cannot be read.{reason} {_ASK}") from None
    return game


def _names_a_seed(call: ast.Call) -> bool:
    return bool(call.args) or any(each.arg == "seed" for each in call.keywords)


def _value(node: ast.expr) -> Any:
    if isinstance(node, ast.Call):
        named = {str(each.arg): _value(each.value) for each in node.keywords}
        return _CALLS[ast.unparse(node.func)](*map(_value, node.args), **named)
    if isinstance(node, ast.Name):
        return {"true": True, "false": False}[node.id]
    if isinstance(node, ast.List):
        return list(map(_value, node.elts))
    value = ast.literal_eval(node)
    return spaced(value) if isinstance(value, str) else value
