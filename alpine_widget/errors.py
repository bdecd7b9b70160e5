"""The errors that bad cards, moves and records raise. After any of them nothing has changed."""

import traceback
from typing import Any

_CELL_FRAMES = ("<module>", "<cell line")  # Colab's IPython uses the second name.


class AlpineError(ValueError):
    """Bad input. The message names the cause and the fix.

    >>> from alpine_widget import Game
    >>> Game(seed=-1)
    Traceback (most recent call last):
    alpine_widget.errors.AlpineError: A seed must be a whole number from 0 to ...
    """

    _parts: tuple[str, str] | None = None

    def _render_traceback_(self) -> list[str]:
        """For IPython: the user's own lines and the message, without a screenful of ours."""
        lines = [
            f"{frame.line}    # line {frame.lineno}"
            + ("" if frame.name.startswith(_CELL_FRAMES) else f", in {frame.name}")
            for frame in users_frames(self)[1:]  # The first is IPython's.
        ]
        return [*lines, f"{type(self).__name__}: {self}"]


class InvalidCardError(AlpineError):
    """The input cannot be read as cards, or a card is compared with what it can never equal.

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

    seed, turn, position: where it happened.
    summary: what happened, without the picture of the position.
    reproduce: from a simulation, a line of Python that leads there again.

    >>> from alpine_widget import Game
    >>> Game(1).autoplay(lambda position: "KS")
    Traceback (most recent call last):
    alpine_widget.errors.StrategyError: your_strategy failed at turn 0 of the game with seed 1...
    """

    seed: int
    turn: int
    position: Any
    summary = ""
    reproduce = ""


class AlpineWarning(UserWarning):
    """The category of the package's warnings. What would give a wrong result is an error instead.

    >>> issubclass(AlpineWarning, UserWarning)
    True
    """


def refusal(
    headline: str, detail: str, kind: type[AlpineError] = AlpineError, separator: str = ": "
) -> AlpineError:
    """An error whose message has two parts, which the table sets in different type."""
    error = kind(f"{headline}{separator}{detail}")
    error._parts = headline, detail
    return error


def parts_of(error: Exception) -> tuple[str, str]:
    """The headline and the detail of a `refusal`. Any other message is all headline."""
    return getattr(error, "_parts", None) or (str(error), "")


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of a traceback that lie outside this package."""
    frames = traceback.walk_tb(error.__traceback__)
    theirs = [
        (frame, line) for frame, line in frames if not is_ours(frame.f_globals.get("__name__"))
    ]
    return traceback.StackSummary.extract(theirs)


def is_ours(module_name: object) -> bool:
    """Whether a module belongs to this package."""
    return str(module_name).partition(".")[0] == "alpine_widget"
