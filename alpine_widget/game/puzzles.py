"""The puzzles: small endgames with one best move. tools/mine_puzzles.py finds them."""

import json
from functools import cache
from typing import NamedTuple

from ..model.position import Position
from ..support.bundles import bundled
from ..support.checks import whole_number
from .start_records import read_start


class Puzzle(NamedTuple):
    position: Position
    draws: int  # The most that best play still has to get through before the result is certain.


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Easiest first."""
    text = bundled("puzzles.json")
    return tuple(
        Puzzle(read_start(each["start"], None), each["draws"]) for each in json.loads(text)
    )


def puzzle_position(number: object) -> Position:
    return puzzles()[whole_number(number, "A puzzle's number", 1, len(puzzles())) - 1].position


def puzzle_number(position: Position) -> int | None:
    """A game is a puzzle if it starts at one, so records and saved games need no mark."""
    return _numbers().get(position)


@cache
def _numbers() -> dict[Position, int]:
    return {puzzle.position: number for number, puzzle in enumerate(puzzles(), 1)}
