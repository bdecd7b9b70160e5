"""The errors that bad cards, moves and records raise. After any of them nothing has changed."""

import operator
import reprlib
import traceback
from pathlib import Path
from typing import Any, SupportsIndex


class AlpineError(ValueError):
    """Bad input. The message names the cause and the fix.

    >>> from alpine_widget import Game
    >>> Game(seed=-1)
    Traceback (most recent call last):
    alpine_widget.errors.AlpineError: A seed must be a whole number from 0 to ...
    """

    def _render_traceback_(self) -> list[str]:
        """For IPython: the user's own lines and the message, without a screenful of ours."""
        lines = [
            f"{frame.line}    # line {frame.lineno}"
            + ("" if frame.name == "<module>" else f", in {frame.name}")
            for frame in users_frames(self)[1:]  # The first is IPython's.
        ]
        return [*lines, f"{type(self).__name__}: {self}"]


class InvalidCardError(AlpineError):
    """The input cannot be read as cards.

    >>> from alpine_widget import Card
    >>> Card("11H")
    Traceback (most recent call last):
    alpine_widget.errors.InvalidCardError: Cannot read '11H' as a card...
    """


class InvalidRouteError(AlpineError):
    """The cards make no route.

    >>> from alpine_widget import Route
    >>> Route("3C 9H")
    Traceback (most recent call last):
    alpine_widget.errors.InvalidRouteError: 3♣ 9♥ is no route...
    """


class AmbiguousRouteError(AlpineError):
    """The cards make two routes, and their order does not say which.

    >>> from alpine_widget import Route
    >>> Route("3H 5H 4H")
    Traceback (most recent call last):
    alpine_widget.errors.AmbiguousRouteError: 3♥ 5♥ 4♥ is ambiguous...
    """


class IllegalMoveError(AlpineError):
    """The move is well formed, but the rules forbid it in this position.

    >>> from alpine_widget import Game
    >>> Game(48213).play("KS")
    Traceback (most recent call last):
    alpine_widget.errors.IllegalMoveError: K♠ is not in your hand...
    """


class RecordError(AlpineError):
    """The text is not a whole, legal game record that this version can read.

    >>> from alpine_widget import Game
    >>> Game.from_record("alpine v1 deal 1")
    Traceback (most recent call last):
    alpine_widget.errors.RecordError: This record is cut short...
    """


class EventError(AlpineError, TypeError):
    """An event or a statistic is misspelt.

    >>> from alpine_widget import longest_run
    >>> 3 <= longest_run <= 5
    Traceback (most recent call last):
    alpine_widget.errors.EventError: longest_run >= 3 is neither true nor false...
    """


class TooManyHandsError(AlpineError):
    """An exact answer would take too long. ``estimate`` and ``simulate`` still work.

    >>> from alpine_widget import opening_hand
    >>> opening_hand().probability(lambda hand: True)
    Traceback (most recent call last):
    alpine_widget.errors.TooManyHandsError: A Python function must be tried on every hand...
    """


class NoNextHandError(AlpineError):
    """The move ends the game, so there is nothing to give odds on.

    >>> from alpine_widget import Game, Rules
    >>> Game(deck="AS", rules=Rules(hand_size=1, goal=1)).odds("AS")
    Traceback (most recent call last):
    alpine_widget.errors.NoNextHandError: Traverse A♠ wins the game for certain...
    """


class StrategyError(AlpineError):
    """A strategy raised an exception, or returned an illegal move.

    `seed`, `turn` and `position` say where. From a simulation, `reproduce` is a line of Python that
    leads there again.

    >>> from alpine_widget import Game
    >>> Game(1).autoplay(lambda position: "KS")
    Traceback (most recent call last):
    alpine_widget.errors.StrategyError: your_strategy failed at turn 0 of the game with seed 1...
    """

    seed: int
    turn: int
    position: Any
    reproduce = ""


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of a traceback that lie outside this package."""
    frames = traceback.extract_tb(error.__traceback__)
    return [f for f in frames if not Path(f.filename).is_relative_to(Path(__file__).parent)]


def quoted(value: object) -> str:
    """A user's value as an error message shows it: never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    if callable(value) and hasattr(value, "__name__"):
        return f"{value.__name__} (without its brackets)"
    if type(value).__module__.startswith("alpine_widget.") and len(repr(value)) > 30:
        name = type(value).__name__
        return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
    return reprlib.repr(value)


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value` as an int, if it is one (NumPy's count) from `low` to `high`."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        try:
            number = operator.index(value)
        except TypeError:  # An array offers __index__ and then refuses.
            pass
        else:
            if low <= number <= high:
                return number
    raise AlpineError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")
