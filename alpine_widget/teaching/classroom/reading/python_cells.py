"""Reads the text of "copy as Python". It is parsed, and never run.

The text is squeezed, so it has survived whatever a form did to its lines and its letter case.
"""

from __future__ import annotations

import ast
import re
from typing import Any

from ....errors import AlpineError, RecordError
from ....game.game import Game
from ....game.records import MAX_LENGTH
from ....model.notation import spaced
from ....model.position import Position
from ....model.rules import Rules
from ....support.checks import quoted

_QUOTES = str.maketrans("“”„‘’'", '""""""', "\\")
_ARGUMENTS = r'[\w=,"\[\]./]'
_DEAL = re.compile(rf"game=(\w+\((?:{_ARGUMENTS}|\((?:{_ARGUMENTS}|\({_ARGUMENTS}*\))*\))*\))")
_PLAY = re.compile(r';?game\.play\("(\w*)"\)')
_MORE_CODE = re.compile(r"(?<!alpine)game\.(?:\w+\(|p|$)|end\d{5}")
_CALLS: dict[str, Any] = {
    "alpinegame": Game,
    "game": Game,
    "rules": Rules,
    "position.set_up": Position.set_up,
}
_OF_THE_DEAL = {"seed", "rules", "deck", "start"}
_ASK = "Ask for the record instead."


def read_python(text: str) -> Game:
    text = text.translate(_QUOTES)
    if len(text) > MAX_LENGTH:
        raise RecordError(f"This Python is too long: the limit is {MAX_LENGTH:,} characters.")
    deal = _DEAL.match(text)
    if not deal:
        raise RecordError(f"This Python is cut short, or its deal was edited. {_ASK}")
    game, done = _dealt(deal[1]), deal.end()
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
    # Python has no check digits, so only its last line shows that no move is missing.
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
