"""`hand_in`: a student's answers and games, as one line to paste into a form."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from types import EllipsisType
from typing import Any

from ...errors import AlpineError
from ...forecasts.forecast import Forecast
from ...game.game import Game
from ...pictures.sheets import Sheet, inline_script
from ...saving.saved_game import SavedGame
from ...support.checks import quoted
from ...support.wording import counted, listed
from ..exercises.answers import LATEST, Answer, in_order, set_of
from ..exercises.checking import EXERCISES
from ..exercises.reading import value_text
from ..names import checked_name
from .line import HandedIn, write_line

_MAX_GAMES = 2_000  # More than can fit in a line.
_STANDING = {True: "✓ correct", False: "✗ not right yet", None: "for your teacher to mark"}


class HandIn(str):
    """The line that `hand_in` gives. It shows what is in it, with a button that copies it.

    answered, unanswered: the numbers of those exercises.

    >>> from alpine_widget import check_answer
    >>> _ = check_answer("1.4", 12)
    >>> hand_in("Ada").unanswered
    ('1.1', '1.2', '1.3')
    """

    answered: tuple[str, ...] = ()
    unanswered: tuple[str, ...] = ()
    _summary = Sheet('To hand in, put your name in place of the dots, like "Ada Lee".', [], [])

    def _describing(self, contents: HandedIn, games: list[Game]) -> HandIn:
        given = {number: answer for number, answer in contents.answers.items() if answer}
        self.answered = tuple(given)
        self.unanswered = tuple(number for number in contents.answers if number not in given)
        self._summary = _summary_of(contents.name, given, self.unanswered, games)
        return self

    def __repr__(self) -> str:
        return f"{self._summary.text()}\n{self}".strip()

    def _repr_html_(self) -> str:
        if not self:
            return self._summary.html()
        button = (
            "padding:.45em 1em;border:0;border-radius:4px;background:#1f6fb2;color:#fff;"
            "font:inherit;font-weight:600;cursor:pointer;min-width:9em"
        )
        box = (
            "margin-top:.5em;padding:.5em .7em;max-width:48em;max-height:6em;overflow:auto;"
            "border:1px solid #8a96a3;border-radius:4px;font-family:monospace;font-size:.85em;"
            "line-height:1.5;word-break:break-all;user-select:all;-webkit-user-select:all"
        )
        return (
            f'{self._summary.html()}<div style="margin-top:.6em"><button style="{button}"'
            f' onclick="{escape(inline_script("copy-line"))}">copy the line</button>'
            f'<div style="{box}" tabindex="0">{escape(self)}</div></div>'
        )


def hand_in(name: str | int | EllipsisType, games: Any = ()) -> HandIn:
    """One line that holds your name, your latest checked answers, and the games that you choose.

    games: a game, a record or a saved game, or a list of them. Each brings its forecasts.

    >>> from alpine_widget import Game
    >>> print(hand_in("Ada Lee", Game(1)))
    alpine hand-in v1 Ada Lee / ... / end ...
    """
    if name is ...:
        return HandIn()
    chosen, sets = _games_by_record(games), set(map(set_of, LATEST))
    numbers = {*LATEST, *(number for number in EXERCISES if set_of(number) in sets)}
    answers = {number: LATEST.get(number) for number in sorted(numbers, key=in_order)}
    contents = HandedIn(checked_name(name), answers, list(chosen))
    return HandIn(write_line(contents))._describing(contents, list(chosen.values()))


def _summary_of(
    name: str, given: dict[str, Answer], unanswered: tuple[str, ...], games: list[Game]
) -> Sheet:
    forecasts = sum(len(game._timeline.forecasts) for game in games)
    holds = [counted(len(given), "answer"), counted(len(games), "game")]
    holds += [counted(forecasts, "forecast")] if forecasts else []
    notes = [f"Still unanswered: {listed(unanswered)}."] if unanswered else []
    if unanswered or not (given or games):
        notes.append("An answer counts once you have run its cell. After a restart, run it again.")
    if unfinished := sum(game.status == "playing" for game in games if not game.forecasts):
        notes.append(f"Not finished: {counted(unfinished, 'game')}.")
    notes.append(
        "Paste the whole line into your teacher's form. Nothing has been sent yet."
        if given or games
        else "This line holds none of your work, so do not hand it in yet."
    )
    rows = [_row(number, answer) for number, answer in given.items()]
    header = ["exercise", "your answer", ""] if rows else []
    return Sheet(f"Hand-in of {name}: {listed(holds)}", header, rows, notes, left=3)


def _row(number: str, answer: Answer) -> list[str]:
    return [number, value_text(answer.value), _STANDING[answer.correct]]


def _games_by_record(games: Any) -> dict[str, Game]:
    is_several = isinstance(games, Iterable) and not isinstance(games, str)
    chosen: list[Game] = []
    for each in games if is_several else [games]:
        if len(chosen) == _MAX_GAMES:
            raise AlpineError("That is too many games for one hand-in. Hand in fewer at a time.")
        chosen.append(_as_game(each))
    return {game.record(): game for game in chosen}


def _as_game(value: object) -> Game:
    if isinstance(value, Game):
        return value
    if isinstance(value, SavedGame):
        return value.game()
    if isinstance(value, str):
        return Game.from_record(value)
    if isinstance(value, Forecast):
        raise AlpineError("Give the games themselves: each brings its forecasts with it.")
    raise AlpineError(
        f"After your name, give a game or a list of games, not {quoted(value)}. Your answers go"
        " in by themselves, once you have checked them."
    )
